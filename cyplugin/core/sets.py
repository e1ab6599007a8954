"""Named sets of proteins from a file: reference complexes, gene sets or exported clusters."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise, repeat
from typing import TYPE_CHECKING, Any

import numpy as np

from cyplugin.core.identifiers import Join

if TYPE_CHECKING:
    from scipy import sparse


def incidence(sets: Sequence[Collection[Any]], columns: Mapping[Any, int]) -> sparse.csr_array:
    """Sets × `columns`, true for each member that has a column."""
    from scipy import sparse

    starts = np.cumsum([0, *map(len, sets)])
    found = map(columns.get, chain.from_iterable(sets), repeat(-1))
    places = np.fromiter(found, np.int32, starts[-1])
    kept = np.flatnonzero(places >= 0)
    cells = np.ones(len(kept), bool), places[kept], np.searchsorted(kept, starts)
    return sparse.csr_array(cells, (len(sets), len(columns)))


@dataclass(frozen=True)
class ProteinSet:
    id: str
    name: str
    members: tuple[str, ...]


@dataclass(frozen=True)
class ProteinSets:
    sets: Sequence[ProteinSet]
    # Other identifiers of a member, where the file has them: UniProt, Entrez, an ORF name.
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    name: str = "the sets"
    notes: Sequence[str] = ()
    genome: str | None = None  # the organism, if the file annotates all of one's proteins
    annotated: Sequence[str] = ()  # with the proteins whose only terms are obsolete

    @cached_property
    def members(self) -> list[str]:
        listed = self.annotated or chain.from_iterable(each.members for each in self.sets)
        return list(dict.fromkeys(listed))


@dataclass(frozen=True, eq=False)
class LocatedSets:
    """Sets with their members found in a network."""

    source: ProteinSets
    join: Join

    @property
    def sets(self) -> Sequence[ProteinSet]:
        return self.source.sets

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """Sets × the network's proteins."""
        where = self.join.positions
        named = incidence([each.members for each in self.sets], {n: i for i, n in enumerate(where)})
        return named @ incidence(list(where.values()), {p: p for p in range(self.join.size)})

    @cached_property
    def positions(self) -> list[list[int]]:
        matrix = self.matrix.sorted_indices()
        listed = matrix.indices.tolist()
        return [listed[start:stop] for start, stop in pairwise(matrix.indptr.tolist())]

    @cached_property
    def whole(self) -> list[set[Hashable]]:
        """Members that the network lacks stay in, as names, so that sizes stay true."""
        where = self.join.positions
        return [{p for name in each.members for p in where.get(name, [name])} for each in self.sets]

    @property
    def note(self) -> str:
        return " ".join([*self.source.notes, self.join.describe(self.source.name)])

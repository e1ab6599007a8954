"""Named sets of proteins from a file: reference complexes, gene sets or exported clusters."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from cyplugin.core.identifiers import Join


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


@dataclass(frozen=True, eq=False)
class LocatedSets:
    """Sets with their members found in a network."""

    source: ProteinSets
    join: Join

    @property
    def sets(self) -> Sequence[ProteinSet]:
        return self.source.sets

    @cached_property
    def positions(self) -> list[list[int]]:
        return [self.join.proteins(each.members) for each in self.sets]

    @cached_property
    def whole(self) -> list[set[Hashable]]:
        """Members that the network lacks stay in, as names, so that sizes stay true."""
        where = self.join.positions
        return [{p for name in each.members for p in where.get(name, [name])} for each in self.sets]

    @property
    def note(self) -> str:
        return " ".join([*self.source.notes, self.join.describe(self.source.name)])

"""Sets and lists of proteins, from files or from Python, found in a network."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral
from pathlib import Path
from typing import Any, TypeAlias

from cyplugin.columns.protein_table import ProteinTable, proteins_in
from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.id_map import IdMap
from cyplugin.core.identifiers import MIN_GENOME_SHARE, Join, join_identifiers
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Result
from cyplugin.core.sets import LocatedSets, ProteinSet, ProteinSets
from cyplugin.formats.annotations import ASPECTS
from cyplugin.formats.files import Source
from cyplugin.formats.identifiers import read_id_map, read_protein_grid
from cyplugin.formats.sets import read_sets
from cyplugin.formats.sheets import is_frame, read_from

Members: TypeAlias = Cluster | Iterable[Hashable]
SetsLike: TypeAlias = ProteinSets | Result | str | Path | Mapping[str, Members] | Iterable[Members]


def locate_sets(
    source: SetsLike,
    network: Network,
    name: str = "the reference",
    *,
    id_column: str | None = None,
    columns: Sequence[str | int] | None = None,
    ontology: str | Path | None = None,
    aspects: str = ASPECTS,
    without_evidence: Collection[str] = (),
    exact: bool = False,
) -> LocatedSets:
    """Read sets and join them to `network`. `exact` is for clusters that were found in it."""
    if isinstance(source, str | Path) or is_frame(source):
        try:
            sets = read_sets(
                source,
                network,
                columns=columns,
                ontology=ontology,
                aspects=aspects,
                without_evidence=without_evidence,
            )
        except EmptyFileError:
            if not exact:
                raise
            sets = ProteinSets([], name=name)
    else:
        sets = source if isinstance(source, ProteinSets) else _held_sets(source, name)
    if exact and not sets.sets:
        return LocatedSets(sets, Join("name", {}, 0, len(network)))
    join = join_identifiers(
        network,
        sets.members,
        sets.name,
        synonyms=sets.synonyms,
        column=id_column,
        exact=exact,
        any_case=True,
    )
    if sets.genome and not id_column and max(join.share, join.coverage) < MIN_GENOME_SHARE:
        raise InputError(
            f"{sets.name} annotates {sets.genome}, and covers only {join.coverage:.0%} of the "
            f"network {network.summary.name!r}, which suggests namesakes from another organism. "
            "Give this organism's file, or an --id-map; or insist by giving --id-column."
        )
    return LocatedSets(sets, join)


def read_proteins(
    source: Any,
    network: Network,
    *,
    id_column: str | None = None,
    column: str | int | None = None,
    sheet: str | int | None = None,
    where: Sequence[str] = (),
) -> ProteinTable:
    """A file, DataFrame, list of names, or mapping of names to values. `column` has the names."""

    def joined(name: str, names: list[str], measures: Any, *notes: str) -> ProteinTable:
        join = join_identifiers(network, names, name, column=id_column, any_case=True)
        return ProteinTable(name, names, measures, join, " ".join([*notes, join.describe(name)]))

    def read(table: Source) -> ProteinTable:
        found = proteins_in(read_protein_grid(table, network), column, where)
        return joined(table.name, *found, *table.notes)

    if isinstance(source, str | Path) or is_frame(source):
        return read_from(source, read, sheet)
    if where:
        raise InputError("Conditions need a table with titles, as a file or a DataFrame.")
    pairs = list(source.items()) if hasattr(source, "items") else []
    if pairs and not all(isinstance(value, str) for _, value in pairs):
        return joined("the list", [str(key) for key, _ in pairs], {"value": [v for _, v in pairs]})
    return joined("the list", list(map(str, source)), {})


def open_id_map(source: IdMap | str | Path) -> IdMap:
    """One run asks for its map several times, and gets it read once."""
    if isinstance(source, IdMap):
        return source
    if is_frame(source):
        return read_from(source, read_id_map)
    path = Path(source).absolute()
    status = path.stat() if path.is_file() else None
    return _id_map(path, status and (status.st_ctime_ns, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _id_map(path: Path, version: object) -> IdMap:
    return read_from(path, read_id_map)


def _held_sets(source: Any, name: str) -> ProteinSets:
    groups = source.clusters if isinstance(source, Result) else source
    pairs = list(groups.items() if hasattr(groups, "items") else enumerate(groups, 1))
    kinds = Integral if isinstance(groups, Mapping) else Integral | str
    if hasattr(groups, "items") and all(isinstance(label, kinds) for _, label in pairs):
        partition = defaultdict(list)  # each protein's set, as Louvain gives it
        for protein, label in pairs:
            partition[label].append(protein)
        pairs = list(partition.items())
    sets = []
    for key, group in pairs:
        members = group.labels if isinstance(group, Cluster) else group
        sets.append(ProteinSet(str(key), str(key), tuple(map(str, members))))
    return ProteinSets(sets, name=name)

"""Sets and lists of proteins, from files or from Python, found in a network."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.grid import Grid
from cyplugin.core.id_map import IdMap
from cyplugin.core.id_tables import id_map_in
from cyplugin.core.identifiers import MIN_GENOME_SHARE, Join, join_identifiers
from cyplugin.core.network import Network
from cyplugin.core.protein_table import ProteinTable, proteins_in
from cyplugin.core.result import Cluster, Result
from cyplugin.core.set_tables import member_columns, sets_in
from cyplugin.core.sets import LocatedSets, ProteinSet, ProteinSets
from cyplugin.formats.annotations import ASPECTS
from cyplugin.formats.identifiers import read_id_map, read_protein_grid
from cyplugin.formats.sets import read_sets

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
    if isinstance(source, str | Path):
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
            sets = ProteinSets([], name=Path(source).name)
    elif _is_frame(source):
        grid = Grid.of_frame(source, name, network)
        chosen = [grid.position(column) for column in columns or ()]
        sets = replace(sets_in(grid, chosen[:1] or member_columns(grid), *chosen[1:]), notes=())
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
    source: Any, network: Network, *, id_column: str | None = None, column: str | int | None = None
) -> ProteinTable:
    """A file, DataFrame, list of names, or mapping of names to values. `column` has the names."""
    name = Path(source).name if isinstance(source, str | Path) else "the list"
    notes: list[str] = []
    if isinstance(source, str | Path) or _is_frame(source):
        grid = (
            Grid.of_frame(source, name, network)
            if _is_frame(source)
            else read_protein_grid(source, network)
        )
        names, measures, *notes = proteins_in(grid, column)
    else:
        held = dict(source.items()) if hasattr(source, "items") else dict.fromkeys(source)
        names = list(map(str, held))
        measures = {"value": list(held.values())} if hasattr(source, "items") else {}
    join = join_identifiers(network, names, name, column=id_column, any_case=True)
    return ProteinTable(name, names, measures, join, " ".join([*notes, join.describe(name)]))


def open_id_map(source: IdMap | str | Path) -> IdMap:
    """One run asks for its map several times, and gets it read once."""
    if isinstance(source, IdMap):
        return source
    if _is_frame(source):
        return id_map_in(Grid.of_frame(source, "the id map", None))
    path = Path(source).absolute()
    status = path.stat() if path.is_file() else None
    return _id_map(path, status and (status.st_ctime_ns, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _id_map(path: Path, version: object) -> IdMap:
    return read_id_map(path)


def _is_frame(source: object) -> bool:
    return hasattr(source, "columns") and hasattr(source, "reset_index")


def _held_sets(source: Any, name: str) -> ProteinSets:
    groups = source.clusters if isinstance(source, Result) else source
    sets = []
    for key, group in groups.items() if isinstance(groups, Mapping) else enumerate(groups, 1):
        members = group.labels if isinstance(group, Cluster) else group
        sets.append(ProteinSet(str(key), str(key), tuple(map(str, members))))
    return ProteinSets(sets, name=name)

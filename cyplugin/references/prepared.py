"""Reads a publisher's files once, which checks them, into a form that loads quickly."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from cyplugin.columns.id_tables import pivot
from cyplugin.core.errors import InputError
from cyplugin.core.id_map import IdMap
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.progress import Progress
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.formats.files import open_source
from cyplugin.formats.sets import read_sets
from cyplugin.formats.tables import Table
from cyplugin.references.cache import PREPARED, ReferenceFile

STRING_SCALE = 1000


def prepare(paths: Mapping[str, Path], progress: Progress) -> bytes:
    """`paths` are one publisher's files, by role."""
    if "network" in paths:
        return orjson.dumps(_string(paths, progress))
    path = paths.get("annotations") or paths["complexes"]
    found = read_sets(path, ontology=paths.get("ontology"))
    if not any(each.id.startswith(("CPX-", "GO:")) for each in found.sets):
        raise InputError(f"{path.name} has neither complexes nor annotations.")
    sets = [(each.id, each.name, each.members) for each in found.sets]
    return orjson.dumps({"sets": sets, "synonyms": found.synonyms, "annotated": found.members})


def load(file: ReferenceFile) -> Any:
    """The sets of a file of complexes or annotations, or the `IdMap` of STRING's aliases."""
    return _load(file)[0]


def load_network(aliases: ReferenceFile) -> Network:
    """STRING's physical network by gene name, with all of its proteins' other identifiers."""
    id_map, edges = load(aliases), np.fromstring(_load(aliases)[1], int, sep=" ").reshape(-1, 3)
    taken: dict[str, None] = {}
    for key, symbol in zip(id_map.columns["id"], id_map.columns["symbol"], strict=True):
        taken[key if not symbol or symbol in taken else symbol] = None
    table = EdgeTable(
        nodes=list(taken),
        sources=edges[:, 0],
        targets=edges[:, 1],
        weights=edges[:, 2] / STRING_SCALE,
        weight_column="combined_score",
        aliases=id_map.columns,
        name=f"{aliases.title} physical network",
    )
    return table.simplify()


@lru_cache(maxsize=3)
def _load(file: ReferenceFile) -> tuple[ProteinSets | IdMap, str]:
    try:
        content = orjson.loads(file.path.with_name(PREPARED).read_bytes())
    except (OSError, ValueError):
        raise InputError(
            f"The cache in {file.path.parent} is damaged; get the references again with --refresh."
        ) from None
    if "columns" in content:
        return IdMap(file.path.name, content["columns"], "symbol", whole_genome=True), content[
            "edges"
        ]
    sets = [ProteinSet(key, name, tuple(members)) for key, name, members in content["sets"]]
    return ProteinSets(
        sets,
        content["synonyms"],
        f"{file.title} ({file.path.name})",
        annotated=content["annotated"],
    ), ""


def _string(paths: Mapping[str, Path], progress: Progress) -> dict[str, Any]:
    key = "stringproteinid"
    names = _rows(paths["names"], progress, key, "preferredname")
    aliases = _rows(paths["aliases"], progress, key, "alias", "source")
    symbols = ((protein, name, "Gene_Name") for protein, name in names)
    columns = pivot(paths["aliases"].name, chain(symbols, aliases)).columns
    # An old name may be another protein's symbol today, or have been several proteins'.
    others = [cell.split(";") for cell in columns.get("synonyms", ())]
    uses = Counter(chain(columns.get("symbol", ()), *others))
    if others:
        columns["synonyms"] = [
            ";".join(name for name in some if uses[name] == 1) for some in others
        ]
    place = {protein: row for row, protein in enumerate(columns["id"])}
    # STRING lists each interaction from both ends.
    edges = " ".join(
        f"{place[a]} {place[b]} {score}"
        for a, b, score in _rows(
            paths["network"], progress, "protein1", "protein2", "combinedscore"
        )
        if a < b and a in place and b in place and score.isdecimal()
    )
    if not (edges and "symbol" in columns):
        raise InputError(f"{paths['network'].name} has no interaction of named proteins.")
    return {"columns": columns, "edges": edges}


def _rows(path: Path, progress: Progress, *titles: str) -> Iterator[Any]:
    table = Table(open_source(path))
    if (header := table.header_with(*titles)) is None:
        raise InputError(f"{path.name} lacks STRING's columns.")
    for block in table.blocks(header, list(map(header.find, titles))):
        progress.check()
        yield from zip(*block.columns, strict=True)

"""What STRING's edge lists need beyond any other: their ids, their scale and their names."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable
from cyplugin.formats.edges import ORGANISM, EdgeCollector, readable
from cyplugin.formats.files import open_source
from cyplugin.formats.tables import Row, Table

_STRING_ID = re.compile(r"(\d+)\.(.+)")
_DOWNLOAD = re.compile(r"protein\.(?:physical\.)?links(?:\.detailed|\.full)?")
_INFO_TITLES = ("stringproteinid|proteinexternalid", "preferredname")


def is_string(header: Row) -> bool:
    return header.find("combinedscore", "stringida") is not None


def split_ids(edges: EdgeCollector) -> None:
    """A STRING id is a taxon id, a point and the protein's id at its source."""
    ids = list(edges.positions)
    matches = [match for key in ids if (match := _STRING_ID.fullmatch(key))]
    if len(matches) == len(ids):
        edges.describe(ORGANISM, ids, [match[1] for match in matches])
        edges.describe("protein id", ids, [match[2] for match in matches])


def scale_scores(edges: EdgeTable) -> EdgeTable:
    """Downloads score from 0 to 1,000, and web exports from 0 to 1."""
    weights = edges.weights
    if weights is None:
        return edges
    note = f"Weighted by STRING's {edges.weight_column!r}"
    if 1 < np.nanmax(weights) <= 1000 and not (weights % 1 > 0).any():
        weights, note = weights / 1000, f"{note}, divided by 1,000"
    return replace(edges, weights=weights, notes=[*edges.notes, f"{note}."])


def add_names(edges: EdgeTable, path: Path) -> EdgeTable:
    """A download has only ids; their names are in the protein.info file, if it lies beside it."""
    if not _DOWNLOAD.search(path.name):
        return edges
    name = _DOWNLOAD.sub("protein.info", path.name).removesuffix(".gz")
    info = next((p for p in map(path.with_name, (name, f"{name}.gz")) if p.is_file()), None)
    if info is None:
        note = "For gene names, put STRING's protein.info file beside this one."
        return replace(edges, notes=[*edges.notes, note])
    table = Table(open_source(info))
    if (header := table.header_with(*_INFO_TITLES)) is None:
        raise InputError(f"{info.name} has no columns of STRING ids and preferred names.")
    key, label = map(header.find, _INFO_TITLES)
    known = {row.cell(key): row.cell(label) for row in table.rows(header)}
    names = [known.get(str(node)) or str(node) for node in edges.nodes]
    notes = [*edges.notes, f"Named the proteins from {info.name}."]
    return readable(replace(edges, names=names, notes=notes), "STRING id")

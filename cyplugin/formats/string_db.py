"""What STRING's edge lists need beyond any other: their ids, their columns and their names."""

import re
from dataclasses import replace
from pathlib import Path

from cyplugin.columns.ends import Pair
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions
from cyplugin.formats.edges import EdgeRows
from cyplugin.formats.files import open_source
from cyplugin.formats.tables import Row, Table

ORGANISM = "organism"
_STRING_ID = re.compile(r"\d{1,7}\.(?!\d+(?:e[-+]?\d+)?$)\S+")
_DOWNLOAD = re.compile(r"protein\.(?:physical\.)?links(?:\.detailed|\.full)?")
_INFO_TITLES = ("stringproteinid|proteinexternalid", "preferredname")
# The channels of each download, by their number; the others have only a combined score to use.
_CHANNELS = {
    3: "experimental database textmining",
    7: "neighborhood fusion cooccurence coexpression experimental database textmining",
    13: "neighborhood neighborhood_transferred fusion cooccurence homology coexpression "
    "coexpression_transferred experiments experiments_transferred database database_transferred "
    "textmining textmining_transferred",
}


def implied_header(table: Table, start: Row) -> Row:
    """grep takes the header off a download, whose rows are two ids and scores up to 1,000."""
    rows = [row.cells for row in table.below(start)]
    scores = {cell for cells in rows for cell in cells[2:]}
    ids = all(_STRING_ID.fullmatch(cell) for cells in rows for cell in cells[:2])
    if not (ids and scores and all(re.fullmatch(r"\d{1,3}|1000", score) for score in scores)):
        return start
    count = max(map(len, rows)) - 3
    channels = _CHANNELS.get(count, "").split() or [""] * count
    return start._replace(cells=["protein1", "protein2", *channels, "combined_score"])


def split_ids(rows: EdgeRows, ends: Pair) -> dict[str, Pair]:
    """A STRING id is a taxon id, a point and the protein's id at its source."""
    if rows.header.find("combinedscore", "stringida") is None or not all(
        _STRING_ID.fullmatch(name) for end in ends for name in rows.values(end) if name
    ):
        return {}

    def parts(part: int) -> Pair:
        a, b = (rows.derive(end, lambda name: name.partition(".")[part]) for end in ends)
        return a, b

    return {ORGANISM: parts(0), "protein id": parts(2)}


def add_names(raw: Interactions, path: Path | None) -> Interactions:
    """A download has only ids; their names are in the protein.info file, if it lies beside it."""
    if not path or not _DOWNLOAD.search(path.name):
        return raw
    name = _DOWNLOAD.sub("protein.info", path.name).removesuffix(".gz")
    info = next((p for p in map(path.with_name, (name, f"{name}.gz")) if p.is_file()), None)
    if info is None:
        raw.note("For gene names, put STRING's protein.info file beside this one.")
        return raw
    table = Table(open_source(info))
    if (header := table.header_with(*_INFO_TITLES)) is None:
        raise InputError(f"{info.name} has no columns of STRING ids and preferred names.")
    key, label = map(header.find, _INFO_TITLES)
    known = {row.cell(key): row.cell(label) for row in table.rows(header)}
    names = {"STRING id": raw.node_names, "preferred name": list(map(known.get, raw.node_names))}
    raw.note(f"Took the names from {info.name}.")
    return replace(raw, node_columns={**names, **raw.node_columns})

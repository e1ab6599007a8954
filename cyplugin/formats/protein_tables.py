"""Reads tables with a protein on each row: hit lists, measurements, and maps of identifiers."""

import re
from pathlib import Path

from cyplugin.core.cells import is_missing, parse_number
from cyplugin.core.identifiers import no_match
from cyplugin.core.network import Network
from cyplugin.formats.files import open_source
from cyplugin.formats.identifiers import Grid, titled_header
from cyplugin.formats.tables import Table

_FLAGS = {"true": 1.0, "yes": 1.0, "y": 1.0, "+": 1.0, "false": 0.0, "no": 0.0, "n": 0.0}


def read_protein_table(
    path: str | Path, network: Network, column: str | int | None
) -> tuple[list[str], dict[str, list[float | None]], list[str]]:
    """The proteins, the columns of numbers or flags by title, and notes."""
    table = Table(open_source(path))
    header = titled_header(table, network)
    first, *body = table.below(header) or [header]
    numbers = [
        c for c in range(len(first.cells)) if body and parse_number(body[0].cell(c)) is not None
    ]
    if not header.cells and any(
        _value(first.cell(c)) is None and not is_missing(first.cell(c)) for c in numbers
    ):
        header = first
    if header.cells and all(len(row.cells) == len(header.cells) + 1 for row in table.below(header)):
        header = header._replace(cells=["", *header.cells])  # R gives its row names no title.
    grid = Grid(table, header, network)
    proteins = grid.protein_columns() if column is None else [table.position(header, column)]
    if not proteins:
        raise no_match(network, first.cell(0), table.name)
    if not header.cells and column is None and (len(proteins) > 2 or not body):
        names = [cell for row in table.rows(header) for cell in row.cells if cell]
        return names, {}, [f"Read every cell of {table.name} as a protein."]
    grid.keep([not is_missing(cell) for cell in grid.columns[proteins[0]]])
    measures = {}
    for other in sorted(
        grid.columns.keys()
        - {*proteins, *grid.titled(".*(id|entrez)|")[: None if header.cells else 0]}
    ):
        cells = grid.columns[other]
        if table.delimiter != ";" and any(re.fullmatch(r"[1-9]\d{0,2},\d{3}", c) for c in cells):
            continue
        values = {cell: _value(cell) for cell in set(cells) if not is_missing(cell)}
        if values and None not in values.values():
            blank = 0.0 if values.keys() == {"+"} else None
            measures[grid.title(other)] = [values.get(cell, blank) for cell in cells]
    note = f"Read the proteins of {table.name} from {grid.title(proteins[0])!r}."
    return grid.columns[proteins[0]], measures, [note, *table.notes]


def _value(cell: str) -> float | None:
    return _FLAGS.get(cell.lower(), parse_number(cell))

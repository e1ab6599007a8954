"""Opens tables about proteins: hit lists, measurements and maps of identifiers."""

import re

from cyplugin.columns.grid import PROTEINS, Grid
from cyplugin.columns.id_tables import SOURCES, id_map_in, pivot
from cyplugin.core.cells import column_key, is_missing, is_number
from cyplugin.core.id_map import IdMap
from cyplugin.core.identifiers import directory_of
from cyplugin.core.network import Network
from cyplugin.formats.annotations import fixed_layout
from cyplugin.formats.files import Source
from cyplugin.formats.spreadsheets import unguard
from cyplugin.formats.tables import MAX_TITLE_ROWS, MAX_TITLES, Row, Table


def titled_header(table: Table, network: Network | None, *titles: str) -> Row:
    """The row of known titles above the first protein or term; it has no cells if there is none."""
    known = directory_of(network) if network is not None else ()
    pattern, width = "|".join((*PROTEINS, *titles)), max(len(row.cells) for row in table.sample)
    for row in sorted(table.sample[:MAX_TITLE_ROWS] + table.comments):
        names = (name for cell in row.cells for name in (cell, *re.split("[;|,] ?", cell)))
        if any(c.startswith("GO:") or (c in known and not c.isdigit()) for c in names):
            break
        count = sum(bool(re.fullmatch(pattern, column_key(cell))) for cell in row.cells)
        # R gives its row names no title.
        below = {len(other.cells) for other in table.below(row)}
        if count and below == {len(row.cells) + 1} and row in table.sample and (known or count > 1):
            return row._replace(cells=["", *row.cells])
        if count > 1 or (count and len(row.cells) == width and (known or width == 1)):
            return row
    return table.after_titles()


def grid_of(table: Table, header: Row, network: Network | None) -> Grid:
    """Without the columns that a fixed layout calls "-"."""
    width = min(max(len(row.cells) for row in [header, *table.below(header)]), MAX_TITLES)
    unused = header.cell(0) == "-"
    columns: dict[int, list[str]] = {
        c: [] for c in range(width) if not unused or header.cell(c).strip("-")
    }
    for block in table.blocks(header, list(columns)):
        for column, cells in zip(columns.values(), block.columns, strict=True):
            column += map(unguard, cells) if "'" in "".join(cells) else cells
    return Grid(table.name, header.cells, columns, network, table.refusal)


def read_protein_grid(source: Source, network: Network) -> Grid:
    table = Table(source)
    header = titled_header(table, network)
    first, *body = table.below(header) or [header]
    if body and not header.cells:  # Text above a number is a title.
        cells = first.cells[::-1], body[0].cells[::-1]
        if any(
            is_number(b) and not (is_number(a) or is_missing(a))
            for a, b in zip(*cells, strict=False)
        ):
            header = first._replace(cells=[""] * (len(cells[1]) - len(cells[0])) + first.cells)
    return grid_of(table, header, network)


def read_id_map(source: Source) -> IdMap:
    """A column for each kind of identifier, a row for each synonym, or a GAF file."""
    table = Table(source)
    header = fixed_layout(table) or titled_header(table, None, "from|to|alias|source|ensembl")
    for kind in (1, 2):
        if any(len(r.cells) == 3 and SOURCES.fullmatch(r.cells[kind]) for r in table.sample):
            blocks = table.blocks(header, [0, 3 - kind, kind])
            return pivot(table.name, (row for b in blocks for row in zip(*b.columns, strict=True)))
    return id_map_in(grid_of(table, header, None))

"""Reads sets that have a cell for each member: one a line, as in GMT, or one a column."""

import re

from cyplugin.columns.grid import MEMBERS, OTHER_IDS, Grid
from cyplugin.columns.set_lines import (
    NO_DESCRIPTION,
    is_edge_list,
    leading_names,
    titled_rows,
    transposed,
)
from cyplugin.columns.set_tables import ADVICE
from cyplugin.core.cells import is_missing
from cyplugin.core.errors import InputError
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.formats.files import Source, open_source
from cyplugin.formats.headers import paired_columns
from cyplugin.formats.tables import Row, Table

EDGE_LIST = f"is an edge list, with two proteins a row; if it holds sets, {ADVICE}"
# Enrichr puts a weight after each gene, and some programs a score after each cluster.
_WEIGHT = re.compile(r"(,|^)-?\d+\.\d+$")


def read_lines(source: Source, table: Table, header: Row, grid: Grid) -> ProteinSets:
    if source.suffix == ".txt":  # As ClusterONE, MCL and our own export write it, unquoted.
        literal = Table(source, literal=True)
        if not all(cell[0] == cell[-1] == '"' for cell in literal.sample[-1].cells if cell):
            table = literal
    described, how = source.suffix in (".gmt", ".gmx"), "one set a line"
    rows = [row.cells for row in table.rows(header)]
    if not described and rows and is_edge_list(grid, rows):
        raise table.refusal(EDGE_LIST)
    names = header.find(MEMBERS, OTHER_IDS, r"\D+1") or 0
    layout = None if described else titled_rows(grid, header.cells, rows)
    if source.suffix == ".gmx":
        layout = transposed(rows), "one set a column", 1
    if layout:
        rows, how, names = layout
    elif all(
        re.fullmatch(r"(frozenset\()?[\[{(]'.*", row[0]) for row in rows
    ):  # as Python prints a list
        rows = [re.findall("'([^']+)'", " ".join(row)) for row in rows]
    elif not described and all(re.search(":( |$)", row[0]) for row in rows):
        rows, names = [[*re.split(":(?: |$)", row[0], maxsplit=1), *row[1:]] for row in rows], 1
    names = max(names, leading_names(grid, rows, described=described))
    titles = [[*row[:names], "", ""][:2] for row in rows] if names else _beside(source, len(rows))
    sets = []
    for number, (cells, (key, name)) in enumerate(zip(rows, titles, strict=True), 1):
        nameless = NO_DESCRIPTION.fullmatch(name) or name.isdigit() or is_missing(name)
        listed = cells[names:]
        while grid.directory.size and listed[-1:] == ["NA"] and "NA" not in grid.directory:
            listed.pop()  # R's padding
        members = tuple(_WEIGHT.sub("", cell) if "." in cell else cell for cell in listed)
        sets.append(
            ProteinSet(key or str(number), key or str(number) if nameless else name, members)
        )
    how += ("", ", after its name", ", after its name and description")[min(names, 2)]
    return ProteinSets(sets, name=table.name, notes=[how])


def has_two_ends(table: Table, header: Row, grid: Grid) -> bool:
    """Whether its titles are those of interactions."""
    tops = [*table.comments, header if header.cells else table.sample[0]]
    titles = (row for row in tops if row.cell(0) not in grid.directory)
    return any(
        (paired_columns(row) or row.find("preys?(gene|id)?")) and row.find(r"\D+3") is None
        for row in titles
    )


def _beside(source: Source, count: int) -> list[list[str]]:
    """The id and name of each line, from `x.names.tsv` beside `x.tsv`; blank if there is none."""
    beside = source.path and source.path.with_name(f"{source.inner.stem}.names.tsv")
    if not (beside and beside.is_file()):
        return [["", ""]] * count
    named = Table(open_source(beside))
    titles = [[row.cells[0], row.cell(1)] for row in named.rows(named.after_titles())]
    if len(titles) != count:
        raise InputError(
            f"{beside.name} names {len(titles):,} sets, but {source.name} has {count:,}."
        )
    return titles

"""Reads sets that have a cell for each member: one a line, as in GMT, or one a column."""

import re
from collections import Counter
from itertools import zip_longest
from pathlib import Path

from cyplugin.core.cells import is_missing
from cyplugin.core.errors import InputError
from cyplugin.core.sets import ProteinSet
from cyplugin.formats.complexes import ADVICE, holds_lists, term_columns
from cyplugin.formats.files import Source, open_source
from cyplugin.formats.headers import paired_columns
from cyplugin.formats.identifiers import PROTEINS, Grid
from cyplugin.formats.tables import Table

_NO_DESCRIPTION = re.compile("(?i)https?://.*|na|")


def is_list_of_sets(grid: Grid, proteins: list[int]) -> bool:
    """Whether a row's cells name different proteins. If not, `proteins` is left with a column."""
    rows, titles = grid.table.below(grid.header), len(grid.header.cells)
    if grid.table.suffix in (".gmt", ".gmx") or 0 < titles < len(grid.columns):
        return True
    terms = term_columns(grid)
    labels = terms or [c for c in grid.columns if grid.is_numbering(c)]
    even = sum(len(row.cells) == len(grid.columns) for row in rows) >= 0.9 * len(rows)
    if not proteins and not titles:  # With no network, only numbers, terms and lists stand out.
        others = [c for c in grid.columns if c not in labels]
        listed = [c for c in others if all(re.search("[;|,]", row.cell(c)) for row in rows)]
        varied = [c for c in others if len(set(grid.columns[c])) > 1][: 1 + (not terms)]
        proteins += (listed if even else []) or varied * (len(varied) == 1 and bool(labels))
    if not proteins:
        return not titles
    if terms or ((even or titles) and holds_lists(grid, proteins[0])):
        return False
    own = list(map(grid.proteins(proteins[0]).get, grid.columns[proteins[0]]))
    for column in grid.columns.keys() - {proteins[0], *labels}:
        other = map(grid.proteins(column).get, grid.columns[column])
        apart = sum(bool(a and b and a.isdisjoint(b)) for a, b in zip(own, other, strict=True))
        if apart > 0.2 * sum(map(bool, own)):
            return True
    return not (titles or labels or (even and len(rows) > 2 and len(grid.columns) > 1))


def read_lines(source: Source, grid: Grid, path: Path) -> tuple[list[ProteinSet], str]:
    """The sets, and how they were read."""
    table, gmt = grid.table, source.suffix == ".gmt"
    if source.suffix == ".txt":  # As ClusterONE, MCL and our own export write it, unquoted.
        literal = Table(source, literal=True)
        if not all(cell[0] == cell[-1] == '"' for cell in literal.sample[-1].cells if cell):
            table = literal
    header = table.after_titles() if gmt else grid.header
    rows = [row.cells for row in table.rows(header)]
    if not rows:
        return [], "a header alone"
    how, names = "one set a line", 0
    _refuse_edges(grid, rows)
    if source.suffix == ".gmx" or (not gmt and _runs_down(grid, [header.cells, *rows])):
        columns = zip_longest(*filter(None, [header.cells, *rows]), fillvalue="")
        rows, how, names = list(map(list, columns)), "one set a column", 1
    elif header.cells:
        names = header.find(*PROTEINS[:4], r"\D+1") or 0
    names = max(names or gmt, _leading_names(grid, rows, described=gmt or source.suffix == ".gmx"))
    sets = []
    for number, cells in enumerate(rows, 1):
        key, name, *_ = *cells[:names], "", ""
        key = key or str(number)
        name = (
            key if _NO_DESCRIPTION.fullmatch(name) or name.isdigit() or is_missing(name) else name
        )
        # Enrichr puts a weight after each gene, and some programs a score after each cluster.
        members = [re.sub(r"(,|^)-?\d+\.\d+$", "", c) if "." in c else c for c in cells[names:]]
        sets.append(ProteinSet(key, name, tuple(members)))
    how += ("", ", after its name", ", after its name and description")[min(names, 2)]
    beside = path.with_name(f"{source.inner.stem}.names.tsv")
    if not names and beside.is_file():
        named = Table(open_source(beside))
        titles = [(row.cells[0], row.cell(1)) for row in named.rows(named.after_titles())]
        if len(titles) != len(rows):
            raise InputError(
                f"{beside.name} names {len(titles):,} sets, but {table.name} has {len(rows):,}."
            )
        sets = [
            ProteinSet(key, key if is_missing(name) else name, each.members)
            for (key, name), each in zip(titles, sets, strict=True)
        ]
    return sets, how


def _should_match(grid: Grid, cells: list[str], rows: list[list[str]]) -> bool:
    """Whether no cell is a protein, though so many members like those of `rows` would have one."""
    members = [bool(grid.find(cell)) for row in rows[:200] for cell in row[-50:] if cell]
    misses = (1 - sum(members) / max(len(members), 1)) ** len(cells)
    return misses < 0.01 and sum(bool(grid.find(cell)) for cell in cells) <= len(cells) // 50


def _leading_names(grid: Grid, rows: list[list[str]], *, described: bool) -> int:
    """How many cells stand before the members."""
    first, second = ([row[c] for row in rows if len(row) > c] for c in (0, 1))
    members = [row[2:] for row in rows]
    if second and all(map(_NO_DESCRIPTION.fullmatch, second)):
        return 2
    if described:  # but some GMT files have no descriptions
        return 1 if sum(bool(grid.find(cell)) for cell in second) > len(second) / 4 else 2
    numbered = first == [str(number) for number in range(1, len(rows) + 1)] and len(rows) > 3
    if not (numbered or _should_match(grid, first, members)):
        return 0
    return 1 + _should_match(grid, second, members)


def _runs_down(grid: Grid, rows: list[list[str]]) -> bool:
    """Whether the first row names columns of proteins."""
    top, *body = filter(None, rows)
    numbered = len({cell.rstrip("0123456789") for cell in top[-2:]}) == 1
    if len(top) < max(map(len, body), default=0) or (
        numbered and grid.titled(r"(sub|mem|prot|gene).*\d")
    ):
        return False
    return all(top) and _should_match(grid, top, [row for row in body if any(map(grid.find, row))])


def _refuse_edges(grid: Grid, rows: list[list[str]]) -> None:
    """Dimers seldom share a protein, and interactions mostly do."""
    if Counter(map(len, rows)).most_common(1)[0][1] < 0.9 * len(rows) and len(rows[0]) < 6:
        return
    tops = [*grid.table.comments, *([grid.header] if grid.header.cells else grid.table.sample[:1])]
    titled = any(paired_columns(row) and row.find(r"\D+3") is None for row in tops) and tops[
        -1
    ].cell(0) not in (grid.directory or ())
    if grid.directory:
        ends = [{found[0] for found in map(grid.find, row) if found} for row in rows[:20_000]]
    else:
        ends = [
            {hash(c) for c in row[:2] + [c for c in row[2:] if c[:1].isalpha()]} for row in rows
        ]
    pairs = [pair for pair in ends if len(pair) == 2]
    linked = len(pairs) > max(3, 0.75 * len(set().union(*pairs)))
    if titled or (linked and 5 * sum(len(some) > 2 for some in ends) <= len(pairs)):
        raise grid.table.refusal(
            f"is an edge list, with two proteins on each row; if it holds sets, {ADVICE}",
        )

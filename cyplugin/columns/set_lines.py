"""What a network says of rows that have a cell for each member: names, columns, or mere edges."""

import re
from collections import Counter
from itertools import zip_longest

from cyplugin.columns.grid import Grid

NO_DESCRIPTION = re.compile("(?i)https?://.*|na|")
_COUNTING = re.compile(r"(?i)(subunit|member|protein|gene|uniprot|component|v|x|)\W*_?\d+")
MAX_CHANCE = 0.01
Rows = list[list[str]]


def leading_names(grid: Grid, rows: Rows, *, described: bool) -> int:
    """How many cells stand before the members. A `described` set should have two."""
    first, second = ([row[column] for row in rows if len(row) > column] for column in (0, 1))
    members = [row[2:] for row in rows]
    if second and all(map(NO_DESCRIPTION.fullmatch, second)):
        return 2
    if described:
        return 1 if sum(bool(grid.find(cell)) for cell in second) > len(second) / 4 else 2
    numbered = len(rows) > 3 and first == [str(number + 1) for number in range(len(rows))]
    if not (numbered or _no_members(grid, first, members)):
        return 0
    return 1 + _no_members(grid, second, members)


def titled_rows(grid: Grid, titles: list[str], rows: Rows) -> tuple[Rows, str, int] | None:
    """Under a row of titles: a row for each set, how they lay, and how many cells name each.

    Titles name the sets below them, unless they count, as "Subunit 1" and pandas' 0, 1, 2 do.
    """
    top, *body = [titles, *rows] if titles or not rows else rows
    if top[:1] == [""] and all(row[0].isdigit() for row in body):  # pandas' index
        top, *body = (row[1:] for row in (top, *body))
    named = [row for row in body if any(map(grid.find, row))]
    if len(top) < max(map(len, body), default=0) or not _no_members(grid, top, named):
        return None
    counting = [column for column, title in enumerate(top) if _COUNTING.fullmatch(title)]
    # A set that fills a row has no gap; short columns leave gaps beside long ones.
    filled = ([bool(cell) for cell in row[counting[0] : counting[-1] + 1]] for row in body)
    if len(counting) > 1 and all(row == sorted(row, reverse=True) for row in filled):
        return [row[: counting[-1] + 1] for row in body], "one set a line", counting[0]
    return (transposed([top, *body]), "one set a column", 1) if all(top) else None


def transposed(rows: Rows) -> Rows:
    return list(map(list, zip_longest(*rows, fillvalue="")))


def is_edge_list(grid: Grid, rows: Rows) -> bool:
    """Dimers seldom share a protein, and interactions mostly do."""
    if Counter(map(len, rows)).most_common(1)[0][1] < 0.9 * len(rows) and len(rows[0]) < 6:
        return False
    ends: list[set[object]]
    if grid.directory.size:
        ends = [{found[0] for found in map(grid.find, row) if found} for row in rows[:20_000]]
    else:
        ends = [
            {*row[:2], *(cell for cell in row[2:] if not re.fullmatch(r"\d*\.\d+|\d", cell))}
            for row in rows
        ]
    pairs = [pair for pair in ends if len(pair) == 2]
    linked = len(pairs) > max(3, 0.75 * len(set().union(*pairs)))
    return linked and 5 * sum(len(some) > 2 for some in ends) <= len(pairs)


def _no_members(grid: Grid, cells: list[str], rows: Rows) -> bool:
    """Whether `cells` name no protein, as so many members like those of `rows` hardly would."""
    members = [bool(grid.find(cell)) for row in rows[:200] for cell in row[-50:] if cell]
    chance = (1 - sum(members) / max(len(members), 1)) ** len(cells)
    return chance < MAX_CHANCE and sum(bool(grid.find(cell)) for cell in cells) <= len(cells) // 50

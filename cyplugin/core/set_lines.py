"""What a network says of rows that have a cell for each member: names, columns, or mere edges."""

import re
from collections import Counter

from cyplugin.core.grid import Grid

NO_DESCRIPTION = re.compile("(?i)https?://.*|na|")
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


def runs_down(grid: Grid, titles: list[str], rows: Rows) -> bool:
    """Whether the first row names columns of proteins, as "Subunit 1" and "Subunit 2" do not."""
    top, *body = [titles, *rows] if titles or not rows else rows
    if len(top) < max(map(len, body), default=0) or not all(top):
        return False
    counted = re.fullmatch(r"(?i)(subunit|member|protein|gene)\W*_?\d+", "".join(top[-1:]))
    return not counted and _no_members(grid, top, [row for row in body if any(map(grid.find, row))])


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

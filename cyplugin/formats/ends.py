"""Lets the data say which two columns of a table hold the ends of its edges."""

import re
from itertools import combinations, product

import numpy as np

from cyplugin.core.cells import kind_of
from cyplugin.core.reading import GeneListError
from cyplugin.formats.edges import PLACEHOLDERS, EdgeRows, Pair

MAX_CANDIDATES = 10
FEW_ROWS = 4  # too few to tell a list from a network
_LABEL = r"(?i)up|down|yes|no|true|false|ns|[a-z+-]|(?:c|cluster|group|module|complex)[ _]?\d+|"
_LIST = re.compile(r"\w[,;|] ?\w")
REMEDY = "name the two columns of proteins with --columns, as in --columns 1,2"


def name_columns(rows: EdgeRows) -> list[int]:
    """The columns that could name proteins: mostly filled, and neither fractions nor an index."""
    found = []
    for column in range(min(len(rows.titles), 100)):
        cells = [cell for row in rows.sample if (cell := row.cell(column)) not in PLACEHOLDERS]
        counting = cells in ([str(i + start) for i in range(len(cells))] for start in (0, 1))
        title = rows.header.cell(column)
        index = rows.header.cells and len(rows.titles) > 2 and (counting or not (title or column))
        if 2 * len(cells) >= len(rows.sample) and kind_of(cells) != "fraction" and not index:
            found.append(column)
    return found[:MAX_CANDIDATES]


class Candidates:
    def __init__(self, rows: EdgeRows, columns: list[int]) -> None:
        self.rows, self.columns = rows, columns
        self.named = {column: rows.named(column) for column in columns}
        self.distinct = {column: int(self._seen(column).sum()) for column in columns}
        self.kinds = {column: kind_of(rows.values(column)) for column in columns}

    def ends(self) -> Pair:
        """The two columns that share their names; failing that, two sides of one kind."""
        # Counts and categories share values too, so they are ends only at the left.
        sides = [column for column in self.columns if not self._is_category(column)]
        named = [column for column in sides if self.kinds[column] not in ("number", "prose")]
        pairs = sorted({*combinations(self.columns[:2], 2), *combinations(named, 2)})
        shared = {pair: self._shared(*pair) for pair in pairs}
        if best := max(shared.values(), default=0):
            ends = next(pair for pair, count in shared.items() if count >= 0.8 * best)
            for third in set(self.columns) - {*ends}:
                if self.kinds[third] != "number" and 2 * self._shared(third, *ends) > best:
                    cause = "has proteins in more than two columns, as a list of complexes has"
                    raise self.rows.table.refusal(f"{cause}; if it is a network, {REMEDY}")
            return ends
        ragged = len({len(row.cells) for row in self.rows.sample}) > 2  # as lists of sets are
        sides = named if len(named) > 1 else self.columns[:2]
        if len(sides) == 2 and not ragged and self._are_sides(*sides):
            return sides[0], sides[1]
        raise self.rows.table.refusal(
            "lists proteins, but no two of its columns pair them up. To find the complexes among "
            f"a list of genes, give a network with --background; otherwise {REMEDY}",
            GeneListError,
        )

    def companions(self, ends: Pair) -> dict[str, Pair]:
        """Pairs of columns that name the same two proteins in another way."""
        others = [column for column in self.columns if column not in ends]
        first, second = ([c for c in others if self._follows(c, end)] for end in ends)
        found = {}
        for a, b in product(first, second):
            if a != b and self.kinds[a] == self.kinds[b] and self._shared(a, b):
                readable = self.kinds[a] == "symbol" != self.kinds[ends[0]]
                found["symbol" if readable else self.rows.titles[a]] = a, b
        return found

    def _seen(self, column: int, *unlike: int) -> np.ndarray:
        codes, rows = self.rows.codes, self.named[column]
        for other in unlike:
            rows = rows & (codes[column] != codes[other])
        return np.bincount(codes[column][rows], minlength=len(self.rows.names)) > 0

    def _shared(self, column: int, *others: int) -> int:
        """How many of its names stand in the other columns too, in other rows; 0 for chance."""
        seen = np.any([self._seen(other, column) for other in others], axis=0)
        shared = int((self._seen(column, *others) & seen).sum())
        pair = (column, others[0])
        listed = len(self.rows.lines) > 20 and any(map(self._is_list, pair))
        alike = self.kinds[column] == self.kinds[others[0]] != "number"
        needed = 0 if alike and not listed else 0.05 if alike or not listed else 0.5
        return shared if shared >= needed * min(self.distinct[c] for c in pair) else 0

    def _is_list(self, column: int) -> bool:
        return bool(self.distinct[column] >= 0.95 * self.named[column].sum())

    def _is_category(self, column: int) -> bool:
        if self.distinct[column] > min(30, self.named[column].sum() / 2):
            return False
        labels = all(re.fullmatch(_LABEL, value) for value in self.rows.values(column))
        return labels or self.kinds[column] in ("word", "prose", "number")

    def _follows(self, column: int, end: int) -> bool:
        """Whether it has one value for each of the end's, and mostly another for each."""
        both = (
            self.rows.codes[end].astype(np.int64) * len(self.rows.names) + self.rows.codes[column]
        )
        proteins = len(self.rows.values(end))
        return len(np.unique(both)) <= 1.05 * proteins and 2 * self.distinct[column] > proteins

    def _are_sides(self, a: int, b: int) -> bool:
        """Baits and preys may share no name. But an id has one symbol, and a gene one class."""
        if any(
            2 * self.rows.matching(c, _LIST.search).sum() > len(self.rows.lines) for c in (a, b)
        ):
            return False
        kinds, titles = {self.kinds[a], self.kinds[b]}, self.rows.header.cells
        if len(self.rows.lines) <= FEW_ROWS and kinds != {"number"}:
            counts = any(all(map(str.isdigit, self.rows.values(c))) for c in (a, b))
            plain = len(kinds) == 1 or kinds <= {"symbol", "word", "prose", "number"}
            return plain and not counts and not self._is_category(b)
        if len(kinds) > 1 or kinds & {"term", "prose"} or any(map(self._is_category, (a, b))):
            return len(self.rows.lines) <= FEW_ROWS
        twins = self._is_list(a) and self._is_list(b)
        untitled = max(map(len, titles), default=0) < 2
        return untitled if twins else "number" not in kinds or not self._is_list(a)

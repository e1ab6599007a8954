"""Lets the data say which two columns of names are the ends of the edges."""

import re
from collections.abc import Mapping
from itertools import combinations, product

import numpy as np

from cyplugin.core.arrays import BoolArray
from cyplugin.core.cells import PLACEHOLDERS, kind_of
from cyplugin.core.coding import Coded

Pair = tuple[int, int]
FEW_ROWS = 4  # too few to tell a list from a network
MAX_CATEGORIES = 30
_LABEL = r"(?i)up|down|yes|no|true|false|ns|[a-z+-]|(?:c|chr|cluster|group|module)[ _]?\d+|"
_LIST = re.compile(r"\w[,;|] ?\w")


class NameColumns:
    """Columns by number, all coded against one list of names."""

    def __init__(self, columns: Mapping[int, Coded]) -> None:
        self.columns = columns
        names = next((cells.values for cells in columns.values()), [])
        proper = np.array([name not in PLACEHOLDERS for name in names], bool)
        self.filled = {column: proper.take(cells.codes) for column, cells in columns.items()}
        self.values = {c: cells[self.filled[c]].compact().values for c, cells in columns.items()}
        self.kinds = {column: kind_of(values) for column, values in self.values.items()}
        self.rows = max(map(len, columns.values()), default=0)
        self.sides = [column for column in columns if not self._is_category(column)]
        self.named = [c for c in self.sides if self.kinds[c] not in ("number", "prose")]

    def linked(self) -> Pair | None:
        """The two columns that share most names."""
        # Counts and categories share values too, so they are ends only at the left.
        flags = self.rows > FEW_ROWS and all(len(v) <= 2 for v in list(self.values.values())[:2])
        groups = ([] if flags else list(self.columns)[:2], self.sides[:2], self.named)
        pairs = {pair for group in groups for pair in combinations(group, 2)}
        shared = {pair: self.shared(*pair) for pair in sorted(pairs)}
        best = max(shared.values(), default=0)
        return next((pair for pair, count in shared.items() if count >= 0.8 * best > 0), None)

    def has_third(self, ends: Pair) -> bool:
        """Whether the proteins fill another column too."""
        others = (c for c in self.columns if c not in ends and self.kinds[c] != "number")
        return any(2 * self.shared(column, *ends) > self.shared(*ends) for column in others)

    def two_sides(self, titled: bool) -> Pair | None:
        """Baits and preys may share no name. But an id has one symbol, and a gene one class."""
        sides = self.named if len(self.named) > 1 else list(self.columns)[:2]
        if len(sides) != 2 or any(self._holds_lists(column) for column in sides):
            return None
        a, b = sides
        kinds, lists = {self.kinds[a], self.kinds[b]}, self._is_list(a) + self._is_list(b)
        if self.rows <= FEW_ROWS:
            counts = sum(all(map(str.isdigit, self.values[column])) for column in sides) == 1
            plain = len(kinds) == 1 or kinds <= {"symbol", "word", "prose", "number"}
            return (a, b) if plain and not counts and b in self.sides else None
        alike = len(kinds) == 1 and not kinds & {"term", "prose"} and {a, b} <= set(self.sides)
        if kinds == {"number"}:  # Counts are shorter than the ids that they belong to.
            first, second = (np.mean(list(map(len, self.values[column]))) for column in sides)
            alike &= bool(abs(first - second) < 1)
        return (a, b) if alike and not (titled and lists) else None

    def companions(self, ends: Pair) -> list[Pair]:
        """Pairs of columns that name the same two proteins in another way."""
        others = [column for column in self.columns if column not in ends]
        first, second = ([c for c in others if self._follows(c, end)] for end in ends)
        pairs = product(first, second)
        return [(a, b) for a, b in pairs if self.kinds[a] == self.kinds[b] and self.shared(a, b)]

    def shared(self, column: int, *others: int) -> int:
        """How many of its names stand in the other columns too, in other rows; 0 for chance."""
        seen = np.any([self._seen(other, column) for other in others], axis=0)
        shared = int((self._seen(column, *others) & seen).sum())
        pair = (column, others[0])
        listed = self.rows > 20 and any(map(self._is_list, pair))
        alike = self.kinds[column] == self.kinds[others[0]] != "number"
        needed = 0 if alike and not listed else 0.05 if alike or not listed else 0.5
        return shared if shared >= needed * min(len(self.values[c]) for c in pair) else 0

    def _seen(self, column: int, *unlike: int) -> BoolArray:
        cells, rows = self.columns[column], self.filled[column]
        for other in unlike:
            rows = rows & (cells.codes != self.columns[other].codes)
        return np.bincount(cells.codes[rows], minlength=len(cells.values)) > 0

    def _is_list(self, column: int) -> bool:
        return bool(len(self.values[column]) >= 0.95 * self.filled[column].sum())

    def _holds_lists(self, column: int) -> bool:
        values = self.values[column][:200]
        return 2 * sum(bool(_LIST.search(value)) for value in values) > len(values)

    def _is_category(self, column: int) -> bool:
        values = self.values[column]
        if len(values) > min(MAX_CATEGORIES, self.filled[column].sum() / 2):
            return False
        labels = all(re.fullmatch(_LABEL, value) for value in values)
        return labels or self.kinds[column] in ("word", "prose", "number")

    def _follows(self, column: int, end: int) -> bool:
        """Whether it has one value for each of the end's, and mostly another for each."""
        cells, proteins = self.columns[column], len(self.values[end])
        if 2 * len(self.values[column]) <= proteins:
            return False
        both = self.columns[end].codes.astype(np.int64) * len(cells.values) + cells.codes
        return len(np.unique(both[self.filled[end] & self.filled[column]])) <= 1.05 * proteins

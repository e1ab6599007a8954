"""Gathers the columns of a table with an interaction on each row."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np

from cyplugin.core.arrays import BoolArray, IntArray
from cyplugin.core.cells import MISSING, Cells
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions, LazyColumns
from cyplugin.core.text import counted
from cyplugin.formats.headers import usual_width
from cyplugin.formats.tables import SPACES, TAB, Row, Table

Pair = tuple[int, int]
# What stands where a name is missing. NA, na and nan are also genes.
PLACEHOLDERS = {*MISSING - {"na", "nan"}, "N/A", "#N/A", "NaN", "NULL", "None", "\\N", "<NA>"}


class EdgeRows:
    """Columns of names are held as positions in one list, so that they compare cheaply."""

    def __init__(self, table: Table, header: Row) -> None:
        self.table, self.header, self.sample = table, header, table.below(header)
        if not self.sample:
            raise InputError(f"{table.name} has no interactions.")
        self.titles: list[str] = []
        widest = max(len(row.cells) for row in [header, *self.sample])
        uses = Counter(header.cells)
        for number in range(1, widest + 1):
            title = header.cell(number - 1) or f"column {number}"
            self.titles.append(f"{title} ({number})" if uses[title] > 1 else title)
        # A row with too many cells has a delimiter inside a name or number, which shifts the rest.
        usual = usual_width(self.sample) if table.delimiter == SPACES else widest
        self._width = None if table.delimiter == TAB else len(header.cells) or max(usual, 3)
        self.codes: dict[int, IntArray] = {}
        self.cells: dict[int, Any] = {}
        self.names: list[str] = []
        self._index: defaultdict[str, int] = defaultdict(count().__next__)
        self.left_out: Counter[str] = Counter()

    def load(self, names: Iterable[int], others: Iterable[int] = ()) -> None:
        """Read these columns in one pass."""
        coded, plain = sorted(set(names) - set(self.codes)), sorted(set(others) - set(self.cells))
        if not (coded or plain):
            return
        parts: list[list[Any]] = [[] for _ in range(len(coded) + len(plain) + 1)]
        code = self._index.__getitem__
        for lines, columns in self.table.blocks(self.header, coded + plain, width=self._width):
            for part, cells in zip(parts, columns[: len(coded)], strict=False):
                part.append(np.fromiter(map(code, cells), np.int32, len(cells)))
            for part, cells in zip(parts[len(coded) :], columns[len(coded) :], strict=False):
                part.append(np.array(cells, "T"))
            even = lines[-1] - lines[0] == len(lines) - 1
            parts[-1].append(np.arange(lines[0], lines[-1] + 1) if even else np.array(lines))
        *whole, self.lines = map(np.concatenate, parts)
        self.codes.update(zip(coded, whole, strict=False))
        self.cells.update(zip(plain, whole[len(coded) :], strict=True))
        self.names = list(self._index)
        if not hasattr(self, "kept"):
            self.kept: BoolArray = np.ones(len(self.lines), bool)

    def values(self, column: int) -> list[str]:
        """The distinct cells of a column of names."""
        return [self.names[code] for code in np.flatnonzero(np.bincount(self.codes[column]))]

    def matching(self, column: int, test: Callable[[str], object]) -> BoolArray:
        found = np.zeros(len(self.names), bool)
        found[[self._index[value] for value in self.values(column) if test(value)]] = True
        return found[self.codes[column]]

    def derive(self, column: int, change: Callable[[str], str]) -> int:
        """Add a column of names that is made from another, and return its number."""
        changed, values = np.zeros(len(self.names), np.int32), self.values(column)
        changed[[self._index[value] for value in values]] = [self._index[change(v)] for v in values]
        self.codes[number := -1 - len(self.codes)] = changed[self.codes[column]]
        self.names = list(self._index)
        return number

    def named(self, column: int) -> BoolArray:
        blanks = [self._index[name] for name in PLACEHOLDERS & self._index.keys()]
        return ~np.isin(self.codes[column], blanks)

    def leave_out(self, rows: BoolArray, reason: str) -> None:
        self.left_out[reason] += int((rows & self.kept).sum())
        self.kept &= ~rows

    def interactions(
        self, ends: Pair, described: Mapping[str, Pair], how: str, titles: Sequence[str] = ()
    ) -> Interactions:
        """Of the rows that are kept. `described` has pairs of columns that tell of the ends."""
        nameless = ~(self.named(ends[0]) & self.named(ends[1])) & self.kept
        if nameless.any():
            self.leave_out(nameless, f"without two names (as on line {self.lines[nameless][0]})")
        read = counted(int(self.kept.sum()), "row")
        left_out = ", ".join(f"{n:,} {reason}" for reason, n in self.left_out.items() if n)
        note = f"Read {read} {how}{left_out and ', and left out '}{left_out}."
        if not self.kept.any():
            raise InputError(f"{self.table.name} has no interactions. {note}")
        rows = slice(None) if self.kept.all() else self.kept
        sides = [self.codes[column][rows] for column in ends]
        used = np.zeros(len(self.names), bool)
        used[sides[0]] = used[sides[1]] = True
        nodes, place = np.flatnonzero(used), (used.cumsum() - 1).astype(np.int32)
        node_columns: dict[str, Cells] = {}
        for title, pair in described.items():
            found = np.full(len(self.names), -1)
            for end, column in zip(ends, pair, strict=True):
                known = self.named(column)
                found[self.codes[end][known]] = self.codes[column][known]
            node_columns[title] = [self.names[c] if c >= 0 else None for c in found[nodes].tolist()]
        return Interactions(
            [self.names[code] for code in nodes.tolist()],
            place[sides[0]],
            place[sides[1]],
            LazyColumns(self.titles, lambda title: self._text(self.titles.index(title))[rows]),
            node_columns,
            name=self.table.stem,
            notes=[*self.table.notes, note],
            ends=tuple(titles or (self.titles[column] for column in ends)),
            decimal_comma=self.table.delimiter == ";",
            file=self.table.name,
            lines=self.lines[rows],
        )

    def _text(self, column: int) -> Any:
        if column in self.codes and column not in self.cells:
            return np.array(self.names, object)[self.codes[column]]
        self.load((), [column])
        return self.cells[column]

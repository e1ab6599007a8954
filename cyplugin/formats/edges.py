"""Gathers the columns of a table with an interaction on each row."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from cyplugin.columns.ends import Pair
from cyplugin.core.arrays import BoolArray, IntArray
from cyplugin.core.cells import PLACEHOLDERS, Cells
from cyplugin.core.coding import Coded
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions, LazyColumns
from cyplugin.core.text import counted
from cyplugin.formats.headers import usual_width
from cyplugin.formats.tables import SPACES, TAB, Row, Table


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
        self.cells: dict[int, Coded] = {}
        self.lines: IntArray = np.zeros(0, int)
        self.kept: BoolArray = np.zeros(0, bool)
        self.expected: list[int] = []  # will probably be asked for, so the first pass takes them
        self.names: list[str] = []
        self._index: defaultdict[str, int] = defaultdict(count().__next__)
        self.left_out: Counter[str] = Counter()

    def sampled(self, column: int) -> list[str]:
        return [row.cell(column) for row in self.sample]

    def load(self, names: Iterable[int], others: Iterable[int] = ()) -> None:
        """Read these columns in one pass."""
        names, others = set(names) - set(self.codes), {*others, *self.expected} - set(self.cells)
        if not (columns := sorted(names | others)):
            return
        blocks = list(self.table.blocks(self.header, columns, width=self._width))
        for position, column in enumerate(columns):
            cells = Coded.joined([block.columns[position] for block in blocks])
            if column in names:
                values = cells.values
                # pandas writes whole numbers with a point where their column has a blank.
                if all(re.fullmatch(r"(?:\d+\.0)?", value) for value in values):
                    values = [value[:-2] for value in values]
                self.codes[column] = self._coded(values).take(cells.codes)
            if column in others:
                self.cells[column] = cells
        if not len(self.lines):
            self.lines = np.concatenate(
                [np.arange(r.start, r.stop) if isinstance(r, range) else r for r, _ in blocks]
            )
            self.kept = np.ones(len(self.lines), bool)

    def values(self, column: int) -> list[str]:
        """The distinct cells of a column of names."""
        return self.text(column).compact().values

    def text(self, column: int) -> Coded:
        if column in self.codes:
            return Coded(self.names, self.codes[column])
        self.load((), [column])
        return self.cells[column]

    def matching(self, column: int, test: Callable[[str], object]) -> BoolArray:
        cells = self.text(column).compact()
        return np.array([bool(test(value)) for value in cells.values]).take(cells.codes)

    def derive(self, column: int, change: Callable[[str], str]) -> int:
        """Add a column of names that is made from another, and return its number."""
        cells, number = self.text(column).compact(), -1 - len(self.codes)
        self.codes[number] = self._coded(map(change, cells.values)).take(cells.codes)
        return number

    def named(self, column: int) -> BoolArray:
        blanks = [self._index[name] for name in PLACEHOLDERS & self._index.keys()]
        return np.isin(self.codes[column], blanks, invert=True)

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
            LazyColumns(self.titles, lambda title: self.text(self.titles.index(title))[rows]),
            node_columns,
            name=self.table.stem,
            notes=[*self.table.notes, note],
            ends=tuple(titles or (self.titles[column] for column in ends)),
            decimal_comma=self.table.delimiter == ";",
            file=self.table.name,
            lines=self.lines[rows],
        )

    def _coded(self, names: Iterable[str]) -> IntArray:
        codes = np.fromiter(map(self._index.__getitem__, names), np.int32)
        self.names = list(self._index)
        return codes

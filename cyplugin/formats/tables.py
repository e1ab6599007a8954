"""Splits delimited text and workbooks into rows and columns, for every tabular reader."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

import numpy as np

from cyplugin.core.cells import column_key
from cyplugin.core.coding import LONG_CELL, Coded
from cyplugin.core.errors import InputError
from cyplugin.formats.files import Source, error_at

TAB, SPACES = "\t", " "
COMMENT_MARKS = ("#", "!", "%", "//")
SAMPLE_ROWS = 200
MAX_TITLE_ROWS = 20
MAX_TITLES = 500
BLOCK_CHARACTERS = 2**20
UNEVEN_CHARACTERS = 2**15  # a block that must be read row by row is first narrowed to this


class Row(NamedTuple):
    line: int
    cells: list[str]  # stripped, and without blanks at the end
    end: int  # the offset in the text, and the number, of the next line
    next_line: int

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def find(self, *patterns: str) -> int | None:
        """In a header, the first column whose `column_key` matches; earlier patterns win."""
        keys = [column_key(cell) for cell in self.cells[:MAX_TITLES]]
        matches = (i for p in patterns for i, key in enumerate(keys) if re.fullmatch(p, key))
        return next(matches, None)


TOP = Row(0, [], 0, 1)  # stands for the header of a table that has none


class Block(NamedTuple):
    lines: Sequence[int]
    columns: list[Coded]


class Table:
    """Blank rows, comments, stray spaces and repeats of the header never reach a reader.

    In a `literal` table quotes are part of the names, and only "#" starts a comment.
    """

    def __init__(self, source: Source, *, literal: bool = False) -> None:
        self.name, self.stem, self.suffix = source.name, source.inner.stem, source.suffix
        self.notes = list(source.notes)
        self.literal = literal and not source.packing
        self.text = source.text().replace("\xa0", " ")
        self._use(TAB if source.packing else self._choose_delimiter())
        self.sample = list(islice(self.rows(), SAMPLE_ROWS))
        if not self.sample:
            raise InputError(f"{self.name} is empty, apart from any comments.")
        # Several databases write their header as a comment.
        top = islice(
            self._scan(TOP, self.sample[:MAX_TITLE_ROWS][-1].end, self._blanks), SAMPLE_ROWS
        )
        self.comments = []
        for row in filter(lambda row: self._is_comment(row.cells), top):
            cells = [row.cells[0].lstrip("#!%/ "), *row.cells[1:]]
            unmarked = self.delimiter == SPACES and not cells[0] and len(cells) > 1
            self.comments.append(row._replace(cells=cells[unmarked:]))

    def refusal(self, cause: str, kind: type[InputError] = InputError) -> InputError:
        """The name and the `cause`, which is the rest of a sentence, above the first rows."""
        shown = (f"\n  {' | '.join(row.cells[:9]):.110}" for row in self.sample[:3])
        return kind(f"{self.name} {cause}. It starts:{''.join(shown)}")

    def error(self, line: int, cause: str) -> InputError:
        return error_at(self.name, line, cause)

    def header_with(self, *patterns: str) -> Row | None:
        """The row near the top that has a column for each pattern."""
        for row in self.sample[:MAX_TITLE_ROWS] + self.comments:
            found = set(takewhile(lambda column: column is not None, map(row.find, patterns)))
            if len(found) == len(patterns):
                return row
        return None

    def below(self, header: Row) -> list[Row]:
        """A sample of the rows under a header."""
        return [row for row in self.sample if row.line > header.line and row.cells != header.cells]

    def after_titles(self) -> Row:
        """Where a table with no header starts: below any lines of prose that fill one cell."""
        start = TOP
        for row in self.sample[:MAX_TITLE_ROWS]:
            filled = [cell for cell in row.cells if cell]
            if len(filled) > 1:
                return start._replace(cells=[])
            if " " not in filled[0] and not filled[0].startswith("sep="):
                break
            start = row
        return TOP

    def rows(self, header: Row = TOP, stop: int | None = None) -> Iterator[Row]:
        for row in self._scan(header, len(self.text) if stop is None else stop, self._fillers):
            if not self._is_comment(row.cells) and row.cells != header.cells:
                yield row

    def blocks(
        self, header: Row, columns: Sequence[int | None], *, width: int | None = None
    ) -> Iterator[Block]:
        """Some columns, many rows at a time. A row with more than `width` cells is refused."""
        previous, size = header, BLOCK_CHARACTERS
        while (start := previous.end) < len(self.text):
            stop = self.text.find("\n", start + size) + 1 or len(self.text)
            line = previous.next_line
            if block := self._split_evenly(self.text[start:stop], line, header, columns, width):
                previous = header._replace(end=stop, next_line=line + len(block.lines))
                size = min(2 * size, BLOCK_CHARACTERS)
                yield block
                continue
            if size > UNEVEN_CHARACTERS:
                size = min(size, stop - start) // 4
                continue
            rows = list(self.rows(previous, stop))
            for row in rows:
                if width is not None and len(row.cells) > width:
                    cause = (
                        f"this row has {len(row.cells)} cells, but the table has {width} columns"
                    )
                    raise self.error(row.line, cause)
            if rows:
                stop = max(stop, rows[-1].end)  # A quoted cell may run past the block.
                cells = [Coded.of(row.cell(column) for row in rows) for column in columns]
                yield Block([row.line for row in rows], cells)
            previous = header._replace(
                end=stop, next_line=line + self.text.count("\n", start, stop)
            )

    def _split_evenly(
        self, text: str, line: int, header: Row, columns: Sequence[int | None], width: int | None
    ) -> Block | None:
        """Split a block in one call, or give None if its rows are not all plain and alike."""
        gap, quoted = self.delimiter, not self.literal and '"' in text
        text = text.removesuffix("\n") + "\n"
        if gap == SPACES:
            text = text.replace(TAB, gap)
        unclosed = f'"(?<![^{gap}\n ]")(?![^"{gap}\n]*+"[{gap}\n])'
        if (gap == SPACES and "#" in text) or (quoted and re.search(unclosed, text)):
            return None
        data = text.encode() + bytes(LONG_CELL)
        characters = np.frombuffer(data, np.uint8)
        ends = np.flatnonzero((characters == ord(gap)) | (characters == ord("\n")))
        starts = np.concatenate([[0], ends[:-1] + 1])
        last = characters[ends] == ord("\n")
        count = int(last.sum())
        if gap == SPACES and (ends == starts).any():  # Runs of spaces are one gap.
            rows = (last.cumsum() - last)[filled := ends > starts]
            starts, ends, last = starts[filled], ends[filled], np.diff(rows, append=count) > 0
        step, extra = divmod(len(ends), count)
        if extra or not step or last.sum() != count or not last[step - 1 :: step].all():
            return None
        if any((ends[i::step] > starts[i::step]).any() for i in range(width or step, step)):
            return None

        def column(index: int | None) -> Coded:
            if index is None or index >= step:
                return Coded([""], np.zeros(count, np.int32))
            cells = Coded.of_spans(data, starts[index::step], ends[index::step])
            values = list(map(str.strip, cells.values))
            if quoted:
                values = [value[1:-1].strip() if value[:1] == '"' else value for value in values]
            return Coded(values, cells.codes)

        first = column(0)
        marked = any(mark[0] in text for mark in COMMENT_MARKS)
        if "" in first.values or (header.cells and header.cells[0] in first.values):
            return None
        if marked and any(cell.startswith(COMMENT_MARKS) for cell in first.values):
            return None
        return Block(range(line, line + count), [first if i == 0 else column(i) for i in columns])

    def _use(self, delimiter: str) -> None:
        self.delimiter = delimiter
        gap = r" \t" if delimiter == SPACES else delimiter
        pad = "" if delimiter == SPACES else " *+"
        blank = rf"[{gap} \t]*+\n"
        comment = "# " if self.literal else "|".join(COMMENT_MARKS)
        self._blanks = re.compile(f"(?:{blank})++")
        self._fillers = re.compile(rf"(?:{blank}|(?:{comment}).*+\n)++")
        self._cell = re.compile(rf'{pad}"((?:[^"]++|"")*+)"{pad}(?![^{gap}\n])|[^{gap}\n]*+')

    def _is_comment(self, cells: list[str]) -> bool:
        if self.literal:
            return cells[0].startswith("# ") or (len(cells) == 1 and cells[0].startswith("#"))
        return cells[0].startswith(COMMENT_MARKS)

    def _scan(self, previous: Row, stop: int, skip: re.Pattern[str]) -> Iterator[Row]:
        """The rows that start between `previous` and `stop`, but for lines that match `skip`."""
        text, start, line = self.text, previous.end, previous.next_line
        while start < stop:
            if skipped := skip.match(text, start, stop):
                start, line = skipped.end(), line + text.count("\n", start, skipped.end())
                continue
            end = text.find("\n", start) + 1 or len(text)
            content, next_line = text[start:end], line + 1
            if '"' in content and not self.literal and not content.startswith(COMMENT_MARKS):
                cells, end = self._quoted_cells(start)
                next_line = line + text.count("\n", start, end - 1) + 1
            elif self.delimiter == SPACES:
                cells = content.partition(" # ")[0].split()
            else:
                cells = list(map(str.strip, content.split(self.delimiter)))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells, end, next_line)
            start, line = end, next_line

    def _quoted_cells(self, position: int) -> tuple[list[str], int]:
        """As in CSV, but a stray quote stays text, where `csv` would swallow the rows below it."""
        cells = []
        while match := self._cell.match(self.text, position):
            if match[1] is not None:
                cells.append(match[1].replace('""', '"').strip())
            elif match[0] or self.delimiter != SPACES:
                cells.append(match[0].strip())
            position = match.end() + 1
            if self.text[match.end() : position] in ("\n", ""):
                break
        return cells, position

    def _choose_delimiter(self) -> str:
        """The one that splits most rows; on a tie tabs, and then the one that splits evenly."""
        if self.literal and TAB in self.text:
            return TAB
        ranks, split_lines = {}, set[int]()
        for delimiter in (TAB, ";", ","):
            self._use(delimiter)
            rows = [row for row in islice(self.rows(), SAMPLE_ROWS) if _is_split(row, delimiter)]
            split_lines.update(row.line for row in rows)
            widths = Counter(len(row.cells) for row in rows).most_common(1) or [(0, 0)]
            # A title may hold a comma, and a header seldom holds a tab for another reason.
            ranks[delimiter] = (len(rows) * (1.5 if delimiter == TAB else 1), *widths[0][::-1])
        best = max(ranks, key=ranks.__getitem__)
        self._use(SPACES)
        spaced = [
            row.line > 3 or not split_lines or row.line > min(split_lines)
            for row in islice(self.rows(), SAMPLE_ROWS)
            if len(row.cells) > 1 and row.line not in split_lines
        ]
        return best if ranks[best][0] >= max(sum(spaced), 1) else SPACES


def _is_split(row: Row, delimiter: str) -> bool:
    if sum(map(bool, row.cells)) < 2:
        return False
    decimal_comma = r"\S++\s++\S++\s++-?\d++,\d\S*+"  # as in "A B 0,5"
    return (
        delimiter != ","
        or len(row.cells) > 2
        or not re.fullmatch(decimal_comma, ",".join(row.cells))
    )

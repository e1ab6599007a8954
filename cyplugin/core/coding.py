"""Columns of text in which values repeat, held as their distinct values and a code for each row."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Any, Self

import numpy as np

from cyplugin.core.arrays import IntArray

LONG_CELL = 64  # bytes, past which Python's dict is the quicker
_MASKS = np.array([2 ** (8 * size) - 1 for size in range(9)], np.uint64)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Coded(Sequence[str]):
    """`values` may hold some twice, and some that no row has."""

    def __init__(self, values: list[str], codes: IntArray) -> None:
        self.values, self.codes = values, codes

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Any:
        codes = self.codes[rows]
        return Coded(self.values, codes) if codes.ndim else self.values[codes]

    def __iter__(self) -> Iterator[str]:
        return map(self.values.__getitem__, self.codes.tolist())

    def compact(self) -> Self:
        """With only the values that some row has."""
        used = np.bincount(self.codes, minlength=len(self.values)) > 0
        if used.all():
            return self
        values = [self.values[code] for code in np.flatnonzero(used).tolist()]
        return type(self)(values, (used.cumsum() - 1)[self.codes])

    @classmethod
    def of(cls, cells: Iterable[Any]) -> Self:
        index: defaultdict[Any, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(index.__getitem__, cells), np.int32)
        return cls(list(index), codes)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        values: list[str] = []
        codes = []
        for part in parts:
            codes.append(part.codes + len(values))
            values += part.values
        return cls(values, np.concatenate(codes))

    @classmethod
    def of_spans(cls, data: bytes, starts: IntArray, ends: IntArray) -> Self:
        """Spans of UTF-8 without line ends, of which only the distinct ones become strings.

        `data` has `LONG_CELL` spare bytes at its end.
        """
        starts, sizes = np.ascontiguousarray(starts), ends - starts
        if sizes.max() > LONG_CELL:
            coded = cls.of(map(data.__getitem__, map(slice, starts.tolist(), ends.tolist())))
            distinct, codes = coded.values, coded.codes
        else:
            at_each_byte = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
            words = []
            for offset in range(0, sizes.max() or 1, 8):
                long = np.flatnonzero(sizes > offset) if np.mean(sizes > offset) < 0.5 else ...
                word = np.zeros(len(sizes), np.uint64)
                masks = _MASKS.take(sizes[long] - offset, mode="clip")
                word[long] = at_each_byte[offset:][starts[long]] & masks
                words.append(word)
            rows, codes = _distinct_rows(words)
            packed = np.column_stack([word[rows] for word in words]).astype("<u8", copy=False)
            distinct = packed.view(f"S{8 * len(words)}").ravel().tolist()
        return cls(b"\n".join(distinct).decode().split("\n"), codes)  # type: ignore[arg-type]


def _distinct_rows(columns: list[Any]) -> tuple[IntArray, IntArray]:
    """One row of each kind, and each row's kind. Rows that collide in the hash table go again."""
    everything = np.arange(len(columns[0]))
    model, pending = np.empty_like(everything), everything
    hashes = np.zeros(len(pending), np.uint64)
    while len(pending):
        for column in columns:
            hashes ^= hashes >> np.uint64(29)
            hashes ^= column
            hashes *= _SCRAMBLE
        bits = len(pending).bit_length()
        slots = (hashes >> np.uint64(64 - bits)).view(np.int64)
        table = np.empty(2**bits, np.intp)
        table[slots] = everything[: len(pending)]
        met = table.take(slots)
        model[pending] = pending.take(met)
        others = np.flatnonzero(np.any([column != column.take(met) for column in columns], axis=0))
        pending, hashes, columns = pending[others], hashes[others], [c[others] for c in columns]
    rows = np.flatnonzero(model == everything)
    everything[rows] = np.arange(len(rows))
    return rows, everything.take(model).astype(np.int32)

"""Reads scores from cells."""

from collections.abc import Sequence

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.cells import is_missing, is_number, parse_number, to_numbers
from cyplugin.formats.tables import Table

__all__ = ["is_missing", "is_number", "parse_number", "read_numbers"]


def read_numbers(table: Table, lines: Sequence[int], cells: list[str], what: str) -> FloatArray:
    """Finite numbers that are not negative, with NaN for the missing ones."""

    def refuse(row: int, fault: str) -> Exception:
        return table.error(lines[row], f"the {what} {cells[row]!r:.60} {fault}")

    values = to_numbers(cells, refuse, table.delimiter == ";")
    for row in np.flatnonzero((values < 0) | np.isinf(values))[:1]:
        raise refuse(row, "is negative" if values[row] < 0 else "is infinite")
    return values

"""Reads weights and scores from cells."""

import math
import re
from collections.abc import Sequence

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.formats.tables import Table

MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "null", "none", "\\n"})
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def parse_number(cell: str) -> float | None:
    try:
        return None if "_" in cell else float(cell.replace(",", "."))
    except ValueError:
        return None


def is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def read_numbers(table: Table, lines: Sequence[int], cells: list[str], what: str) -> FloatArray:
    """Finite numbers that are not negative, with NaN for the missing ones."""
    if not any(cells):
        return np.full(len(cells), np.nan)
    joined = "\0".join(cells)
    if "," in joined and table.delimiter != ";":
        _refuse_thousands(table, lines, cells, what)
    try:
        plain = joined.replace(",", ".").split("\0") if "," in joined else cells
        values = np.fromiter(map(float, plain), np.float64, len(cells))
        if "_" not in joined and ((values >= 0) & np.isfinite(values)).all():
            return values
    except ValueError:
        pass
    return np.array([_checked(table, *pair, what) for pair in zip(lines, cells, strict=True)])


def _checked(table: Table, line: int, cell: str, what: str) -> float:
    if is_missing(cell):
        return math.nan
    value = parse_number(cell)
    if fault := number_fault(value):
        raise table.error(line, f"the {what} {cell!r:.60} {fault}")
    assert value is not None
    return value


def number_fault(value: float | None) -> str | None:
    if value is None or math.isnan(value):
        return "is not a number"
    return "is negative" if value < 0 else "is infinite" if math.isinf(value) else None


def _refuse_thousands(table: Table, lines: Sequence[int], cells: list[str], what: str) -> None:
    """1,234 is a decimal only beside a number, such as 0,5, whose comma can be nothing else."""
    with_comma = [cell for cell in cells if "," in cell]
    if all(map(_THOUSANDS.fullmatch, with_comma)):
        cell = with_comma[0]
        raise table.error(
            lines[cells.index(cell)],
            f"the {what} {cell!r} could be {cell.replace(',', '.')} or {cell.replace(',', '')}; "
            "write it in one of those ways",
        )

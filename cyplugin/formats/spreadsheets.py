"""Excel workbooks, and the apostrophe that keeps a spreadsheet from running a cell."""

import io
import re
import warnings
from typing import Any

from cyplugin.core.errors import InputError, LimitError

FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r", "\n")
# Empty cells and rows take no room in a workbook, but each one is read.
MAX_CELLS = 50_000_000
MAX_ROWS = 2**20  # Excel's own limit


def guard(cell: str) -> str:
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.startswith(FORMULA_STARTS, 1) else cell


def read_sheets(data: bytes, name: str) -> dict[str, str]:
    """Each visible sheet that is not empty as tab-separated text, a line for each row."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = _read_sheets(book, name)
    except LimitError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise InputError(f"{name} is not a readable Excel workbook.") from error
    if not sheets:
        raise InputError(f"{name} is empty.")
    return sheets


def _read_sheets(book: Any, name: str) -> dict[str, str]:
    from openpyxl.utils import range_boundaries

    sheets, cells = {}, 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()
        rows: list[list[str]] = []
        for row in sheet.iter_rows(values_only=True):
            cells += len(row) + 1
            if cells > MAX_CELLS or len(rows) == MAX_ROWS:
                raise LimitError(f"{name} has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
            rows.append(["" if value is None else _cell(value) for value in row])
        # A cell that spans rows belongs to each. A read-only sheet does not list these cells.
        for span in re.findall(rb'mergeCell ref="([A-Z\d:]+)"', sheet._get_source().read()):
            left, top, _, bottom = range_boundaries(span.decode())
            for below in rows[top:bottom]:
                below += [""] * (left - len(below))
                below[left - 1] = "".join(rows[top - 1][left - 1 : left])
        if any(map(any, rows)):
            sheets[sheet.title] = "\n".join(map("\t".join, rows))
    return sheets


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if '"' in text else text

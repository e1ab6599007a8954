"""Excel workbooks, and the apostrophe that keeps a spreadsheet from running a cell."""

import io
import warnings
from typing import Any

from cyplugin.core.errors import InputError, LimitError
from cyplugin.formats.files import Source

FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r", "\n")
# Empty cells and rows take no room in a workbook, but each one is read.
MAX_CELLS = 50_000_000
MAX_ROWS = 2**20  # Excel's own limit


def guard(cell: str) -> str:
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.startswith(FORMULA_STARTS, 1) else cell


def workbook_text(source: Source) -> tuple[str, list[str]]:
    """The longest visible sheet as tab-separated text, a line for each row, and notes."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = openpyxl.load_workbook(io.BytesIO(source.data), read_only=True, data_only=True)
            sheets = _read_sheets(book, source.name)
    except LimitError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise InputError(f"{source.name} is not a readable Excel workbook.") from error
    if not sheets:
        raise InputError(f"{source.name} is empty.")
    title = max(sheets, key=lambda title: sum("\t" in line for line in sheets[title]))
    notes = [f"Read the sheet {title!r}, the longest of {len(sheets)}."] if len(sheets) > 1 else []
    return "\n".join(sheets[title]), notes


def _read_sheets(book: Any, name: str) -> dict[str, list[str]]:
    sheets, cells = {}, 0
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()
        lines: list[str] = []
        for row in sheet.iter_rows(values_only=True):
            cells += len(row) + 1
            if cells > MAX_CELLS or len(lines) == MAX_ROWS:
                raise LimitError(f"{name} has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells.")
            lines.append("\t".join(["" if value is None else _cell(value) for value in row]))
        if any(map(str.strip, lines)):
            sheets[sheet.title] = lines
    return sheets


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = " ".join(str(value).split())
    return '"' + text.replace('"', '""') + '"' if '"' in text else text

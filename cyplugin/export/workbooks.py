"""Excel workbooks. Text is stored as text, so that no name is run or turned into a date."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from cyplugin.core.errors import InputError
from cyplugin.core.result import Result
from cyplugin.core.statistics import STATISTICS
from cyplugin.export.methods_text import citations, methods_paragraph
from cyplugin.export.tables import Sheet, cluster_sheet, joined, member_sheet, term_sheet
from cyplugin.figures.lettering import printable

LONGEST_CELL = 32_767  # Excel's own limit
WIDEST_COLUMN = 50


def result_workbook(result: Result) -> bytes:
    clusters, terms = cluster_sheet(result), term_sheet(result)
    about = [
        *(("Caveat", caveat) for caveat in result.caveats),
        ("Methods", methods_paragraph(result)),
        *(("Reference", citation) for citation in citations(result)),
        *((each.key, each.description) for each in STATISTICS if each.key in clusters.header),
    ]
    sheets = {"clusters": clusters, "members": member_sheet(result)}
    sheets |= {"terms": terms} if terms.rows else {}
    notes = Sheet(("about", "text"), [{"about": title, "text": text} for title, text in about])
    return workbook(sheets | {"about": notes})


def workbook(sheets: Mapping[str, Sheet]) -> bytes:
    tables = {
        title: [[_value(row[key]) for key in header] for row in rows]
        for title, (header, rows) in sheets.items()
    }
    book = Workbook(write_only=True)
    for title, rows in tables.items():
        page, header = book.create_sheet(title), sheets[title].header
        page.freeze_panes = "A2"
        page.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
        for number, column in enumerate(zip(header, *rows[:100], strict=True), 1):
            letters = max(len(cell) if isinstance(cell, str) else 8 for cell in column)
            page.column_dimensions[get_column_letter(number)].width = min(
                letters + 3, WIDEST_COLUMN
            )
        titles = [_text_cell(page, text) for text in header]
        for cell in titles:
            cell.font = Font(bold=True)
        page.append(titles)
        for row in rows:
            page.append([_text_cell(page, v) if isinstance(v, str) else v for v in row])
    content = BytesIO()
    book.save(content)
    return content.getvalue()


def _value(value: Any) -> Any:
    value = joined(value) if isinstance(value, list) else value
    if isinstance(value, str) and len(value) > LONGEST_CELL:
        raise InputError("A cluster has more members than a cell of Excel holds; write .tsv.")
    return printable(value) if isinstance(value, str) else value


def _text_cell(page: Any, text: str) -> Any:
    cell = WriteOnlyCell(page, text)
    if cell.data_type != "s":
        cell.data_type, cell.quotePrefix = "s", True  # the prefix keeps it text when it is edited
    return cell

"""Two conditions' differences in each format that they can be taken away in."""

from collections.abc import Sequence
from pathlib import Path

import orjson

from cyplugin.core.differences import COLUMNS, Difference
from cyplugin.export.destinations import write_whole
from cyplugin.export.options import DIFFERENCE_FORMATS, MapOptions
from cyplugin.export.results import format_of, picture_file
from cyplugin.export.tables import Sheet, table_file, with_caveats


def write_difference(
    difference: Difference, path: str | Path, *, clusters: int | Sequence[str] | None = None
) -> None:
    """Write the table of changes, or a picture of the changed or chosen complexes in both."""
    write_whole(path, render_difference(difference, format_of(path, DIFFERENCE_FORMATS), clusters))


def render_difference(
    difference: Difference, extension: str, clusters: int | Sequence[str] | None = None
) -> bytes:
    if extension in ("svg", "pdf", "png"):
        from cyplugin.figures.conditions import both_conditions

        show = MapOptions.check({"clusters": clusters}).clusters
        return picture_file(both_conditions(difference, show).picture, extension)
    sheet = difference_sheet(difference)
    if extension == "xlsx":
        from cyplugin.export.workbooks import workbook

        return workbook({"changes": sheet})
    if extension == "json":
        return orjson.dumps(sheet.rows, option=orjson.OPT_APPEND_NEWLINE)
    return table_file(sheet, extension)


def difference_sheet(difference: Difference) -> Sheet:
    rows = difference.rows()
    return with_caveats(Sheet(tuple(rows[0]) if rows else COLUMNS, rows), difference.result)

"""A result in each format that it can be taken away in.

Each format's libraries load when it is asked for, since a plain `detect` should wait for none.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from cyplugin.core.document import to_document
from cyplugin.core.errors import InputError
from cyplugin.core.result import Result
from cyplugin.core.translation import by_label
from cyplugin.export import tables
from cyplugin.export.destinations import write_whole
from cyplugin.export.options import DRAWN, FORMATS, MapOptions

if TYPE_CHECKING:
    from cyplugin.figures.choice import Show
    from cyplugin.figures.fill import ColorBy
    from cyplugin.figures.picture import Picture


def format_of(path: str | Path, formats: Sequence[str] = FORMATS) -> str:
    extension = Path(path).suffix.lower().lstrip(".")
    if extension not in formats:
        choices = ", ".join(f".{name}" for name in formats)
        raise InputError(f"Cannot tell what to write to {path}; end its name in one of: {choices}.")
    return extension


def write_result(
    result: Result,
    path: str | Path,
    *,
    clusters: int | str | Sequence[str] | None = None,
    color_by: ColorBy = None,
) -> None:
    """Write a result, whole or not at all, in the format that the file's extension names.

    Tables are `.tsv`, `.csv` and `.xlsx`; lists `.txt` and `.gmt`; the whole result `.json`.
    The map of complexes is `.svg`, `.pdf` or `.png`, and is also in the `.html` report and the
    `.cx2` network. It shows so many of the best `clusters`, or those named, and `color_by` fills
    its proteins by a numeric node column, or by a mapping from their names to numbers.
    """
    extension, show = format_of(path), MapOptions.check({"clusters": clusters}).clusters
    drawn = extension in DRAWN
    write_whole(
        path, _drawn(result, extension, show, color_by) if drawn else render(result, extension)
    )


def render(result: Result, extension: str, options: MapOptions | None = None) -> bytes:
    if extension in DRAWN:
        options = options or MapOptions.check({})
        return _drawn(result, extension, options.clusters, options.color_by)
    if extension == "json":
        document = to_document(result, by_label(result.clusters))
        return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)
    if extension == "xlsx":
        from cyplugin.export.workbooks import result_workbook

        return result_workbook(result)
    if extension in ("tsv", "csv"):
        return tables.table_file(tables.cluster_sheet(result), extension)
    return {"txt": tables.plain_lines, "gmt": tables.gmt}[extension](result).encode()


def picture_file(picture: Picture, extension: str) -> bytes:
    if extension == "svg":
        from cyplugin.figures.svg import svg

        return svg(picture).encode()
    from cyplugin.figures.canvas import image

    return image(picture, extension)


def _drawn(result: Result, extension: str, show: Show, color_by: ColorBy) -> bytes:
    from cyplugin.figures.fill import fill_by
    from cyplugin.figures.maps import complex_map

    fill = fill_by(result, color_by)
    if extension == "html":
        from cyplugin.export.report import html_report

        return html_report(result, show, fill).encode()
    if extension == "cx2":
        from cyplugin.export.cx2 import cx2_file

        return cx2_file(result, show, fill)
    return picture_file(complex_map(result, show, fill).picture, extension)

"""A result in each format that it can be taken away in."""

from html import escape
from pathlib import Path

import orjson

from cyplugin.core.document import to_document
from cyplugin.core.errors import InputError
from cyplugin.core.options import FORMATS
from cyplugin.core.result import Result
from cyplugin.core.translation import by_label
from cyplugin.export import tables
from cyplugin.export.destinations import write_whole


def format_of(path: str | Path) -> str:
    extension = Path(path).suffix.lower().lstrip(".")
    if extension not in FORMATS:
        choices = ", ".join(f".{name}" for name in FORMATS)
        raise InputError(f"Cannot tell what to write to {path}; end its name in one of: {choices}.")
    return extension


def write_result(result: Result, path: str | Path) -> None:
    """Write `.txt`, `.tsv`, `.gmt`, `.json`, `.cx2` or `.html`, whole or not at all."""
    write_whole(path, render(result, format_of(path)))


def render(result: Result, extension: str) -> bytes:
    # The picture formats load scipy, which a plain `detect` should not wait for.
    if extension == "html":
        from cyplugin.export.report import html_report

        return html_report(result).encode()
    if extension == "cx2":
        from cyplugin.export.cx2 import cx2_document
        from cyplugin.export.methods_text import methods_paragraph
        from cyplugin.figures.drawings import whole_network

        description = escape(methods_paragraph(result), quote=False)  # NDEx shows it as HTML
        return orjson.dumps(cx2_document(whole_network(result), result.input.name, description))
    if extension == "json":
        document = to_document(result, by_label(result.clusters))
        return orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE)
    writers = {"txt": tables.plain_lines, "tsv": tables.cluster_table, "gmt": tables.gmt}
    return writers[extension](result).encode()

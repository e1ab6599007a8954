"""Hands a reader its one table, be that a file, a workbook's sheet or a pandas DataFrame."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from cyplugin.core.cells import find_title
from cyplugin.core.errors import InputError
from cyplugin.formats.files import Source, open_source
from cyplugin.formats.spreadsheets import read_sheets

Content = TypeVar("Content")


def is_frame(given: object) -> bool:
    return hasattr(given, "columns") and hasattr(given, "to_csv")


def read_from(given: Any, read: Callable[[Source], Content], sheet: Any = None) -> Content:
    """Of several sheets, the one that is named, as in `book.xlsx#hits`, or that `read` accepts."""
    if is_frame(given):
        return read(_as_saved(given))
    if ".xlsx#" in str(given) and not Path(given).exists():
        given, _, sheet = str(given).rpartition("#")
    source = open_source(given)
    if source.packing != "workbook":
        if sheet is not None and source.packing != "session":
            raise InputError(f"{source.name} has no sheets to choose from.")
        return read(source)
    texts = read_sheets(source.data, source.name)

    def read_sheet(title: str) -> Content:
        notes = (f"Read the sheet {title!r}, of {len(texts)}.",) * (len(texts) > 1)
        return read(replace(source, data=texts[title].encode(), packing="sheet", notes=notes))

    if sheet is not None or len(texts) == 1 or next(iter(texts)) == "clusters":  # or our own
        return read_sheet(find_title(texts, str(sheet or 1), "sheet", numbered=True))
    found = {}
    for title in texts:
        with suppress(InputError):
            found[title] = read_sheet(title)
    if len(found) > 1:
        raise InputError(
            f"{source.name} has several sheets that could be meant: {', '.join(map(repr, found))}. "
            f"Choose a network's with --sheet, and any as in {source.name}#{min(found)}."
        )
    # With none, the longest explains why.
    return found.popitem()[1] if found else read_sheet(max(texts, key=lambda t: len(texts[t])))


def has_titles(frame: Any) -> bool:
    return frame.columns.dtype.kind != "i" or _has_index(frame)


def _has_index(frame: Any) -> bool:
    square = len(frame) > 3 and frame.index.equals(frame.columns)
    return square or frame.index.name is not None or frame.index.dtype.kind not in "iu"


def _as_saved(frame: Any) -> Source:
    """A frame is read as the file that it would be saved as, so that the rules are the same."""
    text = frame.convert_dtypes().to_csv(
        sep="\t", index=_has_index(frame), header=has_titles(frame)
    )
    data = text.removeprefix("#").encode(errors="replace")  # a title such as "#Bait" is no comment
    return Source("The DataFrame", PurePosixPath("DataFrame"), data, "sheet")

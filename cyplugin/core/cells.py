"""What a cell means, whether it comes from a file, a graph or Cytoscape."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray
from cyplugin.core.coding import Coded
from cyplugin.core.errors import InputError

Cells: TypeAlias = Sequence[Any] | np.ndarray[Any, Any]  # text, numbers, or None for a blank
MISSING = frozenset(
    {"", "-", "--", ".", "?", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n"}
)
# What stands where a name is missing. NA, na and nan are also genes.
PLACEHOLDERS = (MISSING - {"na", "nan"}) | {"N/A", "NaN", "NULL", "None", "\\N", "<NA>"}
PLACEHOLDERS |= {"#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!"}
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})++(?:\.\d*+)?")
_KINDS = re.compile(
    r"(?P<number>\d+|\d\d+\.0)|(?P<fraction>[-+\u2212]?\d*[.,]?\d+(?:[eE][-+]?\d+)? ?%?)"
    r"|(?P<uniprot>(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})(?:-\d+)?)"
    r"|(?P<entry>[A-Z\d]+_[A-Z]{3,5})|(?P<orf>Y[A-P][LR]\d{3}[CW](?:-[A-Z])?)"
    r"|(?P<term>[A-Z]{2,5}:\d+)|(?P<accession>(?:\d+\.)?[A-Za-z_]{2,}\d{6,}(?:\.\d+)?)"
    r"|(?P<prose>\S+ \S+ .*|\D*[a-z]{2} \D*)|(?P<word>\D*[a-z]{2}\D*)|(?P<symbol>.*)",
    re.DOTALL,
)


def column_key(title: str) -> str:
    """A column's title without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", title[:200].casefold())


def titles_like(titles: Iterable[str], *patterns: str) -> list[str]:
    """The titles whose `column_key` matches, in the order of the patterns."""
    keys = {title: column_key(title) for title in titles}
    return list({t: None for p in patterns for t, key in keys.items() if re.fullmatch(p, key)})


def title_like(titles: Iterable[str], *patterns: str) -> str | None:
    return next(iter(titles_like(titles, *patterns)), None)


def find_title(titles: Iterable[str], wanted: str, what: str, *, numbered: bool = False) -> str:
    """The column that a user means, who may leave out its capitals or its app's namespace."""
    known = list(titles)
    spellings: tuple[Callable[[str], str], ...] = (
        str,
        str.casefold,
        column_key,
        lambda title: column_key(title.rpartition("::")[2]),
    )
    for spell in spellings[: 1 if wanted.isdigit() else None]:
        if len(found := [title for title in known if spell(title) == spell(wanted)]) == 1:
            return found[0]
    if numbered and wanted in map(str, range(1, len(known) + 1)):
        return known[int(wanted) - 1]
    titled = [title for title in known if not re.fullmatch(r"column \d\d+", title)]
    choices = ", ".join(titled) or "none"
    raise InputError(f"There is no {what} {wanted!r}; the {what}s are: {choices:.600}.")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def as_text(cell: Any) -> str:
    """Empty for a blank. A whole number has no point, so that it can be an identifier."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(int(cell) if cell.is_integer() else cell)
    return "" if cell is None else str(cell).strip()


def parse_number(cell: str) -> float | None:
    """A comma is a decimal mark, unless the number has another mark too."""
    if _GROUPED.fullmatch(cell) and cell.count(",") + cell.count(".") > 1:
        cell = cell.replace(",", "")
    cell = cell.removeprefix("<").removeprefix(">")  # a bound, such as "<0.01"
    try:
        if cell.endswith("%"):
            return float(cell[:-1].replace(",", ".")) / 100
        return None if "_" in cell else float(cell.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return None


def is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def is_filled(cells: Cells) -> BoolArray:
    if isinstance(cells, Coded):
        return is_filled(cells.values).take(cells.codes)
    return np.array([not is_missing(as_text(cell)) for cell in cells], bool)


def filled_cells(cells: Cells) -> list[str]:
    return [text for text in map(as_text, cells) if not is_missing(text)]


def mostly_numbers(cells: Cells) -> bool:
    """Judged by some cells from all over the column; false if those are all blank."""
    filled = filled_cells(cells[:: len(cells) // 500 or 1])
    return 2 * sum(map(is_number, filled)) > len(filled)


def kind_of(cells: Sequence[str]) -> str:
    """What a column holds: fractions, numbers, a database's accessions, prose, words or symbols."""
    filled = [cell for cell in cells[:: len(cells) // 100 or 1] if not is_missing(cell)]
    kinds = Counter(match.lastgroup for cell in filled if (match := _KINDS.fullmatch(cell[:200])))
    if kinds["fraction"] and 2 * (kinds["fraction"] + kinds["number"]) > len(filled):
        return "fraction"
    del kinds["fraction"]
    return str(kinds.most_common(1)[0][0]) if kinds else "word"


def to_numbers(
    cells: Cells, refuse: Callable[[int, str], Exception], decimal_comma: bool = False
) -> FloatArray:
    """NaN for blanks. `refuse` words the error for a row, given what is wrong with its cell."""
    if isinstance(cells, Coded):
        coded = cells.compact()

        def refuse_value(code: int, fault: str) -> Exception:
            return refuse(int((coded.codes == code).argmax()), fault)

        return to_numbers(coded.values, refuse_value, decimal_comma).take(coded.codes)
    try:
        if len(cells) and isinstance(cells[0], str) and "_" not in "".join(cells):
            return np.fromiter(map(float, cells), np.float64, len(cells))
        if not any(isinstance(cell, str | list) for cell in _unless_numeric(cells)):
            return np.asarray(cells, np.float64)
    except (TypeError, ValueError):
        pass
    texts = list(map(as_text, cells))
    spellings = {text: text for text in texts if not is_missing(text)}
    commas = [text for text in spellings if "," in text]
    if commas and not decimal_comma and all(map(_GROUPED.fullmatch, commas)):
        if not any("." in text or text.count(",") > 1 for text in commas):
            readings = f"{commas[0].replace(',', '.')} or {commas[0].replace(',', '')}"
            fault = f"could be {readings}; write it in one of those ways"
            raise refuse(texts.index(commas[0]), fault)
        spellings |= {text: text.replace(",", "") for text in commas}
    values = {text: parse_number(spelling) for text, spelling in spellings.items()}
    for text, value in values.items():
        if value is None:
            raise refuse(texts.index(text), "is not a number")
    return np.array([values.get(text, math.nan) for text in texts], np.float64)


def _unless_numeric(cells: Cells) -> Cells:
    return () if isinstance(cells, np.ndarray) and cells.dtype.kind in "fiub" else cells

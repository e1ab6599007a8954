"""Cell types, and the lenient conversions by which CyREST turns any JSON value into a cell.

NaN and the infinities are held as the strings that CyREST sends for them.
"""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any

_NON_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_BLANKS, _NOT_NUMBERS = {None, "", "null"}, {"NA", "NaN", "#NUM!"}
_GUESSES: dict[str, Callable[[str], Any]] = {
    "true|false": lambda text: text.lower() == "true",
    r"[-+]?\d{1,18}": int,
    r"-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?": float,
}


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict):
        return ""
    return "null" if value is None else str(value).lower()


def as_double(value: Any) -> float | str:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return 0.0
    return number if math.isfinite(number) else _NON_FINITE[str(number)]


def as_long(value: Any) -> int:
    if type(value) is int and abs(value) < 2**63:
        return value
    return _as_whole(value, 2**63)


def as_integer(value: Any) -> int:
    return _as_whole(value, 2**31)


def _as_whole(value: Any, limit: int) -> int:
    """As in Java, whole numbers wrap and fractions saturate."""
    if isinstance(value, str) and value.isdecimal() and len(value) < 20:
        value = int(value)
    if isinstance(value, int):
        return (value + limit) % (2 * limit) - limit
    number = float(as_double(value))
    return 0 if math.isnan(number) else int(max(-limit, min(limit - 1, number)))


def as_boolean(value: Any) -> bool:
    if isinstance(value, str):
        return value.strip() == "true"
    return isinstance(value, int) and value != 0


CONVERTERS: dict[str, Callable[[Any], Any]] = {
    "String": as_text,
    "Double": as_double,
    "Long": as_long,
    "Integer": as_integer,
    "Boolean": as_boolean,
}


def parse_text(text: Any, cell_type: str) -> Any:
    """The strict reading that query parameters and mapping keys get."""
    if cell_type == "Boolean":
        return str(text).lower() == "true"
    try:
        if cell_type in ("Integer", "Long"):
            return int(text)
        return text if cell_type == "String" else as_double(float(text))
    except (TypeError, ValueError):
        raise ValueError(f'For input string: "{text}"') from None


def guessed(column: Iterable[Any]) -> list[Any]:
    """A column of text as Cytoscape's import types it: booleans or numbers only if all are."""
    cells = list(column)
    if not all(isinstance(cell, str | None) for cell in cells):
        return cells
    texts = set(cells) - _BLANKS
    known = texts - _NOT_NUMBERS
    for pattern, parse in _GUESSES.items():
        if known and all(map(re.compile(pattern, re.IGNORECASE | re.ASCII).fullmatch, known)):
            return list(map({text: parse(text) for text in known}.get, cells))
    return [str(cell) if cell in texts else None for cell in cells]


def json_type(value: Any) -> str:
    """The type of a column that CyREST creates from this value: every number is a Double."""
    if isinstance(value, bool):
        return "Boolean"
    if isinstance(value, list):
        return "List"
    return "Double" if isinstance(value, int | float) else "String"

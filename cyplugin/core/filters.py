"""Conditions on edge columns, such as `BFDR<=0.01`."""

import operator
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from cyplugin.core.arrays import BoolArray
from cyplugin.core.cells import (
    Cells,
    as_text,
    find_title,
    is_filled,
    is_number,
    mostly_numbers,
    parse_number,
)
from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions
from cyplugin.core.weights import string_scale

_COMPARISONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_OR_BLANK = " or blank"
_CONDITION = re.compile(rf"([^<>=!]+)({'|'.join(_COMPARISONS)})([^<>=]*)")


class Condition(NamedTuple):
    column: str
    comparison: str
    value: str
    or_blank: bool = False

    def __str__(self) -> str:
        return self.spelled("")

    def spelled(self, gap: str = " ") -> str:
        return gap.join(self[:3]) + _OR_BLANK * self.or_blank

    @classmethod
    def parse(cls, text: str, raw: Interactions) -> Self:
        plain = text.removesuffix(_OR_BLANK).replace("≤", "<=").replace("≥", ">=")
        match = _CONDITION.fullmatch(plain)
        if match is None:
            raise InputError(
                f"{text!r:.80} is not one condition; write a column, one of "
                f"{' '.join(_COMPARISONS)} and a value, as in BFDR<=0.01, and repeat the option "
                "for each further condition."
            )
        column, comparison, value = (part.strip().strip("'\"`") for part in match.groups())
        title = find_title(raw.edge_columns, column, "column", numbered=bool(raw.ends))
        return cls(title, comparison, value, text.endswith(_OR_BLANK))

    def holds(self, raw: Interactions) -> BoolArray:
        """For each row. Unless `or_blank`, a blank passes only `!=`. Case does not matter."""
        if self.or_blank:
            blank = ~is_filled(raw.edge_columns[self.column])
            return self._replace(or_blank=False).holds(raw) | blank
        compare, cells = _COMPARISONS[self.comparison], raw.edge_columns[self.column]
        ordering = compare not in (operator.eq, operator.ne)
        if ordering and not is_number(self.value):
            raise InputError(f"In the condition {str(self)!r}, {self.value!r} is not a number.")
        if (limit := parse_number(self.value)) is not None and (ordering or mostly_numbers(cells)):
            if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", self.value):
                raise InputError(f"Write the number in {str(self)!r} without a comma.")
            values = raw.numbers(self.column)
            scale = string_scale(raw, self.column, values) if 0 < limit < 1 else 1
            return np.asarray(compare(values / scale, limit))
        wanted = self.value.casefold()
        return np.array([compare(as_text(cell).casefold(), wanted) for cell in cells], bool)


def rows_meeting(where: Sequence[str], columns: Mapping[str, Cells], names: list[str]) -> BoolArray:
    """In a table of proteins, each of which stands as an edge to itself."""
    rows = np.arange(len(names))
    raw = Interactions(names, rows, rows, columns, name="the list")
    return np.all([rows >= 0, *(Condition.parse(text, raw).holds(raw) for text in where)], axis=0)

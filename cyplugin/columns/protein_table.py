"""A list of proteins, perhaps with values such as fold changes, joined to a network."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cyplugin.columns.grid import Grid
from cyplugin.core.arrays import FloatArray
from cyplugin.core.cells import is_missing, mostly_numbers, to_numbers
from cyplugin.core.errors import InputError
from cyplugin.core.filters import rows_meeting
from cyplugin.core.identifiers import Join

FLAGS = dict.fromkeys(("true", "yes", "y", "+"), "1") | dict.fromkeys(("false", "no", "n"), "0")
_FORMULA_ERROR = re.compile("#.*[!?]")


@dataclass(frozen=True, eq=False)
class ProteinTable:
    name: str
    identifiers: Sequence[str]  # one a row
    columns: Mapping[str, Sequence[Any]]  # cells of numbers, one a row
    join: Join
    note: str

    @property
    def positions(self) -> list[int]:
        return self.join.proteins(self.identifiers)

    @property
    def missing(self) -> list[str]:
        return [name for name in dict.fromkeys(self.identifiers) if name not in self.join.positions]

    @property
    def measures(self) -> list[str]:
        return list(self.columns)

    def values(self, title: str) -> FloatArray:
        """For each protein of the network, the mean of its rows; NaN if it has none."""
        if title not in self.columns:
            raise InputError(
                f"{self.name} has no column of numbers called {title!r}; "
                f"it has: {', '.join(self.columns) or 'none'}."
            )

        def refuse(row: int, fault: str) -> InputError:
            cell = f"{self.columns[title][row]!r:.40}"
            return InputError(
                f"In {self.name}, {title} of {self.identifiers[row]}, {cell}, {fault}."
            )

        numbers = to_numbers(self.columns[title], refuse)
        cells = [
            (position, value)
            for name, value in zip(self.identifiers, numbers, strict=True)
            for position in self.join.positions.get(name, ())
        ]
        pairs = np.array(cells, float).reshape(-1, 2)
        positions, values = pairs[np.isfinite(pairs[:, 1])].T
        sums, counts = (
            np.bincount(positions.astype(int), w, self.join.size) for w in (values, None)
        )
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)


def proteins_in(
    grid: Grid, column: str | int | None, where: Sequence[str] = ()
) -> tuple[list[str], dict[str, list[Any]], str]:
    """Each row's protein, the columns of numbers or flags by title, and how they were read."""
    proteins = grid.protein_columns() if column is None else [grid.position(column)]
    member = proteins[0] if proteins else 0
    if not (grid.titles or column or where) and (len(proteins) > 2 or len(grid.columns[0]) == 1):
        names = [cell for row in zip(*grid.columns.values(), strict=True) for cell in row if cell]
        return names, {}, f"Read every cell of {grid.name} as a protein."
    grid.keep([not is_missing(cell) for cell in grid.columns[member]])
    titled = {grid.title(position): cells for position, cells in grid.columns.items()}
    grid.keep(rows_meeting(where, titled, grid.columns[member]).tolist())
    if where and not grid.columns[member]:
        raise InputError(f"{grid.name} has no protein with {' and '.join(where)}; loosen --where.")
    ids = {member, *proteins, *grid.titled(".*(id|entrez)")}
    values = {grid.title(c): _values(cells) for c, cells in grid.columns.items() if c not in ids}
    measures = {title: numbers for title, numbers in values.items() if numbers}
    return (
        grid.columns[member],
        measures,
        f"Read the proteins of {grid.name} from {grid.title(member)!r}.",
    )


def _values(cells: list[str]) -> list[str]:
    """With flags as numbers and a spreadsheet's errors as blanks; empty unless mostly numbers."""
    blank = (
        "0" if set(cells) <= {"+", ""} and any(cells) else ""
    )  # as MaxQuant and Perseus flag rows
    spelled = {
        c: "" if _FORMULA_ERROR.fullmatch(c) else FLAGS.get(c.lower(), c or blank)
        for c in set(cells)
    }
    values = list(map(spelled.__getitem__, cells))
    return values if mostly_numbers(values) else []

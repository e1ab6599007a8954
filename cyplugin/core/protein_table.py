"""A list of proteins, perhaps with values such as fold changes, joined to a network."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.cells import is_missing, parse_number
from cyplugin.core.errors import InputError
from cyplugin.core.grid import Grid
from cyplugin.core.identifiers import Join

FLAGS = {"true": 1.0, "yes": 1.0, "y": 1.0, "+": 1.0, "false": 0.0, "no": 0.0, "n": 0.0}
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True, eq=False)
class ProteinTable:
    name: str
    identifiers: Sequence[str]  # one a row
    columns: Mapping[str, Sequence[Any]]  # numbers, one a row; None or NaN where blank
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
        cells = [
            (position, value)
            for name, value in zip(self.identifiers, self.columns[title], strict=True)
            for position in self.join.positions.get(name, ())
        ]
        pairs = np.array(cells, float).reshape(-1, 2)
        positions, values = pairs[np.isfinite(pairs[:, 1])].T
        sums, counts = (
            np.bincount(positions.astype(int), w, self.join.size) for w in (values, None)
        )
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)


def proteins_in(
    grid: Grid, column: str | int | None
) -> tuple[list[str], dict[str, list[Any]], str]:
    """Each row's protein, the columns of numbers or flags by title, and how they were read."""
    proteins = grid.protein_columns() if column is None else [grid.position(column)]
    member = proteins[0] if proteins else 0
    if not grid.titles and column is None and (len(proteins) > 2 or len(grid.columns[0]) == 1):
        names = [cell for row in zip(*grid.columns.values(), strict=True) for cell in row if cell]
        return names, {}, f"Read every cell of {grid.name} as a protein."
    grid.keep([not is_missing(cell) for cell in grid.columns[member]])
    ids = {member, *proteins, *grid.titled(".*(id|entrez)")}
    values = {grid.title(c): _values(cells) for c, cells in grid.columns.items() if c not in ids}
    measures = {title: numbers for title, numbers in values.items() if numbers}
    return (
        grid.columns[member],
        measures,
        f"Read the proteins of {grid.name} from {grid.title(member)!r}.",
    )


def _values(cells: list[str]) -> list[float | None]:
    """Empty unless all are numbers or flags. 1,234 alone could be either of two numbers."""
    filled = {cell for cell in cells if not is_missing(cell)}
    values = {cell: FLAGS.get(cell.lower(), parse_number(cell)) for cell in filled}
    commas = [cell for cell in filled if "," in cell]
    if not values or None in values.values() or (commas and all(map(_THOUSANDS.fullmatch, commas))):
        return []
    blank = 0.0 if filled == {"+"} else None  # as MaxQuant and Perseus flag rows
    return [values.get(cell, blank) for cell in cells]

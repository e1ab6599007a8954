"""A list of proteins, perhaps with values such as fold changes, joined to a network."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import Join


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

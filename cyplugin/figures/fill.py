"""Colours for the user's values, such as fold changes."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self, TypeAlias

from cyplugin.core.errors import InputError
from cyplugin.core.result import Result
from cyplugin.core.summary import Node
from cyplugin.figures.colours import COLD, NEUTRAL, NOT_MEASURED, WARM, mixed
from cyplugin.figures.partners import network_of

# A numeric node column of the network, or numbers by protein, as in a dict or a pandas Series.
ColorBy: TypeAlias = str | Mapping[Any, float] | None


@dataclass(frozen=True, eq=False)
class Fill:
    column: str
    values: Mapping[Node, float]  # of the proteins that were measured

    @classmethod
    def of(cls, column: str, cells: Iterable[tuple[Node, float | None]]) -> Self:
        return cls(column, {n: float(v) for n, v in cells if v is not None and math.isfinite(v)})

    @cached_property
    def range(self) -> tuple[float, float]:
        values = self.values.values()
        return min(values, default=0.0), max(values, default=0.0)

    @cached_property
    def stops(self) -> list[tuple[float, str]]:
        """Values of both signs lie evenly about a white zero."""
        low, high = self.range
        if low < 0 < high:
            reach = max(-low, high)
            return [(-reach, COLD), (0.0, NEUTRAL), (reach, WARM)]
        near, far = sorted((low, high), key=abs)
        # White stays zero, unless the values are so far from it that they would look alike.
        pale = near if abs(far) / 2 < abs(near) < abs(far) else 0.0
        return [(far, COLD), (pale, NEUTRAL)] if far < 0 else [(pale, NEUTRAL), (far or 1.0, WARM)]

    def colour(self, value: float | None) -> str:
        if value is None:
            return NOT_MEASURED
        for (low, first), (high, second) in pairwise(self.stops):
            if value <= high:
                return mixed(first, second, max(value - low, 0) / (high - low))
        return self.stops[-1][1]

    def mean(self, nodes: Iterable[Node]) -> float | None:
        measured = [self.values[node] for node in nodes if node in self.values]
        return sum(measured) / len(measured) if measured else None


def fill_by(result: Result, source: ColorBy) -> Fill | None:
    if source is None:
        return None
    network = network_of(result)
    if isinstance(source, str):
        if source not in network.measurements:
            choices = ", ".join(network.measurements) or "none"
            raise InputError(
                f"There is no numeric node column {source!r}; the choices are: {choices}."
            )
        return Fill.of(
            source, zip(network.nodes, network.measurements[source].tolist(), strict=True)
        )
    try:
        given = Fill.of("", source.items()).values
    except (AttributeError, TypeError) as error:
        raise InputError(
            "color_by takes a column's name, or a mapping from proteins to numbers."
        ) from error
    named = zip(network.nodes, network.labels, strict=True)
    title = str(getattr(source, "name", None) or "Value")
    fill = Fill.of(title, ((node, given.get(node, given.get(label))) for node, label in named))
    if not fill.values:
        raise InputError("color_by has a number for none of this network's proteins.")
    return fill

"""The one description of a picture, which SVG, matplotlib, CX2 and Cytoscape each draw.

Lengths are in Cytoscape's units. A point is a complex number: x, and y downwards.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cyplugin.core.arrays import FloatArray
from cyplugin.figures.colours import INK
from cyplugin.figures.lettering import LINE_HEIGHT, text_width

Points: TypeAlias = NDArray[np.inexact[Any]]
DASHES = (3.5, 2.5)  # on and off, in line widths


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"], margin: float = 0.0) -> Self:
        lefts, tops, rights, bottoms = zip(*(list(boxes) or [cls(0, 0, 0, 0)]), strict=True)
        return cls(
            min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin
        )

    @classmethod
    def at(cls, centre: complex, width: float, height: float) -> Self:
        x, y = centre.real, centre.imag
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2


@dataclass(frozen=True, eq=False)
class Shape:
    """Closed polygons about `at`, where one inside another is a hole; without any, a circle."""

    at: complex
    radius: float = 0.0
    rings: Sequence[Points] = ()
    fill: str | None = None
    opacity: float = 1.0  # of the fill
    stroke: str | None = None
    width: float = 1.0
    dashed: bool = False
    about: str = ""  # the name of the cluster that it belongs to, if any

    @cached_property
    def box(self) -> Box:
        if not self.rings:
            return Box.at(self.at, 2 * self.radius, 2 * self.radius)
        points = np.concatenate(self.rings) + self.at
        x, y = points.real, points.imag
        return Box(float(x.min()), float(y.min()), float(x.max()), float(y.max()))


@dataclass(frozen=True)
class Text:
    """One line. `at` is its middle, or the middle of its left end."""

    at: complex
    text: str
    size: float
    colour: str = INK
    centred: bool = True
    about: str = ""

    @property
    def box(self) -> Box:
        width = text_width(self.text) * self.size
        return Box.at(self.at + (0 if self.centred else width / 2), width, LINE_HEIGHT * self.size)


@dataclass(frozen=True, eq=False)
class Lines:
    starts: Points
    ends: Points
    colour: str
    width: float
    opacity: float = 1.0
    dashed: bool = False


Mark: TypeAlias = Shape | Text


def coordinates(points: Points) -> FloatArray:
    """A row of x and y for each point."""
    return np.column_stack([points.real, points.imag])


def moved(marks: Iterable[Mark], by: complex) -> list[Mark]:
    return [replace(mark, at=mark.at + by) for mark in marks]


@dataclass(frozen=True, eq=False)
class Picture:
    """Layers, from the back. Cytoscape draws the edges, proteins and labels itself, by a style."""

    outlines: Sequence[Mark] = ()
    edges: Sequence[Lines] = ()
    proteins: Sequence[Mark] = ()
    labels: Sequence[Mark] = ()  # of the proteins
    names: Sequence[Mark] = ()
    key: Sequence[Mark] = ()
    description: str = ""  # for those who cannot see it

    @property
    def layers(self) -> list[Mark | Lines]:
        return [*self.outlines, *self.edges, *self.proteins, *self.labels, *self.names, *self.key]

    @cached_property
    def box(self) -> Box:
        """All that is drawn, with a margin."""
        marks = (*self.outlines, *self.proteins, *self.labels, *self.names, *self.key)
        tight = Box.around(mark.box for mark in marks)
        return Box.around([tight], 4 + tight.width / 100)

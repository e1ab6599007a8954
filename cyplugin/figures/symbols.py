"""The mark of one protein."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal, TypeAlias

import numpy as np

from cyplugin.core.result import Kind
from cyplugin.figures.colours import BAIT_EDGE_COLOUR, INK, WHITE
from cyplugin.figures.lettering import printable, shortened, text_width
from cyplugin.figures.picture import Mark, Points, Shape, Text

Role: TypeAlias = Kind | Literal["bait"]
RADIUS = 25.0
RING = 1.12  # the outer edge of a shared protein, in radii
LABEL_SIZE, SMALLEST_LABEL = 12, 9
BAIT_RADIUS, BAIT_LABEL_SIZE = 48.0, 16  # of one that is in no cluster
DOUBTFUL = 0.5  # a member with less support than this
FORMS: dict[Role, Sequence[Points]] = {
    "complex": (),
    "orthology": [1.1 * np.exp(2j * np.pi * np.arange(6) / 6)],
    "non-cohesive": [1.15 * np.exp(2j * np.pi * (np.arange(4) + 0.5) / 4)],
    "bait": [1.25 * np.exp(2j * np.pi * np.arange(4) / 4)],
}


@dataclass(frozen=True)
class Symbol:
    fill: str
    role: Role = "complex"
    border: str = WHITE
    ring: Sequence[str] = ()  # the colours of the clusters that share it
    doubtful: bool = False

    def marks(self, at: complex, radius: float = RADIUS) -> list[Mark]:
        border, width = INK if self.doubtful else self.border, radius / 16
        if self.role == "bait":
            border, width = BAIT_EDGE_COLOUR, min(radius / 8, 3.0)
        arcs = zip(_arcs(len(self.ring), radius), self.ring, strict=True)
        radius *= 0.84 if self.ring else 1
        body = Shape(
            at,
            radius,
            [radius * ring for ring in FORMS[self.role]],
            self.fill,
            stroke=border,
            width=width,
            dashed=self.doubtful,
        )
        return [*(Shape(at, rings=[arc], fill=colour) for arc, colour in arcs), body]


@cache
def _arcs(count: int, radius: float) -> list[Points]:
    bounds = np.linspace(-np.pi / 2, 1.5 * np.pi, count + 1)
    steps = 2 + 20 // max(count, 1)
    arcs = [np.exp(1j * np.linspace(start, end, steps)) for start, end in pairwise(bounds)]
    return [radius * np.append(RING * arc, 0.8 * arc[::-1]) for arc in arcs]


def spacing_for(labels: Sequence[str]) -> float:
    """Wide enough for most labels at full size, and for the longest at the smallest."""
    widths = sorted(map(text_width, labels)) or [0.0]
    usual = LABEL_SIZE * widths[len(widths) * 9 // 10]
    return min(max(usual, SMALLEST_LABEL * widths[-1], 60.0), 160.0) + 4


def label(at: complex, text: str, room: float) -> Text:
    text = printable(text)
    letters = min(len(text), 60)
    while SMALLEST_LABEL * text_width(short := shortened(text, letters)) > room + 1e-6:
        letters -= 1
    return Text(at, short, min(LABEL_SIZE, room / (text_width(short) or 1)))

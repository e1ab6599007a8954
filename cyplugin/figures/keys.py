"""Keys, which explain only what a picture holds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from cyplugin.figures.colours import NOT_MEASURED, QUIET_INK
from cyplugin.figures.fill import Fill
from cyplugin.figures.lettering import LINE_HEIGHT, shortened, text_width, wrapped
from cyplugin.figures.links import LinkLook
from cyplugin.figures.packing import shelve
from cyplugin.figures.picture import Box, Mark, Picture, Points, Shape, Text, moved
from cyplugin.figures.symbols import Symbol

Entry: TypeAlias = tuple[Symbol | LinkLook | Shape, str]
BAR_STEPS = 12


def key(
    entries: Sequence[Entry],
    under: Box,
    size: int,
    fill: Fill | None = None,
    remarks: Sequence[str] = (),
) -> list[Mark]:
    """The entries in lines below a box, and then the remarks."""
    items = [_colour_bar(fill, size)] if fill and fill.values else []
    items += [
        [*_sample(sample, size), Text(2.1 * size, shortened(text, 60), size, centred=False)]
        for sample, text in entries
    ]
    room = max(under.width, 34.0 * size)
    widths = [max(mark.box.right for mark in item) + size for item in items]
    corners = shelve(widths, [2.0 * size] * len(items), room)
    origin = complex(under.left, under.bottom + 2 * size)
    marks = [m for item, at in zip(items, corners, strict=True) for m in moved(item, origin + at)]
    origin += 1j * (corners[-1].imag + 2 * size if items else 0)
    lines = [line for remark in remarks for line in wrapped(remark, int(room / size / 0.6))]
    return marks + [
        Text(origin + 1.1j * LINE_HEIGHT * size * row, line, size, QUIET_INK, centred=False)
        for row, line in enumerate(lines)
    ]


def key_at(
    corner: complex, entries: Sequence[Entry], size: int, fill: Fill | None = None
) -> Picture:
    return Picture(key=key(entries, Box.at(corner - 2j * size, 0, 0), size, fill))


def fill_key(fill: Fill, corner: complex, size: int) -> Picture:
    """For a view that has no map."""
    return key_at(corner, [not_measured()], size, fill)


def not_measured() -> Entry:
    return Symbol(NOT_MEASURED, border=NOT_MEASURED), "Not measured"


def _sample(sample: Symbol | LinkLook | Shape, size: int) -> list[Mark]:
    middle = complex(0.85 * size)
    if isinstance(sample, Symbol):
        return sample.marks(middle, 0.58 * size)
    if isinstance(sample, Shape):
        return [replace(sample, at=middle, radius=0.75 * size, rings=(), about="")]
    half = max(sample.width, size / 12) / 2
    spans = [(0, 0.45), (0.65, 1.1), (1.3, 1.75)] if sample.dashed else [(0, 1.75)]
    rings = [_rectangle(size * left, size * right, half) for left, right in spans]
    return [Shape(0j, rings=rings, fill=sample.colour, opacity=min(2 * sample.opacity, 1.0))]


def _colour_bar(fill: Fill, size: int) -> list[Mark]:
    low, high = fill.range
    start = f"{shortened(fill.column, 40)}:  {_number(low)}"
    left = (text_width(start) + 0.4) * size
    edges = left + np.linspace(0, 8 * size, BAR_STEPS + 1)
    steps = [
        Shape(0j, rings=[_rectangle(a, min(b + 2, edges[-1]), size / 2)], fill=fill.colour(value))
        for (a, b), value in zip(pairwise(edges), np.linspace(low, high, BAR_STEPS), strict=True)
    ]
    frame = Shape(0j, rings=[_rectangle(left, edges[-1], size / 2)], stroke=QUIET_INK)
    end = Text(edges[-1] + 0.4 * size, _number(high), size, centred=False)
    return [Text(0j, start, size, centred=False), *steps, frame, end]


def _number(value: float) -> str:
    return (f"{value:,.0f}" if 100 <= abs(value) < 1e6 else f"{value:.3g}").replace(
        "-", "−", value < 0
    )


def _rectangle(left: float, right: float, half: float) -> Points:
    return np.array([left, right, right, left]) + 1j * half * np.array([-1, -1, 1, 1])

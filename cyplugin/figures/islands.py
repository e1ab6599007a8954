"""Clusters that share proteins, drawn as one piece: seats, outlines and names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cyplugin.core.result import Cluster
from cyplugin.core.summary import Node
from cyplugin.figures.colours import INK, mixed
from cyplugin.figures.lettering import LINE_HEIGHT, text_width, wrapped
from cyplugin.figures.outlines import DIRECTIONS, outline
from cyplugin.figures.picture import Box, Mark, Points, Shape, Text
from cyplugin.figures.seating import euler_seats
from cyplugin.figures.symbols import RADIUS

NAME_LETTERS, NAME_LINES = 20, 4


@dataclass(frozen=True)
class Island:
    nodes: list[Node]
    seats: Points
    outlines: list[Shape]
    names: list[Mark]


@dataclass(frozen=True)
class Pen:
    """What is the same for every island of a picture."""

    spacing: float  # between neighbouring proteins
    name_size: int  # 0 for no names
    colours: Mapping[str, str]
    tint: float  # the opacity inside an outline


def island(clusters: Sequence[Cluster], pen: Pen) -> Island:
    nodes = list(dict.fromkeys(node for cluster in clusters for node in cluster.members))
    index = {node: place for place, node in enumerate(nodes)}
    belongs = np.zeros((len(clusters), len(nodes)), bool)
    for row, cluster in zip(belongs, clusters, strict=True):
        row[[index[node] for node in cluster.members]] = True
    seats = pen.spacing * euler_seats(belongs)
    outlines = []
    for number, (own, cluster) in enumerate(zip(belongs, clusters, strict=True)):
        # Where lines would run together, that of the larger cluster keeps further out.
        sizes = belongs.sum(axis=1) + np.arange(len(clusters)) / len(clusters)
        inner = (belongs[:, own].any(axis=1) & (sizes < sizes[number])).sum()
        margin = max(RADIUS + 10, pen.spacing / 2 + 2) + 6 * min(inner, 3)
        colour = pen.colours[cluster.name]
        look = {"fill": colour, "opacity": pen.tint, "stroke": mixed(colour, INK, 0.15)}
        if len(clusters) == 1 and len(nodes) > 2:
            form = {"radius": float(np.abs(seats).max()) + margin}
        else:
            form = {"rings": outline(seats[own], seats[~own], margin, pen.spacing / 2)}
        width = max(2.0, pen.name_size / 10)
        outlines.append(Shape(0j, **form, **look, width=width, about=cluster.name))  # type: ignore[arg-type]
    names = _names(clusters, outlines, seats, pen) if pen.name_size else []
    return Island(nodes, seats, outlines, names)


def name_lines(cluster: Cluster) -> list[str]:
    return wrapped(f"{cluster.name} {cluster.title}", NAME_LETTERS, NAME_LINES)


def _names(
    clusters: Sequence[Cluster], outlines: list[Shape], seats: Points, pen: Pen
) -> list[Mark]:
    marks: list[Mark] = []
    boxes: list[Box] = []
    line_height = LINE_HEIGHT * pen.name_size
    for cluster, shape in zip(clusters, outlines, strict=True):
        lines, colour = name_lines(cluster), mixed(pen.colours[cluster.name], INK, 0.62)
        width = pen.name_size * max(map(text_width, lines))
        height = line_height * len(lines)
        if len(clusters) == 1:
            centre = 1j * (shape.box.top - height / 2 - 3)
        else:
            centre, pointer = _beside(shape, outlines, seats, boxes, width, height, pen.spacing)
            marks += [_pointer(*pointer, colour, shape)] if pointer else []
        boxes.append(Box.at(centre, width, height))
        first = centre - 0.5j * (height - line_height)
        marks += [
            Text(first + 1j * line_height * row, line, pen.name_size, colour, about=cluster.name)
            for row, line in enumerate(lines)
        ]
    return marks


def _beside(
    own: Shape,
    outlines: list[Shape],
    seats: Points,
    names: list[Box],
    width: float,
    height: float,
    spacing: float,
) -> tuple[complex, tuple[complex, complex] | None]:
    """The best free place for a name, and the ends of a pointer if it could be mistaken there."""
    line = _traced(own)
    others = np.concatenate([_traced(shape) for shape in outlines if shape is not own])
    obstacles = np.concatenate([line, others, seats])
    half = np.array([[width / 2 + 8, height / 2 + 6]] * len(obstacles))
    half[-len(seats) :] += spacing / 2
    if names:
        obstacles = np.concatenate([obstacles, [box.centre for box in names]])
        reach = [[(box.width + width + height) / 2, (box.height + height) / 2 + 8] for box in names]
        half = np.vstack([half, reach])
    # Coming in from afar along each direction, the name stops where it would first touch.
    start, directions = own.box.centre, DIRECTIONS[::2, None] * np.exp(1e-3j)
    offsets = obstacles - start
    middle = np.array([offsets.real / directions.real, offsets.imag / directions.imag])
    span = np.array([half[:, 0] / abs(directions.real), half[:, 1] / abs(directions.imag)])
    enters, leaves = (middle - span).max(axis=0), (middle + span).min(axis=0)
    centres = start + directions[:, 0] * np.where(enters < leaves, leaves, 0).max(axis=1)

    def gaps(points: Points) -> Points:
        """From each candidate's box to each point."""
        away = points - centres[:, None]
        x, y = (
            np.clip(away.real, -width / 2, width / 2),
            np.clip(away.imag, -height / 2, height / 2),
        )
        return away - x - 1j * y

    to_own, to_others = gaps(line), np.abs(gaps(others)).min(axis=1)
    near = np.abs(to_own).min(axis=1)
    doubt = np.maximum(near + 25 - to_others, 0)
    best = int((near + doubt + 8 * directions[:, 0].imag + 5 * abs(directions[:, 0].real)).argmin())
    if near[best] < 20 and not doubt[best]:
        return complex(centres[best]), None
    tip = int(np.abs(to_own[best]).argmin())
    return complex(centres[best]), (line[tip] - to_own[best, tip], line[tip])


def _traced(shape: Shape, step: float = 14.0) -> Points:
    """Evenly spaced points along an outline."""
    traces = []
    for ring in shape.rings:
        closed = np.append(ring, ring[0])
        along = np.append(0, np.abs(np.diff(closed)).cumsum())
        traces.append(np.interp(np.arange(0, along[-1], step), along, closed))
    return np.concatenate(traces)


def _pointer(start: complex, tip: complex, colour: str, shape: Shape) -> Shape:
    """A thin line that ends in a dot on the outline."""
    forward = shape.width * (tip - start) / abs(tip - start)
    dot = tip + 1.6 * forward * np.exp(1j * np.linspace(-2.85, 2.85, 12))
    ring = np.concatenate([[start - 0.35j * forward], dot, [start + 0.35j * forward]])
    return Shape(0j, rings=[ring], fill=colour, about=shape.about)

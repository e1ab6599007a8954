"""Clusters that share proteins, drawn as one piece: seats, outlines and names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cyplugin.core.result import Cluster
from cyplugin.core.summary import Node
from cyplugin.figures.colours import INK, mixed
from cyplugin.figures.names import names_beside
from cyplugin.figures.outlines import outline
from cyplugin.figures.picture import Mark, Points, Shape
from cyplugin.figures.seating import euler_seats
from cyplugin.figures.symbols import RADIUS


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
    # Where lines would run together, that of the larger cluster keeps further out.
    sizes = belongs.sum(axis=1) + np.arange(len(clusters)) / len(clusters)
    outlines = []
    for own, size, cluster in zip(belongs, sizes, clusters, strict=True):
        inner = int((belongs[:, own].any(axis=1) & (sizes < size)).sum())
        margin = max(RADIUS + 10, pen.spacing / 2 + 2) + 6 * min(inner, 3)
        colour, circle = pen.colours[cluster.name], len(clusters) == 1 and len(nodes) != 2
        outlines.append(
            Shape(
                0j,
                float(np.abs(seats).max()) + margin,
                () if circle else outline(seats[own], seats[~own], margin, pen.spacing / 2),
                colour,
                pen.tint,
                stroke=mixed(colour, INK, 0.15),
                width=max(2.0, pen.name_size / 10),
                about=cluster.name,
            )
        )
    names = (
        names_beside(clusters, outlines, seats, pen.name_size, pen.spacing) if pen.name_size else []
    )
    return Island(nodes, seats, outlines, names)

"""Networks of our own making, ready for Cytoscape or a CX2 file."""

from dataclasses import dataclass, field

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.errors import NotFoundError
from cyplugin.core.result import ComplexCluster, Result, SpeciesComplex
from cyplugin.core.statistics import Row
from cyplugin.figures import styles
from cyplugin.figures.colours import ORTHOLOGY_COLOUR, PALETTE, PREDICTED_COLOUR
from cyplugin.figures.picture import Picture, Points, coordinates
from cyplugin.figures.seating import rosette
from cyplugin.figures.styles import Rule, Style

SPACING = 100.0
Edge = tuple[int, int, Row]


@dataclass(frozen=True)
class Drawing:
    nodes: list[Row]
    places: FloatArray
    edges: list[Edge]
    style: Style
    picture: Picture = field(default_factory=Picture)  # for its annotations


def complex_cluster_of(result: Result, name: str) -> ComplexCluster:
    """The complex cluster of this name, or the one that this species' cluster belongs to."""
    for group in result.complex_clusters:
        parts = {(part.species, part.cluster) for part in (group.source, *group.counterparts)}
        if group.name == name or (result.species, name) in parts:
            return group
    raise NotFoundError(f"{name!r} has no counterpart in another species in this run.")


def side_by_side(group: ComplexCluster) -> Drawing:
    """A complex between its counterparts, with orthology links and predicted edges."""
    parts = [*group.counterparts[:1], group.source, *group.counterparts[1:]]
    starts = np.cumsum([0, *(len(part.labels) for part in parts)]).tolist()
    source_start = starts[parts.index(group.source)]
    shapes = [SPACING * _seats_like(part, group.source) for part in parts]
    reach = max(np.abs(shape).max() for shape in shapes) + 0.7 * SPACING
    nodes: list[Row] = []
    captions: list[Row] = []
    edges: list[Edge] = []
    for number, (part, start) in enumerate(zip(parts, starts, strict=False)):
        look = {
            "species": part.species,
            "kind": "complex" if part is group.source else "orthology",
            "colour": PALETTE[number % len(PALETTE)],
        }
        nodes += [{"name": name, "label": name, "diameter": 50.0, **look} for name in part.labels]
        caption = f"{part.species} {part.cluster or ''}".strip()
        captions.append({"name": caption, "label": caption, "diameter": 1.0, "colour": "#FFFFFF"})
        edges += [(start + a, start + b, {"interaction": "observed"}) for a, b in part.edges]
        edges += [
            (start + a, start + b, {"interaction": styles.PREDICTED, "necc": necc})
            for a, b, necc in part.predicted_edges
        ]
        edges += [
            (start + here, source_start + there, {"interaction": styles.ORTHOLOGY})
            for here, there in part.orthologs
        ]
    centres = np.array([complex(2.2 * reach * n, SPACING * (n % 2) / 3) for n in range(len(parts))])
    places = np.concatenate([*map(np.add, shapes, centres), centres - 1j * reach])
    colours = {styles.PREDICTED: PREDICTED_COLOUR, styles.ORTHOLOGY: ORTHOLOGY_COLOUR}
    lines = {styles.PREDICTED: "LONG_DASH", styles.ORTHOLOGY: "DOT"}
    style = styles.drawing_style(
        {
            "EDGE_LINE_TYPE": Rule("interaction", table=lines),
            "EDGE_STROKE_UNSELECTED_PAINT": Rule("interaction", table=colours),
            "EDGE_TRANSPARENCY": Rule("interaction", table={styles.ORTHOLOGY: 110}),
            "NODE_LABEL_FONT_SIZE": Rule("diameter", "Double", points=[(1.0, 22), (50.0, 12)]),
        }
    )
    return Drawing(nodes + captions, coordinates(places), edges, style)


def _seats_like(part: SpeciesComplex, source: SpeciesComplex) -> Points:
    """Seat each protein where its ortholog sits, so that the links run side by side."""
    from scipy.optimize import linear_sum_assignment

    seats, model = rosette(len(part.labels)), rosette(len(source.labels))
    wanted = seats.copy()
    for here, there in part.orthologs:
        wanted[here] = model[there]
    return seats[linear_sum_assignment(np.abs(wanted[:, None] - seats) ** 2)[1]]


def column_types(rows: list[Row]) -> dict[str, str]:
    """Cytoscape's type for each column that holds a value. Lists are lists of String."""
    names = {bool: "Boolean", int: "Integer", float: "Double", str: "String", list: "List"}
    return {key: names[type(cell)] for row in rows for key, cell in row.items() if cell is not None}

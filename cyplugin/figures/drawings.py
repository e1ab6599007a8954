"""Networks of our own making, ready for Cytoscape or a CX2 file."""

from dataclasses import dataclass
from textwrap import fill

import numpy as np
from scipy.optimize import linear_sum_assignment

from cyplugin.core.arrays import FloatArray
from cyplugin.core.errors import InputError, NotFoundError
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, ComplexCluster, Result, SpeciesComplex
from cyplugin.core.statistics import Row, cluster_row
from cyplugin.figures import styles
from cyplugin.figures.layout import (
    SPACING,
    cells,
    cluster_layout,
    incidence,
    links_between,
    place_groups,
    rosette,
    strongest_pairs,
)
from cyplugin.figures.membership import PALETTE, Membership
from cyplugin.figures.styles import Rule, Style
from cyplugin.methods.necc import edge_necc

OVERVIEW_LINKS = 5  # a cluster's strongest links of each sort; all would be a hairball
Edge = tuple[int, int, Row]


@dataclass(frozen=True)
class Drawing:
    nodes: list[Row]
    places: FloatArray
    edges: list[Edge]
    style: Style


def network_of(result: Result) -> Network:
    if result.network is None:
        raise InputError("Drawing needs the network, which a result read from a file lacks.")
    return result.network


def whole_network(result: Result) -> Drawing:
    """Every protein and interaction, laid out by cluster, with a run's columns and look."""
    network, membership = network_of(result), Membership(result.clusters)
    nodes = [
        {"name": label, **membership.cells(node)}
        for node, label in zip(network.nodes, network.labels, strict=True)
    ]
    sources, targets, slots = network.edges()
    rows: list[Row] = [
        {"interaction": "interacts with", "necc": necc}
        for necc in edge_necc(network)[slots].tolist()
    ]
    if network.summary.weight_column:
        for row, weight in zip(rows, network.weights[slots].tolist(), strict=True):
            row["confidence"] = weight
    edges = list(zip(sources.tolist(), targets.tolist(), rows, strict=True))
    style = styles.run_style(membership, "", "name", styles.PREDICTED)
    return Drawing(nodes, cluster_layout(network, result.clusters), edges, style)


def overview(result: Result) -> Drawing:
    """One node a cluster, joined by shared members and by interactions."""
    network, clusters = network_of(result), result.clusters
    colours = Membership(clusters).colours
    sizes = np.array([len(cluster) for cluster in clusters], dtype=float)
    diameters = 36 * np.sqrt(sizes)
    nodes = [
        {
            **cluster_row(cluster),
            "name": cluster.name,
            "label": fill(
                f"{cluster.name} {cluster.title}",
                18,
                max_lines=3,
                placeholder="…",
                break_long_words=False,
            ),
            "colour": colours[cluster.name],
            "diameter": diameter,
        }
        for cluster, diameter in zip(clusters, diameters.tolist(), strict=True)
    ]
    shared, between = links_between(network, incidence(network, clusters))
    pairs = [np.column_stack(strongest_pairs(links, OVERVIEW_LINKS)) for links in (shared, between)]
    edges: list[Edge] = []
    ends = np.unique(np.vstack(pairs), axis=0)
    for (first, second), common in zip(ends.tolist(), cells(shared, *ends.T), strict=True):
        row = {
            "interaction": "shares members" if common else "interacts with",
            "shared members": int(common),
            "interactions": _interactions_between(network, clusters[first], clusters[second]),
        }
        edges.append((first, second, row))
    style = styles.drawing_style(
        {
            "NODE_LABEL_FONT_SIZE": Rule("size", "Integer", points=[(3, 18), (50, 34)]),
            "EDGE_WIDTH": Rule("shared members", "Integer", points=[(0, 1.2), (1, 4.0), (8, 12.0)]),
            "EDGE_TRANSPARENCY": Rule("shared members", "Integer", points=[(0, 80), (1, 200)]),
        }
    )
    return Drawing(nodes, place_groups(diameters / 2 + 45, sizes, shared, between), edges, style)


def _interactions_between(network: Network, first: Cluster, second: Cluster) -> int:
    """Interactions from a member of only one cluster to a member of only the other."""
    ours, theirs = set(first.members), set(second.members)
    sources, targets = (network.positions(list(only)) for only in (ours - theirs, theirs - ours))
    slots = network.slots(np.repeat(sources, len(targets)), np.tile(targets, len(sources)))
    return int((slots >= 0).sum())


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
    shapes = [1.5 * _seats_like(part, group.source) for part in parts]
    reach = max(np.abs(shape).max() for shape in shapes) + SPACING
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
    centres = np.array([[2.2 * reach * n, 0.5 * SPACING * (n % 2)] for n in range(len(parts))])
    places = np.vstack([*map(np.add, shapes, centres), centres - [0, reach]])
    colours = {styles.PREDICTED: styles.PREDICTED_COLOUR, styles.ORTHOLOGY: styles.ORTHOLOGY_COLOUR}
    lines = {styles.PREDICTED: "LONG_DASH", styles.ORTHOLOGY: "DOT"}
    style = styles.drawing_style(
        {
            "EDGE_LINE_TYPE": Rule("interaction", table=lines),
            "EDGE_STROKE_UNSELECTED_PAINT": Rule("interaction", table=colours),
            "EDGE_TRANSPARENCY": Rule("interaction", table={styles.ORTHOLOGY: 110}),
            "NODE_LABEL_FONT_SIZE": Rule("diameter", "Double", points=[(1.0, 22), (50.0, 12)]),
        }
    )
    return Drawing(nodes + captions, places, edges, style)


def _seats_like(part: SpeciesComplex, source: SpeciesComplex) -> FloatArray:
    """Seat each protein where its ortholog sits, so that the links run side by side."""
    seats, model = rosette(len(part.labels)), rosette(len(source.labels))
    wanted = seats.copy()
    for here, there in part.orthologs:
        wanted[here] = model[there]
    return seats[linear_sum_assignment(wanted @ seats.T, maximize=True)[1]]


def column_types(rows: list[Row]) -> dict[str, str]:
    """Cytoscape's type for each column that holds a value. Lists are lists of String."""
    names = {bool: "Boolean", int: "Integer", float: "Double", str: "String", list: "List"}
    return {key: names[type(cell)] for row in rows for key, cell in row.items() if cell is not None}

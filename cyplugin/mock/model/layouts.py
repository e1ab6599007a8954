"""Stand-ins for Cytoscape's layouts. They move the nodes, but not to the same places."""

import cmath
import math
from collections.abc import Callable, Sequence

import numpy as np

from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.views import View

_SPACING = 90.0
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_MAX_SPRING_NODES = 1500
_CLEARANCE = 65.0
_PUSHES = 50

Layout = Callable[[Network, Sequence[int]], list[complex]]


def spiral(network: Network, nodes: Sequence[int]) -> list[complex]:
    return [cmath.rect(0.6 * _SPACING * i**0.5, i * _GOLDEN_ANGLE) for i in range(len(nodes))]


def _grid(network: Network, nodes: Sequence[int]) -> list[complex]:
    side = math.ceil(len(nodes) ** 0.5)
    return [_SPACING * complex(i % side, i // side) for i in range(len(nodes))]


def _circle(network: Network, nodes: Sequence[int]) -> list[complex]:
    count = len(nodes)
    return [cmath.rect(_SPACING * count / math.tau, math.tau * i / count) for i in range(count)]


def _springs(network: Network, nodes: Sequence[int]) -> list[complex]:
    if not 1 < len(nodes) <= _MAX_SPRING_NODES:
        return spiral(network, nodes)
    import networkx as nx

    graph: nx.Graph = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(network.edges[edge] for edge in network.edges_among(nodes))
    places = nx.spring_layout(graph, seed=0, scale=0.8 * _SPACING * len(nodes) ** 0.5)
    points = np.array([complex(*places[node]) for node in nodes])
    landscape = points * np.exp(-0.5j * np.angle(np.sum(points**2)))
    return _pushed_apart(landscape).tolist()


def _pushed_apart(points: np.ndarray) -> np.ndarray:
    """Springs pull a complex into a heap, in which no node could be seen."""
    from scipy.spatial import KDTree

    for _ in range(_PUSHES):
        tree = KDTree(np.column_stack([points.real, points.imag]))
        first, second = tree.query_pairs(_CLEARANCE, output_type="ndarray").T
        gaps = points[first] - points[second]
        pushes = (_CLEARANCE - abs(gaps)) * np.exp(1j * np.angle(gaps)) / 3
        np.add.at(points, first, pushes)
        np.add.at(points, second, -pushes)
    return points


PREFERRED_LAYOUT = "force-directed"
LAYOUTS: dict[str, Layout] = {
    PREFERRED_LAYOUT: _springs,
    "cose": _springs,
    "kamada-kawai": _springs,
    "fruchterman-rheingold": _springs,
    "grid": _grid,
    "attributes-layout": _grid,
    "circular": _circle,
    "degree-circle": _circle,
}


def lay_out(view: View, layout: Layout, nodes: Sequence[int] | None = None) -> None:
    moved = [node for node in nodes or view.network.nodes if not view.box_of(node)]
    places = layout(view.network, moved)
    view.positions.update((n, (z.real, z.imag)) for n, z in zip(moved, places, strict=True))
    view.fit(view.network.nodes)

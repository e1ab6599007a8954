"""Results to draw, and plain geometry to judge their pictures by."""

from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
from matplotlib.path import Path

import cyplugin
from cyplugin.core.result import Cluster, KnownMatch, Result
from cyplugin.figures.picture import Text, coordinates
from cyplugin.figures.symbols import RADIUS, RING
from tests.support import clique


def result_of(groups, edges=(), titles=(), graph=None):
    """These groups as clusters C1, C2 and so on, each a clique."""
    if graph is None:
        graph = nx.Graph([*(edge for group in groups for edge in clique(group)), *edges])
        graph.add_nodes_from(node for group in groups for node in group)
    network = cyplugin.as_network(graph)
    clusters = [
        Cluster(f"C{n}", "complex", tuple(group), tuple(group), (1.0,) * len(group), 1.0, 1.0)
        for n, group in enumerate(groups, 1)
    ]
    result = Result("imported", {}, clusters, network.summary, network)
    for cluster, title in zip(clusters, titles, strict=False):
        result = changed(result, cluster.name, known=KnownMatch("k", title, 1.0, 3, (), ()))
    return result


def changed(result, name, **fields):
    clusters = [replace(c, **fields) if c.name == name else c for c in result.clusters]
    return replace(result, clusters=clusters)


def texts(marks):
    return [mark.text for mark in marks if isinstance(mark, Text)]


def inside(shape, points):
    points = np.asarray(points) - shape.at
    if not shape.rings:
        return np.abs(points) < shape.radius
    crossings = sum(Path(coordinates(r)).contains_points(coordinates(points)) for r in shape.rings)
    return crossings % 2 == 1


def overlaps(marks):
    boxes = np.array([mark.box for mark in marks]).reshape(-1, 4)
    left, top, right, bottom = boxes.T
    meet = (left[:, None] < right - 1e-6) & (top[:, None] < bottom - 1e-6)
    return [(marks[a], marks[b]) for a, b in np.argwhere(np.triu(meet & meet.T, 1))]


def check_map(drawn):
    """No label on another or on a protein, no protein on another, and true outlines."""
    picture, nodes = drawn.picture, list(drawn.places)
    places = np.array([complex(*place) for place in drawn.places.values()])
    names = [mark for mark in (*picture.names, *picture.key) if isinstance(mark, Text)]
    assert not overlaps([*names, *picture.labels])
    assert all(abs(a - b) > 2 * RING * RADIUS for a, b in combinations(places.tolist(), 2))
    for box in (name.box for name in names):
        x, y = np.clip(places.real, box.left, box.right), np.clip(places.imag, box.top, box.bottom)
        assert np.abs(places - x - 1j * y).min(initial=np.inf) > RADIUS
    outlines = {shape.about: shape for shape in picture.outlines}
    for cluster in drawn.clusters:
        held = {
            node
            for node, is_in in zip(nodes, inside(outlines[cluster.name], places), strict=True)
            if is_in
        }
        assert held == set(cluster.members)
        assert any(name.about == cluster.name and cluster.name in name.text for name in names)

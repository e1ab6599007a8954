"""Small networks and ortholog groups, written as text."""

from itertools import combinations

import networkx as nx

from cyplugin import as_network
from cyplugin.core.orthologs import Orthologs


def network(edges, name=""):
    """From "a-b b-c"; a name on its own is a protein without interactions."""
    graph = nx.Graph(name=name)
    for item in edges.split():
        nx.add_path(graph, item.split("-"))
    return as_network(graph)


def clique(names):
    return " ".join(f"{a}-{b}" for a, b in combinations(names.split(), 2)) + " "


def orthologs(*groups, **more):
    """From "human:A fly:a"; an identifier on its own has no species."""
    members = ([item.rpartition(":") for item in group.split()] for group in groups)
    return Orthologs([tuple((s or None, i) for s, _, i in group) for group in members], **more)

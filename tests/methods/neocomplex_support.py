"""Small networks, and plain set-based versions of NEOComplex's steps."""

from itertools import combinations
from math import sqrt

import networkx as nx
import numpy as np

from cyplugin import as_network
from cyplugin.methods.neocomplex.detect import find_complexes
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters


def find(graph, **parameters):
    settings = NeoComplexParameters.check(parameters)
    return find_complexes(as_network(graph), settings).clusters


def found_sets(graph, **parameters):
    return {frozenset(cluster.members) for cluster in find(graph, **parameters)}


def cliques(*groups):
    return nx.Graph([pair for group in groups for pair in combinations(group, 2)])


def planted(seed, size=120, complexes=8, noise=150, density=0.8, weighted=False):
    """A noisy network with overlapping complexes, and those complexes."""
    random = np.random.default_rng(seed)
    graph = nx.gnm_random_graph(size, noise, seed=seed)
    groups = [random.choice(size, random.integers(6, 12), False).tolist() for _ in range(complexes)]
    graph.add_edges_from(pair for pair in cliques(*groups).edges if random.random() < density)
    if weighted:
        for *_, data in graph.edges(data=True):
            data["weight"] = random.uniform(0.4, 1)
    return graph, groups


def plain_ecc(graph, u, v):
    others = min(len(set(graph[u]) - {v}), len(set(graph[v]) - {u}))
    return len(set(graph[u]) & set(graph[v])) / others if others else 0.0


def plain_necc(graph, u, v):
    shared = set(graph[u]) & set(graph[v])
    sides = sum(plain_ecc(graph, u, z) + plain_ecc(graph, z, v) for z in shared)
    return (plain_ecc(graph, u, v) + sides) / (2 * len(shared) + 1)


def plain_affinities(graph):
    """protein -> partner -> affinity, for a weighted graph."""
    weights = sorted(2 * [weight for *_, weight in graph.edges(data="weight")])
    full = weights[int(0.9 * (len(weights) - 1))]
    c = {u: {v: min(graph[u][v]["weight"] / full, 1) for v in graph[u]} for u in graph}
    h = {u: (graph.degree(u) + 1) ** -0.25 for u in graph}
    reach = {u: h[u] + sum(c[u][z] * h[z] for z in c[u]) for u in graph}

    def affinity(u, v):
        shared = sum(c[u][z] * c[v][z] * h[z] for z in c[u].keys() & c[v].keys())
        return (
            c[u][v] ** 1.25 * plain_necc(graph, u, v) ** 0.25 * shared / sqrt(reach[u] * reach[v])
        )

    return {u: {v: affinity(u, v) for v in graph[u]} for u in graph}


def plain_proposals(graph, floor):
    """cluster -> cohesion, of the grown and of the local proposals; follows docs/neocomplex.md."""
    affinities = plain_affinities(graph)
    strong = {u: {v: a for v, a in row.items() if a > floor} for u, row in affinities.items()}

    def link(u, core):
        return sum(strong[u].get(v, 0) for v in core)

    def inner(core):
        return sum(link(u, core) for u in core) / 2

    def density(core):
        return 2 * inner(core) / (len(core) * (len(core) - 1))

    def quality(core):
        volume = sum(sum(strong[u].values()) for u in core)
        return inner(core) / (volume - inner(core)) * density(core) ** 0.42

    def frontier(core):
        return {v for u in core for v in strong[u]} - core

    def grown(core):
        larger = max((core | {v} for v in frontier(core)), key=quality, default=None)
        return (
            grown(larger) if larger and (len(core) < 3 or quality(larger) > quality(core)) else core
        )

    def attached(core, share):
        private = [u for u in core if graph.degree(u) < len(core) and strong[u].keys() <= core]
        tied = {v for v in frontier(core) if link(v, core) >= share * 2 * inner(core) / len(core)}
        return core if 2 * len(private) >= len(core) else core | tied

    def local(seed):
        first = max(strong[seed], key=strong[seed].get)
        close = {v for v, a in strong[seed].items() if a >= 0.76 * strong[seed][first]}
        among = nx.Graph({u: list(strong[u].keys() & close) for u in close})
        return {seed} | nx.node_connected_component(among, first), attached({seed, first}, 0.76)

    def cohesions(clusters):
        return {
            frozenset(cluster): density(cluster) ** (1 / 3)
            * np.mean([link(u, cluster) / sum(affinities[u].values()) for u in cluster]) ** (2 / 3)
            for cluster in clusters
            if len(cluster) >= 3
        }

    seeds = list(filter(strong.get, graph))
    return (
        cohesions(attached(grown({seed}), 0.73) for seed in seeds),
        cohesions(cluster for seed in seeds for cluster in local(seed)),
    )


def plain_density(graph, necc, min_density, max_size):
    """cluster -> cohesion, before the redundancy filter."""

    def density(members):
        return np.mean([necc.get(pair, 0) for pair in combinations(members, 2)])

    def grown(members):
        for head in members:
            for other in sorted(graph[head], key=lambda v: (-necc[head, v], v)):
                if necc[head, other] and other not in members:
                    if len(members) == max_size or density([*members, other]) < min_density:
                        return members
                    members.append(other)
        return members

    clusters = (grown([seed]) for seed in graph)
    return {frozenset(members): density(members) for members in clusters if len(members) >= 3}


def overlap(first, second):
    return len(set(first) & set(second)) ** 2 / (len(first) * len(second))

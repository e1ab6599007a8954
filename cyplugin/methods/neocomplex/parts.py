"""The sub-complexes of a large assembly, such as the proteasome's lid, base and core.

Growth runs over them, since they are tied to each other far more than to the rest of the network.
They are the modules of the assembly when it is taken as a network of its own.
"""

from collections.abc import Iterator

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.kernels import kernel
from cyplugin.methods.neocomplex.growth import Candidates, Graph
from cyplugin.methods.neocomplex.proposals import Rule, complete

SMALLEST_ASSEMBLY, SMALLEST_PART = 16, 5
ASSEMBLY_COHESION = 0.42  # the modules of a loose cluster are noise
# A part's ties to the rest, as a share of those in an evenly mixed assembly. Once an assembly has
# shown parts, fainter ones within them are believed.
LEAKAGE, INNER_LEAKAGE = 0.9, 0.99
FRINGE_SHARE = 0.7  # what clings to the assembly falls to some module, but is not of that part
MOST_SWEEPS = 20


def assemblies_with_parts(graph: Graph, rule: Rule, clusters: Candidates) -> Candidates:
    """Each cluster that has parts, followed by them. One that mostly repeats a better is passed."""
    large = clusters.where(
        (clusters.sizes >= SMALLEST_ASSEMBLY) & (clusters.cohesions >= ASSEMBLY_COHESION)
    )
    places, found = np.full(len(graph.totals), -1), [Candidates.room_for(0, 0)]
    for members, links, cohesion in large.mostly_new(len(places)):
        if parts := list(_parts(graph, members, places, LEAKAGE)):
            found.append(Candidates.of(members, links, cohesion))
            found += [complete(graph, rule, part, grow=False) for part in parts]
    return Candidates.join(found)


def _parts(graph: Graph, members: IntArray, places: IntArray, leakage: float) -> Iterator[IntArray]:
    size = len(members)
    if size < SMALLEST_ASSEMBLY:
        return
    ties, modules = np.zeros((size, size)), np.arange(size)
    _gather_ties(graph, members, places, ties)
    totals = ties.sum(axis=1)
    _find_modules(ties, totals, totals.sum(), modules, totals.copy(), np.zeros(size))
    for module in np.flatnonzero(np.bincount(modules) >= SMALLEST_PART):
        inside = modules == module
        mixed = totals[inside].sum() * totals[~inside].sum() / totals.sum()
        if ties[inside][:, ~inside].sum() < leakage * mixed:
            links = ties[inside][:, inside].sum(axis=1)
            yield members[inside][links >= FRINGE_SHARE * np.sort(links)[len(links) // 2]]
            yield from _parts(graph, members[inside], places, INNER_LEAKAGE)


@kernel()
def _gather_ties(graph: Graph, members: IntArray, places: IntArray, ties: FloatArray) -> None:
    """The squares of the affinities, which bring out the small differences within an assembly."""
    for place in range(len(members)):
        places[members[place]] = place
    for place in range(len(members)):
        for slot in range(graph.indptr[members[place]], graph.indptr[members[place] + 1]):
            if places[graph.indices[slot]] >= 0:
                ties[place, places[graph.indices[slot]]] = graph.weights[slot] * graph.weights[slot]
    for member in members:
        places[member] = -1


@kernel()
def _find_modules(
    ties: FloatArray,
    totals: FloatArray,
    volume: float,
    modules: IntArray,
    volumes: FloatArray,
    links: FloatArray,
) -> None:
    """Move each protein to the module where it adds most to the modularity, until none moves."""
    size = len(modules)
    for _ in range(MOST_SWEEPS):
        moved = False
        for protein in range(size):
            for other in range(size):
                links[modules[other]] += ties[protein, other]
            home, share = modules[protein], totals[protein] / volume
            volumes[home] -= totals[protein]
            best = links[home] - share * volumes[home]
            for module in range(size):
                gain = links[module] - share * volumes[module]
                if links[module] and gain > best + 1e-12:
                    modules[protein], best, moved = module, gain, True
                links[module] = 0.0
            volumes[modules[protein]] += totals[protein]
        if not moved:
            return

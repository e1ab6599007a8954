"""The NEOComplex paper's growth rule.

Breadth first from the seed, each protein's neighbours by falling NECC, until the next one would
take the mean NECC of the cluster's pairs below `min_density`. That mean is the cohesion.
"""

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces, kernel
from cyplugin.methods.necc import edge_necc
from cyplugin.methods.neocomplex.growth import (
    SMALLEST_COMPLEX,
    Candidates,
    Graph,
    Grown,
    grow_linked_seeds,
    subgraph,
)
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters

STEPS_PER_PIECE = 5e7


def grow_everywhere(
    network: Network, parameters: NeoComplexParameters, progress: Progress
) -> Grown:
    """The cluster of each protein; of two alike, the denser."""
    graph = _by_falling_necc(network, progress.part(0, 0.3))
    max_size = min(parameters.max_size, len(network))

    def work(start: int, stop: int) -> Candidates:
        seeds = np.arange(start, stop, dtype=np.int32).reshape(-1, 1)
        return _grow(graph, seeds, parameters.min_density, max_size)

    # The most that a seed can take: reading the longest rows, as many as it may have members.
    steps = np.sort(np.diff(graph.indptr))[len(network) - max_size :].sum() + max_size
    costs = np.full(len(network), float(steps))
    parts = in_pieces(work, costs, STEPS_PER_PIECE, progress.part(0.3, 0.9), "Growing complexes")
    grown = Candidates.join(parts)
    order = grown.by_falling(grown.cohesions)
    densest = grown.take(order[grown.sizes[order] >= max(parameters.min_size, SMALLEST_COMPLEX)])
    progress.check()
    return Grown(densest.distinct(parameters.max_overlap, progress.part(0.9, 1)), network)


def grow_around(
    network: Network, seeds: IntArray, parameters: NeoComplexParameters, progress: Progress
) -> Grown:
    """The clusters that start from `seeds`."""
    graph = _by_falling_necc(network, progress)

    def grow(group: IntArray) -> Candidates:
        max_size = max(min(parameters.max_size, len(network)), len(group))
        return _grow(graph, group.reshape(1, -1), parameters.min_density, max_size)

    return Grown(grow_linked_seeds(graph, seeds, grow), network)


def _by_falling_necc(network: Network, progress: Progress) -> Graph:
    """The edges that are in a triangle; nothing says that the others are inside a complex."""
    necc = edge_necc(network, progress)
    slots = np.flatnonzero(necc)
    return subgraph(network, necc, slots[np.lexsort((-necc[slots], network.rows[slots]))])


def _grow(graph: Graph, seeds: IntArray, min_density: float, max_size: int) -> Candidates:
    room = Candidates.room_for(len(seeds), len(seeds) * max_size)
    link, inside = np.zeros(len(graph.totals)), np.zeros(len(graph.totals), bool)
    _grow_each(graph, seeds, float(min_density), max_size, link, inside, *room)
    return room.take(np.arange(len(seeds)))


@kernel()
def _grow_each(
    graph: Graph,
    seeds: IntArray,
    min_density: float,
    max_size: int,
    link: FloatArray,
    inside: BoolArray,
    sizes: IntArray,
    cohesions: FloatArray,
    members: IntArray,
    links: FloatArray,
) -> None:
    """Grow a cluster from each row of `seeds`."""
    indptr, indices, weights, _ = graph
    used = 0
    for row in range(len(seeds)):
        size, inner = 0, 0.0
        # The next protein is read from `slot`, in the row of the member at `head`.
        head, slot = 0, indptr[seeds[row, 0]]
        while size < max_size and (head < size or not size):
            if size < seeds.shape[1]:
                protein = seeds[row, size]
            elif slot == indptr[members[used + head] + 1]:
                head += 1
                if head < size:
                    slot = indptr[members[used + head]]
                continue
            else:
                protein = indices[slot]
                slot += 1
                if inside[protein]:
                    continue
                if 2 * (inner + link[protein]) < min_density * size * (size + 1):
                    break
            members[used + size] = protein
            size += 1
            inside[protein] = True
            inner += link[protein]
            for edge in range(indptr[protein], indptr[protein + 1]):
                link[indices[edge]] += weights[edge]
        sizes[row] = size
        cohesions[row] = 2 * inner / (size * (size - 1)) if size > 1 else 0.0
        for place in range(used, used + size):
            links[place] = link[members[place]]
        for place in range(used, used + size):
            inside[members[place]] = False
            for edge in range(indptr[members[place]], indptr[members[place] + 1]):
                link[indices[edge]] = 0.0
        used += size

"""The neighbourhood edge clustering coefficient (NECC) of Ma et al., Bioinformatics 2017.

With Z the common neighbours of u and v, and d the degree:

    ECC(u,v)  = |Z| / (min(d(u), d(v)) - 1)
    NECC(u,v) = (ECC(u,v) + sum over z in Z of (ECC(u,z) + ECC(z,v))) / (2|Z| + 1)

Both are 0 on an edge that is in no triangle, and both ignore confidences.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.summary import Node
from cyplugin.methods.kernels import kernel
from cyplugin.methods.triangles import sum_triangles


class EdgeValues(dict[tuple[Node, Node], float]):
    """Lists each edge once, and finds it from either end."""

    def __missing__(self, edge: tuple[Node, Node]) -> float:
        if edge not in self:
            raise KeyError(edge)
        return self[edge[::-1]]

    def __contains__(self, edge: object) -> bool:
        listed = super().__contains__
        return listed(edge) or (isinstance(edge, tuple) and listed(edge[::-1]))

    def get(self, edge: tuple[Node, Node], default: Any = None) -> Any:
        return super().get(edge, super().get(edge[::-1], default))


class Triangles(NamedTuple):
    """What the triangles say about each CSR slot."""

    shared: FloatArray  # the number of common neighbours
    ecc: FloatArray
    necc: FloatArray


def necc_by_pair(network: Network) -> Mapping[tuple[Node, Node], float]:
    """The NECC of every edge."""
    sources, targets, slots = network.edges()
    ends = (map(network.nodes.__getitem__, side.tolist()) for side in (sources, targets))
    return EdgeValues(zip(zip(*ends, strict=True), edge_necc(network)[slots].tolist(), strict=True))


def edge_necc(network: Network, progress: Progress = SILENT) -> FloatArray:
    """The NECC of each CSR slot."""
    return measure_triangles(network, progress).necc


def measure_triangles(
    network: Network, progress: Progress = SILENT, shared: FloatArray | None = None
) -> Triangles:
    """Count the triangles on each slot, unless `shared` already does, and weigh them."""
    if shared is None:
        shared = sum_triangles(network, np.ones(len(network.indices)), progress.part(0, 0.5)).shared
        progress = progress.part(0.5, 1)
    others = np.maximum(np.diff(network.indptr) - 1, 1).astype(np.int32)
    ecc = shared / np.minimum(others.take(network.rows), others.take(network.indices))
    sides = sum_triangles(network, ecc, progress).sides
    return Triangles(shared, ecc, (ecc + sides) / (2 * shared + 1))


def pair_necc(
    network: Network, sources: IntArray, targets: IntArray, triangles: Triangles | None = None
) -> FloatArray:
    """The NECC of any pairs of different proteins, given as positions, with or without an edge.

    A pair without one gets the degrees that it would have with it; other edges keep their ECC.
    Pass `measure_triangles(network)` to save its time in repeated calls.
    """
    ecc = (triangles or measure_triangles(network)).ecc
    sources, targets = np.asarray(sources, np.int64), np.asarray(targets, np.int64)
    degrees = np.diff(network.indptr)
    swap = degrees[sources] > degrees[targets]
    smaller, larger = np.where(swap, targets, sources), np.where(swap, sources, targets)
    shared, sides = np.zeros(len(sources)), np.zeros(len(sources))
    _sum_pair_sides(network.indptr, network.indices, ecc, smaller, larger, shared, sides)
    others = degrees[smaller] - (network.slots(sources, targets) >= 0)
    return (shared / np.maximum(others, 1) + sides) / (2 * shared + 1)


@kernel()
def _sum_pair_sides(
    indptr: IntArray,
    indices: IntArray,
    ecc: FloatArray,
    smaller: IntArray,
    larger: IntArray,
    shared: FloatArray,
    sides: FloatArray,
) -> None:
    for pair in range(len(smaller)):
        first, last = indptr[larger[pair]], indptr[larger[pair] + 1]
        for slot in range(indptr[smaller[pair]], indptr[smaller[pair] + 1]):
            high = last
            while first < high:
                middle = (first + high) // 2
                if indices[middle] < indices[slot]:
                    first = middle + 1
                else:
                    high = middle
            if first < last and indices[first] == indices[slot]:
                shared[pair] += 1
                sides[pair] += ecc[slot] + ecc[first]

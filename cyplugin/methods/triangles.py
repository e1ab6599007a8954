"""Sums over the triangles of each edge, without squaring the adjacency matrix."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import explaining_compilation, in_pieces, kernel

STEPS_PER_PIECE = 4e6


class TriangleSums(NamedTuple):
    """For each slot (u, v), sums over the common neighbours z."""

    shared: FloatArray  # of 1
    sides: FloatArray  # of value(u, z) + value(v, z)
    products: FloatArray  # of value(u, z) * value(v, z)


def sum_triangles(network: Network, values: FloatArray, progress: Progress) -> TriangleSums:
    """`values` has one number a slot, and may be 0 only where the slot is in no triangle."""
    degrees = np.diff(network.indptr)
    sums = TriangleSums(*(np.zeros(len(values)) for _ in range(3)))
    # Unsigned positions spare the inner loop its test for negative indices.
    indptr, indices = network.indptr.view(np.uint64), network.indices.view(np.uint32)

    def work(start: int, stop: int) -> None:
        _sum_rows(indptr, indices, degrees, values, start, stop, np.zeros(len(network)), *sums)

    costs = np.minimum(degrees**2 / 2, len(values))  # the most that a row can take
    with explaining_compilation(progress):
        in_pieces(work, costs, STEPS_PER_PIECE, progress, "Weighting the interactions")
    return sums


@kernel()
def _sum_rows(
    indptr: NDArray[np.uint64],
    indices: NDArray[np.uint32],
    degrees: IntArray,
    values: FloatArray,
    start: int,
    stop: int,
    marks: FloatArray,
    counts: FloatArray,
    sides: FloatArray,
    products: FloatArray,
) -> None:
    # An edge is left to its end of higher degree, which scans the other's row: so a hub's row is
    # not read again for each partner, and no two threads write to one slot.
    for u in range(start, stop):
        for slot in range(indptr[u], indptr[u + 1]):
            marks[indices[slot]] = values[slot]
        for slot in range(indptr[u], indptr[u + 1]):
            v = indices[slot]
            if values[slot] == 0 or degrees[v] > degrees[u] or (degrees[v] == degrees[u] and v > u):
                continue
            count, total, product, mirror = 0, 0.0, 0.0, slot
            for side in range(indptr[v], indptr[v + 1]):
                mark = marks[indices[side]]
                count += mark > 0
                total += (mark + values[side]) * (mark > 0)
                product += mark * values[side]
                if indices[side] == u:
                    mirror = side
            counts[slot] = counts[mirror] = count
            sides[slot] = sides[mirror] = total
            products[slot] = products[mirror] = product
        for slot in range(indptr[u], indptr[u + 1]):
            marks[indices[slot]] = 0.0

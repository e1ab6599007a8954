"""Grows a cluster to its own best boundary."""

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.kernels import kernel


@kernel()
def grow(
    indptr: IntArray,
    indices: IntArray,
    weights: FloatArray,
    totals: FloatArray,
    seeds: IntArray,
    max_size: int,
    links: FloatArray,
    frontier: IntArray,
) -> tuple[IntArray, FloatArray, float]:
    members = np.empty(max(max_size, len(seeds)), np.int32)
    size = reached = best_size = 0
    inner = volume = best = 0.0
    node = seeds[0]
    while node >= 0:
        if links[node] == 0:
            frontier[reached] = node
            reached += 1
        inner += links[node]
        volume += totals[node]
        links[node] = -np.inf
        members[size] = node
        size += 1
        for slot in range(indptr[node], indptr[node + 1]):
            if weights[slot] > 0:
                if links[indices[slot]] == 0:
                    frontier[reached] = indices[slot]
                    reached += 1
                links[indices[slot]] += weights[slot]
        score = inner / (volume - inner + 0.3 * size)
        score *= np.sqrt(2 * inner / max(size * (size - 1), 1))
        if size <= max(len(seeds), 3) or score > best:
            best, best_size = score, size
        if size < len(seeds):
            node = seeds[size]
            continue
        node, top = -1, 0.0
        if size < max_size and size < best_size + 3:
            for place in range(reached):
                other = frontier[place]
                if links[other] > 0:
                    gain = inner + links[other]
                    value = gain * np.sqrt(gain) / (volume + totals[other] - gain + 0.3 * size)
                    if value > top:
                        node, top = other, value
    for place in range(reached):
        links[frontier[place]] = 0
    return members[:best_size].copy(), np.ones(best_size), best

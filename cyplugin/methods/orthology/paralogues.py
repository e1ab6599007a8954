"""Chooses among the orthologs of a complex's members, so that a family cannot swamp it."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.kernels import kernel

MAX_ORTHOLOGS = 2  # for each member
# A further paralogue needs this share of the interactions that the best one has in the complex.
PARALOGUE_SHARE = 0.8
# Shared partners only break ties between paralogues with equally many interactions.
TIE_BREAK = 1e-6


def choose_orthologs(
    complexes: Iterable[IntArray], links: sparse.csr_array, network: Network, max_size: int
) -> Iterator[IntArray]:
    """For each complex, the proteins of `network` that stand in for its members, ascending.

    `links` has the complexes' species as rows, and their orthologs in `network` as columns.
    """
    options = links.indptr.astype(np.int64), links.indices.astype(np.int32)
    graph, scratch = (network.indptr, network.indices), np.zeros((2, len(network)))
    for members in complexes:
        yield np.sort(_choose(np.sort(members), *options, *graph, max_size, *scratch))


@kernel()
def _choose(
    members: IntArray,
    starts: IntArray,
    options: IntArray,
    indptr: IntArray,
    indices: IntArray,
    max_size: int,
    votes: FloatArray,
    reach: FloatArray,
) -> IntArray:
    """Each member shares one vote among its orthologs, then takes those that reach the most votes.

    `votes` and `reach` are scratch space, zero before and after.
    """
    pool = []
    for member in members:
        for protein in options[starts[member] : starts[member + 1]]:
            if votes[protein] == 0:
                pool.append(protein)
            votes[protein] = min(1, votes[protein] + 1 / (starts[member + 1] - starts[member]))
    for protein in pool:
        for partner in indices[indptr[protein] : indptr[protein + 1]]:
            reach[partner] += votes[protein]
    for protein in pool:
        shared = 0.0
        for partner in indices[indptr[protein] : indptr[protein + 1]]:
            shared += max(reach[partner] - votes[protein], 0)
        degree = indptr[protein + 1] - indptr[protein]
        votes[protein] = reach[protein] + TIE_BREAK * shared / max(degree, 1)
    # From here on `votes` holds each protein's merit, and -1 once it is taken.
    chosen, count = np.empty(len(pool), np.int32), 0
    for turn in range(MAX_ORTHOLOGS):
        for member in members:
            pick, most = -1, 0.0
            for protein in options[starts[member] : starts[member + 1]]:
                most = max(most, reach[protein])
                if votes[protein] >= 0 and (pick < 0 or votes[protein] > votes[pick]):
                    pick = protein
            if pick < 0 or count == max_size:
                continue
            # A first pick may be weaker, if another member took the best, but not unsupported.
            first = turn == 0 and (reach[pick] > 0 or most == 0)
            if first or reach[pick] > PARALOGUE_SHARE * most:
                chosen[count], votes[pick] = pick, -1
                count += 1
    for protein in pool:
        votes[protein] = 0
        for partner in indices[indptr[protein] : indptr[protein + 1]]:
            reach[partner] = 0
    return chosen[:count]

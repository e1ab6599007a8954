"""Keeps a complex whole when the evidence for some of its interactions is far stronger.

Affinities favour proteins with like confidences. So if a few edges of a clique are very well
supported, their proteins and the others would fall apart, and more evidence would cost a member.
"""

from collections.abc import Iterator

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.kernels import kernel
from cyplugin.methods.neocomplex.confidences import by_row, scale_confidences
from cyplugin.methods.neocomplex.growth import SMALLEST_COMPLEX, Candidates
from cyplugin.methods.neocomplex.proposals import DEVOTION_POWER

PARTNER_SHARE = 0.8
WEAKEST_SHARE = 0.1
CLOSED_SHARE = 0.9
MOST_JOINING = 30  # more are a matrix of all pairs, where an edge as such says nothing


def wholes(network: Network, trusted: Network, clusters: Candidates, max_size: int) -> Candidates:
    """The complexes that unequal confidences would break up. `trusted` has no doubtful edge."""
    weights = network.weights
    if not len(weights) or weights.min() == weights.max():
        return Candidates.room_for(0, 0)
    confidences = scale_confidences(weights)
    found = [_lone_cliques(network, confidences)]
    if (cut_off := np.diff(trusted.indptr) < np.diff(network.indptr)).any():
        found += _with_outsiders(network, confidences, cut_off, clusters)
    joined = Candidates.join(found)
    return joined.where(joined.sizes <= max_size)


def _lone_cliques(network: Network, confidences: FloatArray) -> Candidates:
    """Cliques with no partner outside, one fully confident edge and none below a tenth of that."""
    degrees, size = np.diff(network.indptr), len(network)
    first = np.minimum(by_row(np.minimum, network, network.indices), np.arange(size)).astype(int)
    first[degrees == 0] = size
    sizes = np.bincount(first)
    fitting = (first[network.rows] == first[network.indices]) & (confidences >= WEAKEST_SHARE)
    whole = (by_row(np.minimum, network, fitting) > 0) & (degrees == sizes[first] - 1)
    sure = np.bincount(first, by_row(np.maximum, network, confidences) == 1) > 0
    chosen = sure & (np.bincount(first, whole) == sizes)
    chosen &= (sizes >= SMALLEST_COMPLEX) & (sizes <= MOST_JOINING)
    members = np.flatnonzero(chosen[first]).astype(np.int32)
    members = members[np.argsort(first[members], kind="stable")]
    links, sizes = by_row(np.add, network, np.square(confidences)), sizes[chosen]
    # In a clique of n proteins and even confidences c, each affinity is about c^2 (n - 2) / n.
    density = np.bincount(first, links)[chosen] * (sizes - 2) / (sizes * sizes * (sizes - 1))
    return Candidates(sizes, density ** (1 - DEVOTION_POWER), members, links[members])


def _with_outsiders(
    network: Network, confidences: FloatArray, cut_off: BoolArray, clusters: Candidates
) -> Iterator[Candidates]:
    """Each cluster that has outsiders who bind nearly all of it and little else, with them.

    They must have lost edges as doubtful, and be tied to it as confidently as any member, or a
    tenth as confidently if the whole has next to no partner outside.
    """
    graph = network.indptr, network.indices, confidences, cut_off
    size = len(network)
    scratch = np.empty(size), np.zeros(size, np.int64), np.zeros(size), np.zeros(size, bool)
    joining = np.empty(size, np.int32)
    for members, links, cohesion in clusters.mostly_new(size):
        if count := _outsiders(*graph, members, joining, *scratch):
            whole = np.concatenate([members, joining[:count]])
            ties = np.concatenate([links, np.full(count, links.min())])
            yield Candidates.of(whole, ties, cohesion * len(members) / len(whole))


@kernel()
def _outsiders(
    indptr: IntArray,
    indices: IntArray,
    weights: FloatArray,
    cut_off: BoolArray,
    members: IntArray,
    joining: IntArray,
    links: FloatArray,
    partners: IntArray,
    link: FloatArray,
    inside: BoolArray,
) -> int:
    """Write the outsiders to `joining`; returns their number. The rest is scratch."""
    size, firmest, count, kept, ends, inner_ends = len(members), 0.0, 0, 0, 0, 0
    for member in members:
        inside[member] = True
        for slot in range(indptr[member], indptr[member + 1]):
            partners[indices[slot]] += 1
            link[indices[slot]] += weights[slot]
    for member in members:
        # The margin settles exact ties, whose last bits depend on the unit.
        firmest = max(firmest, link[member] * (1 - 1e-9))
    for member in members:
        for other in indices[indptr[member] : indptr[member + 1]]:
            binds = cut_off[other] and partners[other] >= PARTNER_SHARE * size
            if binds and not inside[other] and link[other] >= WEAKEST_SHARE * firmest:
                inside[other], joining[count], links[count] = True, other, link[other]
                count += 1
            partners[other], link[other] = 0, 0.0
            ends += 1
            inner_ends += inside[other]
    for place in range(count if count <= MOST_JOINING else 0):
        other, within = joining[place], 0
        degree = indptr[other + 1] - indptr[other]
        tied = links[place] >= firmest or inner_ends >= CLOSED_SHARE * ends
        if tied and PARTNER_SHARE * degree < size + count:
            for slot in range(indptr[other], indptr[other + 1]):
                within += inside[indices[slot]]
        if within >= PARTNER_SHARE * degree:
            joining[kept], joining[place] = other, joining[kept]
            kept += 1
    for protein in members:
        inside[protein] = False
    for protein in joining[:count]:
        inside[protein] = False
    return kept

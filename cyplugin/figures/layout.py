"""Positions of proteins, in Cytoscape's units."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster
from cyplugin.figures.discs import place_discs, separate, sunflower

SPACING = 68.0  # between neighbouring proteins of a cluster
LARGEST_RING = 9
LINKS_PER_DISC = 3


def rosette(count: int) -> FloatArray:
    """Places for one cluster's members, strongest first: a ring for few, a filled disc for many."""
    if count > LARGEST_RING or count < 2:
        return sunflower(count) * SPACING * (count > 1)
    angles = 2 * np.pi * np.arange(count) / count - np.pi / 2
    radius = SPACING / (2 * np.sin(np.pi / count))
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def unit_layout(members: int, partners: int) -> FloatArray:
    """One cluster alone; a non-cohesive unit has its members around the partners that they bind."""
    if not partners:
        return rosette(members)
    if members > 5 * LARGEST_RING:
        places = sunflower(2 * partners + members + 4) * SPACING
        return np.vstack([places[-members:], places[:partners]])
    inner = rosette(partners)
    radius = max(np.hypot(*inner.T).max() + 1.5 * SPACING, members * SPACING / (2 * np.pi))
    angles = 2 * np.pi * np.arange(members) / members
    return np.vstack([radius * np.column_stack([np.cos(angles), np.sin(angles)]), inner])


def incidence(network: Network, clusters: Sequence[Cluster]) -> sparse.csr_array:
    """Clusters × proteins, with a one for each member."""
    starts = np.cumsum([0, *map(len, clusters)])
    members = network.positions([member for cluster in clusters for member in cluster.members])
    shape = (len(clusters), len(network))
    return sparse.csr_array((np.ones(len(members)), members, starts), shape=shape)


def links_between(
    network: Network, groups: sparse.csr_array
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each pair of groups: the proteins that they share, and the interactions between them."""
    return groups @ groups.T, groups @ _adjacency(network) @ groups.T


def _adjacency(network: Network) -> sparse.csr_array:
    ones = np.ones(len(network.indices))
    return sparse.csr_array((ones, network.indices, network.indptr), shape=(len(network),) * 2)


def strongest_pairs(affinity: sparse.csr_array, each: int) -> tuple[IntArray, IntArray]:
    """The pairs that are among the `each` strongest of either end, once each."""
    entries = affinity.tocoo()
    apart = entries.row != entries.col
    rows, columns = entries.row[apart].astype(np.int64), entries.col[apart].astype(np.int64)
    order = np.lexsort((-entries.data[apart], rows))
    rows, columns = rows[order], columns[order]
    best = np.arange(len(rows)) - np.searchsorted(rows, rows) < each
    pairs = np.unique(np.sort(np.column_stack([rows[best], columns[best]]), axis=1), axis=0)
    return pairs[:, 0], pairs[:, 1]


def cells(matrix: sparse.csr_array, rows: IntArray, columns: IntArray) -> FloatArray:
    return matrix[rows, columns] if len(rows) else np.zeros(0)


def place_groups(
    radii: FloatArray, sizes: FloatArray, shared: sparse.csr_array, between: sparse.csr_array
) -> FloatArray:
    """Centres of groups: those with shared proteins side by side, those that interact nearby."""
    scale = sparse.diags_array(1 / np.sqrt(sizes))
    affinity = (scale @ (8 * shared + between) @ scale).tocsr()
    first, second = strongest_pairs(affinity, LINKS_PER_DISC)
    pull = np.minimum(cells(affinity, first, second), 1.0) ** 2
    return place_discs(radii, first, second, pull, radii[first] + radii[second])


def cluster_layout(network: Network, clusters: Sequence[Cluster]) -> FloatArray:
    """Draw each cluster together, with shared proteins between the clusters that share them."""
    if not len(network):
        return np.zeros((0, 2))
    members = incidence(network, clusters)
    loose = sparse.eye_array(len(network), format="csr")[members.sum(axis=0) == 0]
    groups = sparse.vstack([members, loose], format="csr")
    uses = groups.sum(axis=0)
    # A shared protein takes its room in equal parts from its clusters.
    room = groups @ (1 / uses)
    radii = SPACING * (0.6 * np.sqrt(room) + 0.5 * np.minimum(room / 3, 1))
    radii[len(clusters) :] = 0.42 * SPACING
    centres = place_groups(radii, groups.sum(axis=1), *links_between(network, groups))

    # Weighted so that a protein of two touching discs lands where they touch.
    places = (groups.T @ (centres / radii[:, None])) / (groups.T @ (1 / radii))[:, None]
    adjacency = _adjacency(network)
    outward = adjacency @ places - adjacency.sum(axis=1)[:, None] * places
    for cluster in clusters:
        own = [p for p in network.positions(cluster.members) if uses[p] == 1]
        seats = rosette(len(own))
        # Each member sits on the side where its outside partners are.
        places[own] += seats[linear_sum_assignment(outward[own] @ seats.T, maximize=True)[1]]
    return separate(places, np.full(len(network), 0.42 * SPACING))

"""How many clusters as good as a given one a shuffled network would yield, without shuffling it.

In a random simple graph with degrees d, n proteins and M edges, a given pattern of m edges, in
which protein i has a(i), is present with a probability of about (x^(r) is a falling factorial)

    prod d(i)^(a(i)) / M^(m)  *  C(n, 2)^(m) / prod (n - 1)^(a(i))

Summing that over all sets of proteins with no higher degrees, and all patterns with the same a,
counts the groups like a cluster that chance would make. Fewer still share as many partners outside.
docs/confidence.md has the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.clusters import flatten
from cyplugin.methods.kernels import kernel

# The sum over sets has a Chernoff bound for each tilt, and the least is taken.
TILTS = np.array([0.25, 0.5, 0.7, 0.85, 1.5])
MOST_TILTED_LINKS = 24  # past this a tilt of 1, which needs no table, is as good
FEWEST_TIER_EDGES = 10
EVIDENT = -2.0  # the log of Chernoff's bound for one cluster where 0.05 are expected
REPORTED, REPORTED_CHAINS, USUAL_PROTEINS = 1 / 3, 1 / 50, 5_000
# Shuffling cannot take apart a tiny network, nor a dense cluster that is much of its network.
FEWEST_EDGES_TO_SHUFFLE = 30
LONE_DENSITY, LONE_INNER_SHARE, LONE_NETWORK_SHARE = 2 / 3, 2 / 3, 1 / 5
LARGEST_WEAK_CLIQUE = 30  # a larger one is a matrix of all pairs, where edges as such say nothing
INTERACTOME_PROTEINS, INTERACTOME_EDGES = 2_000, 10_000


class _Groups(NamedTuple):
    starts: IntArray
    members: IntArray  # a group's own, then its partners
    own_sizes: IntArray

    @property
    def sizes(self) -> IntArray:
        return np.diff(self.starts)

    def total(self, values: FloatArray | IntArray) -> FloatArray:
        return np.add.reduceat(values, self.starts[:-1], axis=-1)

    def pair_products(self, values: IntArray) -> FloatArray:
        return (self.total(values) ** 2.0 - self.total(values**2.0)) / 2

    def spread(self, values: IntArray) -> IntArray:
        return np.repeat(values, self.sizes)


def expected_by_chance(
    network: Network, members: Sequence[IntArray], partners: Sequence[IntArray]
) -> FloatArray:
    """For each cluster. A non-cohesive unit's links to its `partners` count as its own."""
    if not members:
        return np.empty(0)
    groups, links, degrees, shared = _count(network, members, partners)
    logs = []
    for within, degree in zip(links.cumsum(axis=0), degrees.cumsum(axis=0), strict=True):
        lone = _cannot_be_shuffled(network, groups, within, degree)
        logs.append(_log_groups_like(groups, within, degree, lone))
    outside = _log_chance_of_sharing(groups, shared, links.sum(axis=0), degrees.sum(axis=0))
    like = np.exp((np.min(logs, axis=0) + np.log(len(logs)) + outside).clip(-700, 700))
    if _may_be_noise(like):
        return like
    # Many such groups overlap, and a method reports only a few. This follows the most clusters
    # that either method finds in shuffled interactomes. Chains overlap less, and pairs never.
    reported = REPORTED * np.sqrt(like) * min(len(network) / USUAL_PROTEINS, 1) ** 0.25
    is_chain = groups.total(links.sum(axis=0)) < 2 * groups.sizes
    reported = np.maximum(reported, is_chain * REPORTED_CHAINS * like)
    return np.where(groups.sizes > 2, np.minimum(like, reported), like)


def is_too_small_to_shuffle(network: Network) -> bool:
    return network.edge_count < FEWEST_EDGES_TO_SHUFFLE


def chance_of_given(network: Network, members: Sequence[IntArray]) -> FloatArray:
    """The p-values of groups that were not searched for in this network."""
    if not members or is_too_small_to_shuffle(network):
        return np.zeros(len(members))
    groups, links, degrees, shared = _count(network, members, [each[:0] for each in members])
    links, degrees = links.sum(axis=0), degrees.sum(axis=0)
    mean = np.maximum(groups.pair_products(degrees[groups.members]) / degrees.sum(), 1e-9)
    inside = _log_poisson_tail(groups.total(links) / 2, mean)
    return np.exp(inside + _log_chance_of_sharing(groups, shared, links, degrees))


def _count(
    network: Network, members: Sequence[IntArray], partners: Sequence[IntArray]
) -> tuple[_Groups, IntArray, IntArray, FloatArray]:
    """The groups; for each tier, the links within them and all degrees; and shared outsiders."""
    wholes = [
        np.concatenate([own, others[~np.isin(others, own)]]) if len(others) else own
        for own, others in zip(members, partners, strict=True)
    ]
    groups = _Groups(*flatten(wholes), np.array([len(own) for own in members]))
    tiers, count = _confidence_tiers(network)
    links = np.zeros((count, len(groups.members)), np.int64)
    places, visits = np.full((2, len(network)), -1)
    shared = np.zeros(len(members))
    _count_links(network.indptr, network.indices, tiers, *groups, places, visits, links, shared)
    if count == 1:
        degrees = np.diff(network.indptr)[None]
    else:
        cells = tiers.astype(np.int64) * len(network) + network.rows
        degrees = np.bincount(cells, minlength=count * len(network)).reshape(count, -1)
    return groups, links, degrees, shared


def _may_be_noise(expected: FloatArray) -> bool:
    """Whether the best one, two, three... clusters are never clearly more than chance gives."""
    ranks = np.arange(1, len(expected) + 1)
    return bool((_log_poisson_tail(ranks, np.sort(expected)) + 2 * np.log(ranks) > EVIDENT).all())


def _confidence_tiers(network: Network) -> tuple[IntArray, int]:
    """Each slot's tier, best first: ..., the second quarter, the weaker half. And their number."""
    weights = network.weights
    if not len(weights) or weights.min() == weights.max():
        return np.zeros(len(weights), np.int8), 1
    fewest = max(len(network) // 2, 2 * FEWEST_TIER_EDGES)
    ordered = np.sort(weights)
    cuts = {ordered[-(len(weights) >> k)] for k in range(1, (len(weights) // fewest).bit_length())}
    tiers = np.zeros(len(weights), np.int8)
    for cut in cuts - {ordered[0]}:
        tiers += weights < cut
    return tiers, int(tiers.max()) + 1


def _log_groups_like(
    groups: _Groups, links: IntArray, degrees: IntArray, lone: BoolArray
) -> FloatArray:
    """`links` are each member's within its group, and `degrees` every protein's."""
    sizes, inner, edges = groups.sizes, groups.total(links) // 2, degrees.sum() // 2
    # Leaves add little room for edges, so the network counts as this many proteins alike.
    proteins = np.maximum(int((2.0 * edges) ** 2 / max(degrees @ degrees, 1)) + 1, sizes)
    proteins, edges = proteins + lone * INTERACTOME_PROTEINS, edges + lone * INTERACTOME_EDGES
    return (
        _log_sets(groups, links, degrees)
        + _log_patterns(groups, links, inner)
        - _log_falling(edges, inner)
        + _log_falling(proteins * (proteins - 1) // 2, inner)
        - groups.total(_log_falling(groups.spread(proteins) - 1, links))
    )


def _cannot_be_shuffled(
    network: Network, groups: _Groups, links: IntArray, degrees: IntArray
) -> BoolArray:
    """Such groups are judged as if their network were part of an interactome."""
    if is_too_small_to_shuffle(network):
        return np.ones(len(groups.sizes), bool)
    ends, own, partners = groups.total(links), groups.own_sizes, groups.sizes - groups.own_sizes
    room = own * np.where(partners > 0, 2 * partners, own - 1)
    lone = (
        (partners != 1)  # a star is what a hub's degree explains
        & (ends >= LONE_DENSITY * room)
        & (ends >= LONE_INNER_SHARE * groups.total(degrees[groups.members]))
        & (ends >= LONE_NETWORK_SHARE * degrees.sum())
    )
    weights = network.weights
    if degrees.sum() == len(weights) and weights.mean() < LONE_DENSITY * weights.max():
        lone &= groups.sizes <= LARGEST_WEAK_CLIQUE
    return lone


def _log_chance_of_sharing(
    groups: _Groups, shared: FloatArray, links: IntArray, degrees: IntArray
) -> FloatArray:
    """That so many outsiders bind two members or more."""
    place = np.arange(len(links)) - groups.spread(groups.starts[:-1])
    outward = (degrees[groups.members] - links) * (place < groups.spread(groups.own_sizes))
    pairs = groups.pair_products(outward)
    mean = np.maximum(pairs * (degrees @ (degrees - 1)) / max(degrees.sum(), 1) ** 2.0, 1e-9)
    return _log_poisson_tail(shared, mean)


def _log_sets(groups: _Groups, links: IntArray, degrees: IntArray) -> FloatArray:
    """The sum of prod d^(a) over the lists of proteins where that is at most the group's own."""
    own = groups.total(_log_falling(degrees[groups.members], links))
    with_degree = np.bincount(degrees)
    with_at_least = with_degree[::-1].cumsum()[::-1]
    untilted = own + groups.total(np.log(with_at_least[links]))

    present = np.flatnonzero(with_degree)
    tabled = np.minimum(links, MOST_TILTED_LINKS)
    needed = np.arange(tabled.max() + 1)[:, None]
    terms = np.exp((1 - TILTS)[:, None, None] * _log_falling(np.maximum(present, needed), needed))
    table = np.log((terms * with_degree[present] * (present >= needed)).sum(axis=2))
    tilted = TILTS[:, None] * own + groups.total(np.where(links > tabled, np.inf, table[:, tabled]))
    return np.minimum(untilted, tilted.min(axis=0))


def _log_patterns(groups: _Groups, links: IntArray, inner: FloatArray) -> FloatArray:
    """About how many graphs have these inner degrees, over their reorderings."""
    sizes = groups.sizes
    pairs = sizes * (sizes - 1) // 2
    graphs = (
        _log_choose(pairs, inner)
        + groups.total(_log_choose(groups.spread(sizes) - 1, links))
        - _log_choose(2 * pairs, 2 * inner)
    )
    width = sizes.max()
    keys = groups.spread(np.arange(len(sizes))) * width + links
    keys, alike = np.unique(keys, return_counts=True)
    return np.maximum(graphs, 0) - np.bincount(keys // width, _log_factorial(alike), len(sizes))


def _log_poisson_tail(count: FloatArray | IntArray, mean: FloatArray) -> FloatArray:
    """Chernoff's bound on P(X >= count)."""
    count = np.maximum(count, mean)
    return count - mean - count * (np.log(count) - np.log(mean))


def _log_factorial(n: FloatArray | IntArray) -> FloatArray:
    """Stirling's series, which spares a plain run the import of scipy."""
    x = n + 1.0
    return (x - 0.5) * np.log(x) - x + 0.5 * np.log(2 * np.pi) + 1 / (12 * x) - 1 / (360 * x**3)


def _log_falling(n: FloatArray | IntArray, r: FloatArray | IntArray) -> FloatArray:
    return _log_factorial(n) - _log_factorial(n - r)


def _log_choose(n: FloatArray | IntArray, r: FloatArray | IntArray) -> FloatArray:
    return _log_falling(n, r) - _log_factorial(r)


@kernel()
def _count_links(
    indptr: IntArray,
    indices: IntArray,
    tiers: IntArray,
    starts: IntArray,
    members: IntArray,
    own_sizes: IntArray,
    places: IntArray,
    visits: IntArray,
    links: IntArray,
    shared: FloatArray,
) -> None:
    """Each protein's links in its group, and the outsiders that two of a group's members share.

    Partners follow a group's own members, and links between two of them are not counted.
    """
    for group in range(len(own_sizes)):
        for place in range(starts[group], starts[group + 1]):
            places[members[place]] = place
        for place in range(starts[group], starts[group] + own_sizes[group]):
            for slot in range(indptr[members[place]], indptr[members[place] + 1]):
                other = places[indices[slot]]
                if other > place:
                    links[tiers[slot], place] += 1
                    links[tiers[slot], other] += 1
                elif other < starts[group] and visits[indices[slot]] <= 2 * group:
                    again = visits[indices[slot]] == 2 * group
                    shared[group] += again
                    visits[indices[slot]] = 2 * group + again

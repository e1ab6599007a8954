"""Known interactions, brought in between the proteins of a lab's own network."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cyplugin.analysis.purifications import together
from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.progress import Progress
from cyplugin.core.result import Cluster
from cyplugin.methods.neocomplex.affinity import measure_affinities
from cyplugin.methods.neocomplex.confidences import scale_confidences

# A prey may sit anywhere in what its bait pulled down, so their edge alone is weaker evidence.
UNCONFIRMED_SPOKE = 0.5
FOREIGN_SPOKE = 0.25  # a bait that the background lacks is usually a pathogen's protein
AFFINITY_POWER, LOWEST_AFFINITY = 0.75, 0.001


class Joined(NamedTuple):
    """The network's own edges and the borrowed ones, as its positions."""

    sources: IntArray
    targets: IntArray
    weights: FloatArray
    borrowed: int


def join_background(
    network: Network, background: Network, counterparts: IntArray, progress: Progress
) -> Joined:
    """`counterparts` has each protein's position in the background, or -1.

    With pull-downs, only pairs that one bait caught are borrowed. Every edge is weighted by its
    affinity in both networks as a whole: among a few hundred preys, a sticky protein looks like
    a subunit, and only the rest of the background shows that it binds everything.
    """
    size = len(network)
    # The network's proteins keep their positions, and the background's others follow them.
    place = size + np.arange(len(background))
    place[counterparts[counterparts >= 0]] = np.flatnonzero(counterparts >= 0)
    own_sources, own_targets, own_slots = network.edges()
    lower, higher, known_slots = background.edges()
    known_sources, known_targets = place[lower], place[higher]
    union = EdgeTable(
        range(size + len(background)),
        np.concatenate([own_sources, known_sources]),
        np.concatenate([own_targets, known_targets]),
        np.concatenate(
            [
                scale_confidences(network.weights)[own_slots],
                scale_confidences(background.weights)[known_slots],
            ]
        ),
    ).simplify(as_they_are=True)

    inside = (known_sources < size) & (known_targets < size)
    sources, targets = known_sources[inside], known_targets[inside]
    confirmed = network.slots(np.minimum(sources, targets), np.maximum(sources, targets))
    new, trust = confirmed < 0, np.ones(len(own_slots))
    if network.pull_downs:
        new &= together(network.pull_downs, sources, targets)
        trust[~np.isin(own_slots, confirmed)] = UNCONFIRMED_SPOKE
        foreign = network.pull_downs.is_bait & (counterparts < 0)
        trust[foreign[own_sources] | foreign[own_targets]] = FOREIGN_SPOKE
    sources = np.concatenate([own_sources, sources[new]])
    targets = np.concatenate([own_targets, targets[new]])
    rank = union.positions(range(size))
    affinities = measure_affinities(union, progress).values
    weights = (affinities[union.slots(rank[sources], rank[targets])] + LOWEST_AFFINITY) ** (
        AFFINITY_POWER
    )
    weights[: len(trust)] *= trust
    return Joined(sources, targets, weights, int(new.sum()))


def with_background_edges(
    network: Network, graph: Network, clusters: Sequence[Cluster]
) -> list[Cluster]:
    """Each cluster with those of its edges in `graph` that the user's network lacks."""
    described = []
    for cluster in clusters:
        members = network.positions(cluster.members)
        first, second, _ = graph.edges_among(members)
        borrowed = network.slots(members[first], members[second]) < 0
        pairs = zip(first[borrowed].tolist(), second[borrowed].tolist(), strict=True)
        edges = tuple((cluster.members[one], cluster.members[other]) for one, other in pairs)
        described.append(replace(cluster, background_edges=edges))
    return described

"""Our growth rule: clusters find their own boundaries, and must earn what they repeat.

It walks the interactions of high affinity. The proposals of all proteins are taken in turn, grown
before local. Each is kept if it is cohesive enough for this network, and
the more it overlaps those already kept, the more cohesive it has to be.
"""

from collections.abc import Sequence

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.clusters import DIGITS
from cyplugin.methods.neocomplex import affinity
from cyplugin.methods.neocomplex.confidences import quantile_of_positive, without_doubtful
from cyplugin.methods.neocomplex.fans import join_fans
from cyplugin.methods.neocomplex.growth import (
    Candidates,
    Graph,
    Grown,
    grow_linked_seeds,
    subgraph,
)
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters
from cyplugin.methods.neocomplex.parts import assemblies_with_parts
from cyplugin.methods.neocomplex.proposals import Rule, complete, propose
from cyplugin.methods.neocomplex.wholes import wholes
from cyplugin.methods.redundancy import Thrift

COHESION_FACTOR, TYPICAL_POWER = 2.67, 1.5
ATTAINABLE_FACTOR, ATTAINABLE_QUANTILE = 1.6, 0.75
LOCAL_HANDICAP = 0.93
CROWDING_COST = 0.84
# Clusters already kept may hold nearly all ties of a proposal's members. It is then only a sample
# of them, unless it is clearly denser.
MOST_EXPLAINED, CONTRAST = 0.9, 1.5
CUT_SHORT_CROWDING = 0.5  # for a cluster that max_size stopped: any other piece would do as well


def grow_everywhere(
    network: Network, parameters: NeoComplexParameters, progress: Progress
) -> Grown:
    """The clusters that are cohesive and new enough."""
    trusted = without_doubtful(network)
    affinities = affinity.measure_affinities(trusted, progress.part(0, 0.5))
    if by_contacts := affinity.shows_direct_contacts(trusted, affinities):
        affinities = affinity.with_contacts(trusted, affinities)
    typical = affinities.typical
    floor = parameters.stringency * typical
    affinities = affinity.without_haze(trusted, affinities, floor)
    if by_contacts:  # its triangles may well be chance, but then its edges count by themselves
        slots = np.flatnonzero(affinities.values > floor)
    else:
        slots = affinity.strong_slots(trusted, affinities, floor)
    graph = subgraph(trusted, affinities.values, slots)
    rule = Rule.of(trusted, affinities.values, parameters.max_size)
    proposals = propose(graph, rule, progress.part(0.5, 0.9))
    # In a dense network, no cluster can hold much of its members' ties.
    attainable = quantile_of_positive(proposals[0].cohesions, ATTAINABLE_QUANTILE)
    standard = min(COHESION_FACTOR * typical**TYPICAL_POWER, ATTAINABLE_FACTOR * attainable)
    lowest = standard * parameters.stringency**0.5
    chosen = _choose(graph, rule, proposals, lowest, parameters, progress.part(0.9, 0.95))
    mended = Candidates.join([wholes(network, trusted, chosen, rule.max_size), chosen])
    mended = mended.where(mended.sizes >= parameters.min_size)
    clusters = mended.distinct(parameters.max_overlap, progress.part(0.95, 1))
    return Grown(clusters, trusted, by_contacts)


def grow_around(
    network: Network, seeds: IntArray, parameters: NeoComplexParameters, progress: Progress
) -> Grown:
    """The grown clusters whose cores start from `seeds`."""
    trusted = without_doubtful(network)
    affinities = affinity.measure_affinities(trusted, progress)
    # The caller vouches for these proteins, so their ties count even if weak for this network.
    best = affinities.best[seeds]
    floor = parameters.stringency * best[best > 0].min(initial=affinities.typical)
    graph = subgraph(trusted, affinities.values, np.flatnonzero(affinities.values > floor))
    rule = Rule.of(trusted, affinities.values, parameters.max_size)
    grown = grow_linked_seeds(graph, seeds, lambda group: complete(graph, rule, group, grow=True))
    return Grown(grown, trusted)


def _choose(
    graph: Graph,
    rule: Rule,
    proposals: Sequence[Candidates],
    lowest: float,
    parameters: NeoComplexParameters,
    progress: Progress,
) -> Candidates:
    grown, local = (
        _in_turn(each._replace(cohesions=each.cohesions * handicap), lowest)
        for each, handicap in zip(proposals, (1, LOCAL_HANDICAP), strict=True)
    )
    assemblies = assemblies_with_parts(graph, rule, grown)
    ranked = Candidates.join(
        [assemblies, join_fans(Candidates.join([grown, local]), parameters.max_size)]
    )
    ranked = ranked.where(ranked.sizes >= parameters.min_size)
    if parameters.max_overlap == 1:
        return ranked.distinct(1, progress)
    cost = CROWDING_COST * (1 - parameters.max_overlap)
    # A fan may be thinner than the lowest, and then stands only where it repeats nothing.
    affordable = (np.log(ranked.cohesions / lowest) / cost).round(DIGITS).clip(min=0)
    affordable[: np.count_nonzero(assemblies.sizes >= parameters.min_size)] = np.inf
    cut_short = ranked.sizes == parameters.max_size
    affordable[cut_short] = affordable[cut_short].clip(max=CUT_SHORT_CROWDING)
    shares, pairs = ranked.links / rule.totals[ranked.members], ranked.sizes * (ranked.sizes - 1)
    densities = np.add.reduceat(ranked.links, ranked.starts[:-1]) / pairs
    thrift = Thrift(affordable, shares, densities, MOST_EXPLAINED, CONTRAST)
    return ranked.distinct(parameters.max_overlap, progress, thrift)


def _in_turn(proposals: Candidates, lowest: float) -> Candidates:
    order = proposals.by_falling(proposals.cohesions * np.sqrt(proposals.sizes))
    return proposals.take(order[proposals.cohesions[order] > lowest])

"""The graph to cluster for pull-downs, whose own edges show few complexes."""

from dataclasses import dataclass, replace

import numpy as np

from cyplugin.analysis.drift import measured
from cyplugin.analysis.stars import hubs_as_baits, is_star_shaped
from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.identifiers import pair_proteins
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.core.summary import Statement
from cyplugin.core.text import counted

STAR_ADVICE = (
    "A few baits with many preys show little of which preys touch each other. Known interactions "
    "would help most: give --background a network such as BioGRID, or use --references."
)
BORROWED = "They count towards the q-values, which therefore do not test your own data alone."
PROFILE_NOTE = (
    "Grouped the preys by which baits caught them, and how strongly. These groups are only "
    "candidates, and have no q-value."
)
PROFILE_METHODS = (
    "As the bait-prey edges close few triangles, proteins were instead linked if they were among "
    "each other's nearest neighbours by their profiles across the baits; the clusters were not "
    "tested for significance."
)


@dataclass(frozen=True)
class Prepared:
    network: Network  # the user's, which the result is about
    graph: Network  # what is clustered: the same proteins in the same order
    by_profile: bool = False  # the graph's edges are likenesses, not interactions

    def describe(self, result: Result) -> Result:
        """A result for `graph`, as one for `network`."""
        network, clusters = self.network, result.clusters
        if network.pull_downs:
            from cyplugin.analysis.purifications import with_catches

            clusters = with_catches(network, clusters)
        if self.by_profile:
            clusters = [
                replace(measured(cluster, network, as_score=False), q_value=None)
                for cluster in clusters
            ]
        elif self.graph is not network:
            from cyplugin.analysis.background import with_background_edges

            clusters = with_background_edges(network, self.graph, clusters)
        return replace(result, clusters=clusters, network=network, input=network.summary)


def with_baits_found(network: Network) -> Network:
    """A star-shaped network is taken for pull-downs, even if its source does not mark the baits."""
    if network.pull_downs or not (hubs := hubs_as_baits(network)):
        return network
    note = f"{counted(int(hubs.is_bait.sum()), 'hub')} hold every edge, and were taken for baits."
    return _telling(replace(network, pull_downs=hubs), note, Statement("Pull-downs", note))


def alone(network: Network, by_profile: bool) -> Prepared:
    """With no background."""
    if not ((pull_downs := network.pull_downs) and is_star_shaped(pull_downs)):
        return Prepared(network, network)
    if not by_profile:
        network = _telling(network, STAR_ADVICE)
        return Prepared(network, network)
    from cyplugin.analysis.purifications import alike_preys

    graph = _with_edges(network, *alike_preys(pull_downs))
    network = _telling(
        _telling(network, PROFILE_NOTE), STAR_ADVICE, Statement("Profiles", PROFILE_METHODS)
    )
    return Prepared(network, graph, by_profile=True)


def with_background(network: Network, background: Network, progress: Progress) -> Prepared:
    from cyplugin.analysis.background import join_background

    pairing = pair_proteins(network, background)
    joined = join_background(network, background, pairing.positions, progress)
    whom = "proteins that one bait pulled down together" if network.pull_downs else "its proteins"
    added = f"{counted(joined.borrowed, 'known interaction')} from {background.summary.name!r}"
    methods = (
        f"For clustering, {added} were added between {whom}, and every edge was weighted by the "
        "partners that its two proteins share in both networks."
    )
    note = f"Background: brought in {added}, between {whom}. {pairing.note} {BORROWED}"
    graph = _with_edges(network, joined.sources, joined.targets, joined.weights)
    sources = [each for each in background.summary.statements if each.topic == "Background"]
    return Prepared(_telling(network, note, Statement("Background", methods), *sources), graph)


def _with_edges(
    network: Network, sources: IntArray, targets: IntArray, weights: FloatArray
) -> Network:
    rows, columns = np.concatenate([sources, targets]), np.concatenate([targets, sources])
    order = np.lexsort((columns, rows))
    return Network(
        network.nodes,
        network.labels,
        np.concatenate([[0], np.bincount(rows, minlength=len(network)).cumsum()]),
        columns[order].astype(np.int32),
        np.tile(weights, 2)[order],
        network.aliases,
        replace(network.summary, edges=len(sources), weight_column="likeness"),
    )


def _telling(network: Network, note: str, *statements: Statement) -> Network:
    summary = network.summary
    notes, statements = (*summary.notes, note), (*summary.statements, *statements)
    return replace(network, summary=replace(summary, notes=notes, statements=statements))

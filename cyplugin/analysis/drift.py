"""A result on a network that is no longer the one it was found on."""

from dataclasses import replace

from cyplugin.core.network import Network
from cyplugin.core.result import IMPORTED, Cluster, Result
from cyplugin.core.summary import InputSummary
from cyplugin.core.text import counted


def remeasured(result: Result, network: Network, what_happened: str) -> Result:
    """Recompute the figures that describe the network, and mark those that cannot be."""
    plain = result.method == IMPORTED
    clusters = [measured(cluster, network, as_score=plain) for cluster in result.clusters]
    then, now = result.input, network.summary
    if plain:
        caveat = f"{what_happened} Sizes, densities and scores are recomputed; any names are not."
    else:
        caveat = (
            f"{what_happened} The clusters were found on {then.name} with {_size(then)}, and not "
            f"on {now.name} as it now is, with {_size(now)}. Sizes and densities are recomputed; "
            "scores, ranks, q-values, support and names still describe the former."
        )
    return replace(
        result,
        clusters=clusters,
        network=network,
        input=replace(now, statements=then.statements),  # which tell how the clusters were found
        caveats=(*result.caveats, caveat),
        theta=None,
        psi=None,
    )


def measured(cluster: Cluster, network: Network, *, as_score: bool) -> Cluster:
    """With its density in this network, which stands in for the score that a plain list lacks."""
    first, second, _ = network.edges_among(network.positions(cluster.members))
    edges = len(first)
    if cluster.background_edges:
        members = cluster.members
        own = [(members[a], members[b]) for a, b in zip(first, second, strict=True)]
        edges = len(set(map(frozenset, (*own, *cluster.background_edges))))
    density = round(2 * edges / max(len(cluster) * (len(cluster) - 1), 1), 6)
    return replace(cluster, density=density, score=density if as_score else cluster.score)


def _size(summary: InputSummary) -> str:
    return f"{counted(summary.proteins, 'protein')} and {counted(summary.edges, 'interaction')}"

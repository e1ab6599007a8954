"""Describes a complex and its counterparts so that they can be stored and drawn."""

from scipy import sparse

from cyplugin.core.arrays import IntArray
from cyplugin.core.network import Network
from cyplugin.core.result import Origin, SpeciesComplex
from cyplugin.methods.clusters import DIGITS
from cyplugin.methods.orthology.projection import Counterpart


def source_part(species: str, cluster: str, network: Network, members: IntArray) -> SpeciesComplex:
    first, second, _ = network.edges_among(members)
    edges = tuple(zip(first.tolist(), second.tolist(), strict=True))
    return SpeciesComplex(species, cluster, _labels(network, members), edges)


def counterpart_part(
    species: str,
    cluster: str | None,
    network: Network,
    counterpart: Counterpart,
    source: IntArray,
    links: sparse.csr_array,
) -> SpeciesComplex:
    """`links` leads from the proteins of `source` to their orthologs in `network`."""
    places = {protein: place for place, protein in enumerate(counterpart.members.tolist())}
    orthologs = [
        (places[ortholog], there)
        for there, protein in enumerate(source.tolist())
        for ortholog in links.indices[links.indptr[protein] : links.indptr[protein + 1]].tolist()
        if ortholog in places
    ]
    return SpeciesComplex(
        species,
        cluster,
        _labels(network, counterpart.members),
        edges=tuple(zip(*counterpart.ends[:, counterpart.observed].tolist(), strict=True)),
        predicted_edges=_predicted_edges(counterpart),
        orthologs=tuple(sorted(orthologs)),
    )


def origin(species: str, cluster: str, network: Network, counterpart: Counterpart) -> Origin:
    """Of a counterpart in `network` to the `cluster` of `species`."""
    nodes = [network.nodes[protein] for protein in counterpart.members.tolist()]
    edges = tuple((nodes[u], nodes[v], necc) for u, v, necc in _predicted_edges(counterpart))
    return Origin(species, cluster, edges, counterpart.sparse)


def _predicted_edges(counterpart: Counterpart) -> tuple[tuple[int, int, float], ...]:
    first, second = counterpart.ends[:, ~counterpart.observed].tolist()
    necc = counterpart.necc.round(DIGITS).tolist()
    return tuple(zip(first, second, necc, strict=True))


def _labels(network: Network, members: IntArray) -> tuple[str, ...]:
    return tuple(network.labels[protein] for protein in members.tolist())

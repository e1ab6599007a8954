"""Matches clusters to known complexes."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from cyplugin.analysis.overlaps import memberships, overlaps
from cyplugin.core.identifiers import Join
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, KnownMatch
from cyplugin.core.sets import ProteinSet, ProteinSets

MIN_SHARED = 2  # one protein in common says nothing about a complex


def located(members: Sequence[str], join: Join) -> set[Hashable]:
    """Network positions where they are known; other members stay names, so sizes stay true."""
    return {place for member in members for place in join.positions.get(member, [member])}


def match_known(
    network: Network, clusters: Sequence[Cluster], known: ProteinSets, join: Join
) -> list[Cluster]:
    """Give each cluster the known complex with the best overlap score, if that reaches 0.2."""
    found = [network.positions(cluster.members).tolist() for cluster in clusters]
    references = [located(reference.members, join) for reference in known.sets]
    best: dict[int, KnownMatch] = {}
    for i, j, shared, score in overlaps(*memberships(found, references)).best_matches_first():
        if i not in best and shared >= MIN_SHARED:
            reference = known.sets[j]
            best[i] = KnownMatch(
                id=reference.id,
                name=reference.name,
                overlap_score=score,
                shared=shared,
                missing=_missing(network, reference, set(found[i]), join),
                candidates=tuple(network.labels[p] for p in found[i] if p not in references[j]),
            )
    return [replace(cluster, known=best.get(i)) for i, cluster in enumerate(clusters)]


def _missing(network: Network, known: ProteinSet, found: set[int], join: Join) -> tuple[str, ...]:
    places = {member: join.positions.get(member, []) for member in known.members}
    return tuple(
        network.labels[positions[0]] if positions else member
        for member, positions in places.items()
        if found.isdisjoint(positions)
    )

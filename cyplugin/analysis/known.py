"""Matches clusters to known complexes."""

from collections.abc import Sequence
from dataclasses import replace

from cyplugin.analysis.overlaps import memberships, overlaps
from cyplugin.core.identifiers import Join
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, KnownMatch
from cyplugin.core.sets import LocatedSets, ProteinSet

MIN_SHARED = 3
MIN_PAIR_SCORE = 0.6  # two shared proteins do only where at most one other differs
MIN_CLUSTER_SHARE = 1 / 3


def with_known(network: Network, clusters: Sequence[Cluster], known: LocatedSets) -> list[Cluster]:
    """Give each cluster the known complex with the best overlap score, if that reaches 0.2."""
    found = [network.positions(cluster.members).tolist() for cluster in clusters]
    best: dict[int, KnownMatch] = {}
    for i, j, shared, score in overlaps(*memberships(found, known.whole)).best_matches_first():
        enough = shared >= MIN_SHARED or (shared == 2 and score >= MIN_PAIR_SCORE)
        if i not in best and enough and shared >= MIN_CLUSTER_SHARE * len(found[i]):
            reference = known.sets[j]
            best[i] = KnownMatch(
                id=reference.id,
                name=reference.name,
                overlap_score=score,
                shared=shared,
                missing=_missing(network, reference, set(found[i]), known.join),
                candidates=tuple(network.labels[p] for p in found[i] if p not in known.whole[j]),
            )
    return [rank_candidates(replace(c, known=best.get(i))) for i, c in enumerate(clusters)]


def rank_candidates(cluster: Cluster) -> Cluster:
    """With the best supported candidate first, if the members' support is known."""
    if not (cluster.known and cluster.member_support):
        return cluster
    support = dict(zip(cluster.labels, cluster.member_support, strict=True))
    ranked = sorted(cluster.known.candidates, key=lambda label: -support.get(label, 0))
    return replace(cluster, known=replace(cluster.known, candidates=tuple(ranked)))


def _missing(network: Network, known: ProteinSet, found: set[int], join: Join) -> tuple[str, ...]:
    places = {member: join.positions.get(member, []) for member in known.members}
    names = (
        network.labels[positions[0]] if positions else member
        for member, positions in places.items()
        if found.isdisjoint(positions)
    )
    return tuple(dict.fromkeys(names))

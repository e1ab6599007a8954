"""Gives every cluster its q-value, and leaves out those that chance could explain."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.core.result import (
    NAME_PREFIXES,
    Cluster,
    ComplexCluster,
    CrossSpeciesResult,
    Kind,
    Result,
    SpeciesComplex,
)
from cyplugin.core.significance import q_values, rounded
from cyplugin.core.text import counted
from cyplugin.methods.confidence.chance import (
    chance_of_given,
    expected_by_chance,
    is_too_small_to_shuffle,
)
from cyplugin.methods.kernels import explaining_compilation

TOPIC = "Chance"
METHODS = (
    "Each cluster was given a q-value, from the number of clusters as closely linked that are "
    "expected in a random network with the same degrees"
)
TOO_SMALL = "As the network is too small to shuffle, it was judged as part of an interactome"
Names = Mapping[str, str]  # the new name of each cluster that stays


def screen(result: Result, limit: float, progress: Progress) -> Result:
    found = _q_values(result, result.clusters, progress)
    return _keep(result, found, _new_names(result, found, limit), limit)


def assess_grown(result: Result, limit: float, progress: Progress) -> Result:
    """A cluster that was asked for stays, whatever its q-value."""
    network = _network_of(result)
    clusters = []
    for cluster, expected in zip(
        result.clusters, _expected(result, result.clusters, progress), strict=True
    ):
        # Only the groups around the seed were searched.
        chance = q_values(np.array([expected * len(cluster) / len(network)]))[0]
        clusters.append(replace(cluster, q_value=rounded(chance)))
    doubtful = any(cluster.q_value and cluster.q_value > limit for cluster in clusters)
    note = f"a group like this could well arise at random (q above {limit:g})." * doubtful
    return replace(result, clusters=clusters).told(TOPIC, note, methods=f"{METHODS}.")


def screen_species(
    across: CrossSpeciesResult, limit: float, progress: Progress
) -> CrossSpeciesResult:
    """An orthology complex must pass twice: its source in its own species, and itself in this."""
    found = {
        species: _q_values(result, [c for c in result.clusters if not c.origin], progress)
        for species, result in across.results.items()
    }
    counts = {species: len(own) for species, own in found.items()}
    for species, result in across.results.items():
        carried = [(cluster, cluster.origin) for cluster in result.clusters if cluster.origin]
        network = _network_of(result)
        p_values = chance_of_given(network, [network.positions(c.members) for c, _ in carried])
        here = q_values(p_values * (sum(counts.values()) - counts[species])).tolist()
        for (cluster, origin), q_value in zip(carried, here, strict=True):
            found[species][cluster.name] = max(
                rounded(q_value), found[origin.species][origin.cluster]
            )
    names = {each: _new_names(across[each], found[each], limit) for each in found}

    def renamed(part: SpeciesComplex) -> SpeciesComplex:
        return replace(part, cluster=part.cluster and names[part.species].get(part.cluster))

    staying = [one for one in across.complex_clusters if renamed(one.source).cluster]
    joint = {
        one.name: ComplexCluster(f"X{n}", renamed(one.source), (*map(renamed, one.counterparts),))
        for n, one in enumerate(staying, 1)
    }

    def traced(cluster: Cluster) -> Cluster:
        if not (origin := cluster.origin):
            return cluster
        source = names[origin.species][origin.cluster]
        return replace(cluster, origin=replace(origin, cluster=source))

    results = {}
    for species, result in across.results.items():
        result = _keep(result, found[species], names[species], limit)
        results[species] = replace(
            result,
            clusters=[*map(traced, result.clusters)],
            complex_clusters=[joint[x.name] for x in result.complex_clusters if x.name in joint],
        )
    return replace(across, results=results, complex_clusters=[*joint.values()])


def _network_of(result: Result) -> Network:
    assert result.network is not None
    return result.network


def _is_pair(cluster: Cluster) -> bool:
    return len(cluster.members) == 2 and not cluster.partners


def _expected(result: Result, clusters: Sequence[Cluster], progress: Progress) -> FloatArray:
    network = _network_of(result)
    members = [network.positions(cluster.members) for cluster in clusters]
    partners = [network.positions(cluster.partners) for cluster in clusters]
    with explaining_compilation(progress.part(1, 1)):
        return expected_by_chance(network, members, partners)


def _q_values(result: Result, clusters: Sequence[Cluster], progress: Progress) -> dict[str, float]:
    """Pairs are counted apart, as a shuffled network has many."""
    expected = _expected(result, clusters, progress)
    pairs = np.array([_is_pair(cluster) for cluster in clusters], bool)
    found = np.empty(len(clusters))
    for family in (pairs, ~pairs):
        found[family] = q_values(expected[family])
    return {c.name: rounded(q) for c, q in zip(clusters, found.tolist(), strict=True)}


def _new_names(result: Result, found: Mapping[str, float], limit: float) -> Names:
    seen: Counter[Kind] = Counter()
    names = {}
    for cluster in result.clusters:
        if found[cluster.name] <= limit or (_is_pair(cluster) and not cluster.origin):
            seen[cluster.kind] += 1
            names[cluster.name] = f"{NAME_PREFIXES[cluster.kind]}{seen[cluster.kind]}"
    return names


def _keep(result: Result, found: Mapping[str, float], names: Names, limit: float) -> Result:
    clusters = [
        cluster.but(name=names[cluster.name], q_value=found[cluster.name])
        for cluster in result.clusters
        if cluster.name in names
    ]
    failed, notes = len(result.clusters) - len(clusters), []
    if failed:
        notes.append(
            f"{counted(failed, 'more cluster')} did not pass q <= {limit:g}, as a shuffled network "
            "would give the like; set max_q to 1 to see all."
        )
    elif clusters and limit < 1 and all(found[name] <= limit for name in names):
        notes.append(f"every cluster passes q <= {limit:g}.")
    if pairs := sum(found[name] > limit for name in names):
        notes.append(
            f"{counted(pairs, 'pair')} with q above {limit:g} stayed, since one interaction can "
            "seldom be told from chance."
        )
    left_out = f", which left out {counted(failed, 'cluster')} with q above {limit:g}" * bool(
        failed
    )
    methods = f"{METHODS}{left_out}." + " Pairs were kept whatever their q-value." * bool(pairs)
    if clusters and is_too_small_to_shuffle(_network_of(result)):
        notes.append(f"{TOO_SMALL}, which says little.")
        methods += f" {TOO_SMALL}."
    return replace(result, clusters=clusters).told(TOPIC, " ".join(notes), methods=methods)

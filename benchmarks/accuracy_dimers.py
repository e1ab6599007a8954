"""Exact pairs, against the reference dimers whose two proteins are both in the network."""

from collections.abc import Hashable, Iterable, Sequence

from benchmarks.page import table
from benchmarks.suite import MCL, OURS, Benchmark, Suite, our_clusters

NETWORKS = ["collins", "gavin", "krogan-core", "krogan-extended"]


def section(suite: Suite) -> str:
    benchmarks = [one for one in suite.benchmarks if one.name in NETWORKS]
    scores = {OURS: [pair_f(one, our_clusters(one.network, min_size=2)) for one in benchmarks]}
    if MCL in suite.tools:
        scores[MCL] = [pair_f(one, suite.clusters(MCL, one.network)) for one in benchmarks]
    rows = [[tool, *row, sum(row) / len(row)] for tool, row in scores.items()]
    return table(["F of exact pairs", *NETWORKS, "**mean**"], rows)


def pair_f(benchmark: Benchmark, clusters: Iterable[Sequence[Hashable]]) -> float:
    found = {frozenset(cluster) for cluster in clusters if len(cluster) == 2}
    known = {
        frozenset(members)
        for members in benchmark.references
        if len(members) == 2 and all(member in benchmark.network.index for member in members)
    }
    return 2 * len(found & known) / (len(found) + len(known))

"""Whether q-values mean what they say: against shuffled networks, and with planted complexes."""

import numpy as np

import cyplugin
from benchmarks.decoys import planted, shuffled
from benchmarks.page import table
from benchmarks.suite import Benchmark, Suite

LIMITS = (0.01, 0.05, 0.2, 1.0)
RSRGM_EDGES = 80_000  # it is left out on larger networks, to keep this short
NOISE_DEGREES, SEEDS = (4, 10, 30), range(3)


def section(suite: Suite) -> str:
    decoys = [
        _against_a_decoy(benchmark, method)
        for method in ("neocomplex", "rsrgm")
        for benchmark in suite.benchmarks
        if method == "neocomplex" or benchmark.network.edge_count <= RSRGM_EDGES
    ]
    header = ["Network", "Method", "Real", "pass", "Shuffled", "pass", "f of all", "f of passing"]
    calibration = [
        [method, noise, *_calibration(method, noise)]
        for method in ("neocomplex", "rsrgm")
        for noise in NOISE_DEGREES
    ]
    limits = [f"q ≤ {limit:g}: false, found" for limit in LIMITS]
    return "\n\n".join(
        [table(header, decoys, 2), table(["Method", "Noise edges a protein", *limits], calibration)]
    )


def _against_a_decoy(benchmark: Benchmark, method: str) -> list[object]:
    counts, scores = [], []
    for network in (benchmark.network, shuffled(benchmark.network)):
        every = cyplugin.detect(network, method, max_q=1).clusters
        for clusters in (every, [c for c in every if c.q_value and c.q_value <= 0.05]):
            counts.append(len(clusters))
            scores.append(benchmark.score(c.members for c in clusters)["f"])
    return [benchmark.name, method, *counts, *scores[:2]]


def _calibration(method: str, noise: float) -> list[str]:
    """A cluster is false if it has no two proteins of one planted complex."""
    cells = np.zeros((len(LIMITS), 3))
    for seed in SEEDS:
        network, complexes = planted(3000, 100, noise, seed)
        home = {protein: number for number, members in enumerate(complexes) for protein in members}
        every = cyplugin.detect(network, method, max_q=1).clusters
        for cell, limit in zip(cells, LIMITS, strict=True):
            passing = [c for c in every if c.q_value and c.q_value <= limit]
            homes = [
                [home[p] for p in {*c.labels, *c.partner_labels} if p in home] for c in passing
            ]
            false = sum(len(set(each)) == len(each) for each in homes)
            cell += false, len(passing), cyplugin.evaluate(passing, complexes, network)["recall"]
    return [f"{false / count:.1%}, {found / len(SEEDS):.0%}" for false, count, found in cells]

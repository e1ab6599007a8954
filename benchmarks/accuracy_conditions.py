"""Whether `diff` finds changes that were made to BioPlex, and no others."""

import numpy as np

import cyplugin
from benchmarks.page import table
from benchmarks.suite import Suite
from cyplugin.analysis.overlaps import memberships, overlaps
from cyplugin.core.arrays import BoolArray
from cyplugin.core.network import Network

SEEDS = range(5)
BROKEN, DELETED = 30, 0.8


def section(suite: Suite) -> str:
    network = next(each.network for each in suite.benchmarks if each.name == "bioplex")
    complexes = [c.members for c in cyplugin.detect(network).clusters if 6 <= len(c) <= 30]
    low, high, slots = network.edges()
    counts = []
    for seed in SEEDS:
        random = np.random.default_rng(seed)
        first, second, sparse = random.random((3, len(slots))) < [[0.9], [0.9], [0.3]]
        seen = random.random(len(network)) < 0.6
        chosen = [complexes[i] for i in random.choice(len(complexes), BROKEN, replace=False)]
        inner = np.concatenate([network.edges_among(network.positions(c))[2] for c in chosen])
        inside = np.isin(slots, inner) | np.isin(network.slots(high, low), inner)
        broken = second & ~(inside & (random.random(len(slots)) < DELETED))
        *unchanged, changed = (
            cyplugin.diff(_study(network, first), _study(network, kept)).changed
            for kept in (second, sparse, seen[low] & seen[high], broken)
        )
        pairs = overlaps(*memberships(chosen, [each.cluster.members for each in changed]))
        stray = len(changed) - len(set(pairs.second[pairs.shared > 1]))
        counts.append([*map(len, unchanged), len(set(pairs.first[pairs.matches])), stray])
    cases = [
        "Another 90% of the edges: changes",
        "30% of the edges: changes",
        "60% of the proteins: changes",
        f"90%, less {DELETED:.0%} of the edges of {BROKEN} complexes: those found",
        "The same: changes elsewhere",
    ]
    rows = [[case, *row] for case, row in zip(cases, np.transpose(counts).tolist(), strict=True)]
    return table(["Against 90% of the edges", *(f"draw {seed + 1}" for seed in SEEDS)], rows)


def _study(network: Network, kept: BoolArray) -> Network:
    """As a file of edges would be: it lacks the proteins that have none."""
    low, high, _ = network.edges()
    return network.subnetwork(np.union1d(low[kept], high[kept]), kept)

"""Generated networks that would expose anything quadratic."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.page import table
from benchmarks.processes import CYPLUGIN, cost
from benchmarks.suite import Suite
from cyplugin.core.arrays import IntArray

PROTEINS, EDGES = 17_000, 280_000  # as in human-biogrid


def section(suite: Suite) -> str:
    rows = []
    with TemporaryDirectory() as folder:
        path = Path(folder) / "edges.tsv"
        for name, edges in _networks():
            np.savetxt(path, edges, fmt="p%d", delimiter="\t")
            costs = [
                cost(*CYPLUGIN, "detect", path, f"--method={m}") for m in ("neocomplex", "rsrgm")
            ]
            cells = [f"{each.seconds:.1f} s, {each.megabytes} MB" for each in costs]
            rows.append([name, f"{len(edges):,}", *cells])
    return table(["Network", "Rows", "NEOComplex", "RSRGM"], rows)


def _networks() -> Iterator[tuple[str, IntArray]]:
    base = _heavy_tailed(1)
    yield "Heavy-tailed, with planted complexes", base
    yield "Ten times as large", _heavy_tailed(10)
    spokes = np.arange(50_000)
    hub = np.column_stack([np.full(len(spokes), len(spokes)), spokes])
    yield "The first, plus a hub of 50,000 partners", np.vstack([base, hub])
    clique = np.column_stack(np.triu_indices(1000, 1)) + PROTEINS
    yield "The first, plus a clique of 1,000", np.vstack([base, clique])


def _heavy_tailed(scale: int) -> IntArray:
    random, proteins = np.random.default_rng(scale), PROTEINS * scale
    planted = []
    for size in random.integers(3, 16, 1000 * scale):
        members = random.integers(proteins, size=size)
        pairs = members[np.column_stack(np.triu_indices(size, 1))]
        planted.append(pairs[random.random(len(pairs)) < 0.8])
    appeal = (np.arange(proteins) + 10.0) ** -0.7
    count = EDGES * scale - sum(map(len, planted))
    return np.vstack([*planted, random.choice(proteins, (count, 2), p=appeal / appeal.sum())])

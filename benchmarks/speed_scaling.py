"""Generated networks that would expose anything quadratic."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.page import table
from benchmarks.processes import CYPLUGIN, cost
from benchmarks.suite import Suite
from cyplugin.core.arrays import FloatArray, IntArray

PROTEINS, EDGES = 17_000, 280_000  # as in human-biogrid


def section(suite: Suite) -> str:
    rows = []
    with TemporaryDirectory() as folder:
        path, clusters = Path(folder) / "edges.tsv", Path(folder) / "clusters.txt"
        detect = ("detect", path)
        steps = {
            "NEOComplex": (*detect, "-o", clusters),
            "RSRGM": (*detect, "--method=rsrgm"),
            "`-o x.cx2`": (*detect, "-o", path.with_suffix(".cx2")),
            "`evaluate`": ("evaluate", clusters, "--reference", clusters, "--network", path),
        }
        for name, edges in _networks():
            np.savetxt(path, edges, ["p%d", "p%d", "%.3f"][: edges.shape[1]], delimiter="\t")
            costs = [cost(*CYPLUGIN, *arguments) for arguments in steps.values()]
            cells = [f"{each.seconds:.1f} s, {each.megabytes} MB" for each in costs]
            rows.append([name, f"{len(edges):,}", *cells])
    return table(["Network", "Rows", *steps], rows)


def _networks() -> Iterator[tuple[str, IntArray | FloatArray]]:
    base = _heavy_tailed(1)
    yield "Heavy-tailed, with planted complexes", base
    yield "Ten times as large", _heavy_tailed(10)
    spokes = np.arange(50_000)
    hub = np.column_stack([np.full(len(spokes), len(spokes)), spokes])
    yield "The first, plus a hub of 50,000 partners", np.vstack([base, hub])
    clique = np.column_stack(np.triu_indices(1000, 1)) + PROTEINS
    yield "The first, plus a clique of 1,000", np.vstack([base, clique])
    random = np.random.default_rng(0)
    inside = np.column_stack(np.triu_indices(10, 1)) + 25 * np.arange(200)[:, None, None]
    pairs = np.vstack([*inside, random.integers(5000, size=(1_000_000, 2))])
    scores = 0.15 + 0.85 * random.beta(1, 6, len(pairs))
    scores[: inside.size // 2] = random.uniform(0.7, 1, inside.size // 2)
    yield "Dense and mostly doubtful, like STRING", np.column_stack([pairs, scores])
    profiles = np.repeat(random.normal(size=(100, 30)), 15, 0) + random.normal(0, 0.6, (1500, 30))
    every = np.triu_indices(1500, 1)
    yield "All correlations of 1,500", np.column_stack([*every, abs(np.corrcoef(profiles))[every]])
    triangles = np.array([[0, 1], [0, 2], [1, 2]]) + 3 * np.arange(20_000)[:, None, None]
    yield "20,000 triangles", np.vstack(triangles)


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

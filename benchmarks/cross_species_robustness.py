"""The NEOComplex paper's robustness experiment: remove yeast interactions at random."""

from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.page import table
from benchmarks.suite import CLUSTERONE, MCL, OURS, Benchmark, Suite
from cyplugin import cross_species
from cyplugin.core.orthologs import Orthologs

REMOVED = [0.0, 0.125, 0.25, 0.375, 0.5]
DRAWS = 3
PLOT = "robustness.png"
WITH_ORTHOLOGY = f"{OURS} with orthology"
LINES = {
    WITH_ORTHOLOGY: ("o-", "#0072b2"),
    OURS: ("o--", "#56b4e9"),
    CLUSTERONE: ("s-", "#e69f00"),
    MCL: ("^-", "#777777"),
}


def robustness(suite: Suite, bundle: dict[str, Benchmark], orthologs: Orthologs) -> str:
    yeast, random = bundle["yeast"], np.random.default_rng(0)
    whole, networks = yeast.network, {name: one.network for name, one in bundle.items()}
    curves = defaultdict(list)
    for share in REMOVED:
        scores = defaultdict(list)
        for _ in range(DRAWS if share else 1):
            kept = random.permutation(whole.edge_count) >= share * whole.edge_count
            thinned = whole.subnetwork(np.arange(len(whole)), kept) if share else whole
            result = cross_species(networks | {"yeast": thinned}, orthologs)["yeast"]
            scores[WITH_ORTHOLOGY].append(yeast.score(c.members for c in result.clusters)["f"])
            for tool in suite.tools:
                scores[tool].append(yeast.score(suite.clusters(tool, thinned))["f"])
        for tool, values in scores.items():
            curves[tool].append(float(np.mean(values)))
    if suite.images:
        _plot(curves, suite.images / PLOT)
    header = [f"Yeast f, mean of {DRAWS} draws", *(f"{share:.1%} removed" for share in REMOVED)]
    rows = [[tool, *curve, f"{curve[-1] / curve[0]:.0%}"] for tool, curve in curves.items()]
    picture = f"![f against the share of yeast interactions removed](images/{PLOT})"
    return f"{picture}\n\n{table([*header, 'kept'], rows)}"


def _plot(curves: dict[str, list[float]], path: Path) -> None:
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    panel = figure.subplots()
    for tool, curve in curves.items():
        line, colour = LINES[tool]
        panel.plot([100 * share for share in REMOVED], curve, line, color=colour, label=tool)
    panel.set(xlabel="Yeast interactions removed (%)", ylabel="f", ylim=(0, 0.7))
    panel.grid(axis="y", color="#e5e5e5")
    figure.legend(loc="outside lower center", ncols=len(curves), frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)

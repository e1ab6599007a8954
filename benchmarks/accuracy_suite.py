"""NEOComplex's defaults beside the peers: the means, a plot, and each benchmark."""

from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.page import table
from benchmarks.suite import CLUSTERONE, MCL, OURS, Scores, Suite, mean_scores

KEYS = ["precision", "recall", "f", "one_to_one_f", "jaccard", "mmr", "acc"]
PLOTTED = ["f", "one_to_one_f", "jaccard"]
PLOT = "accuracy.png"
MARKS = [("o", "#0072b2"), ("s", "#e69f00"), ("^", "#777777"), ("D", "#cc79a7")]


def section(suite: Suite) -> str:
    names = [benchmark.name for benchmark in suite.benchmarks]
    scores = {}
    for tool in (OURS, CLUSTERONE, MCL, "EWCA"):
        if tool in suite.tools:
            scores[tool] = [suite.score(tool, benchmark) for benchmark in suite.benchmarks]
        else:
            scores[f"{tool} (quoted)"] = _quoted(suite, tool)
    if suite.images:
        _plot(names, scores, suite.images / PLOT)
    means = [[tool, *_cells(mean_scores(rows))] for tool, rows in scores.items()]
    each = [
        [
            f"{name} ({scores[OURS][row]['references']})" if tool == OURS else "",
            tool,
            *_cells(scores[tool][row]),
        ]
        for row, name in enumerate(names)
        for tool in scores
    ]
    return "\n\n".join(
        [
            table([f"Mean of {len(names)} benchmarks", "clusters", *KEYS], means),
            f"![Three scores of each tool on each benchmark](images/{PLOT})",
            table(["Benchmark (references)", "Tool", "clusters", *KEYS], each, text_columns=2),
        ]
    )


def _quoted(suite: Suite, tool: str) -> list[Scores]:
    rows = {row["benchmark"]: row for row in suite.recorded if row["method"] == tool.lower()}
    return [
        {key: float(rows[benchmark.name][key]) for key in ["clusters", *KEYS]}
        for benchmark in suite.benchmarks
    ]


def _cells(scores: Scores) -> list[float]:
    return [round(scores["clusters"]), *(scores[key] for key in KEYS)]


def _plot(names: list[str], scores: dict[str, list[Scores]], path: Path) -> None:
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    panels = figure.subplots(1, len(PLOTTED), sharex=True, sharey=True)
    for panel, key in zip(panels, PLOTTED, strict=True):
        for (tool, rows), (marker, colour) in zip(scores.items(), MARKS, strict=True):
            values = [row[key] for row in [*rows, mean_scores(rows)]]
            layer = 3 if tool == OURS else 2
            panel.plot(values, [*names, "mean"], marker, color=colour, label=tool, zorder=layer)
        panel.set(title=key, xlim=(0, 0.9))
        panel.grid(axis="y", color="#e5e5e5")
        panel.axhline(len(names) - 0.5, color="black", linewidth=0.6)
    panels[0].invert_yaxis()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)

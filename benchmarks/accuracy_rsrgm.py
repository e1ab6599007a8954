"""RSRGM's complexes on the suite, and its unit counts beside the paper's."""

from collections.abc import Sequence

from benchmarks.page import table
from benchmarks.rsrgm_paper import CASES
from benchmarks.suite import Scores, Suite, mean_scores
from cyplugin.core.result import Cluster
from cyplugin.methods.rsrgm import METHOD
from cyplugin.methods.rsrgm.detect import find_units
from cyplugin.methods.rsrgm.parameters import RsrgmParameters

KEYS = ["precision", "recall", "f", "one_to_one_f", "jaccard"]


def section(suite: Suite) -> str:
    return f"{complexes_table(suite)}\n\n{paper_table(suite)}"


def complexes_table(suite: Suite) -> str:
    quoted = {row["benchmark"]: row for row in suite.recorded if row["method"] == "clusterone"}
    rows: dict[str, Scores] = {}
    for benchmark in suite.benchmarks:
        clusters = METHOD.find(benchmark.network, RsrgmParameters()).clusters
        ranked = [cluster.members for cluster in clusters if cluster.kind == "complex"]
        quarter = len(ranked) // 4
        rows[benchmark.name] = {
            **benchmark.score(ranked),
            "top": benchmark.score(ranked[:quarter])["precision"],
            "bottom": benchmark.score(ranked[-quarter:])["precision"],
            "peer": float(quoted[benchmark.name]["f"]),
        }
    rows["mean"] = mean_scores(list(rows.values()))
    extra = ["precision, top quarter", "precision, bottom quarter", "ClusterONE's f (quoted)"]
    return table(
        ["RSRGM's defaults", "complexes", *KEYS, *extra],
        (
            [name, round(row["clusters"]), *(row[key] for key in [*KEYS, "top", "bottom", "peer"])]
            for name, row in rows.items()
        ),
    )


def paper_table(suite: Suite) -> str:
    rows = []
    for case in CASES:
        network = case.network(suite.data)
        rows.append([case.name, "in print", _cell(*case.units), _cell(*case.non_cohesive), ""])
        for solver in ("restarts", "search"):
            result = find_units(network, case.parameters(solver=solver))
            loose = [unit for unit in result.clusters if unit.kind == "non-cohesive"]
            counts = _count(result.clusters), _count(loose)
            rows.append(["", solver, *counts, f"{result.objective:,.0f}"])
    header = ["The paper's parameters", "Solver", "Units (proteins)", "Non-cohesive", "Objective"]
    return table(header, rows, text_columns=2)


def _count(units: Sequence[Cluster]) -> str:
    return _cell(len(units), len({member for unit in units for member in unit.members}))


def _cell(units: int, proteins: int) -> str:
    return f"{units} ({proteins:,})"

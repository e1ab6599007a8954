"""Single human studies, beside the best of the peers that `peers_more.tsv` quotes."""

from benchmarks.page import table
from benchmarks.suite import OURS, Suite, mean_scores

KEYS = ["f", "one_to_one_f"]
PEERS = {
    "ewca": "EWCA",
    "plw": "PLW",
    "leiden-cpm-0.3": "Leiden (CPM 0.3)",
    "clusterone": "ClusterONE",
    "mcl": "MCL",
}


def section(suite: Suite) -> str:
    quoted = {(row["method"], row["benchmark"]): row for row in suite.rows_of("peers_more.tsv")}
    studies = suite.sparse_studies
    rows = []
    for method, tool in {OURS: OURS, **PEERS}.items():
        each, whole = (
            [
                suite.score(OURS, one)
                if method == OURS
                else {key: float(quoted[method, one.name][key]) for key in KEYS}
                for one in benchmarks
            ]
            for benchmarks in (studies, suite.benchmarks)
        )
        scores = [*each, mean_scores(each), mean_scores(whole)]
        rows.append([tool, *(" / ".join(f"{one[key]:.3f}" for key in KEYS) for one in scores)])
    corner = " / ".join(f"`{key}`" for key in KEYS)
    return table([corner, *(one.name for one in studies), "**mean**", "mean of the suite"], rows)

"""Our F beside the figures that the NEOComplex paper prints for its own networks."""

from benchmarks.page import table
from benchmarks.suite import CLUSTERONE, OURS, Suite, our_clusters

# Ma et al., Bioinformatics 2017: NEOComplex with its orthology complexes, and ClusterONE.
PRINTED = {"paper-human": ("0.47", "0.35"), "paper-yeast": ("0.42", "0.40")}


def section(suite: Suite) -> str:
    benchmarks = [benchmark for benchmark in suite.benchmarks if benchmark.name in PRINTED]

    def ours(**parameters: object) -> list[float]:
        return [one.score(our_clusters(one.network, **parameters))["f"] for one in benchmarks]

    rows: list[list[object]] = [
        [f"{OURS}, defaults", *ours()],
        [f"{OURS}, the paper's growth rule at our default density", *ours(growth="density")],
        [
            f"{OURS}, the paper's growth rule at its printed 0.009",
            *ours(growth="density", min_density=0.009),
        ],
        ["NEOComplex in print, with orthology", *(PRINTED[one.name][0] for one in benchmarks)],
        ["ClusterONE in print", *(PRINTED[one.name][1] for one in benchmarks)],
    ]
    if CLUSTERONE in suite.tools:
        rows.append(["ClusterONE here", *(suite.score(CLUSTERONE, one)["f"] for one in benchmarks)])
    return table(["`f`", *(one.name for one in benchmarks)], rows)

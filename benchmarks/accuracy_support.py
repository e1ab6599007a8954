"""Whether support ranks true subunits above other members, and known complexes above others."""

from collections.abc import Sequence

from scipy.stats import mannwhitneyu

import cyplugin
from benchmarks.page import table
from benchmarks.suite import Suite

NETWORKS = {
    "neocomplex": ("collins", "gavin", "krogan-core", "dip", "yeast-biogrid", "bioplex"),
    "rsrgm": ("collins", "gavin", "krogan-core", "dip"),
}


def section(suite: Suite) -> str:
    rows = []
    for method, names in NETWORKS.items():
        for benchmark in (each for each in suite.benchmarks if each.name in names):
            result = cyplugin.detect(benchmark.network, method, support=True)
            clusters = cyplugin.annotate(result, benchmark.references).clusters
            members = [
                (label not in c.known.candidates, support)
                for c in clusters
                if c.known
                for label, support in zip(c.labels, c.member_support, strict=True)
            ]
            wholes = [(c.known is not None, c.support or 0) for c in clusters]
            rows.append([benchmark.name, method, _auc(members), _auc(wholes)])
    return table(["Network", "Method", "AUC of members", "AUC of clusters"], rows, 2)


def _auc(cases: Sequence[tuple[bool, float]]) -> float:
    true, other = ([value for known, value in cases if known == kind] for kind in (True, False))
    return float(mannwhitneyu(true, other).statistic / len(true) / len(other))

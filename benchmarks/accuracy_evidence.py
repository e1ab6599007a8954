"""What shared function adds to each method."""

from benchmarks.page import table
from benchmarks.suite import Benchmark, Suite
from cyplugin import detect

YEAST = ["collins", "gavin", "krogan-core", "krogan-extended", "yeast-biogrid", "dip"]
ANNOTATIONS = {
    **dict.fromkeys(YEAST, "goa_yeast.gaf.gz"),
    **dict.fromkeys(["human-biogrid", "bioplex"], "human.gaf.gz"),
}


def section(suite: Suite) -> str:
    benchmarks = [one for one in suite.benchmarks if one.name in ANNOTATIONS]
    rows = []
    for method, title in (("neocomplex", "NEOComplex"), ("rsrgm", "RSRGM's complexes")):
        for weighed in (False, True):
            scores = [f_score(suite, one, method, weighed) for one in benchmarks]
            rows.append([title + " with GO" * weighed, *scores, sum(scores) / len(scores)])
    return table(["`f`", *(one.name for one in benchmarks), "**mean**"], rows)


def f_score(suite: Suite, benchmark: Benchmark, method: str, weighed: bool) -> float:
    go = suite.data / "go"
    evidence, ontology = go / ANNOTATIONS[benchmark.name], go / "go-basic.obo.gz"
    if weighed:
        result = detect(benchmark.network, method, evidence=evidence, ontology=ontology)
    else:
        result = detect(benchmark.network, method)
    return benchmark.score(one.members for one in result.clusters if one.kind == "complex")["f"]

"""The accuracy that the project promises, on real interactomes."""

from statistics import mean

import pytest

from benchmarks.accuracy_dimers import NETWORKS, pair_f
from benchmarks.accuracy_evidence import ANNOTATIONS, f_score
from benchmarks.suite import OURS, Suite, mean_scores, our_clusters
from tests.support import shared


@pytest.fixture(scope="module")
def suite():
    return Suite(shared("data"))


def test_the_means_over_the_suite(suite):
    means = mean_scores([suite.score(OURS, benchmark) for benchmark in suite.benchmarks])
    assert means["f"] >= 0.58
    assert means["one_to_one_f"] >= 0.47
    assert means["jaccard"] >= 0.43


def test_the_means_over_sparse_human_studies(suite):
    scores = {one.name: suite.score(OURS, one) for one in suite.sparse_studies}
    means = mean_scores(list(scores.values()))
    assert means["f"] >= 0.31
    assert means["one_to_one_f"] >= 0.19
    assert scores["huri"]["f"] >= 0.08


def test_a_string_network_of_a_hit_list(suite):
    lung = suite.benchmark("lung", "lab/string_lung.tsv.gz", "human/complexes_corum.tsv")
    assert suite.score(OURS, lung)["f"] >= 0.6


def test_dimers(suite):
    yeast = [one for one in suite.benchmarks if one.name in NETWORKS]
    assert mean(pair_f(one, our_clusters(one.network, min_size=2)) for one in yeast) >= 0.35


def test_function_as_evidence(suite):
    eight = [one for one in suite.benchmarks if one.name in ANNOTATIONS]
    assert mean(f_score(suite, one, "neocomplex", weighed=True) for one in eight) >= 0.66


def test_f_passes_clusterone_everywhere_and_the_paper_on_its_networks(suite):
    ours = {one.name: suite.score(OURS, one)["f"] for one in suite.benchmarks}
    peer = {row["benchmark"]: row["f"] for row in suite.recorded if row["method"] == "clusterone"}
    assert [name for name in ours if ours[name] < float(peer[name])] == []
    assert ours["paper-human"] >= 0.47
    assert ours["paper-yeast"] >= 0.42


def test_the_top_quarter_matches_more_often_than_the_bottom(suite):
    for benchmark in suite.benchmarks:
        ranked = suite.clusters(OURS, benchmark.network)
        quarter = len(ranked) // 4
        top, bottom = benchmark.score(ranked[:quarter]), benchmark.score(ranked[-quarter:])
        assert top["precision"] > bottom["precision"] + 0.2, benchmark.name

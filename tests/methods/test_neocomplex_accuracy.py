"""The accuracy that the project promises, on real interactomes."""

import pytest

from benchmarks.suite import OURS, Suite, mean_scores
from tests.support import shared


@pytest.fixture(scope="module")
def suite():
    return Suite(shared("data"))


def test_the_means_over_the_suite(suite):
    means = mean_scores([suite.score(OURS, benchmark) for benchmark in suite.benchmarks])
    assert means["f"] >= 0.56
    assert means["one_to_one_f"] >= 0.44
    assert means["jaccard"] >= 0.41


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

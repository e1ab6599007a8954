"""Evaluation, known complexes, enrichment, comparisons and sweeps through the library."""

import joblib
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import cyplugin
from cyplugin.analysis.enrichment import upper_tail
from tests.support import CLIQUE_EDGES, EXAMPLES, clique


@pytest.fixture(scope="module")
def result():
    return cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES))


def with_member(result, name):
    return next(cluster for cluster in result.clusters if name in cluster.members)


def test_the_known_answer():
    network = nx.empty_graph("abcdefghixyz")
    scores = cyplugin.evaluate(["abcx", "defg", "xyz"], ["abcd", "cdef", "ghi"], network)
    assert (scores["f"], scores["sn"], scores["mmr"]) == pytest.approx((2 / 3, 7 / 11, 3 / 8))


def test_a_partial_reference_works_and_its_coverage_is_reported(result):
    scores = cyplugin.evaluate(result, ["abcdq", "rstuv"])
    assert (scores["references"], scores["recall"], scores["coverage"]) == (1, 1, 0.4)


def test_numeric_identifiers_match_and_no_match_is_an_error(tmp_path):
    result, path = cyplugin.neocomplex(nx.Graph(clique([7157, 672, 675]))), tmp_path / "known.txt"
    path.write_text("672\t675\t7157\n")
    assert cyplugin.evaluate(result, path)["f"] == 1
    path.write_text("TP53\tBRCA1\tBRCA2\n")
    with pytest.raises(cyplugin.InputError, match=r"'TP53' where the network has '672'"):
        cyplugin.evaluate(result, path)


def test_files_join_through_the_column_that_matches_best(mock_cytoscape, cytoscape):
    columns = {"entrez": [11, 12, 13], "degree": [2, 2, 2]}
    mock_cytoscape.add_network("n", clique("abc"), node_columns=columns)
    named = cyplugin.annotate(cytoscape.run(), [["11", "12", "2"]])
    assert named.clusters[0].known.candidates == ("c",)
    assert "2 of 3 identifiers" in named.notes[-1] and "'entrez'" in named.notes[-1]


def test_a_known_match_lists_missing_and_candidate_subunits(result):
    named = cyplugin.annotate(result, ["abq", "abcdzq", "hxyzuvw"])
    known = with_member(named, "a").known
    assert (known.id, known.shared, known.missing, known.candidates) == ("2", 4, ("z", "q"), ("e",))
    assert known.overlap_score == pytest.approx(16 / 30, abs=1e-6)
    assert with_member(named, "f").known is None


@given(st.integers(1, 300), st.data())
def test_the_upper_tail_equals_scipys(total, data):
    marked, drawn = (data.draw(st.integers(1, total)) for _ in range(2))
    hits = np.arange(max(1, marked + drawn - total), min(marked, drawn) + 1)
    ours = upper_tail(hits, total, np.full(len(hits), marked), np.full(len(hits), drawn))
    assert ours == pytest.approx(stats.hypergeom.sf(hits - 1, total, marked, drawn), rel=1e-8)


def test_enrichment_uses_the_annotated_background_and_benjamini_hochberg(result):
    terms = ["abcdeQ", "abcf", "fghy", "hi"]  # z has no annotation, and Q is not in the network
    p_values = [
        stats.hypergeom.sf(k - 1, 10, size, 5) for k, size in [(5, 5), (3, 4), (0, 4), (0, 2)]
    ]
    found = with_member(cyplugin.enrich(result, terms, fdr=1), "a").terms
    assert [(term.id, term.hits, term.size) for term in found] == [("1", 5, 5), ("2", 3, 4)]
    assert [term.fdr for term in found] == pytest.approx(
        stats.false_discovery_control(p_values)[:2]
    )
    assert len(with_member(cyplugin.enrich(result, terms), "a").terms) == 1


def test_a_result_without_clusters_can_be_assessed():
    empty = cyplugin.neocomplex(nx.Graph(["ab", "cd"]))
    assert cyplugin.evaluate(empty, ["abc"])["f"] == 0
    assert cyplugin.enrich(cyplugin.annotate(empty, ["abc"]), ["abc"]).clusters == []
    assert cyplugin.compare(empty, empty).shared == []


def test_comparing_pairs_clusters_one_to_one(tmp_path):
    (tmp_path / "a.txt").write_text("a\tb\tc\td\nx\ty\tz\n")
    (tmp_path / "b.txt").write_text("a\tb\tq\na\tb\tc\n")
    comparison = cyplugin.compare(tmp_path / "a.txt", tmp_path / "b.txt")
    assert [(p.first, p.second, p.overlap_score) for p in comparison.shared] == [("C1", "C2", 0.75)]
    assert (comparison.only_first, comparison.only_second) == (["C2"], ["C1"])


def test_a_sweep_scores_each_setting_as_a_single_run_would():
    network = cyplugin.read_network(EXAMPLES / "synthetic_alpha.tsv")
    reference = EXAMPLES / "synthetic_complexes.gmt"
    sweep = cyplugin.sweep(network, "rsrgm", {"sparsity": [1, 50]}, reference=reference, seed=2)
    single = cyplugin.evaluate(cyplugin.rsrgm(network, sparsity=1, seed=2), reference)
    assert sweep.best["sparsity"] == 1 and sweep.best["f"] == single["f"]


def test_cliques_are_more_stable_than_noise():
    graphs = nx.caveman_graph(6, 8), nx.gnm_random_graph(48, 168, seed=1)
    cliques, noise = (cyplugin.sweep(g, grid={"min_size": [3]}).best["stability"] for g in graphs)
    assert cliques > 0.9 and cliques > noise + 0.1


def test_a_sweep_on_a_dask_cluster_gives_the_same_table():
    distributed = pytest.importorskip("distributed")
    network = cyplugin.read_network(EXAMPLES / "synthetic_alpha.tsv")
    grid = {"sparsity": [1, 2], "smoothness": [1, 2]}
    local = cyplugin.sweep(network, "rsrgm", grid, resamples=1)
    cluster = distributed.LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, distributed.Client(cluster), joblib.parallel_config(backend="dask"):
        assert cyplugin.sweep(network, "rsrgm", grid, resamples=1) == local


def test_an_unlabelled_pair_of_equal_ids_is_one_protein_in_each_species(tmp_path):
    names = ["TP53", "MDM2", "MDM4", "USP7", "DAXX"]
    (tmp_path / "pairs.tsv").write_text("".join(f"{name}\t{name}\n" for name in names))
    networks = {"one": nx.complete_graph(names), "two": nx.star_graph(names)}
    [cluster] = cyplugin.cross_species(networks, tmp_path / "pairs.tsv")["two"].clusters
    assert (cluster.kind, sorted(cluster.members)) == ("orthology", sorted(names))


def test_sets_may_be_a_dict_or_clusters(result):
    assert with_member(cyplugin.annotate(result, {"mine": list("abcd")}), "a").title == "mine"
    assert cyplugin.evaluate(result.clusters, result.clusters, result.network)["f"] == 1


def test_a_setting_without_effect_is_pointed_out(result):
    assert "needs growth = density" in cyplugin.neocomplex(result.network, min_density=0.9).notes[0]
    with pytest.raises(cyplugin.InputError, match="min_density has no effect"):
        cyplugin.sweep(result.network, grid={"min_density": [0.1, 0.9]})
    with pytest.raises(cyplugin.InputError, match="No reference complex"):
        cyplugin.sweep(result.network, reference=["ab"])

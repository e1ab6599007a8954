"""Evaluation and sweeps through the library."""

import joblib
import networkx as nx
import pytest

import cyplugin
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


def test_a_result_without_clusters_can_be_assessed():
    empty = cyplugin.neocomplex(nx.Graph(["ab", "cd"]))
    assert cyplugin.evaluate(empty, ["abc"])["f"] == 0
    assert cyplugin.enrich(cyplugin.annotate(empty, ["abc"]), ["abc"]).clusters == []
    assert cyplugin.compare(empty, empty).shared == []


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

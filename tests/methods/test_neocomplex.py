import re
from dataclasses import replace
from threading import Event

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cyplugin
from cyplugin import as_network, necc
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.core.errors import CancelledError, InputError
from cyplugin.core.progress import SILENT, Progress
from cyplugin.methods import kernels
from cyplugin.methods.neocomplex.affinity import measure_affinities
from cyplugin.methods.neocomplex.detect import find_complexes, grow_complex
from cyplugin.methods.neocomplex.fans import join_fans
from cyplugin.methods.neocomplex.growth import Candidates, subgraph
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters
from cyplugin.methods.neocomplex.proposals import Rule, propose
from tests.methods.neocomplex_support import (
    cliques,
    find,
    found_sets,
    overlap,
    plain_density,
    plain_proposals,
    planted,
)

RULES = ["adaptive", "density"]
either_rule = pytest.mark.parametrize("growth", RULES)


def cohesions(clusters):
    return {frozenset(one.members): one.score * (len(one) + 10) / len(one) for one in clusters}


def reweighted(graph, change):
    return nx.Graph((u, v, {"weight": change(w)}) for u, v, w in graph.edges(data="weight"))


def grow(graph, seeds, **parameters):
    network = as_network(graph)
    return grow_complex(network, network.positions(seeds), NeoComplexParameters(**parameters))


@pytest.mark.parametrize(
    "groups",
    [
        ["abc"],
        ["abc", "cde"],
        ["abc", "cdef"],
        ["abc", "cdefghijkl"],
        ["abcde", "efghi"],
        ["abcde", "defghi"],
        ["abcd", "aefg", "ahij"],
        [range(30), range(30, 33)],
        [range(30), range(29, 32)],
        [range(100), range(100, 103)],
        [range(600)],
    ],
)
def test_cliques_are_found_whole(groups):
    assert found_sets(cliques(*groups)) == set(map(frozenset, groups))


def test_bridges_and_loose_ends_join_no_complex():
    graph = cliques("abcd", "efgh", "de", "ax", "xy")
    assert found_sets(graph) == {frozenset("abcd"), frozenset("efgh")}


def test_a_lone_incomplete_complex_is_not_put_down_to_chance():
    (cluster,) = cyplugin.neocomplex(nx.gnp_random_graph(20, 0.7, seed=1)).clusters
    assert set(cluster.members) == set(range(20))


@either_rule
@pytest.mark.parametrize(
    "graph", [nx.Graph(), nx.empty_graph(3), nx.path_graph(2), nx.complete_bipartite_graph(9, 9)]
)
def test_no_triangles_no_complexes(graph, growth):
    assert find(graph, growth=growth) == []


@pytest.mark.parametrize("seed", range(3))
def test_planted_complexes_are_found_and_the_noise_is_not(seed):
    graph, groups = planted(seed, size=600, complexes=10, noise=2000, density=0.9)
    clusters = cyplugin.neocomplex(graph).clusters
    scores = evaluate_sets([one.members for one in clusters], groups, graph)
    assert scores["recall"] == 1
    assert scores["jaccard"] > 0.9
    # A part or a variant folds under its parent, so only the entries must match one to one.
    entries = [one.members for one in clusters if not one.parent]
    assert evaluate_sets(entries, groups, graph)["one_to_one_f"] >= 0.9


def test_few_of_a_random_networks_triangles_pass_for_complexes():
    graph = nx.gnm_random_graph(1000, 5000, seed=0)
    assert len(find(graph)) < 0.05 * sum(nx.triangles(graph).values()) / 3


def test_a_hub_does_not_merge_its_complexes():
    groups = [range(start, start + 5) for start in range(0, 5000, 5)]
    graph = cliques(*groups)
    graph.add_edges_from(("hub", protein) for protein in range(5000))
    assert [cluster.name for cluster in find(graph)] == [f"C{rank}" for rank in range(1, 1001)]
    assert found_sets(graph) == set(map(frozenset, groups))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("floor", [0.02, 0.06])
def test_the_proposals_equal_the_set_based_version(seed, floor):
    graph, _ = planted(seed, noise=60 * seed, weighted=True)
    network = as_network(graph)
    values = measure_affinities(network, SILENT).values
    rule = Rule.of(network, values, 2000)
    found = propose(subgraph(network, values, np.flatnonzero(values > floor)), rule, SILENT)
    for ours, plain in zip(found, plain_proposals(graph, floor), strict=True):
        groups = np.split(np.array(network.nodes)[ours.members], ours.starts[1:-1])
        assert dict(zip(map(frozenset, groups), ours.cohesions, strict=True)) == pytest.approx(
            plain
        )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("density", "size"), [(0.009, 40), (0.2531, 2000), (0.4531, 5)])
def test_the_density_rule_equals_the_set_based_version(seed, density, size):
    graph, _ = planted(seed, size=60, complexes=4, noise=70)
    found = find(graph, growth="density", min_density=density, max_size=size, max_overlap=1)
    expected = plain_density(graph, necc(graph), density, size)
    assert cohesions(found) == pytest.approx(expected, abs=1e-5)


@given(
    st.integers(0, 999),
    st.sampled_from(RULES),
    st.integers(3, 6),
    st.integers(6, 15),
    st.floats(0, 1),
)
def test_clusters_obey_the_parameters(seed, growth, min_size, max_size, max_overlap):
    graph, _ = planted(seed, size=50, complexes=5, noise=40, weighted=True)
    clusters = find(
        graph, growth=growth, min_size=min_size, max_size=max_size, max_overlap=max_overlap
    )
    assert [one.score for one in clusters] == sorted((one.score for one in clusters), reverse=True)
    for rank, one in enumerate(clusters):
        assert min_size <= len(set(one.members)) == len(one) <= max_size
        assert nx.is_connected(graph.subgraph(one.members))
        assert 0 < one.score <= 1
        assert one.strengths[0] == 1 >= one.strengths[-1] > 0
        assert all(overlap(one.members, other.members) <= max_overlap for other in clusters[:rank])


def test_a_loosely_tied_member_is_the_weakest():
    (cluster,) = find(cliques("abcdef", "abcx"))
    assert cluster.members[-1] == "x"
    assert cluster.strengths[-1] < 0.6 < cluster.strengths[-2]


def test_confidences_decide_between_equal_shapes():
    graph = nx.complete_graph(10)
    for u, v, data in graph.edges(data=True):
        data["weight"] = 0.9 if u % 2 == v % 2 else 0.05
    assert found_sets(graph) == {frozenset(range(0, 10, 2)), frozenset(range(1, 10, 2))}


@pytest.mark.parametrize("factor", [1e-200, 0.003, 1000, 1e200])
def test_the_unit_of_confidences_does_not_matter(factor):
    graph, _ = planted(0, weighted=True)
    assert find(reweighted(graph, lambda weight: weight * factor)) == find(graph)


def test_outlying_confidences_do_not_matter():
    network = as_network(planted(0, weighted=True)[0])
    outlying = np.where(network.weights > 0.98, 1e9, 1) * network.weights
    assert find(replace(network, weights=outlying)) == find(network)


def test_zero_confidence_joins_nothing_unless_all_are_zero():
    graph = cliques("abcdef")
    for u, v, data in graph.edges(data=True):
        data["weight"] = float("f" not in (u, v))
    assert found_sets(graph) == {frozenset("abcde")}
    assert found_sets(reweighted(graph, lambda _: 0)) == {frozenset("abcdef")}


@either_rule
def test_row_order_and_threads_do_not_matter(growth, monkeypatch):
    graph, _ = planted(1, size=1500, complexes=150, noise=4000)
    expected = find(graph, growth=growth)
    edges = np.random.default_rng(0).permutation(list(graph.edges))[:, ::-1].tolist()
    for threads in (1, 5):
        monkeypatch.setattr(kernels, "thread_count", lambda threads=threads: threads)
        assert find(nx.Graph(edges), growth=growth) == expected


@either_rule
def test_progress_rises_to_the_end_and_can_be_cancelled(growth):
    network, parameters = as_network(planted(0)[0]), NeoComplexParameters(growth=growth)
    reports, cancel = [], Event()
    result = find_complexes(network, parameters, Progress(lambda *report: reports.append(report)))
    fractions = [fraction for fraction, message in reports if message != kernels.COMPILING]
    assert fractions == pytest.approx(sorted(fractions))
    assert fractions[-1] == 1
    assert (result.method, result.parameters["growth"]) == ("neocomplex", growth)

    def cancel_in_growth(_, message):
        if message == "Growing complexes":
            cancel.set()

    with pytest.raises(CancelledError):
        find_complexes(network, parameters, Progress(cancel_in_growth, cancel))


@pytest.mark.parametrize(
    "values", [{"min_size": 1}, {"min_size": 9, "max_size": 5}, {"growth": "x"}, {"stringency": 0}]
)
def test_bad_parameters_are_named(values):
    with pytest.raises(InputError, match=next(iter(values))):
        NeoComplexParameters.check(values)


@either_rule
@pytest.mark.parametrize("seeds", ["a", "ab", "aab"])
def test_growing_a_selection_completes_its_complex(seeds, growth):
    (cluster,) = grow(cliques("abcde", "fghij", "ef"), seeds, growth=growth).clusters
    assert set(cluster.members) == set("abcde")


@given(st.sets(st.integers(0, 119), min_size=1, max_size=6), st.sampled_from(RULES))
def test_growing_keeps_each_seed_or_names_it(seeds, growth):
    graph, _ = planted(0)
    result = grow(graph, list(seeds), growth=growth, max_size=4)
    for cluster in result.clusters:
        assert seeds & set(cluster.members)
        assert 3 <= len(set(cluster.members)) == len(cluster) <= max(4, len(seeds))
        assert nx.is_connected(graph.subgraph(cluster.members))
        assert all(0 < value <= 1 for value in (cluster.score, *cluster.strengths))
    for seed in seeds.difference(*(cluster.members for cluster in result.clusters)):
        assert re.search(rf"no complex .* around .*\b{seed}\b", result.notes[-1])


@either_rule
@pytest.mark.parametrize("seeds", ["aj", "ef", "abij"])
def test_seeds_of_different_complexes_are_not_joined(seeds, growth):
    result = grow(cliques("abcde", "fghij", "ef"), seeds, growth=growth)
    assert {"".join(sorted(one.members)) for one in result.clusters} == {"abcde", "fghij"}
    assert "each group was grown by itself" in result.notes[-1]


@either_rule
def test_seeds_of_one_complex_need_not_touch(growth):
    graph = cliques("abcdef")
    graph.remove_edge("a", "b")
    (cluster,) = grow(graph, "ab", growth=growth).clusters
    assert set(cluster.members) == set("abcdef")


def test_growing_finds_a_complex_too_weak_to_be_reported():
    graph = cliques("abcde", "vwxyz")
    for u, _, data in graph.edges(data=True):
        data["weight"] = 1 if u < "v" else 0.1
    assert found_sets(graph) == {frozenset("abcde")}
    assert set(grow(graph, "x").clusters[0].members) == set("vwxyz")


@either_rule
@pytest.mark.parametrize("seeds", [[0], [0, 1, 2, 3], [1, 2, 3]])
def test_a_bait_whose_preys_do_not_touch_is_no_complex(seeds, growth):
    result = grow(nx.star_graph(6), seeds, growth=growth)
    assert result.clusters == []
    assert "no complex of 3 or more was found around" in result.notes[-1]


def test_growing_needs_a_seed():
    with pytest.raises(InputError, match="at least one protein"):
        grow(nx.path_graph(4), [])


def test_two_baits_with_the_same_prey_are_one_complex():
    [cluster] = find(nx.complete_multipartite_graph(1, 1, 20))
    assert (len(cluster), set(cluster.members[:2])) == (22, {0, 1})


def test_a_fan_is_as_cohesive_as_the_share_of_pairs_that_it_links():
    members = np.array([[0, 1, prey] for prey in range(2, 8)], np.int32).ravel()
    fan = join_fans(Candidates(np.full(6, 3), np.full(6, 0.56), members, np.ones(18)), 2000)
    assert fan.members.tolist() == list(range(8))
    assert fan.cohesions.tolist() == pytest.approx([0.56 * 13 / 28])


def test_a_size_limit_cuts_a_blob_into_pieces_and_not_into_near_copies():
    clusters = find(nx.gnp_random_graph(150, 0.8, seed=0), max_size=25)
    covered = {member for cluster in clusters for member in cluster.members}
    assert len(covered) >= 75
    assert sum(map(len, clusters)) <= 1.5 * len(covered)


def test_modules_are_found_in_a_full_matrix_of_correlations():
    random = np.random.default_rng(0)
    profiles = np.repeat(random.normal(size=(40, 30)), 12, 0) + random.normal(0, 0.6, (480, 30))
    graph = nx.from_numpy_array(np.abs(np.corrcoef(profiles)))
    scores = evaluate_sets(found_sets(graph), np.arange(480).reshape(40, 12).tolist(), graph)
    assert scores["f"] > 0.9
    assert scores["jaccard"] > 0.7


def test_chains_count_only_where_triangles_are_scarce_and_chains_are_not_chance():
    screen = nx.gnm_random_graph(1500, 6000, seed=0)
    assert not any(one.density < 0.7 and len(one) == 3 for one in find(screen))
    chains = [frozenset(range(start, start + 3)) for start in range(2000, 2120, 3)]
    for chain in chains:
        nx.add_path(screen, sorted(chain))
    result = find_complexes(as_network(screen), NeoComplexParameters())
    assert {frozenset(one.members) for one in result.clusters[:40]} == set(chains)
    assert "two-hybrid" in result.notes[0]
    screen.update(cliques(*(range(start, start + 6) for start in range(3000, 3600, 6))))
    assert not found_sets(screen) & set(chains)


@either_rule
def test_a_smallest_size_of_two_adds_dimers(growth):
    graph = cliques("abcde", "xy", "pq", "pe", "rs", "st", "az")
    assert found_sets(graph, growth=growth) == {frozenset("abcde")}
    assert found_sets(graph, growth=growth, min_size=2) == set(
        map(frozenset, ["abcde", "xy", "pq"])
    )


def test_a_dimer_is_confident_and_its_other_partners_are_not():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("a", "b", 0.9), ("c", "d", 0.9), ("x", "y", 0.4)])
    graph.add_weighted_edges_from((end, f"{end}{n}", 0.35) for end in "ab" for n in range(3))
    assert found_sets(graph, min_size=2) == {frozenset("ab"), frozenset("cd")}

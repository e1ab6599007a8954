"""What RSRGM finds."""

from itertools import combinations, count, product

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import cyplugin
from benchmarks.rsrgm_paper import CASES
from cyplugin import as_network
from cyplugin.core.errors import LimitError
from cyplugin.methods.rsrgm.detect import find_units
from cyplugin.methods.rsrgm.model import Fit, make_model
from cyplugin.methods.rsrgm.parameters import RsrgmParameters
from cyplugin.methods.rsrgm.units import read_units
from tests.support import CLIQUE_EDGES, CLIQUES, labels, shared

SOLVERS = [{"solver": "search"}, {"solver": "restarts", "restarts": 10}]
BY_NAME = {"ids": lambda case: case.name}


def run(graph, **values):
    return find_units(as_network(graph), RsrgmParameters(**values))


def units_of(result):
    return {(unit.kind, frozenset(unit.members)): set(unit.partners) for unit in result.clusters}


def planted(copies):
    """Copies of a clique, two overlapping cliques, a spoke and a bipartite pair: 50 proteins."""
    graph, truth, names = nx.Graph(), {}, count()
    for _ in range(copies):
        clique, first, both, second, hub, leaves, left, right = (
            [next(names) for _ in range(size)] for size in (6, 6, 2, 7, 1, 15, 6, 7)
        )
        for members in (clique, first + both, both + second):
            graph.add_edges_from(combinations(members, 2))
            truth["complex", frozenset(members)] = set()
        for members, partners in ((leaves, hub), (left, right), (right, left)):
            graph.add_edges_from(product(members, partners))
            truth["non-cohesive", frozenset(members)] = set(partners)
    return graph, truth


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("copies", [1, 6])
def test_defaults_recover_planted_units_with_their_kinds_and_partners(copies, seed):
    graph, truth = planted(copies)
    assert units_of(run(graph, seed=seed)) == truth


@pytest.mark.parametrize("seed", range(3))
def test_a_network_too_large_to_refine_gives_its_units_and_explains_every_link(seed, monkeypatch):
    monkeypatch.setattr("cyplugin.methods.rsrgm.search.REFINING_READS", 0)
    graph, truth = planted(6)
    result = run(graph, seed=seed)
    assert units_of(result) == truth and "a sketch alone" in result.notes[-1]
    graph.add_edges_from(
        np.random.default_rng(seed).integers(400, size=(300, 2)).tolist(), weight=0.2
    )
    rough, refined = (run(graph, seed=seed, iterations=count) for count in (None, 30))
    ends = np.array([rough.network.positions(edge) for edge in graph.edges if len(set(edge)) > 1]).T
    means = (rough.theta @ rough.psi).toarray()
    assert means[*ends].min() > 0 and means.T[*ends].min() > 0
    assert refined.objective < rough.objective < 1.1 * refined.objective


def test_restarts_recover_planted_units():
    graph, truth = planted(1)
    assert units_of(run(graph, solver="restarts")) == truth


def test_planted_units_survive_random_edges():
    graph, truth = planted(6)
    graph.add_edges_from(np.random.default_rng(0).integers(300, size=(60, 2)).tolist())
    found = units_of(run(graph))
    for kind, members in truth:
        overlaps = (len(members & ours) / len(members | ours) for k, ours in found if k == kind)
        assert max(overlaps) >= 0.75


@pytest.mark.parametrize(("cliques", "size"), [(1, 3), (100, 3), (70, 4), (3, 40), (1, 300)])
def test_each_separate_clique_is_one_complex(cliques, size):
    graph = nx.caveman_graph(cliques, size)
    expected = {("complex", frozenset(part)): set() for part in nx.connected_components(graph)}
    assert units_of(run(graph)) == expected


@pytest.mark.parametrize("smoothness", [0.5, 1])
@pytest.mark.parametrize(("hubs", "leaves"), [(1, 12), (1, 100), (1, 10_000), (2, 3000)])
def test_a_spoke_is_one_unit_and_leaves_the_factors_sparse(hubs, leaves, smoothness):
    result = run(nx.complete_bipartite_graph(hubs, leaves), smoothness=smoothness)
    members = frozenset(range(hubs, hubs + leaves))
    assert units_of(result) == {("non-cohesive", members): set(range(hubs))}
    assert result.theta.nnz + result.psi.nnz < 3 * (hubs + leaves)


def test_complexes_stand_out_of_a_matrix_of_all_pairs():
    random, graph = np.random.default_rng(0), nx.complete_graph(150)
    for u, v, data in graph.edges(data=True):
        data["weight"] = random.uniform(0.7, 1) if u // 10 == v // 10 else random.uniform(0, 0.2)
    found = {members for _, members in units_of(run(graph))}
    assert found == {frozenset(range(first, first + 10)) for first in range(0, 150, 10)}


@pytest.mark.parametrize("solver", SOLVERS)
def test_units_are_read_off_the_factors(solver):
    graph = nx.powerlaw_cluster_graph(200, 3, 0.6, seed=0)
    result = run(graph, max_units=50, threshold=0.25, min_size=4, **solver)
    assert sparse.issparse(result.theta) and result.theta.shape == (200, 50)
    assert sparse.issparse(result.psi) and result.psi.shape == (50, 200)
    columns = {frozenset(np.flatnonzero(column >= 0.25)) for column in result.theta.toarray().T}
    listed = [frozenset(unit.members) for unit in result.clusters]
    assert len(set(listed)) == len(listed)
    assert set(listed) == {members for members in columns if len(members) >= 4}
    assert {unit.kind for unit in result.clusters} == {"complex", "non-cohesive"}
    for unit in result.clusters:
        cohesive = nx.density(graph.subgraph(unit.members)) >= 0.1
        assert (unit.kind == "complex") == cohesive == (not unit.partners)
        assert unit.strengths[0] == 1 and unit.strengths[-1] > 0
        targets = unit.partners or unit.members
        links = sum(graph.has_edge(*pair) for pair in product(unit.members, targets))
        expected = links / len(unit) * links / nx.volume(graph, unit.members)
        assert unit.score == pytest.approx(expected, abs=1e-6)
    ranks = [(unit.kind, -unit.score) for unit in result.clusters]
    assert ranks == sorted(ranks)


def test_the_recorded_parameters_leave_what_was_automatic_to_the_next_network():
    small = run(nx.caveman_graph(1, 4))
    assert small.parameters["max_units"] is small.parameters["iterations"] is None
    assert "up to 4 units" in small.notes[-1] and "up to 4 units" in small.statements[-1].text
    assert len(run(nx.caveman_graph(30, 4), **small.parameters).clusters) == 30
    assert run(nx.path_graph(9), max_units=7).parameters["max_units"] == 7


def test_a_unit_binds_only_proteins_that_touch_its_members():
    network = as_network(nx.Graph([(0, 1), (0, 2), (0, 3), (4, 5)]))
    theta, psi = np.array([[0, 1, 1, 1, 0.2, 0]]).T, np.array([[0.2, 0, 0, 0, 0, 0.9]])
    fit = Fit(0.0, sparse.csr_array(theta), sparse.csr_array(psi), 1)
    (unit,) = read_units(network, make_model(network, 1, 2, 1), fit, 0.3, 3)
    assert unit.partners == [0]


@pytest.mark.parametrize("scale", [1e-300, 1e-3, 1000, 1e300])
def test_the_scale_of_confidences_does_not_matter(scale):
    graph = nx.les_miserables_graph()
    for *_, data in graph.edges(data=True):
        data["weight"] = min(data["weight"], 3)  # a wide range is read as ranks
    expected = run(graph)
    for *_, data in graph.edges(data=True):
        data["weight"] *= scale
    result = run(graph)
    assert units_of(result) == units_of(expected)
    assert result.objective == pytest.approx(expected.objective)


@pytest.mark.parametrize("doubt", [0.0, 0.02])
def test_doubtful_edges_do_not_join_two_complexes(doubt):
    graph = nx.complete_graph(12)
    for u, v, data in graph.edges(data=True):
        data["weight"] = 0.9 if (u < 6) == (v < 6) else doubt
    assert {members for _, members in units_of(run(graph))} == {
        frozenset(range(6)),
        frozenset(range(6, 12)),
    }


def test_one_huge_confidence_does_not_drown_the_rest():
    graph, truth = planted(1)
    nx.set_edge_attributes(graph, 1.0, "weight")
    graph.add_edge("a", "b", weight=1e200)
    assert units_of(run(graph)) == truth


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "graph",
    [nx.Graph(), nx.empty_graph(5), nx.path_graph(2), nx.Graph([(0, 1, {"weight": 0.0})])],
    ids=["empty", "edgeless", "one edge", "no confidence"],
)
def test_networks_with_nothing_to_find(graph, solver):
    result = run(graph, **solver)
    assert result.clusters == [] and np.isfinite(result.objective)
    assert result.theta.shape == result.psi.shape[::-1] == (len(graph), result.theta.shape[1])


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    "values",
    [
        {"sparsity": 0, "smoothness": 0},
        {"sparsity": 0},
        {"smoothness": 0},
        {"sparsity": 1000, "smoothness": 1000},
        {"max_units": 1},
        {"iterations": 1},
    ],
    ids=str,
)
def test_extreme_parameters_give_finite_factors(values, solver):
    result = run(nx.les_miserables_graph(), **values, **solver)
    assert np.isfinite(result.objective)
    assert result.theta.min() >= 0 and result.psi.min() >= 0


def test_too_many_units_are_refused():
    with pytest.raises(LimitError, match="set max_units to 500,000 or fewer"):
        run(nx.path_graph(1000), max_units=500_001)


def test_the_default_stays_under_the_limit_and_says_so(monkeypatch):
    monkeypatch.setattr("cyplugin.core.limits.MAX_FACTOR_CELLS", {"search": 20_000})
    result = run(nx.path_graph(1000))
    assert result.theta.shape[1] == 20 and "at most 20 units" in result.notes[0]


@pytest.mark.parametrize("case", CASES, **BY_NAME)
def test_the_search_beats_the_best_restart(case):
    network = case.network(shared("data"))
    assert find_units(network, case.parameters()).objective <= case.objective_to_beat


@pytest.mark.parametrize("case", CASES, **BY_NAME)
def test_restarts_find_about_as_many_units_as_the_paper(case):
    network = case.network(shared("data"))
    result = find_units(network, case.parameters(solver="restarts", restarts=2))
    assert len(result.clusters) == pytest.approx(case.units[0], rel=0.15)


@pytest.mark.parametrize("seed", range(6))
def test_a_protein_that_hangs_on_a_clique_by_one_edge_is_no_member(seed):
    assert labels(cyplugin.rsrgm(nx.Graph(CLIQUE_EDGES), seed=seed)) == CLIQUES

"""The update and the objective against a dense transcription of the paper's formulas."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from cyplugin import as_network
from cyplugin.core.progress import SILENT
from cyplugin.methods.rsrgm.detect import find_units
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import assess, make_model
from cyplugin.methods.rsrgm.parameters import RsrgmParameters
from cyplugin.methods.rsrgm.update import Step, iterate

EPS = 2.2e-16


def dense_objective(a, theta, psi, lam, beta):
    means = theta @ psi
    gaps = ((theta[:, None, :] - psi.T[None, :, :]) ** 2).sum(axis=2)
    penalties = lam * theta.sum() + lam * psi.sum() + beta / 2 * (a * gaps).sum()
    return -(a * np.log(means + EPS)).sum() + means.sum() + penalties


def dense_iteration(a, theta, psi, lam, beta):
    d = a.sum(axis=1)
    pull = a * (1 / (theta @ psi + EPS) + beta)
    theta = theta * (pull @ psi.T) / (psi.sum(axis=1) + lam + beta * d[:, None] * theta + EPS)
    pull = a * (1 / (theta @ psi + EPS) + beta)
    psi = psi * (theta.T @ pull) / (theta.sum(axis=0)[:, None] + lam + beta * d * psi + EPS)
    return theta, psi


def random_network(size, seed, weighted=False):
    graph = nx.gnp_random_graph(size, 0.2, seed=seed)
    if weighted:
        weights = np.random.default_rng(seed).random(len(graph.edges))
        nx.set_edge_attributes(graph, dict(zip(graph.edges, weights, strict=True)), "weight")
    return as_network(graph)


def factor(values):
    return Factor.of_sparse(sparse.csr_array(values))


@given(
    size=st.integers(2, 30),
    units=st.sampled_from([1, 3, 40, 400]),
    filled=st.sampled_from([0.02, 0.3, 1.0]),
    lam=st.floats(0.1, 4),
    beta=st.floats(0, 4),
    weighted=st.booleans(),
    seed=st.integers(0, 1000),
)
def test_update_and_objective_follow_the_formulas(size, units, filled, lam, beta, weighted, seed):
    model = make_model(random_network(size, seed, weighted), units, lam, beta)
    a = model.matrix().toarray()
    random, shape = np.random.default_rng(seed), (2, size, units)
    theta, psi = random.random(shape) * (random.random(shape) < filled)
    ours, expected = (factor(theta), factor(psi)), (theta, psi.T)
    for _ in range(3):
        ours = iterate(model, *ours, Step(), SILENT)
        expected = dense_iteration(a, *expected, lam, beta)
    fit = assess(model, ours[0].matrix(), ours[1].matrix(), 3, SILENT)
    theta, psi = fit.theta.toarray(), fit.psi.toarray()
    np.testing.assert_allclose(theta, expected[0], rtol=1e-4, atol=1e-6)
    np.testing.assert_allclose(psi, expected[1], rtol=1e-4, atol=1e-6)
    assert fit.objective == pytest.approx(dense_objective(a, theta, psi, lam, beta), rel=1e-10)


def test_restarts_keep_the_lowest_of_the_papers_fits():
    network = random_network(40, seed=1)
    a = nx.to_numpy_array(nx.gnp_random_graph(40, 0.2, seed=1))
    objectives = []
    for number in range(4):
        random = np.random.default_rng([7, number])
        theta, psi = (random.random((40, 20), np.float32).astype(float) for _ in range(2))
        factors = theta, psi.T
        for _ in range(150):
            factors = dense_iteration(a, *factors, 2.0, 0.5)
        objectives.append(dense_objective(a, *factors, 2.0, 0.5))
    parameters = RsrgmParameters(solver="restarts", restarts=4, max_units=20, seed=7)
    assert find_units(network, parameters).objective == pytest.approx(min(objectives), rel=1e-3)


@pytest.mark.parametrize("solver", ["search", "restarts"])
def test_the_reported_objective_is_that_of_the_reported_factors(solver):
    graph = nx.les_miserables_graph()
    parameters = RsrgmParameters(solver=solver, restarts=2, sparsity=1.5, smoothness=0.5)
    result = find_units(as_network(graph, weight=None), parameters)
    a = nx.to_numpy_array(graph, result.nodes, weight=None)
    expected = dense_objective(a, result.theta.toarray(), result.psi.toarray(), 1.5, 0.5)
    assert result.objective == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("units", [2, 200])
def test_only_a_zero_that_would_lower_the_objective_is_revived(units):
    graph = nx.disjoint_union(nx.complete_graph(5), nx.complete_graph(5))
    model = make_model(as_network(graph), units, 1.0, 1.0)
    start = np.zeros((10, units))
    start[1:5, 0] = start[5:, 1] = 0.8
    expected = start > 0
    for revival in (0.0, 1.0):
        theta, _ = iterate(model, factor(start), factor(start), Step(revival=revival), SILENT)
        expected[0, 0] = revival > 0
        assert ((theta.matrix().toarray() > 0) == expected).all()


def test_a_capped_protein_keeps_the_units_that_explain_most():
    model = make_model(as_network(nx.complete_graph(6)), 200, 1.0, 1.0)
    start = np.zeros((6, 200))
    start[:, :12] = np.random.default_rng(0).permutation(np.linspace(0.1, 0.6, 12))
    free, capped = (
        iterate(model, factor(start), factor(start), step, SILENT)[0].matrix().toarray()
        for step in (Step(), Step(most_units=3))
    )
    np.testing.assert_array_equal(capped, free * (start >= np.sort(start[0])[-3]))

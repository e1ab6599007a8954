"""Building the simple graph."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import cyplugin
from cyplugin.core.network import EdgeTable
from tests.support import CLIQUE_EDGES

ROWS = st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7), st.sampled_from([0.0, 0.5, 2.0])))


def simplified(rows, names=None, order=range(8)):
    place = {node: position for position, node in enumerate(order)}
    sources, targets = (np.array([place[row[end]] for row in rows], dtype=int) for end in (0, 1))
    weights = np.array([row[2] for row in rows])
    names = names and [names[node] for node in order]
    return EdgeTable(list(order), sources, targets, weights, names=names).simplify()


@given(ROWS)
def test_loops_go_and_repeats_keep_their_largest_weight(rows):
    expected = {}
    for u, v, weight in rows:
        if u != v:
            expected[min(u, v), max(u, v)] = max(weight, expected.get((min(u, v), max(u, v)), 0))
    network = simplified(rows)
    assert {
        (u, v): network.weights[slot] for u, v, slot in zip(*network.edges(), strict=True)
    } == expected
    assert network.summary.loops + network.summary.merged + len(expected) == len(rows)


@given(ROWS, st.permutations(range(8)), st.randoms())
def test_the_order_of_rows_and_nodes_changes_nothing(rows, order, random):
    shuffled = [(v, u, weight) for u, v, weight in random.sample(rows, len(rows))]
    names = ["twin", "twin", *"abcdef"]
    assert simplified(shuffled, names, order).summary == simplified(rows, names).summary


@pytest.mark.parametrize("method", [cyplugin.neocomplex, cyplugin.rsrgm])
def test_members_are_the_callers_identifiers(method):
    graph = nx.relabel_nodes(nx.Graph(CLIQUE_EDGES), lambda name: ("protein", name))
    members = {member for cluster in method(graph).clusters for member in cluster.members}
    assert {("protein", name) for name in "abcdefghi"} <= members <= set(graph)


def test_a_matrix_keeps_its_order_and_is_not_changed():
    matrix = nx.to_scipy_sparse_array(nx.barbell_graph(6, 0), dtype=float)
    network = cyplugin.as_network(matrix)
    assert (network.nodes, network.edge_count, network.summary.merged) == (list(range(12)), 31, 0)
    assert cyplugin.as_network(sparse.triu(matrix)).summary == network.summary
    assert matrix.nnz == 62


@pytest.mark.parametrize(
    ("graph", "words"),
    [
        ("ppi.tsv", "Cannot read"),
        (sparse.csr_array((2, 3)), "square"),
        (nx.Graph([("a", "b", {"weight": -1})]), "a - b, .-1., is negative"),
        (nx.Graph([(0, i, {"weight": w}) for i, w in enumerate([1, 1, "x"])]), "not a number"),
    ],
)
def test_what_cannot_be_a_network_is_explained(graph, words):
    with pytest.raises(cyplugin.InputError, match=words):
        cyplugin.neocomplex(graph)


@given(ROWS, st.lists(st.integers(0, 7), unique=True))
def test_the_edges_among_members_are_those_of_every_pair(rows, members):
    network, members = simplified(rows), np.array(members, dtype=np.int32)
    first, second = np.triu_indices(len(members), 1)
    slots = network.slots(members[first], members[second])
    expected = [part[slots >= 0].tolist() for part in (first, second, slots)]
    assert [part.tolist() for part in network.edges_among(members)] == expected

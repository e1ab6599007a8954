from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cyplugin import as_network, necc
from cyplugin.formats.networks import read_network
from cyplugin.methods.necc import edge_necc, pair_necc
from tests.methods.neocomplex_support import plain_necc
from tests.support import shared

graphs = st.builds(nx.gnp_random_graph, st.integers(0, 14), st.floats(0, 1), st.integers(0, 999))


def test_known_answer():
    graph = nx.Graph(map(tuple, ["ab", "ac", "ad", "bc", "bd", "cd", "ce", "de", "ef"]))
    expected = dict.fromkeys(["ab", "ac", "ad", "bc", "bd"], 1)
    expected |= {"cd": 6 / 7, "ce": 2 / 3, "de": 2 / 3, "ef": 0}
    assert {u + v: value for (u, v), value in necc(graph).items()} == pytest.approx(expected)


def test_karate_club_ignoring_its_weights():
    assert sum(necc(nx.karate_club_graph()).values()) == pytest.approx(51.4301114318, abs=1e-9)


@pytest.mark.parametrize(
    ("path", "total"),
    [("yeast/collins2007.tsv", 7412.70290627), ("human/biogrid_3.4.164.tsv.gz", 52638.8119270)],
)
def test_known_sums_on_real_networks(path, total):
    network = read_network(shared(f"data/{path}"))
    assert edge_necc(network).sum() / 2 == pytest.approx(total, abs=1e-6)


def test_an_edge_is_listed_once_and_found_from_either_end():
    values = necc(nx.Graph([("a", "b"), ("b", "c"), ("a", "c"), ("c", "d")]))
    assert len(values) == 4
    assert values["b", "a"] == values["a", "b"] == values.get(("b", "a")) == 1
    assert ("d", "c") in values
    assert ("a", "d") not in values
    assert values.get(("a", "d")) is None
    with pytest.raises(KeyError):
        values["a", "d"]


@given(graphs)
def test_every_slot_equals_the_set_based_version(graph):
    network = as_network(graph)
    slots = zip(network.rows.tolist(), network.indices.tolist(), strict=True)
    assert edge_necc(network) == pytest.approx([plain_necc(graph, u, v) for u, v in slots])


@given(graphs)
def test_pairs_with_and_without_an_edge_equal_the_set_based_version(graph):
    pairs = list(combinations(graph, 2))
    sources, targets = np.array(pairs, int).reshape(-1, 2).T
    expected = [plain_necc(graph, u, v) for u, v in pairs]
    assert pair_necc(as_network(graph), sources, targets) == pytest.approx(expected)


def test_a_hub_with_many_partners():
    assert set(necc(nx.windmill_graph(10_000, 3)).values()) == {1.0}

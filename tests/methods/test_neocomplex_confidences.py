"""Doubtful edges, and what stronger evidence may and may not change."""

from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cyplugin
from cyplugin.methods.neocomplex.confidences import without_doubtful
from tests.methods.neocomplex_support import as_network, cliques, find, found_sets, planted


def weighted(graph, usual, special):
    nx.set_edge_attributes(graph, usual, "weight")
    graph.add_weighted_edges_from((u, v, weight) for (u, v), weight in special.items())
    return graph


def buried_complexes():
    complexes = [list(range(start, start + 5)) for start in range(0, 50, 5)]
    sure = dict.fromkeys(cliques(*complexes).edges, 0.95)
    return weighted(nx.gnm_random_graph(300, 9000, seed=1), 0.2, sure), complexes


def test_doubtful_edges_do_not_bury_confident_complexes():
    graph, complexes = buried_complexes()
    assert sorted(sorted(c.members) for c in find(graph)[: len(complexes)]) == complexes


@pytest.mark.parametrize(("sure", "left"), [(["ab"], 15), (["ab", "ac"], 12)])
def test_the_yardstick_is_a_proteins_second_best_edge(sure, left):
    graph = weighted(cliques("abcdef"), 0.2, dict.fromkeys(sure, 1.0))
    assert without_doubtful(as_network(graph)).edge_count == left


def test_the_summary_and_the_methods_say_how_many_edges_were_used():
    graph, _ = buried_complexes()
    used = 100 + sum(min(edge) >= 50 for edge in graph.edges)
    result = cyplugin.neocomplex(graph)
    assert any(f"{used:,} were used" in note for note in result.notes)
    assert any(f"{used:,} were used for clustering" in each.text for each in result.statements)
    assert not any("used" in note for note in cyplugin.neocomplex(cliques("abcd")).notes)


@given(st.data(), st.integers(3, 14), st.floats(1, 9))
def test_stronger_evidence_for_any_edges_keeps_a_complex_whole(data, size, factor):
    pairs = st.sampled_from(list(combinations(range(size), 2)))
    stronger = data.draw(
        st.dictionaries(pairs, st.sampled_from([0.1 * factor, 0.05 * (1 + factor)]))
    )
    assert frozenset(range(size)) in found_sets(weighted(nx.complete_graph(size), 0.1, stronger))


@given(st.integers(0, 20), st.integers(2, 4), st.sampled_from([2, 4, 20, 1000]))
def test_stronger_evidence_never_evicts_its_protein_from_a_complex_amid_noise(seed, edges, factor):
    graph, _ = planted(seed, size=200, noise=200)
    members = list(range(200, 210))
    graph.update(cliques(members))
    graph.add_edges_from((member, member - 200) for member in members)
    stronger = {(200, other): 0.1 * factor for other in members[1 : 1 + edges]}
    assert any(found >= set(members) for found in found_sets(weighted(graph, 0.1, stronger)))

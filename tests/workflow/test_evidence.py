"""Shared function as evidence."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import cyplugin
from cyplugin.core.errors import InputError
from cyplugin.methods.shared_function import weigh_by_function

FIRST, SECOND = ([f"{letter}{n}" for n in range(5)] for letter in "AB")
OTHERS = [f"Z{n}" for n in range(20)]
ONTOLOGY = "".join(
    f"[Term]\nid: GO:{term:07}\nname: term {term}\n"
    + f"is_a: GO:{100 + term // 5:07}\n" * (term < 10)
    + "\n"
    for term in (*range(12), 100, 101)
)


@pytest.fixture
def graph():
    """Two complexes that the network alone cannot tell apart."""
    graph = nx.complete_graph(FIRST + SECOND)
    nx.add_path(graph, OTHERS)
    return graph


@pytest.fixture
def gaf(tmp_path):
    def write(terms, code="IDA", aspect="P"):
        rows = [(protein, term, code, aspect) for protein, term in terms.items()]
        rows += [(protein, 11, "IDA", "P") for protein in OTHERS]
        path = tmp_path / "function.gaf"
        path.write_text(
            "!gaf-version: 2.2\n"
            + "".join(
                f"DB\t{name}\t{name}\tinvolved_in\tGO:{term:07}\tREF\t{code}\t\t{aspect}\t\t\t"
                "protein\ttaxon:9606\t20220101\tDB\t\t\n"
                for name, term, code, aspect in rows
            )
        )
        return path

    return write


def found(result):
    return sorted(sorted(one.members) for one in result.clusters if one.kind == "complex")


BY_COMPLEX = dict.fromkeys(FIRST, 1) | dict.fromkeys(SECOND, 6)


def test_function_tells_two_complexes_apart_and_the_result_says_so(graph, gaf):
    assert found(cyplugin.detect(graph)) == [FIRST + SECOND]
    result = cyplugin.detect(graph, evidence=gaf(BY_COMPLEX))
    assert FIRST in found(result)
    assert SECOND in found(result)
    assert any(note.startswith("Evidence: weighed 64 of 64") for note in result.notes)
    assert any("function.gaf" in each.text and each.citations for each in result.statements)
    assert result.input.weight_column is None
    assert set(result.network.weights) == {1}


@pytest.mark.parametrize(
    "kind", [{"aspect": "C"}, *({"code": code} for code in ("IPI", "ND", "IC", "NAS", "TAS"))]
)
def test_terms_that_may_come_from_the_complexes_are_no_evidence(graph, gaf, kind):
    assert found(cyplugin.detect(graph, evidence=gaf(BY_COMPLEX, **kind))) == [FIRST + SECOND]


def test_an_ontology_relates_proteins_whose_own_terms_differ(graph, gaf, tmp_path):
    evidence = gaf({protein: term for term, protein in enumerate(FIRST + SECOND)})
    (tmp_path / "go.obo").write_text(ONTOLOGY)
    assert FIRST not in found(cyplugin.detect(graph, evidence=evidence))
    assert FIRST in found(cyplugin.detect(graph, evidence=evidence, ontology=tmp_path / "go.obo"))


@pytest.mark.parametrize("method", ["neocomplex", "rsrgm"])
def test_a_cluster_of_one_function_ranks_first(gaf, method):
    graph = nx.union(nx.complete_graph(FIRST), nx.complete_graph(SECOND))
    nx.add_path(graph, OTHERS)
    for coherent, mixed in ((FIRST, SECOND), (SECOND, FIRST)):
        terms = dict.fromkeys(coherent, 1) | dict(zip(mixed, (2, 2, 2, 3, 3), strict=True))
        result = cyplugin.detect(graph, method, evidence=gaf(terms))
        assert sorted(result.clusters[0].members) == coherent


def test_enrichment_in_the_same_terms_is_not_offered_as_support(graph, gaf):
    evidence = gaf(BY_COMPLEX)
    result = cyplugin.detect(graph, evidence=evidence, annotations=evidence)
    assert any(note.startswith("Enrichment") and "circular" in note for note in result.notes)


def test_evidence_that_can_do_nothing_is_refused(graph, gaf):
    with pytest.raises(InputError, match="ignore all weights"):
        cyplugin.detect(graph, evidence=gaf(BY_COMPLEX), growth="density")
    graph.remove_edges_from(combinations(OTHERS, 2))
    with pytest.raises(InputError, match="No interaction has a process or function term"):
        cyplugin.detect(graph, evidence=gaf(BY_COMPLEX, code="IPI"))


def test_the_weights_equal_a_plain_cosine():
    network = cyplugin.as_network(nx.gnm_random_graph(30, 120, seed=0))
    has = np.random.default_rng(0).random((12, 30)) < 0.2
    vectors = has.T * np.log((has.any(axis=0).sum() + 1) / has.sum(axis=1)) * (has.sum(axis=1) > 1)
    lengths = np.linalg.norm(vectors, axis=1)
    ends = list(zip(network.rows, network.indices, strict=True))
    cosines = {
        (u, v): vectors[u] @ vectors[v] / (lengths[u] * lengths[v])
        for u, v in ends
        if lengths[u] and lengths[v]
    }
    plain = [cosines.get(edge, np.median([*cosines.values()])) for edge in ends]
    weighed, judged = weigh_by_function(network, [sparse.csr_array(has)])
    assert 0 < judged == len(cosines) / 2 < 120
    assert weighed.weights == pytest.approx(0.15 + 0.85 * np.sqrt(plain), abs=1e-5)

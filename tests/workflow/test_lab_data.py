"""Pull-downs and hit lists, with and without a background."""

from itertools import combinations

import networkx as nx
import pytest

import cyplugin
from tests.references.publishers import CORE, publishing
from tests.support import clique, labels, shared, write_edges

RING, DIMERS, APART = ["R1", "R2", "R3", "R4"], ["D1", "D2", "D3"], ["X1", "X2", "X3"]
KNOWN = [*clique(RING), *clique(DIMERS), *clique(APART), ("R1", "ELSEWHERE")]
CAUGHT = {
    "B1": [*RING, "X1", *(f"N{i}" for i in range(8))],
    "B2": [*RING[:3], *DIMERS, "X2", *(f"M{i}" for i in range(8))],
    "B3": ["X3", *(f"K{i}" for i in range(8))],
}
SPOKES = [(bait, prey) for bait, preys in CAUGHT.items() for prey in preys]


@pytest.fixture
def background(tmp_path):
    return write_edges(tmp_path / "known.tsv", KNOWN)


@pytest.fixture
def saint(tmp_path):
    rows = [(bait, prey, prey, 10, 0.0) for bait, prey in SPOKES]
    rows += [("B3", prey, prey, 1, 0.6) for prey in APART[:2]]
    return write_edges(
        tmp_path / "saint.txt", [("Bait", "Prey", "PreyGene", "AvgSpec", "BFDR"), *rows]
    )


def holding(result, protein):
    return next(cluster for cluster in result.clusters if protein in cluster.labels)


def test_only_proteins_that_came_down_together_are_joined(saint, background):
    result = cyplugin.detect(saint, background=background)
    preys = [[name for name in names if name not in CAUGHT] for names in labels(result)]
    assert sorted(preys) == [DIMERS, RING]
    assert result.network.edge_count == result.input.edges == len(SPOKES)
    ring = holding(result, "R4")
    assert sorted(map(sorted, ring.background_edges)) == list(map(list, combinations(RING, 2)))
    baits = set(ring.labels) & set(CAUGHT)
    assert {catch.bait: catch.caught - (catch.bait in baits) for catch in ring.baits} == {
        "B1": 4,
        "B2": 3,
    }
    assert any("9 known interactions" in note for note in result.input.notes)


def test_the_methods_paragraph_and_the_stored_result_tell_of_the_background(
    saint, background, tmp_path
):
    result = cyplugin.detect(saint, background=background)
    for name in ("result.json", "report.html"):
        cyplugin.write_result(result, tmp_path / name)
    assert cyplugin.read_result(tmp_path / "result.json").clusters == result.clusters
    assert "one bait pulled down together" in (tmp_path / "report.html").read_text("utf-8")


def test_unmarked_baits_are_found_by_their_shape(saint, background):
    marked, plain = (cyplugin.detect(x, background=background) for x in (saint, nx.Graph(SPOKES)))
    assert labels(plain) == labels(marked)


def test_a_network_that_is_no_star_borrows_among_all_its_proteins(background):
    path = nx.path_graph(["R1", "X1", "R2", "X2", "R3", "X3", "R4"])
    found = cyplugin.detect(path, background=background, max_q=1)
    assert set(RING) <= set(holding(found, "R1").labels)


def test_without_a_background_preys_are_grouped_by_their_baits_and_the_user_is_told(saint):
    result = cyplugin.detect(saint)
    assert {"R1", "R2", "R3"} <= set(holding(result, "R1").labels)
    assert not {"K0", "M0"} <= set(holding(result, "K0").labels)
    assert {cluster.q_value for cluster in result.clusters} == {None}
    assert not any(cluster.background_edges for cluster in result.clusters)
    assert any("--background" in note for note in result.input.notes)


def test_a_papers_protocol_sees_the_edges_as_they_are(saint):
    assert cyplugin.detect(saint, growth="density").clusters == []


def test_cliques_beside_a_hub_are_not_taken_for_baits():
    graph = nx.Graph([*clique("abcde"), *clique("fghij"), *(("hub", n) for n in range(300))])
    result = cyplugin.neocomplex(graph)
    assert labels(result) == [list("abcde"), list("fghij")] and not result.network.pull_downs


@pytest.mark.parametrize("form", ["file", "list", "mapping"])
def test_a_hit_list_gives_the_complexes_among_its_hits(form, background, tmp_path):
    changes = {"R1": 2.0, "R2": 1.5, "R3": 3.0, "D1": -1.0, "UNKNOWN": 0.5}
    file = write_edges(tmp_path / "hits.tsv", [("gene", "logFC"), *changes.items()])
    hits = {"file": file, "list": list(changes), "mapping": changes}[form]
    result = cyplugin.detect(hits, background=background)
    assert labels(result) == [RING[:3]] and result.network.labels == ["D1", "R1", "R2", "R3"]
    values = [list(column) for column in result.network.measurements.values()]
    assert values == [[-1.0, 2.0, 1.5, 3.0]] * (form != "list")
    with pytest.raises(cyplugin.InputError, match="background"):
        cyplugin.detect(hits)


def test_a_background_of_other_proteins_is_refused(saint):
    with pytest.raises(cyplugin.InputError, match="No identifier"):
        cyplugin.detect(saint, background=nx.Graph(clique("pqr")))


@pytest.mark.parametrize(
    ("file", "floor"), [("tip49_saint.txt.gz", 0.55), ("gordon_all.tsv.gz", 0.48)]
)
def test_real_pull_downs_with_biogrid_behind_them(file, floor):
    known = shared("data/human/biogrid_3.4.164.tsv.gz")
    result = cyplugin.detect(shared(f"data/lab/{file}"), background=known)
    assert cyplugin.evaluate(result, shared("data/human/complexes_corum.tsv"))["f"] >= floor


def test_conditions_choose_the_hits_and_a_cut_off_their_interactions(tmp_path):
    weighted = [(*pair, 0.2 if "R4" in pair else 0.9) for pair in KNOWN]
    known = write_edges(tmp_path / "known.tsv", weighted)
    rows = [(name, 0.01 if name in RING else 0.5) for name in (*RING, *DIMERS)]
    hits = write_edges(tmp_path / "hits.tsv", [("gene", "FDR"), *rows])
    result = cyplugin.detect(hits, background=known, where="FDR<=0.05", min_weight=0.5)
    assert result.network.labels == RING and labels(result) == [RING[:3]]
    with pytest.raises(cyplugin.InputError, match="no protein with FDR>1"):
        cyplugin.detect(hits, background=known, where="FDR>1")


@pytest.mark.parametrize("form", ["hits", "pull-downs"])
def test_references_supply_the_background_and_are_cited(form, monkeypatch, tmp_path):
    rows = [("Bait", "Prey"), *(("Viral", prey) for prey in CORE)]
    source = CORE if form == "hits" else write_edges(tmp_path / "caught.tsv", rows)
    with publishing(monkeypatch, tmp_path):
        cyplugin.get_references("human")
        result = cyplugin.detect(source, references="human")
    assert set(CORE) <= set(result.clusters[0].labels) and result.clusters[0].known
    cited = [citation for each in result.input.statements for citation in each.citations]
    assert any("STRING" in citation for citation in cited)

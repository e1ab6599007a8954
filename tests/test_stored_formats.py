"""What a release stored opens whole in every later one. The samples are never made again."""

import json

import pytest

import cyplugin
from tests.support import ROOT, Plain

STORED = ROOT / "tests" / "stored"


def assert_whole_1(result):
    found = {c.title: (c.kind, "".join(sorted(c.labels))) for c in result.clusters}
    assert found == {
        "First complex": ("complex", "abcde"),
        "Second complex": ("complex", "efghi"),
        "Third complex": ("orthology", "pqrst"),
    }
    carried = result.cluster("O1")
    assert (carried.origin.species, len(carried.origin.predicted_edges)) == ("two", 6)
    assert carried.terms[0].hits == 5 and carried.known.overlap_score == 1
    assert (result.species, len(result.complex_clusters), result.input.edges) == ("one", 3, 24)
    assert result.parameters["growth"] == "adaptive"


def assert_whole_2(result):
    found = {c.title: c for c in result.clusters}
    assert found.keys() == {"First complex", "Second complex"}
    first = found["First complex"]
    assert set("abcde") <= set(first.labels) and len(first.member_support) == len(first)
    assert first.q_value < 0.05 and 0 < first.support <= 1
    assert (first.baits[0].bait, len(first.background_edges)) == ("bait", 10)
    assert (first.measurement.mean, first.measurement.measured) == (2, 4)
    assert {"Chance", "Measurements"} <= {each.topic for each in result.statements}


VERSIONS = {1: assert_whole_1, 2: assert_whole_2}


@pytest.mark.parametrize("version", VERSIONS)
def test_result_json(version):
    VERSIONS[version](cyplugin.read_result(STORED / f"result-{version}.json"))


@pytest.mark.parametrize("version", VERSIONS)
def test_run_columns(version, mock_cytoscape, cytoscape):
    session = json.loads((STORED / f"columns-{version}.json").read_text())
    suid = mock_cytoscape.add_network(
        "synthetic", session["edges"], edge_columns=session.get("edge_columns")
    )
    plain = Plain(mock_cytoscape, suid)
    before = mock_cytoscape.snapshot()
    for kind, table in session["tables"].items():
        plain.call("POST", f"tables/default{kind}/columns", table["columns"])
        rows = {"key": "name", "dataKey": "name", "data": table["rows"]}
        plain.call("PUT", f"tables/default{kind}", rows)
    run = cytoscape.load("old")
    VERSIONS[version](run)
    assert run.messages == []
    cytoscape.remove("old")
    assert mock_cytoscape.snapshot() == before

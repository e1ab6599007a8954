"""What a release stored opens whole in every later one. The samples are never made again."""

import json

import pytest

import cyplugin
from tests.support import ROOT, Plain

STORED = ROOT / "tests" / "stored"
VERSIONS = [1]


def assert_whole(result):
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


@pytest.mark.parametrize("version", VERSIONS)
def test_result_json(version):
    assert_whole(cyplugin.read_result(STORED / f"result-{version}.json"))


@pytest.mark.parametrize("version", VERSIONS)
def test_run_columns(version, mock_cytoscape, cytoscape):
    session = json.loads((STORED / f"columns-{version}.json").read_text())
    plain = Plain(mock_cytoscape, mock_cytoscape.add_network("synthetic", session["edges"]))
    before = mock_cytoscape.snapshot()
    for kind, table in session["tables"].items():
        plain.call("POST", f"tables/default{kind}/columns", table["columns"])
        rows = {"key": "name", "dataKey": "name", "data": table["rows"]}
        plain.call("PUT", f"tables/default{kind}", rows)
    run = cytoscape.load("old")
    assert_whole(run)
    assert run.messages == []
    cytoscape.remove("old")
    assert mock_cytoscape.snapshot() == before

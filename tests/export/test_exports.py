"""Results written to files, and read back."""

import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from ndex2.cx2 import RawCX2NetworkFactory

import cyplugin
from cyplugin.figures.membership import Membership
from cyplugin.figures.svg import cluster_picture
from tests.support import CLIQUE_EDGES, EXAMPLES, HOSTILE, clique, labels

NAMES = [*HOSTILE, "007", "NA", "a;b", 'q"uote', "back\\slash", "two words", "'tis", "é"]


def found(edges):
    return cyplugin.neocomplex(nx.Graph(edges))


def written(result, path):
    cyplugin.write_result(result, path)
    return path


@pytest.mark.parametrize("extension", ["txt", "tsv", "gmt", "json"])
@pytest.mark.parametrize("edges", [clique(NAMES) + clique("xyz"), ["ab"]], ids=["awkward", "none"])
def test_clusters_read_back_as_they_were(tmp_path, extension, edges):
    result = found(edges)
    assert labels(cyplugin.read_result(written(result, tmp_path / f"r.{extension}"))) == labels(
        result
    )


def test_json_holds_the_whole_result(tmp_path):
    networks = {
        s: cyplugin.read_network(EXAMPLES / f"synthetic_{s}.tsv") for s in ("alpha", "beta")
    }
    result = cyplugin.cross_species(networks, EXAMPLES / "synthetic_orthologs.tsv")["alpha"]
    result = cyplugin.annotate(result, EXAMPLES / "synthetic_complexes.gmt")
    result = cyplugin.enrich(result, EXAMPLES / "synthetic_functions.gmt")
    back = cyplugin.read_result(written(result, tmp_path / "r.json"))
    for part in ("clusters", "complex_clusters", "parameters", "input", "notes", "species"):
        assert getattr(back, part) == getattr(result, part)


@given(st.data())
def test_damaged_json_is_refused_or_read_but_never_crashes(tmp_path_factory, data):
    path = written(found(CLIQUE_EDGES), tmp_path_factory.mktemp("damaged") / "r.json")
    document = json.loads(path.read_text())
    part = data.draw(st.sampled_from([document, document["clusters"][0], document["input"]]))
    key = data.draw(st.sampled_from(sorted(part)))
    part[key] = data.draw(st.sampled_from([None, -1, "x", [], [[]], {}, 1.5]))
    path.write_text(json.dumps(document))
    try:
        assert all(len(c.members) == len(c.strengths) for c in cyplugin.read_result(path).clusters)
    except cyplugin.InputError as error:
        assert "r.json" in str(error)


def test_a_spreadsheet_runs_no_cell(tmp_path):
    path = written(found(clique(["=1+1", "@cmd", "+x|y", "-2+3"])), tmp_path / "r.tsv")
    cells = [cell for row in csv.reader(path.read_text().splitlines(), "excel-tab") for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_the_report_is_self_contained_and_names_stay_text(tmp_path):
    graph = nx.Graph(clique([*HOSTILE, "<b>\x01"]), name=HOSTILE[0])
    result = cyplugin.neocomplex(graph)
    page = written(result, tmp_path / "r.html").read_text()
    assert "&lt;img src=x" in page and "Ma et al., 2017" in page and page.count("<svg") == 3
    assert not any(tag in page for tag in ("<img", "<script>alert", "<link", "<b>\x01"))
    svg = cluster_picture(
        result.network, Membership(result.clusters), result.clusters[0], labelled=True
    )
    assert "=1+1" in ElementTree.fromstring(svg).itertext()


def test_cx2_opens_in_ndex2_with_its_columns_and_style(tmp_path):
    path = written(found(CLIQUE_EDGES), tmp_path / "r.cx2")
    network = RawCX2NetworkFactory().get_cx2network(str(path))
    nodes = {node["v"]["name"]: node for node in network.get_nodes().values()}
    assert (nodes["e"]["v"]["clusters"], len(network.get_edges())) == (["C1", "C2"], 22)
    style = network.get_visual_properties()
    fills = style["nodeMapping"]["NODE_BACKGROUND_COLOR"]["definition"]
    assert (fills["attribute"], len({entry["vp"] for entry in fills["map"]})) == ("primary", 2)
    assert style["edgeMapping"]["EDGE_OPACITY"]["definition"]["map"][0]["vp"] <= 1
    assert cyplugin.read_network(path).edge_count == 22


def test_a_file_is_written_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "r.txt"
    path.write_text("earlier")

    def half(self, content):
        self.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(cyplugin.InputError, match="No space left"):
        cyplugin.write_result(found(CLIQUE_EDGES), path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("r.txt", "earlier")]

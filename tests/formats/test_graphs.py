import json

import networkx
import pytest

from cyplugin.core.errors import InputError
from cyplugin.formats.json_graphs import EDGE_ID, cx2_interactions
from cyplugin.formats.networks import read_network
from tests.formats.samples import CX2, GRAPHS, edges_of


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize("saved_as", [None, "download"])
def test_every_graph_format_gives_the_same_network(write, name, saved_as):
    network = read_network(write("\ufeff" + GRAPHS[name], saved_as or name))
    assert edges_of(network) == {("A (1)", "B"): 0.5, ("A (3)", "B"): 0.25}
    assert network.labels == ["A", "A", "B"]
    assert network.summary.name == "Twins"


@pytest.mark.parametrize("name", GRAPHS)
@pytest.mark.parametrize(
    ("bad", "cause"), [("-1", "is negative"), ("1e999", "is infinite|not valid")]
)
def test_bad_weights_are_refused(write, name, bad, cause):
    with pytest.raises(InputError, match=f"{name}.*({cause})"):
        read_network(write(GRAPHS[name].replace("0.5", bad), name))


@pytest.mark.parametrize("suffix", ["gml", "graphml"])
def test_what_networkx_writes_is_read_back(tmp_path, suffix):
    graph = networkx.Graph()
    graph.add_weighted_edges_from([("007", 'a "b" & é', 0.5), ("007", "x]", 2)])
    graph.add_node("alone")
    getattr(networkx, f"write_{suffix}")(graph, path := tmp_path / f"g.{suffix}")
    network = read_network(path)
    assert edges_of(network) == {("007", 'a "b" & é'): 0.5, ("007", "x]"): 2}
    assert "alone" in network.nodes


def test_a_string_app_network_is_named_by_display_name(write):
    nodes = [{"data": {"id": n, "name": f"9606.P{n}", "display_name": f"G{n}"}} for n in "12"]
    edges = [{"data": {"source": "1", "target": "2", "stringdb_score": 0.8}}]
    network = read_network(write(json.dumps({"elements": nodes + edges})))
    assert edges_of(network) == {("G1", "G2"): 0.8}
    assert network.aliases["name"] == ["9606.P1", "9606.P2"]


def test_cx2_keeps_its_ids():
    table = cx2_interactions(CX2)
    assert table.nodes == [1, 2, 3]
    assert table.edge_columns[EDGE_ID] == [8, 7]
    assert table.edge_columns["weight"] == [0.5, 0.25]


@pytest.mark.parametrize(
    "document",
    [
        None,
        {"nodes": []},
        [{"edges": []}],
        [{"nodes": [{"id": 1}, {"id": 1}]}],
        [{"nodes": [{"id": 1, "v": 3}]}],
        [{"nodes": [{"id": 1}]}, {"edges": [{"id": 1, "s": 1, "t": [2]}]}],
    ],
)
def test_malformed_cx2_is_refused(document):
    with pytest.raises(InputError, match="CX2"):
        cx2_interactions(document)


@pytest.mark.parametrize(
    "text",
    [
        """<graph><node id="g"><att><graph><node id="A"/><node id="B"/></graph></att></node>
        <edge source="A" target="B"/><edge source="g" target="B"/></graph>""",
        """{"elements": [{"data": {"id": "g"}}, {"data": {"id": "A", "parent": "g"}},
        {"data": {"id": "B"}}, {"data": {"source": "A", "target": "B"}}]}""",
        """{"nodes": [{"id": "A"}, {"id": "B"}, {"id": "g", "NumChildren": 2}],
        "links": [{"source": "A", "target": "B"}, {"source": "g", "target": "B"}]}""",
    ],
)
def test_a_group_is_no_protein(write, text):
    network = read_network(write(text))
    assert (network.labels, network.edge_count) == (["A", "B"], 1)

"""The Python side of the mock."""

import json
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
import requests

from cyplugin.core.errors import CypluginError, InputError
from cyplugin.mock import MockCytoscape, desktop
from tests.mock.client import Cyrest, Network, properties
from tests.support import shared


def test_the_pytest_plugin_imports_nothing_heavy():
    heavy = "{'numpy', 'orjson', 'matplotlib', 'cyplugin.mock.desktop'} & set(sys.modules)"
    code = f"import sys, cyplugin.mock.fixture; print({heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_restarting_keeps_the_port_and_the_session(mock_cytoscape, http, capfd):
    suid = mock_cytoscape.add_network("x", [])
    assert http.get("/networks") == [suid]
    mock_cytoscape.stop()
    with pytest.raises(requests.ConnectionError):
        http.get("/networks")
    mock_cytoscape.start()
    assert http.get("/networks") == [suid]
    assert capfd.readouterr() == ("", "")


def test_a_busy_port_is_one_sentence(mock_cytoscape):
    with pytest.raises(CypluginError, match="choose another port"):
        MockCytoscape(mock_cytoscape.port).start()


def test_the_log_keeps_the_latest_requests(mock_cytoscape, http, monkeypatch):
    monkeypatch.setattr(desktop, "MAX_LOGGED_REQUESTS", 2)
    for path in ("/version", "/styles", "/styles/a b"):
        http.send("GET", path, ignored="1")
    logged = [(request.method, request.path) for request in mock_cytoscape.requests]
    assert logged == [("GET", "/v1/styles"), ("GET", "/v1/styles/a b")]


def test_column_types_are_inferred_and_namesakes_kept(mock_cytoscape, http):
    columns = {
        "String": ["a", 1, None],
        "Integer": np.arange(3),
        "Long": [2**40, 1, None],
        "Double": [1, 0.5, float("nan")],
        "Boolean": [True, False, None],
        "List": [["a"], [], None],
    }
    suid = mock_cytoscape.add_network("x", [("A", 7)], nodes=["A", "A"], node_columns=columns)
    net = Network(http, suid)
    assert [net.columns()[name]["type"] for name in columns] == list(columns)
    rows = http.get(f"{net.nodes}/rows")
    assert [(row["name"], row["Double"]) for row in rows] == [("A", 1), ("A", 0.5), ("7", "NaN")]


def test_a_short_column_is_refused_and_adds_nothing(mock_cytoscape):
    with pytest.raises(InputError, match="1 values for 2 nodes"):
        mock_cytoscape.add_network("x", [("A", "B")], node_columns={"c": [1]})
    assert mock_cytoscape.snapshot()["networks"] == {}


@pytest.mark.parametrize(("loops", "views"), [(99_998, 1), (99_999, 0)])
def test_large_networks_get_no_view(mock_cytoscape, http, loops, views):
    suid = mock_cytoscape.add_network("x", [("A", "A")] * loops)
    assert http.get(f"/networks/{suid}/views/count") == {"count": views}


def test_bulk_reads_disagree_on_order(mock_cytoscape, http):
    net = Network(http, mock_cytoscape.add_network("x", [], nodes=range(30)))
    column = http.get(f"{net.nodes}/columns/SUID")["values"]
    orders = [column, http.get(f"{net.path}/nodes"), list(net.node.values())]
    assert len(set(map(tuple, orders))) == 3


def test_loading_keeps_loops_repeats_and_every_column(mock_cytoscape, http, tmp_path):
    file = tmp_path / "ppi.tsv"
    rows = ["source target score count total known interaction", "A B 1 3 12,500 true pp"]
    rows += ["B A 0.5 NA 7 FALSE pd", "A A  4 8  pp"]
    file.write_text("\n".join(rows).replace(" ", "\t"))
    net = Network(http, mock_cytoscape.load(file))
    types = {column["name"]: column["type"] for column in http.get(f"{net.edges}/columns")}
    titles = ("score", "count", "total", "known")
    assert [types[title] for title in titles] == ["Double", "Integer", "String", "Boolean"]
    assert {row["name"]: [*map(row.get, titles)] for row in http.get(f"{net.edges}/rows")} == {
        "A (pp) B": [1.0, 3, "12,500", True],
        "B (pd) A": [0.5, None, "7", False],
        "A (pp) A": [None, 4, "8", None],
    }


def test_loading_keeps_the_columns_of_nodes(mock_cytoscape, http, tmp_path):
    nodes = [{"data": {"id": "A", "fold": 1.5, "entrez": "007"}}, {"data": {"id": "B", "fold": -2}}]
    edges = [{"data": {"source": "A", "target": "B"}}]
    file = tmp_path / "ppi.cyjs"
    file.write_text(json.dumps({"elements": {"nodes": nodes, "edges": edges}}))
    net = Network(http, mock_cytoscape.load(file))
    assert (net.read("fold"), net.read("entrez")) == ({"A": 1.5, "B": -2.0}, {"A": "007"})


def test_loading_human_biogrid(mock_cytoscape, http):
    suid = mock_cytoscape.load(shared("data/human/biogrid_3.4.164.tsv.gz"))
    assert http.get(f"/networks/{suid}/edges/count") == {"count": 279_250}


@pytest.mark.parametrize(
    ("mode", "view", "listed"),
    [("None", True, False), ("Compound Node", True, True), ("Compound Node", False, False)],
)
def test_the_group_mode_decides_whether_a_group_is_a_node(mode, view, listed):
    with MockCytoscape(group_mode=mode) as mock, closing((http := Cyrest(mock.url)).http):
        net = Network(http, mock.add_network("x", [("A", "B")], view=view))
        suid, _ = net.group("AB")
        assert (suid in net.members("nodes")) == listed
        if listed:
            before = net.shown("NODE_X_LOCATION")
            middle = (before["A"] + before["B"]) / 2
            http("PUT", f"{net.view}/nodes/{suid}", properties(NODE_X_LOCATION=middle + 50))
            assert net.shown("NODE_X_LOCATION")["A"] == pytest.approx(before["A"] + 50)


def test_reopening_changes_every_suid_and_loses_what_cytoscape_loses(mock_cytoscape, http):
    net = http.network("AB BC CA CD DE EF FG GH")
    net.add_column("own", local=True)
    net.write("own", A="hidden", D="shown")
    child = http.subnetwork(net, "CD")
    group, path = net.group("AB")
    http.get(f"{path}/collapse")
    http.command("cybrowser show", id="panel")

    new = mock_cytoscape.reopen_session()
    assert not set(new) & set(new.values())
    assert mock_cytoscape.browsers == {}
    assert http.get("/networks/currentNetwork")["data"] == {"networkSUID": new[child.suid]}
    http.get(f"/networks/{new[net.suid]}/groups/{new[group]}/expand")
    after = Network(http, new[net.suid])
    assert after.node == {name: new[suid] for name, suid in net.node.items()}
    assert sorted(after.node, key=after.node.get) != sorted(net.node, key=net.node.get)
    assert after.read("own") == {"D": "shown", **dict.fromkeys("CEFGH", "")}
    assert after.shown("NODE_X_LOCATION") == {name: 100 * i for i, name in enumerate("ABCDEFGH")}
    edges = mock_cytoscape.snapshot()["networks"][after.suid]["edges"]
    assert edges == {after.edge[a + b]: (after.node[a], after.node[b]) for a, b in net.edge}
    after.write("id", C="still shared")
    assert Network(http, new[child.suid]).read("id")["C"] == "still shared"


@pytest.mark.parametrize(
    "change",
    [
        lambda http, net: net.write("id", A="other"),
        lambda http, net: net.add_column("empty", local=True),
        lambda http, net: net.group("AB"),
        lambda http, net: net.apply(http.styles[0]),
        lambda http, net: http("PUT", "/styles/default/defaults", properties(NODE_SIZE=1)),
        lambda http, net: http("PUT", f"{net.path}/edges/selected", [net.edge["AB"]]),
        lambda http, net: http("PUT", "/networks/currentNetwork", {"networkSUID": net.suid}),
        lambda http, net: http.command("layout circular", network=net.id),
    ],
)
def test_a_snapshot_notices(mock_cytoscape, http, change):
    net = http.network()
    http.network()
    http.style()
    before = mock_cytoscape.snapshot()
    assert mock_cytoscape.snapshot() == before
    change(http, net)
    assert mock_cytoscape.snapshot() != before


@pytest.mark.parametrize("layout", ["force-directed", "grid", "circular"])
@pytest.mark.parametrize("size", [0, 1, 12])
def test_layouts_keep_nodes_apart(mock_cytoscape, http, layout, size):
    cliques = [(a, b) for a in range(size) for b in range(a) if a // 6 == b // 6]
    suid = mock_cytoscape.add_network("x", cliques, nodes=range(size))
    http.get(f"/apply/layouts/{layout}/{suid}")
    [view] = mock_cytoscape.snapshot()["networks"][suid]["views"]
    points = [complex(*position) for position in view["positions"].values()]
    assert len(points) == size
    assert all(abs(a - b) > 50 for i, a in enumerate(points) for b in points[:i])


def test_a_restart_reuses_suids_and_the_last_network_lingers_as_current(mock_cytoscape, http):
    first = mock_cytoscape.add_network("first", [("A", "B")])
    mock_cytoscape.restart()
    assert mock_cytoscape.add_network("second", [("C", "D")]) == first
    http.http.close()
    assert http.get("/networks.names") == [{"name": "second", "SUID": first}]
    http("DELETE", f"/networks/{first}")
    assert http.get("/networks/currentNetwork")["data"] == {"networkSUID": first}


def test_a_busy_renderer_shows_defaults_and_does_not_fit(mock_cytoscape, http):
    net = http.network()
    centre = f"{net.view}/network/NETWORK_CENTER_X_LOCATION"
    moved = [{"SUID": net.node["D"], "view": [{"visualProperty": "NODE_X_LOCATION", "value": 900}]}]
    mock_cytoscape.inject("busy", times=None)
    http("PUT", f"{net.view}/nodes", moved)
    assert http.get(f"/apply/fit/{net.suid}") == {"message": "Fit content success."}
    assert (http.get(centre)["value"], net.shown("NODE_LABEL")["A"]) == (150, "")
    mock_cytoscape.clear_faults()
    http.get(f"/apply/fit/{net.suid}")
    assert (http.get(centre)["value"], net.shown("NODE_LABEL")["A"]) == (450, "A")

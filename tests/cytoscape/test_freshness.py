"""Nothing is shown that is no longer true."""

import json
import tracemalloc
from itertools import pairwise

import networkx as nx
import pytest

import cyplugin
from cyplugin.cytoscape import ends
from cyplugin.workflow.importing import place_on
from tests.cytoscape.support import annotation, opened, set_cell
from tests.support import CLIQUE_EDGES, CLIQUES, Plain, labels


def texts(plain):
    return " ".join(sorted(each.get("text", "") for each in annotation(plain, "list")))


def test_a_changed_network_has_its_figures_recomputed_and_the_rest_marked(
    cliques, cytoscape, tmp_path
):
    assert cytoscape.run().caveats == cytoscape.load("neocomplex").caveats == ()
    cliques.call("DELETE", f"edges/{min(cliques.call('GET', 'edges'))}")
    run = cytoscape.load("neocomplex")
    assert sorted(cluster.density for cluster in run.clusters) == [0.9, 1.0]
    assert run.input.edges == len(CLIQUE_EDGES) - 1
    assert f"{len(CLIQUE_EDGES)} interactions, and not" in run.caveats[0]
    for extension in ("tsv", "json", "html", "cx2", "svg"):
        cyplugin.write_result(run, tmp_path / f"run.{extension}")
        assert "network has changed" in (tmp_path / f"run.{extension}").read_text(), extension


def test_added_nodes_count_as_a_change(cliques, cytoscape):
    cytoscape.run()
    cliques.call("POST", "nodes", ["new"])
    assert cytoscape.load("neocomplex").messages == ["The network has changed since this run."]


def test_a_result_on_another_network_is_measured_there(mock_cytoscape, cytoscape):
    result = cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES))
    mock_cytoscape.add_network("same", CLIQUE_EDGES)
    assert cytoscape.push(result).caveats == ()
    mock_cytoscape.add_network("other", ["ab", "bc", "cd"])
    for run in (cytoscape.push(result), cytoscape.load("neocomplex")):
        assert ([cluster.density for cluster in run.clusters], run.input.edges) == ([0.5], 3)
        assert "placed on another network" in run.caveats[0]


@pytest.mark.parametrize("edit", ["name", "weight", "edge", "rerun", "restart"])
def test_the_stamp_tells_every_change_but_no_selection(mock_cytoscape, cytoscape, edit):
    def load(edges):
        columns = {"weight": [1.0] * len(edges)}
        return Plain(mock_cytoscape, mock_cytoscape.add_network("n", edges, edge_columns=columns))

    def restart():
        mock_cytoscape.restart()
        assert load([*CLIQUE_EDGES[:-1], ("a", "z")]).suid == plain.suid
        cytoscape.run()

    plain = load(CLIQUE_EDGES)
    cytoscape.run()
    run, of_network, edge = (
        cytoscape.load("neocomplex"),
        cytoscape.stamp(),
        plain.call("GET", "edges")[0],
    )
    plain.select("ab")
    assert (cytoscape.stamp(None, "neocomplex"), cytoscape.stamp()) == (run.stamp, of_network)
    {
        "name": lambda: set_cell(plain, "node", plain.suids("a")[0], "name", "other"),
        "weight": lambda: set_cell(plain, "edge", edge, "weight", 0.5),
        "edge": lambda: plain.call("DELETE", f"edges/{edge}"),
        "rerun": cytoscape.run,
        "restart": restart,
    }[edit]()
    assert cytoscape.stamp(None, "neocomplex") != run.stamp
    assert (cytoscape.stamp() == of_network) == (edit == "rerun")


def test_new_names_redraw_the_map_and_a_second_overview(cliques, cytoscape, known):
    cytoscape.run(layout=True, overview=True)
    cytoscape.add("neocomplex", known=known, overview=True)
    assert "First" in texts(cliques)
    assert set(opened(cliques, cytoscape).by_name("title").values()) == {"First", "Second"}
    cytoscape.add("neocomplex", clear_names=True)
    assert "First" not in texts(cliques)
    assert cytoscape.load("neocomplex").clusters[0].known is None
    assert cliques.by_name("neocomplex::title") == cliques.by_name("neocomplex::primary")


def test_a_second_fill_has_the_new_range(cliques, cytoscape):
    cliques.add_column("node", "FC", "Double", zip(cliques.suids("ab"), [-1, 3], strict=True))
    cytoscape.run(color_by="FC")
    title = cliques.view["style"]
    set_cell(cliques, "node", cliques.suids("b")[0], "FC", 7.5)
    cliques.select("a")
    cytoscape.add("neocomplex", color_by="FC")
    points = cliques.root("GET", f"styles/{title}/mappings/NODE_FILL_COLOR")["points"]
    assert (points[-1]["value"], cliques.view["style"], cliques.selected()) == (7.5, title, [])
    assert "7.5" in texts(cliques) and "3" not in texts(cliques)


def test_another_runs_picture_takes_the_outlines_away(cliques, cytoscape):
    cytoscape.run(name="a", layout=True)
    drawn = texts(cliques)
    cytoscape.run(name="b")
    assert texts(cliques) == ""
    cytoscape.add("a", style=True)
    assert texts(cliques) == drawn


def test_repeat_asks_what_the_user_asked(mock_cytoscape, cytoscape):
    columns = {"FDR": [0.01] * 10 + [0.5] * 12}
    mock_cytoscape.add_network("n", CLIQUE_EDGES, edge_columns=columns)
    first = cytoscape.run(where="FDR<0.1", stringency=0.3)
    again = cytoscape.repeat("neocomplex", new_name="again", min_size=4)
    assert labels(first) == labels(again) == labels(cytoscape.load("again")) == CLIQUES[:1]
    assert (again.parameters["stringency"], again.parameters["min_size"]) == (0.3, 4)
    assert (again.info.settings, cytoscape.load("again").caveats) == ({"where": ("FDR<0.1",)}, ())


@pytest.mark.parametrize(("stored", "asked"), [(11, None), (4, 4)])
def test_repeat_does_not_replay_the_first_releases_automatic_k(cliques, cytoscape, stored, asked):
    cytoscape.run("rsrgm")
    document = json.loads(cliques.rows("network")[0]["rsrgm::provenance"])
    del document["run"]["settings"]
    document["version"] = "1.0.0"
    document["parameters"] |= {"max_units": stored, "iterations": 80}
    set_cell(cliques, "network", cliques.suid, "rsrgm::provenance", json.dumps(document))
    parameters = cytoscape.repeat("rsrgm").parameters
    assert (parameters["max_units"], parameters["iterations"]) == (asked, None)


def whole_reads(mock):
    paths = [request.path.rpartition("/")[2] for request in mock.requests]
    suids = mock.snapshot()["networks"]
    mock.requests.clear()
    return [path for path in paths if path.removesuffix(".cx") in map(str, suids)]


def test_a_large_networks_ends_are_read_once_for_as_long_as_they_hold(cliques, monkeypatch):
    monkeypatch.setattr(ends, "LARGE", 10)
    mock, cytoscape = cliques.mock, cyplugin.Cytoscape(cliques.mock.url)
    assert labels(cytoscape.run()) == CLIQUES
    assert whole_reads(mock) == [f"{cliques.suid}.cx"]
    assert cytoscape.run(name="b").input == cytoscape.load("b").input
    assert whole_reads(mock) == []
    first, last = cliques.suids("az")
    cliques.call("DELETE", f"edges/{max(cliques.call('GET', 'edges'))}")
    cliques.call("POST", "edges", [{"source": first, "target": last}])
    network = cytoscape.load("b").network
    assert network.slots(network.positions([first]), network.positions([last]))[0] >= 0
    cliques.group("mine", "ab")
    cliques.call("DELETE", f"edges/{max(cliques.call('GET', 'edges'))}")
    whole_reads(mock)
    assert cytoscape.pull().edge_count == len(CLIQUE_EDGES) - 1
    assert whole_reads(mock) == [str(cliques.suid)]  # writing CX would disturb collapsed groups


def test_importing_one_huge_cluster_takes_little_memory(mock_cytoscape, cytoscape, tmp_path):
    names = [f"p{number}" for number in range(3000)]
    mock_cytoscape.add_network("n", list(pairwise(names)), view=False)
    (tmp_path / "one.txt").write_text("\t".join(names))
    network = cytoscape.pull()
    tracemalloc.start()
    placed = place_on(cyplugin.read_result(tmp_path / "one.txt"), network)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert placed.clusters[0].density == round(2 / 3000, 6)
    assert peak < 20e6  # a cell for each pair would take 200 MB

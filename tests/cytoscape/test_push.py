"""Writing, replacing, reopening and removing runs."""

import json
import random
import re

import networkx as nx
import pytest

import cyplugin
from cyplugin.core.errors import CytoscapeError, InputError, NotFoundError
from tests.support import CLIQUE_EDGES, CLIQUES, Plain, belongings, clique, labels, shared

EVERYTHING = {"layout": True, "groups": 2, "subnetworks": 1, "overview": True}


def test_columns_have_the_declared_types_and_values(cliques, cytoscape):
    run = cytoscape.run("neocomplex")
    assert labels(run) == CLIQUES
    nodes = cliques.columns("node")
    assert nodes["neocomplex::clusters"]["listType"] == "String"
    assert nodes["neocomplex::count"]["type"] == "Integer"
    assert cliques.columns("edge")["neocomplex::necc"]["type"] == "Double"
    clusters, counts = (cliques.by_name(f"neocomplex::{name}") for name in ("clusters", "count"))
    assert (clusters["e"], clusters["z"], counts["e"], counts["z"]) == (["C1", "C2"], [], 2, 0)
    assert cliques.by_name("neocomplex::primary")["e"] == "C1"
    tables = cliques.mock.snapshot()["networks"][cliques.suid]["tables"].values()
    ours = {name: c["local"] for table in tables for name, c in table.items() if "::" in name}
    assert ours == dict.fromkeys(run.info.columns, True)
    provenance = json.loads(cliques.rows("network")[0]["neocomplex::provenance"])
    assert (provenance["format_version"], provenance["method"]) == (2, "neocomplex")


def test_every_edge_gets_its_pairs_necc_whatever_its_order_or_direction(mock_cytoscape, cytoscape):
    known = dict.fromkeys(["ab", "ac", "ad", "bc", "bd"], 1.0)
    known |= {"cd": 6 / 7, "ce": 2 / 3, "de": 2 / 3, "ef": 0.0}
    edges = [*known, "dc", "dc", "ec", "aa"]
    random.Random(1).shuffle(edges)
    suid = mock_cytoscape.add_network("n", edges, edge_columns={"pair": edges})
    cytoscape.run("rsrgm")
    for row in Plain(mock_cytoscape, suid).rows("edge"):
        expected = known.get("".join(sorted(row["pair"])))
        assert row.get("rsrgm::necc") == (expected and pytest.approx(expected))


def test_the_style_follows_its_columns_and_is_read_back(cliques, cytoscape):
    cytoscape.run()
    asked = [f"{request.method} {request.path}" for request in cliques.mock.requests]

    def last(text):
        return max(place for place, line in enumerate(asked) if text in line)

    steps = ["defaultedge/columns", "POST /v1/styles", "vizmap/apply", "currentStyle"]
    assert sorted(steps, key=last) == steps
    style = cliques.mock.snapshot()["styles"][cliques.view["style"]]
    wanted = {"NODE_FILL_COLOR", "NODE_CUSTOMGRAPHICS_1", "EDGE_WIDTH", "EDGE_TRANSPARENCY"}
    assert wanted <= set(style["mappings"])
    charts = cliques.by_name("neocomplex::chart")
    assert [name for name, chart in charts.items() if chart] == ["e"]


def test_by_default_nothing_moves_or_is_added(cliques, cytoscape):
    before = cliques.mock.snapshot()["networks"][cliques.suid]
    cytoscape.run()
    after = cliques.mock.snapshot()["networks"][cliques.suid]
    assert all(after[key] == before[key] for key in ("nodes", "edges", "groups"))
    assert after["views"][0]["positions"] == before["views"][0]["positions"]


@pytest.mark.parametrize("style", ["Mine", "half/half 50% #1?"])
def test_running_twice_and_removing_leaves_no_debris(cliques, cytoscape, style):
    cliques.wear(style)
    cliques.group("mine", "abz")
    cliques.add_column("node", "neocomplex::my notes", "String", {cliques.suids("a")[0]: "keep"})
    cliques.select("yz")
    before = belongings(cliques.mock)
    cytoscape.run(**EVERYTHING)
    once = belongings(cliques.mock)
    cytoscape.run(name="NeoComplex", **EVERYTHING)
    cytoscape.run(**EVERYTHING)
    twice = belongings(cliques.mock)
    assert twice["styles"] == once["styles"]
    assert [len(twice["networks"]), len(twice["networks"][cliques.suid]["groups"])] == [3, 3]
    assert twice["current"] == cliques.suid
    cytoscape.remove("neocomplex")
    assert belongings(cliques.mock) == before


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_two_runs_can_be_removed_in_either_order(cliques, cytoscape, order):
    cliques.wear("Mine")
    before = cliques.mock.snapshot()
    cytoscape.run(name="a", layout=True)
    cytoscape.run("rsrgm", name="b", layout=True, min_size=6)
    assert [info.name for info in cytoscape.runs()] == ["a", "b"]
    for name in order:
        cytoscape.remove(name)
    assert cliques.mock.snapshot() == before


def test_a_run_is_rebuilt_and_removed_after_reopening(cliques, cytoscape):
    run = cytoscape.run("rsrgm", seed=3, **EVERYTHING)
    successor = cliques.mock.reopen_session()
    again = cyplugin.Cytoscape(cliques.mock.url).load("rsrgm", network="cliques")
    assert again.messages == []
    assert (again.parameters, again.objective) == (run.parameters, run.objective)
    for old, new in zip(run.clusters, again.clusters, strict=True):
        assert new.members == tuple(successor[node] for node in old.members)
        assert (new.labels, new.strengths, new.score) == (old.labels, old.strengths, old.score)
    repeated = cytoscape.repeat("rsrgm", network="cliques", new_name="again")
    assert (repeated.parameters["seed"], labels(repeated)) == (3, labels(run))
    for name in ("rsrgm", "again"):
        cytoscape.remove(name, network="cliques")
    left = cliques.mock.snapshot()
    assert list(left["networks"]) == [successor[cliques.suid]]
    assert not any("cyplugin" in title for title in left["styles"])
    assert not left["networks"][successor[cliques.suid]]["groups"]


def test_reopening_tells_what_has_changed(cliques, cytoscape):
    cytoscape.run()
    cliques.call("DELETE", f"nodes/{cliques.suids('a')[0]}")
    stored = cytoscape.load("neocomplex")
    assert labels(stored) == [list("bcde"), list("efghi")]
    assert stored.messages == ["The clusters have lost 1 member to deleted nodes."]
    cliques.call("DELETE", "tables/defaultnode/columns/neocomplex::key")
    with pytest.raises(CytoscapeError, match="'neocomplex::key' was deleted"):
        cytoscape.load("neocomplex")


@pytest.mark.parametrize(
    ("table", "name"), [("node", "x::Count"), ("edge", "x::necc"), ("network", "x::provenance")]
)
def test_a_column_that_is_not_ours_is_never_touched(cliques, cytoscape, table, name):
    cliques.add_column(table, name, "String", {cliques.rows(table)[0]["SUID"]: "mine"})
    before = cliques.mock.snapshot()
    with pytest.raises(CytoscapeError, match=name):
        cytoscape.run(name="x")
    with pytest.raises(NotFoundError, match="no run called 'x'"):
        cytoscape.remove("x")
    assert cliques.mock.snapshot() == before


def test_a_run_from_a_later_release_is_left_alone(cliques, cytoscape):
    later = json.dumps({"format": "cyplugin-result", "format_version": 99, "run": {}})
    cliques.add_column("network", "x::provenance", "String", {cliques.suid: later})
    assert cytoscape.runs() == []
    with pytest.raises(CytoscapeError, match="later cyplugin"):
        cytoscape.remove("x")


def test_a_style_that_the_user_edited_or_named_alike_is_kept(cliques, cytoscape):
    cliques.wear("cyplugin neocomplex (cliques)")
    cytoscape.run()
    ours = cliques.view["style"]
    assert ours == "cyplugin neocomplex (cliques) 2"
    mapping = {"mappingType": "passthrough", "mappingColumn": "name", "mappingColumnType": "String"}
    cliques.root("POST", f"styles/{ours}/mappings", [mapping | {"visualProperty": "EDGE_LABEL"}])
    assert "it was edited" in cytoscape.remove("neocomplex")[0]
    assert cliques.view["style"] == "cyplugin neocomplex (cliques)"
    assert ours in cliques.root("GET", "styles")


def test_styling_one_network_leaves_the_current_one_alone(cliques, cytoscape):
    current = Plain(cliques.mock, cliques.mock.add_network("current", CLIQUE_EDGES))
    before = cliques.mock.snapshot()["networks"][current.suid]
    cytoscape.run(network="cliques", **EVERYTHING)
    cytoscape.remove("neocomplex", network="cliques")
    assert cliques.mock.snapshot()["networks"][current.suid] == before


def test_views_in_different_styles_keep_them(cliques, cytoscape):
    cliques.wear("Mine")
    cliques.call("POST", "views")
    before = cliques.mock.snapshot()
    assert "views differ in style" in cytoscape.run().messages[1]
    cytoscape.remove("neocomplex")
    assert cliques.mock.snapshot() == before


def test_a_users_subnetwork_has_runs_of_its_own(cliques, cytoscape):
    cytoscape.run(layout=True)
    nodes = ",".join(f"SUID:{suid}" for suid in cliques.suids("abcd"))
    body = {"source": f"SUID:{cliques.suid}", "networkName": "part", "nodeList": nodes}
    cliques.root("POST", "commands/network/create", body)
    parent = cliques.mock.snapshot()["networks"][cliques.suid]
    assert cytoscape.runs("part") == []
    assert labels(cytoscape.run(network="part", layout=True)) == [list("abcd")]
    cytoscape.remove("neocomplex", network="part")
    assert cliques.mock.snapshot()["networks"][cliques.suid] == parent
    assert "another view uses" in cytoscape.remove("neocomplex", network="cliques")[0]


def test_without_a_view_the_columns_are_written_and_the_style_is_skipped(mock_cytoscape, cytoscape):
    plain = Plain(mock_cytoscape, mock_cytoscape.add_network("n", CLIQUE_EDGES, view=False))
    before = mock_cytoscape.snapshot()
    assert "no view" in cytoscape.run(layout=True, subnetworks=1).messages[1]
    assert plain.by_name("neocomplex::count")["e"] == 2
    cytoscape.remove("neocomplex")
    assert mock_cytoscape.snapshot() == before


def test_awkward_names_can_be_selected_grouped_and_extracted(mock_cytoscape, cytoscape):
    names = ["a,b", 'say "c"', "name:d", "e f", "SUID:1", "all"]
    edges = clique(names) + clique("uvwx")
    suid = mock_cytoscape.add_network(
        'net "1", a/b', edges, node_columns={"stringdb::species": ["human"] * 10}
    )
    plain = Plain(mock_cytoscape, suid)
    cluster = max(cytoscape.run().clusters, key=len)
    cytoscape.select(cluster.members)
    assert plain.selected() == sorted(names)
    for _ in range(2):
        cytoscape.add("neocomplex", groups=[cluster.name], subnetworks=[cluster.name])
    [group] = plain.call("GET", "groups")
    assert sorted(group["nodes"]) == sorted(plain.suids(names))
    [made] = set(cytoscape.networks()) - {suid}
    assert Plain(mock_cytoscape, made).by_name("stringdb::species") == dict.fromkeys(names, "human")


def test_a_subnetwork_keeps_strings_attributes(cliques, cytoscape):
    cliques.add_column("network", "confidence score", "Double", {cliques.suid: 0.4})
    cliques.add_column("node", "@id", "String", {cliques.suids("e")[0]: "stringdb:9606.E"})
    cytoscape.run(subnetworks=1)
    [made] = set(cytoscape.networks()) - {cliques.suid}
    assert Plain(cliques.mock, made).rows("network")[0]["confidence score"] == 0.4
    assert Plain(cliques.mock, made).by_name("@id")["e"] == "stringdb:9606.E"
    assert cytoscape.runs(made) == []


def test_statistics_are_defined_for_singletons_and_clusters_without_edges(
    cliques, cytoscape, tmp_path
):
    (tmp_path / "odd.txt").write_text("a\tg\tz\ny\n")
    run = cytoscape.push(tmp_path / "odd.txt", **EVERYTHING)
    assert [(len(c), c.density, c.score) for c in run.clusters] == [(3, 0, 0), (1, 0, 0)]
    for extension in ("json", "cx2", "html"):
        cyplugin.write_result(run, tmp_path / f"odd.{extension}")
        assert not re.search(r"\bnan\b", (tmp_path / f"odd.{extension}").read_text(), re.I)


def test_the_overviews_node_table_is_the_results_table(cliques, cytoscape):
    cytoscape.run(overview=True)
    [made] = set(cytoscape.networks()) - {cliques.suid}
    overview = Plain(cliques.mock, made)
    assert overview.by_name("size") == {"C1": 5, "C2": 5}
    assert sorted(map(sorted, overview.by_name("members").values())) == CLIQUES
    assert overview.columns("node")["size"]["type"] == "Integer"
    [edge] = overview.rows("edge")
    assert (edge["shared members"], edge["interactions"]) == (1, 0)


def test_a_renamed_subnetwork_is_the_users_to_keep(cliques, cytoscape):
    cytoscape.run(subnetworks=1)
    [made] = set(cytoscape.networks()) - {cliques.suid}
    row = {"SUID": made, "name": "Figure 2"}
    Plain(cliques.mock, made).call("PUT", "tables/defaultnetwork", {"data": [row]})
    style = Plain(cliques.mock, made).view["style"]
    cytoscape.remove("neocomplex")
    assert Plain(cliques.mock, made).view["style"] == style


def test_only_networks_that_the_run_made_and_nobody_worked_on_are_closed(cliques, cytoscape):
    cytoscape.run(subnetworks=2, separate=True, overview=True)
    made = {name.split()[1]: suid for suid, name in cytoscape.networks().items() if " " in name}
    name = cytoscape.networks()[made["overview"]]
    Plain(cliques.mock, made["overview"]).call("DELETE")
    namesake = cliques.mock.add_network(name, CLIQUE_EDGES)
    Plain(cliques.mock, made["C1"]).call("POST", "nodes", ["mine"])
    notes = cytoscape.run(network="cliques").messages
    assert set(cytoscape.networks()) == {cliques.suid, namesake, made["C1"]}
    assert [note.split()[0] for note in notes if "the network" in note] == ["Kept", "Closed"]


def test_a_recoloured_style_is_kept(cliques, cytoscape):
    cytoscape.run()
    path = f"styles/{cliques.view['style']}/mappings"
    fill = cliques.root("GET", f"{path}/NODE_FILL_COLOR")
    fill["map"][0]["value"] = "#000000"
    cliques.root("POST", path, [fill])
    assert "it was edited" in cytoscape.remove("neocomplex")[0]


def test_renamed_or_damaged_columns_cost_nothing_else(cliques, cytoscape):
    cytoscape.run(name="r", style=False, subnetworks=1)
    cytoscape.repeat("r")
    assert cliques.view["style"] == "default"
    for name in [name for name in cliques.columns("node") if name.startswith("r::")]:
        cliques.call("PUT", "tables/defaultnode/columns", {"oldName": name, "newName": name[3:]})
    damaged = json.dumps({"format": "cyplugin-result", "format_version": 1, "run": {}})
    cliques.add_column("network", "d::provenance", "String", {cliques.suid: damaged})
    cytoscape.run(name="s")
    assert [info.name for info in cytoscape.runs()] == ["r", "s"]
    cliques.call("DELETE", "tables/defaultnetwork/columns/s::provenance")
    cytoscape.remove("s")
    assert "s::key" not in cliques.columns("node")


def test_a_pushed_file_keeps_its_cut_off(mock_cytoscape, cytoscape, tmp_path):
    columns = {"weight": [0.1] + [1.0] * 9}
    plain = Plain(
        mock_cytoscape, mock_cytoscape.add_network("n", clique("abcde"), edge_columns=columns)
    )
    cyplugin.write_result(cytoscape.run(name="a", min_weight=0.2), tmp_path / "a.json")
    cytoscape.push(tmp_path / "a.json", name="b")
    assert all(row.get("a::necc") == row.get("b::necc") for row in plain.rows("edge"))


def test_fold_changes_can_fill_the_nodes(cliques, cytoscape):
    cliques.add_column("node", "log FC", "Double", zip(cliques.suids("ab"), [-1, 3], strict=True))
    before = cliques.mock.snapshot()
    cytoscape.run()
    cytoscape.add("neocomplex", color_by="log FC")
    mappings = cliques.root("GET", f"styles/{cliques.view['style']}/mappings")
    by_property = {mapping["visualProperty"]: mapping for mapping in mappings}
    assert [point["value"] for point in by_property["NODE_FILL_COLOR"]["points"]] == [-3, 0, 3]
    assert by_property["NODE_BORDER_PAINT"]["mappingColumn"] == "neocomplex::primary"
    cytoscape.add("neocomplex", style=True)
    cytoscape.remove("neocomplex")
    assert cliques.mock.snapshot() == before


@pytest.mark.parametrize(
    "mistake",
    [{"name": "a/b"}, {"name": ""}, {"groups": ["C9"]}, {"color_by": "name"}, {"min_size": 0}],
)
def test_a_mistake_costs_the_earlier_run_nothing(cliques, cytoscape, mistake):
    cytoscape.run()
    before = cliques.mock.snapshot()
    with pytest.raises(InputError):
        cytoscape.run(**mistake)
    assert cliques.mock.snapshot() == before


@pytest.mark.parametrize("extension", ["txt", "tsv", "gmt", "json"])
def test_every_export_can_be_pushed_back(cliques, cytoscape, tmp_path, extension):
    path = tmp_path / f"clusters.{extension}"
    cyplugin.write_result(cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES)), path)
    cytoscape.push(path, name="back")
    assert cliques.by_name("back::clusters")["e"] == ["C1", "C2"]
    assert labels(cytoscape.load("back")) == CLIQUES


def test_pull_detect_and_push_can_be_separate_steps(cliques, cytoscape):
    result = cyplugin.neocomplex(cytoscape.pull())
    other = Plain(cliques.mock, cliques.mock.add_network("other", clique("abcdq")))
    assert cytoscape.push(result).info.network == cliques.suid
    assert labels(cytoscape.push(result, network="other")) == [list("abcd")]
    assert other.by_name("neocomplex::count")["q"] == 0


@pytest.mark.parametrize("method", ["neocomplex", "rsrgm"])
def test_the_human_interactome_takes_few_requests_and_reads_back_right(
    mock_cytoscape, cytoscape, method
):
    path = shared("data/human/biogrid_3.4.164.tsv.gz")
    plain = Plain(mock_cytoscape, mock_cytoscape.load(path, view=True))
    run = cytoscape.run(method, **({"max_units": 100} if method == "rsrgm" else {}))
    assert len(mock_cytoscape.requests) < 100
    elements = plain.call("GET")["elements"]
    expected = {node["data"]["SUID"]: set() for node in elements["nodes"]}
    for cluster in run.clusters:
        for member in cluster.members:
            expected[member].add(cluster.name)
    nodes = [node["data"] for node in elements["nodes"]]
    assert {node["SUID"]: set(node[f"{method}_clusters"]) for node in nodes} == expected
    assert all(node[f"{method}_count"] == len(expected[node["SUID"]]) for node in nodes)
    names = {node["id"]: node["name"] for node in nodes}
    necc = cyplugin.necc(cyplugin.read_network(path))
    edges = [edge["data"] for edge in elements["edges"]]
    assert all(e[f"{method}_necc"] == necc[names[e["source"]], names[e["target"]]] for e in edges)
    assert sum(edge[f"{method}_necc"] for edge in edges) == pytest.approx(52638.8119270)

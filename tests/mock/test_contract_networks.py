"""Networks, commands and groups."""

import pytest

COMMAND_FAILED = "500 handle-json-command:2"


def test_posted_ids_must_be_strings_and_nulls_become_values(cyrest):
    nodes = [{"data": {"id": 1}}, {"data": {"id": 2}}]
    assert len(cyrest.post_network({"elements": {"nodes": nodes, "edges": []}}).node) == 1
    nodes = [{"data": {"id": "A", "text": None, "size": 3, "count": 3}}]
    types = {"node": [{"columnName": "size", "type": "Integer"}]}
    net = cyrest.post_network({"elements": {"nodes": nodes, "edges": []}, "columnTypes": types})
    assert [repr(net.read(c)["A"]) for c in ("text", "size", "count")] == ["'null'", "3", "3.0"]


def test_a_refused_network_still_clears_the_current_one(cyrest, net):
    edges = [{"data": {"source": "A", "target": "B"}}]
    body = {"elements": {"nodes": [], "edges": edges}}
    assert cyrest.failure("POST", "/networks", body) == "412 networks:7"
    assert cyrest.failure("GET", "/networks/currentNetwork") == "404 networks:1"


def test_a_deleted_network_has_no_tables(cyrest, net):
    cyrest("DELETE", net.path)
    assert net.suid not in cyrest.get("/networks")
    assert cyrest.failure("GET", f"{net.nodes}/rows") == "404 networks:tables:1"


def test_edges_double_and_a_failed_batch_keeps_its_start(cyrest, net):
    edge = {"source": str(net.node["A"]), "target": net.node["D"], "interaction": "predicted"}
    [made] = cyrest("POST", f"{net.path}/edges", [edge, {"source": 1}])
    assert cyrest.get(f"{net.edges}/rows/{made['SUID']}")["shared name"] == "A (predicted) D"
    batch = [edge, {"source": 1, "target": 2}, edge]
    assert cyrest.failure("POST", f"{net.path}/edges", batch) == "500 networks:8"
    assert len(cyrest.get(f"{net.path}/edges", column="interaction", query="predicted")) == 2


def test_deleting_a_node_takes_its_edges_from_this_network_only(cyrest, net):
    child = cyrest.subnetwork(net, "ABC")
    cyrest("DELETE", f"{net.path}/nodes/{net.node['C']}")
    assert net.members("edges") == {net.edge["AB"]}
    assert child.read("shared name") == {name: name for name in "ABC"}
    assert cyrest.failure("DELETE", f"{net.path}/edges/{net.edge['CD']}") == "404 networks:2"


def test_selection_is_replaced_by_put_and_extended_by_command(cyrest, net):
    selected = f"{net.path}/nodes/selected"
    cyrest("PUT", selected, [net.node["A"]])
    cyrest.command("network select", network=net.id, nodeList="b,nobody,SUID:1")
    assert set(cyrest.get(selected)) == {net.node["A"], net.node["B"]}
    assert cyrest.failure("PUT", selected, [1]) == "500 networks:8"
    assert cyrest.get(selected) == []


def test_list_items_escape_commas_and_colons(cyrest, net):
    net.write("a::b", C="x,y")
    chosen = cyrest.command("network select", network=net.id, nodeList=r"a\:\:b:X\,Y")
    assert chosen == {"nodes": [net.node["C"]], "edges": []}


def test_an_unknown_network_means_the_current_one(cyrest, net):
    current = cyrest.network()
    for name, meant in ((net.id, net), ("SUID:1", current), (str(net.suid), current)):
        found = cyrest.command("network get attribute", network=name, columnList="SUID")
        assert found == [{"SUID": meant.suid}]


def test_delete_with_a_misspelt_list_takes_the_selection(cyrest, net):
    cyrest("PUT", f"{net.path}/nodes/selected", [net.node["D"]])
    assert cyrest.command("network delete", network=net.id, edgeList="SUID:1") == {}
    gone = cyrest.command("network delete", network=net.id, edgelist="SUID:1")
    assert gone == {"nodes": [net.node["D"]], "edges": [net.edge["CD"]]}


def test_commands_fail_loudly_or_not_at_all(cyrest, net):
    assert cyrest.failure("POST", "/commands/nothing/list", {}) == COMMAND_FAILED
    assert cyrest.failure("POST", "/commands/group/list", {"network": net.suid}) == COMMAND_FAILED
    assert cyrest.command("network create", source="SUID:1", nodeList="all") == {}
    nobody = {"source": net.id, "nodeList": "nobody"}
    assert cyrest.failure("POST", "/commands/network/create", nobody) == COMMAND_FAILED
    plain = {"Accept": "text/plain"}
    assert "create" in cyrest.send("GET", "/commands/group", headers=plain).text
    assert cyrest.send("GET", "/commands/nothing", headers=plain).status_code == 404


def test_a_subnetwork_keeps_suids_and_places_and_becomes_current(cyrest, net):
    child = cyrest.subnetwork(net, "BCD")
    assert child.members("edges") == {net.edge["BC"], net.edge["CD"]}
    assert child.shown("NODE_X_LOCATION") == {"B": 100, "C": 200, "D": 300}
    assert cyrest.get("/networks/currentNetwork")["data"] == {"networkSUID": child.suid}
    listed = cyrest.subnetwork(net, "AB", edgeList=f"SUID:{net.edge['CD']}", excludeEdges="true")
    assert (set(listed.node), set(listed.edge)) == (set("ABCD"), {"CD"})


def test_a_group_lists_its_edges_and_leaves_two_columns_for_good(cyrest, net):
    suid, path = net.group("AB", "pair")
    group = cyrest.get(path)
    assert group["internal_edges"] == [net.edge["AB"]]
    assert set(group["external_edges"]) == {net.edge["BC"], net.edge["CA"]}
    assert cyrest.command("group get", network=net.id, node=f"SUID:{suid}")["name"] == "pair"
    assert cyrest.send("DELETE", path).status_code == 204
    assert cyrest.failure("GET", path) == "404 networks:groups:2"
    assert net.members("nodes") == set(net.node.values())
    assert all(net.columns()[name]["immutable"] for name in ("NumChildren", "NumDescendents"))


def test_collapsing_hides_members_from_reads_and_writes(cyrest, net):
    net.add_column("own", local=True)
    net.write("own", A="before")
    suid, path = net.group("AB")
    cyrest("PUT", f"{net.path}/nodes/selected", [net.node["A"]])
    cyrest.get(f"{path}/collapse")
    assert net.members("nodes") == {net.node["C"], net.node["D"], suid}
    assert cyrest.get(f"{net.path}/edges", column="interaction", query="meta")
    net.write("own", A="lost")
    cyrest.get(f"{path}/expand")
    assert net.read("own") == {"A": "before"}
    assert cyrest.get(f"{net.path}/nodes/selected") == []
    assert net.members("edges") == set(net.edge.values())


def test_neighbouring_groups_expand_in_the_order_they_collapsed(cyrest, net):
    paths = [net.group(names)[1] for names in ("AB", "CD")]
    for action in ("collapse", "expand"):
        for path in paths:
            cyrest.get(f"{path}/{action}")
    assert net.members("edges") == set(net.edge.values())


def test_ungrouping_a_member_dissolves_all_its_groups(cyrest, net):
    kept = [net.group(names)[0] for names in ("AB", "BC", "CD")][-1]
    cyrest.command("group ungroup", network=net.id, nodeList=f"SUID:{net.node['B']}")
    assert [group["SUID"] for group in cyrest.get(f"{net.path}/groups")] == [kept]


def test_a_quote_in_a_group_name_fails_with_status_200(cyrest, net):
    suid, _ = net.group("AB", 'a "b"')
    body = {"network": net.id, "node": f"SUID:{suid}"}
    assert cyrest.failure("POST", "/commands/group/get", body) == "200 handle-json-command:3"


@pytest.mark.parametrize("closed", ["group", "subnetwork"])
def test_closing_anything_loses_the_nodes_of_expanded_groups(cyrest, net, closed):
    suid, path = net.group("AB")
    cyrest("DELETE", net.group("CD")[1] if closed == "group" else cyrest.subnetwork(net, "CD").path)
    asked = {"network": net.id, "node": f"SUID:{suid}"}
    assert cyrest.failure("POST", "/commands/group/get", asked) == COMMAND_FAILED
    assert cyrest.failure("POST", "/commands/group/list", {"network": net.id}) == COMMAND_FAILED
    assert cyrest.send("DELETE", path).status_code == 204
    assert cyrest.command("group list", network=net.id) == {"groups": []}


def test_members_join_and_leave_a_group(cyrest, net):
    suid, path = net.group("AB", "old")
    cyrest.command("group rename", network=net.id, groupName="old", newName="new")
    cyrest.command("group add", network=net.id, groupName="new", nodeList="D")
    cyrest.command("group remove", network=net.id, groupName=f"SUID:{suid}", nodeList="A")
    assert set(cyrest.get(path)["nodes"]) == {net.node["B"], net.node["D"]}


def test_selection_spreads_and_inverts(cyrest, net):
    def select(**arguments):
        chosen = cyrest.command("network select", network=net.id, **arguments)["nodes"]
        return {name for name, suid in net.node.items() if suid in chosen}

    assert select(nodeList="C", firstNeighbors="outgoing") == set("ACD")
    assert select(invert="nodes") == {"B"}
    assert select(edgeList="CD", extendEdges="true") == set("BCD")


def test_a_clone_has_its_own_suids_and_cells(cyrest, net):
    net.write("w", A=1.5)
    copy = cyrest.adopt(cyrest.command("network clone", network=net.id)["network"])
    assert (set(copy.edge), copy.read("w")) == (set(net.edge), {"A": 1.5})
    assert not copy.members("nodes") & net.members("nodes")


@pytest.mark.parametrize(("version", "key"), [(1, "@id"), (2, "id")])
def test_cx_gives_the_ends_of_every_edge_by_suid(cyrest, net, version, key):
    net.write("w", A=1.5)
    cyrest.get(f"{net.group('AB')[1]}/collapse")
    aspects = {
        k: v for part in cyrest.get(f"{net.path}.cx", version=version) for k, v in part.items()
    }
    ends = {edge[key]: (edge["s"], edge["t"]) for edge in aspects["edges"]}
    assert (
        ends.items() >= {net.edge[a + b]: (net.node[a], net.node[b]) for a, b in net.edge}.items()
    )
    if version == 1:
        assert {"po": net.node["A"], "n": "w", "v": "1.5", "d": "double"} in aspects[
            "nodeAttributes"
        ]
    else:
        assert {"name": "A", "id": "A", "w": 1.5} in [node["v"] for node in aspects["nodes"]]
    assert cyrest.get(f"{net.path}/edges/{net.edge['CD']}/target") == {"target": net.node["D"]}

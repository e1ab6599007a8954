"""Tables. Like all the contract tests, these hold for the mock and for a live Cytoscape."""

import pytest

UNCAUGHT = "500 error-handling:0"


def test_network_json_rewrites_column_names_and_sends_ids_as_strings(cyrest, net):
    for column in ("stringdb::score", "2hop", "a  b"):
        net.write(column, A=0.5)
    elements = cyrest.get(net.path)["elements"]
    nodes = {node["data"]["name"]: node["data"] for node in elements["nodes"]}
    assert nodes["A"]["stringdb_score"] == nodes["A"]["_hop"] == nodes["A"]["a_b"] == 0.5
    assert (nodes["A"]["id"], nodes["A"]["id_original"]) == (str(net.node["A"]), "A")
    assert "stringdb_score" not in nodes["B"]
    edge = next(edge["data"] for edge in elements["edges"] if edge["data"]["name"] == "AB")
    assert (edge["source"], edge["source_original"]) == (str(net.node["A"]), "A")


def test_a_source_column_hides_the_end_of_a_single_edge(cyrest, net):
    assert cyrest.get(f"{net.path}/edges/{net.edge['AB']}")["data"]["source"] == "A"


def test_columns_share_one_order_but_lists_skip_their_nulls(cyrest, net):
    net.write("score", A=1, C=3)
    net.write("tags", B=["x"])
    suids, scores, tags = (
        cyrest.get(f"{net.nodes}/columns/{name}")["values"] for name in ("SUID", "score", "tags")
    )
    expected = {"A": 1.0, "B": None, "C": 3.0, "D": None}
    assert dict(zip(suids, scores, strict=True)) == {net.node[k]: v for k, v in expected.items()}
    assert tags == [["x"]]


@pytest.mark.parametrize(
    ("cell_type", "expected"),
    [
        ("String", ["3", "2.9", "7", "abc", "true", ""]),
        ("Integer", [3, 2, 7, 0, 1, 0]),
        ("Long", [3, 2, 7, 0, 1, 0]),
        ("Double", [3.0, 2.9, 7.0, 0.0, 1.0, 0.0]),
        ("Boolean", [True, False, False, False, True, False]),
    ],
)
def test_a_wrong_type_is_never_an_error(cyrest, cell_type, expected):
    net = cyrest.network("AB CD EF")
    net.add_column("c", cell_type)
    net.write("c", A=3, B=2.9, C="7", D="abc", E=True, F=[1, 2])
    cells = net.read("c")
    assert [repr(cells[name]) for name in "ABCDEF"] == list(map(repr, expected))


def test_lists_overflow_and_infinity(net):
    net.add_column("list", list=True)
    net.write("list", A=["x", None, 1], B="x", C=[], D=None)
    assert net.read("list") == {"A": ["x", "null", "1"], "B": [], "C": []}
    net.add_column("small", "Integer")
    net.write("small", A=2**31)
    assert net.read("small") == {"A": -(2**31)}
    net.add_column("real", "Double")
    net.write("real", A="NaN", B="Infinity")
    assert net.read("real") == {"A": "NaN", "B": "Infinity"}


def test_missing_columns_take_the_type_of_their_first_value(cyrest, net):
    cells = {"whole": 1, "null": None, "list": [1], "empty": [], "mixed": [1, "a"]}
    cyrest("PUT", net.nodes, {"data": [{"SUID": str(net.node["A"]), **cells}, {"SUID": 1, "x": 1}]})
    types = {name: column["type"] for name, column in net.columns().items()}
    assert (types["whole"], types["null"], types["list"]) == ("Double", "String", "List")
    assert not {"empty", "mixed", "x"} & set(types)


def test_writing_by_another_key_adds_the_data_key(cyrest, net):
    cyrest("PUT", net.nodes, {"key": "name", "dataKey": "k", "data": [{"k": "B"}, {"k": "a"}]})
    assert net.read("k") == {"B": "B"}
    assert cyrest.failure("PUT", net.nodes, {"key": "no", "data": []}) == "404 networks:tables:3"
    assert cyrest.failure("PUT", net.nodes, {}) == "500 networks:tables:5"


def test_column_names_ignore_case_and_a_failed_batch_keeps_its_start(cyrest, net):
    batch = [{"name": name, "type": "String"} for name in ("First", "FIRST", "last")]
    assert cyrest.failure("POST", f"{net.nodes}/columns", batch) == UNCAUGHT
    assert "last" not in net.columns()
    assert cyrest.get(f"{net.nodes}/columns/first")["name"] == "First"
    for _ in range(2):
        cyrest("DELETE", f"{net.nodes}/columns/fIRST")
    assert cyrest.failure("GET", f"{net.nodes}/columns/First") == UNCAUGHT
    assert cyrest.failure("DELETE", f"{net.nodes}/columns/name") == UNCAUGHT
    listed = {"name": "x", "type": "List"}
    assert cyrest.failure("POST", f"{net.nodes}/columns", listed) == UNCAUGHT


def test_renaming(cyrest, net):
    def rename(old, new):
        return "PUT", f"{net.nodes}/columns", {"oldName": old, "newName": new}

    net.add_column("a::old", local=True)
    net.write("a::old", A="kept")
    cyrest(*rename("a::old", "a::new"))
    assert (net.read("a::new"), net.read("a::old")) == ({"A": "kept"}, {})
    assert cyrest.failure(*rename("a::old", "x")) == "404 networks:tables:3"
    assert cyrest.failure(*rename("a::new", "NAME")) == "500 networks:tables:5"
    assert cyrest.failure(*rename("name", "x")) == "500 networks:tables:5"


def test_writing_a_column_by_default_and_to_an_orphan_row(cyrest, net):
    net.add_column("n", "Integer")
    cyrest("PUT", f"{net.nodes}/columns/n", default="4")
    assert net.read("n") == dict.fromkeys("ABCD", 4)
    assert cyrest.failure("PUT", f"{net.nodes}/columns/n", default="4.5") == UNCAUGHT
    cyrest("PUT", f"{net.nodes}/columns/n", [{"SUID": 1, "value": 9}])
    assert net.read("n")[None] == 9
    assert 1 not in net.members("nodes")


def test_single_cells(cyrest, net):
    net.write("text", A="bare")
    assert cyrest.send("GET", f"{net.nodes}/rows/{net.node['A']}/text").text == "bare"
    null = f"{net.nodes}/rows/{net.node['B']}/text"
    assert cyrest.failure("GET", null) == "404 networks:tables:4"
    assert cyrest.failure("GET", f"{net.path}/tables/node") == "404 networks:tables:2"


def test_shared_columns_follow_and_local_ones_are_copied(cyrest, net):
    net.write("shared", A="parent")
    cyrest(
        "PUT", net.nodes, {"data": [{"SUID": net.node["A"], "own": "parent"}]}, **{"class": "local"}
    )
    child = cyrest.subnetwork(net, "AB")
    assert child.read("own") == {"A": "parent"}
    child.write("shared", A="child")
    child.write("own", A="child")
    assert (net.read("shared"), net.read("own")) == ({"A": "child"}, {"A": "parent"})
    for name in ("shared", "own"):
        cyrest("DELETE", f"{child.nodes}/columns/{name}")
    assert {"shared", "own"} & set(net.columns()) == {"own"}
    unseen = {"name": "own", "type": "String"}
    assert cyrest.failure("POST", f"{child.nodes}/columns", unseen) == UNCAUGHT


def test_a_subnetwork_copies_local_network_columns_without_their_values(cyrest, net):
    body = {"data": [{"SUID": net.suid, "note": "parent"}]}
    cyrest("PUT", f"{net.path}/tables/defaultnetwork", body, **{"class": "local"})
    child = cyrest.subnetwork(net, "AB")
    assert cyrest.get(f"{child.path}/tables/defaultnetwork/columns/note")["values"] == [None]

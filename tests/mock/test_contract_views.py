"""Views and styles."""

import struct

from tests.mock.client import mapping, properties, settled


def test_a_network_without_a_view(cyrest, net):
    cyrest("DELETE", f"{net.path}/views")
    assert cyrest.get(f"{net.path}/views/count") == {"count": 0}
    for path in ("views", "views/first", "views/first.png"):
        assert cyrest.failure("GET", f"{net.path}/{path}") == "404 networks:views:6"
    assert cyrest.failure("GET", f"/apply/styles/default/{net.suid}") == "404 apply:2"
    assert cyrest.command("layout grid", network=net.id) == {}
    [made] = cyrest.command("view create", network=net.id, layout="false")
    assert cyrest.get(f"{net.path}/views") == [made["view"]]


def test_an_unknown_node_stops_a_batch_of_positions(cyrest, net):
    suids = (net.node["A"], 1, net.node["B"])
    batch = [{"SUID": suid, "view": properties(NODE_Y_LOCATION=-3, NO=1)} for suid in suids]
    assert cyrest.failure("PUT", f"{net.view}/nodes", batch) == "500 networks:views:5"
    assert net.shown("NODE_Y_LOCATION") == {"A": -3, "B": 0, "C": 0, "D": 0}


def test_only_a_bypass_outlasts_applying_a_style(cyrest, net):
    for name, bypass in (("A", "true"), ("B", "false")):
        batch = [{"SUID": net.node[name], "view": properties(NODE_FILL_COLOR="#112233")}]
        cyrest("PUT", f"{net.view}/nodes", batch, bypass=bypass)
    net.apply(cyrest.style(NODE_FILL_COLOR="#FFFFFF"))
    net.comes_to_show("NODE_FILL_COLOR", {"A": "#112233", **dict.fromkeys("BCD", "#FFFFFF")})


def test_a_duplicate_title_is_renamed(cyrest):
    title = cyrest.style()
    assert [cyrest.style(title=title) for _ in range(2)] == [f"{title}_0", f"{title}_1"]
    assert cyrest.failure("GET", f"/styles/{title.upper()}") == "404 styles:3"


def test_deleting_a_style_returns_its_views_to_the_default(cyrest, net):
    title = cyrest.style()
    net.apply(title)
    assert net.style() == cyrest.subnetwork(net, "AB").style() == title
    cyrest("DELETE", f"/styles/{title}")
    assert net.style() == "default"


def test_applying_by_get_also_restyles_the_current_view_and_by_command_does_not(cyrest, net):
    in_front, first, second = cyrest.network(), cyrest.style(), cyrest.style()
    net.apply(first)
    assert in_front.style() == first
    cyrest.command("vizmap apply", network=net.id, styles=second)
    assert (net.style(), in_front.style()) == (second, first)


def test_a_subnetwork_takes_the_style_of_the_collections_first_network(cyrest, net):
    child = cyrest.subnetwork(net, "ABC")
    child.apply(cyrest.style())
    assert cyrest.subnetwork(child, "AB").style() == net.style() != child.style()


def test_mappings_give_values_and_nulls_get_the_default(cyrest, net):
    net.write("w", A=0, B=0.25, C=2)
    net.write("tags", A=["x", "y"], B=["z"])
    points = [
        {"value": 0, "lesser": "1", "equal": "10", "greater": "10"},
        {"value": 1, "lesser": "50", "equal": "50", "greater": "99"},
    ]
    mappings = [
        mapping("continuous", "w", "Double", "NODE_SIZE", points=points),
        mapping("discrete", "tags", "String", "NODE_SHAPE", map=[{"key": "y", "value": "VEE"}]),
        mapping("passthrough", "NAME", "String", "NODE_LABEL"),
    ]
    net.apply(cyrest.style(mappings, NODE_SIZE=7, NODE_SHAPE="DIAMOND"))
    net.comes_to_show("NODE_WIDTH", {"A": 10, "B": 20, "C": 99, "D": 7})
    net.comes_to_show("NODE_CUSTOMGRAPHICS_SIZE_1", {"A": 10, "B": 20, "C": 99, "D": 7})
    net.comes_to_show("NODE_SHAPE", {"A": "VEE", **dict.fromkeys("BCD", "DIAMOND")})
    net.comes_to_show("NODE_LABEL", {name: name for name in "ABCD"})


def test_bad_mappings_are_dropped_in_silence_but_a_numeric_key_fails(cyrest):
    dropped = [
        mapping("passthrough", "c", "List", "NODE_LABEL"),
        mapping("passthrough", "c", "String", "NODE_COLOUR"),
        mapping("linear", "c", "String", "NODE_LABEL"),
        mapping("passthrough", "c", "Double", "COMPOUND_NODE_PADDING"),
    ]
    path = f"/styles/{cyrest.style(dropped)}/mappings"
    assert cyrest.get(path) == []
    numeric = mapping("discrete", "c", "Integer", "NODE_SHAPE", map=[{"key": 1, "value": "VEE"}])
    assert cyrest.failure("POST", path, [numeric]) == "500 styles:7"
    assert cyrest.failure("DELETE", f"{path}/NODE_SHAPE") == "404 styles:2"


def test_fitting_the_selection_centres_on_it(cyrest, net):
    cyrest("PUT", f"{net.path}/nodes/selected", [net.node["C"], net.node["D"]])

    def centre_after_fitting():
        cyrest.command("view fit selected", view=net.view_id)
        return round(cyrest.get(f"{net.view}/network/NETWORK_CENTER_X_LOCATION")["value"])

    assert settled(centre_after_fitting, 250) == 250


def test_image_size(cyrest, net):
    image = f"{net.path}/views/first.png"
    assert struct.unpack(">I", cyrest.send("GET", image, h=120).content[20:24]) == (120,)
    assert cyrest.failure("GET", image, h=120, w=120) == "500 networks:views:5"

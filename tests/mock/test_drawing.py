"""Pictures, judged by their pixels."""

import io
import json

import numpy as np
import pytest
from matplotlib.image import imread

from tests.mock.client import Network, mapping, properties

RED, GREEN, BLUE, WHITE, YELLOW = "#FF0000", "#00FF00", "#0000FF", "#FFFFFF", "#FFFF00"
HALVES = {"cy_values": [1, 1], "cy_colors": [GREEN, BLUE], "cy_holeSize": 0.5}


def picture(net, mappings=(), **defaults):
    """Red discs 80 wide unless told. Returns the colour at a point of the view."""
    style = {"NODE_FILL_COLOR": RED, "NODE_SIZE": 80, "NODE_BORDER_WIDTH": 0, **defaults}
    net.apply(net.cyrest.style(mappings, **style))
    window = properties(
        NETWORK_CENTER_X_LOCATION=0,
        NETWORK_CENTER_Y_LOCATION=0,
        NETWORK_SCALE_FACTOR=1,
        NETWORK_WIDTH=400,
        NETWORK_HEIGHT=200,
    )
    net.cyrest("PUT", f"{net.view}/network", window)
    pixels = read_png(net.cyrest.send("GET", f"{net.path}/views/first.png", w=400).content)
    return lambda x, y: "#" + bytes(pixels[100 + y, 200 + x]).hex().upper()


def read_png(content):
    return np.rint(255 * imread(io.BytesIO(content))[..., :3]).astype(np.uint8)


@pytest.fixture
def pair(http):
    """A at (0, 0) and B at (100, 0)."""
    return http.network("AB")


def test_positions_mappings_and_selection(http, pair):
    http("PUT", f"{pair.view}/nodes/{pair.node['B']}", properties(NODE_Y_LOCATION=50))
    fill = mapping(
        "discrete", "name", "String", "NODE_FILL_COLOR", map=[{"key": "B", "value": BLUE}]
    )
    at = picture(pair, [fill])
    assert [at(0, 0), at(100, 50), at(100, -50)] == [RED, BLUE, WHITE]
    http("PUT", f"{pair.path}/nodes/selected", [pair.node["A"]])
    assert picture(pair)(0, 0) == YELLOW


@pytest.mark.parametrize(
    ("shape", "colours"),
    [
        ("RECTANGLE", [RED, RED, RED]),
        ("ROUND_RECTANGLE", [WHITE, RED, RED]),
        ("ELLIPSE", [WHITE, RED, RED]),
        ("TRIANGLE", [WHITE, WHITE, RED]),
        ("DIAMOND", [WHITE, WHITE, WHITE]),
    ],
)
def test_shapes(pair, shape, colours):
    at = picture(pair, NODE_SHAPE=shape)
    assert [at(-39, -39), at(-25, -25), at(-25, 25)] == colours


def test_borders_transparency_and_continuous_colour(pair):
    pair.write("w", A=0.2)
    ends = ((0, "#000000"), (1, "#00FA00"))
    points = [{"value": v, "lesser": c, "equal": c, "greater": c} for v, c in ends]
    border = mapping("continuous", "w", "Double", "NODE_BORDER_PAINT", points=points)
    at = picture(pair, [border], NODE_BORDER_WIDTH=8, NODE_TRANSPARENCY=51)
    assert [at(-40, 0), at(-20, 0)] == ["#003200", "#FFCCCC"]


@pytest.mark.parametrize(("line", "colours"), [("SOLID", {BLUE}), ("EQUAL_DASH", {BLUE, WHITE})])
def test_edges(pair, line, colours):
    at = picture(
        pair, NODE_SIZE=2, EDGE_WIDTH=10, EDGE_STROKE_UNSELECTED_PAINT=BLUE, EDGE_LINE_TYPE=line
    )
    assert {at(x, 3) for x in (10, 30, 50, 70)} == colours
    assert at(50, 7) == WHITE


@pytest.mark.parametrize(
    ("chart", "colours"),
    [
        ("org.cytoscape.RingChart:" + json.dumps(HALVES), [GREEN, RED, BLUE]),
        ("org.cytoscape.PieChart:" + json.dumps(HALVES), [GREEN, GREEN, BLUE]),
        ("org.cytoscape.ringchart:" + json.dumps(HALVES), [RED, RED, RED]),
        ("org.cytoscape.RingChart:" + str(HALVES), [RED, RED, RED]),
    ],
)
def test_charts_and_broken_charts(pair, chart, colours):
    pair.write("chart", A=chart)
    at = picture(pair, [mapping("passthrough", "chart", "String", "NODE_CUSTOMGRAPHICS_1")])
    assert [at(0, -28), at(0, -8), at(0, 28)] == colours
    assert at(100, -28) == RED


@pytest.mark.parametrize(
    ("cell_type", "colour"), [("Integer", GREEN), ("Long", RED), ("String", RED)]
)
def test_charts_read_only_some_columns(pair, cell_type, colour):
    pair.add_column("share", cell_type)
    pair.write("share", A=1)
    chart = "org.cytoscape.PieChart:" + json.dumps(
        {"cy_dataColumns": ["share"], "cy_colors": [GREEN]}
    )
    assert picture(pair, NODE_CUSTOMGRAPHICS_1=chart)(0, -20) == colour


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("label", ["$\\notacommand$", "<img src=x>", "蛋白"])
def test_labels_are_plain_text(http, pair, label):
    at = picture(pair, NODE_LABEL=label, NODE_LABEL_COLOR=BLUE, NODE_LABEL_FONT_SIZE=40)
    assert BLUE in {at(x, y) for x in range(-40, 40) for y in range(-20, 20)}
    svg = http.send("GET", f"{pair.path}/views/first.svg")
    assert "<svg" in svg.text and "<img" not in svg.text
    assert http.send("GET", f"{pair.path}/views/first.pdf").content.startswith(b"%PDF")


@pytest.mark.parametrize(("nodes", "labels", "charts"), [(399, 1, 1), (400, 0, 1), (800, 0, 0)])
def test_detail_falls_with_the_nodes_in_sight(mock_cytoscape, http, nodes, labels, charts):
    columns = {"label": ["■"] + [None] * (nodes - 1)}
    net = Network(
        http, mock_cytoscape.add_network("x", [], nodes=range(nodes), node_columns=columns)
    )
    label = mapping("passthrough", "label", "String", "NODE_LABEL")
    pie = "org.cytoscape.PieChart:" + json.dumps({"cy_values": [1], "cy_colors": [GREEN]})
    style = {"NODE_LABEL_COLOR": BLUE, "NODE_LABEL_FONT_SIZE": 99, "NODE_CUSTOMGRAPHICS_1": pie}
    net.apply(http.style([label], **style))

    def shown():
        pixels = read_png(http.send("GET", f"{net.path}/views/first.png").content)
        return [(pixels == colour).all(axis=2).any() for colour in ((0, 0, 255), (0, 255, 0))]

    assert shown() == [labels, charts]
    http("PUT", f"{net.path}/nodes/selected", [net.node[str(i)] for i in range(9)])
    http.command("view fit selected")
    assert shown() == [True, True]


def test_an_empty_view_is_blank_and_a_huge_image_is_refused(mock_cytoscape, http):
    path = f"/networks/{mock_cytoscape.add_network('x', [])}/views/first.png"
    assert (read_png(http.send("GET", path).content) == 255).all()
    assert http.failure("GET", path, h=10**6) == "500 networks:views:9"


@pytest.mark.parametrize(("edges", "corner"), [(7997, WHITE), (7998, RED)])
def test_nodes_turn_square_in_a_crowded_view(mock_cytoscape, http, edges, corner):
    net = Network(http, mock_cytoscape.add_network("x", [("A", "B")] * edges))
    assert picture(net, EDGE_VISIBLE=False)(38, -38) == corner


def test_annotations_lie_behind_or_in_front_of_the_nodes(http, pair):
    def add(kind, **arguments):
        http.command(f"annotation add {kind}", view=pair.view_id, **arguments)

    add("shape", x=-60, y=-60, width=120, height=120, fillColor=GREEN, canvas="background")
    wedge = {"type": "Custom", "customShape": "M 0 0 L 1 0 L 0 1 Z"}
    add("shape", x=80, y=-20, width=40, height=40, fillColor=BLUE, **wedge)
    add("text", x=-190, y=-90, text="█", fontSize="60", color=YELLOW)
    at = picture(pair)
    assert [at(0, 0), at(-50, -50), at(90, -10), at(112, 12)] == [RED, GREEN, BLUE, RED]
    assert at(-170, -60) == YELLOW

"""The mock's replies beside those recorded from real Cytoscape."""

import json
import re
from urllib.parse import unquote

import pytest

from tests.support import shared


def recording(name):
    return json.loads(shared(f"cytoscape/recorded/{name}.json").read_text())


def shape(value):
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    if isinstance(value, list):
        return sorted({json.dumps(shape(item), sort_keys=True) for item in value})
    return type(value).__name__


@pytest.fixture
def replay(mock_cytoscape, http):
    """Sends a recorded request to a network like the recorded one; returns both replies."""
    blank = [None]
    columns = {"source": blank, "target": blank, "data.key.column": [1], "prediction": blank}
    suid = mock_cytoscape.add_network("x", [("A", "B")], edge_columns={**columns, "score": blank})
    http.style(title="GNN_Heterogeneous_TwoColor_Style")

    def send(name, **changes):
        recorded = recording(name)
        path = re.sub(r"/\d+", f"/{suid}", unquote(recorded["path"]).removeprefix("/v1"))
        body = {**recorded["request"], **changes} if changes else recorded.get("request")
        query = {**recorded["query"], "query": suid} if "query" in recorded else {}
        reply = http.send(recorded["method"], path, body, **query)
        assert reply.status_code == recorded["status"]
        return (
            (reply.json(), recorded["json"])
            if "json" in recorded
            else (reply.text, recorded["text"])
        )

    return send


@pytest.mark.parametrize(
    "name",
    [
        "column-nulls",
        "column-suid",
        "command-get-attribute",
        "command-vizmap-apply",
        "networks",
        "networks-names",
        "version",
        "views",
    ],
)
def test_same_shape(replay, name):
    ours, real = replay(name)
    assert shape(ours) == shape(real)


@pytest.mark.parametrize(
    "name",
    [
        "command-layout",
        "networks-count",
        "style-apply",
        "style-defaults-put",
        "style-dependencies-put",
        "style-mapping-post",
    ],
)
def test_same_reply(replay, name):
    ours, real = replay(name)
    assert ours == real


def test_same_columns_and_line_types_in_any_order(replay):
    ours, real = replay("edge-columns")
    assert sorted(ours, key=str) == sorted(real, key=str)
    ours, real = replay("line-types")
    assert sorted(ours["values"]) == sorted(real["values"])


def test_same_default_style(replay):
    ours, real = (
        [repr(entry) for entry in reply["defaults"] if "DING" not in entry["visualProperty"]]
        for reply in replay("style-default-defaults")  # DING's value is a memory address
    )
    assert ours == real


def test_same_file_commands(replay, tmp_path):
    ours, real = replay("command-save-as", file=str(tmp_path / "x.cys"))
    assert ours == real
    ours, real = replay("command-file-info", fileName=str(tmp_path / "x.png"))
    assert shape(ours) == shape(real)
    ours, real = replay("command-error", OutputFile=str(tmp_path / "no" / "x.png"))
    assert shape(ours) == shape(real)
    assert ours["errors"][0]["type"] == real["errors"][0]["type"]
    (tmp_path / "x.png").touch()
    ours, _ = replay("command-error", OutputFile=str(tmp_path / "x.png"))
    declined = recording("command-cancelled")["json"]["errors"][0]["message"]
    assert ours["errors"][0]["message"] == declined


def test_same_page_while_starting(replay, mock_cytoscape):
    mock_cytoscape.inject("starting")
    ours, real = replay("starting-503")
    assert re.findall("<title>.*|<body>.*", ours) == re.findall("<title>.*|<body>.*", real)


def test_same_network_json(mock_cytoscape, http):
    real = recording("network-cyjs")["json"]
    scores = {f"stringdb::{name}": [0.5] for name in ("score", "textmining", "coexpression")}
    texts = ("stringdb::species", "stringdb::canonical name", "display name")
    columns = {"compartment::nucleus": [2.2, 4.3], **{name: ["a", "b"] for name in texts}}
    suid = mock_cytoscape.add_network("x", [("A", "B")], node_columns=columns, edge_columns=scores)
    ours = http.get(f"/networks/{suid}")
    assert ours["data"].pop("__Annotations") == []  # the recorded network had no view
    assert shape(ours.pop("data")).items() <= shape(real.pop("data")).items()
    assert shape(ours) == shape(real)

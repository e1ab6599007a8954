"""Networks in Cytoscape.js JSON, as Cytoscape writes and reads them."""

import re
from collections.abc import Sequence
from typing import Any

from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.session import VERSION
from cyplugin.mock.model.tables import Table
from cyplugin.mock.model.values import as_text, json_type
from cyplugin.mock.model.views import View

HEADER = {
    "format_version": "1.0",
    "generated_by": f"cytoscape-{VERSION}",
    "target_cytoscapejs_version": "~2.1",
}


def write_network(network: Network, view: View | None = None) -> dict[str, Any]:
    nodes, edges = network.listed("node"), network.listed("edge")
    ids = {node: str(node) for node in nodes}
    node_data = network.tables["node"].records(nodes, rewritten)
    edge_data = network.tables["edge"].records(edges, rewritten)
    node_elements: list[dict[str, Any]] = []
    for node, data in zip(nodes, node_data, strict=True):
        data["id"] = ids[node]
        node_elements.append({"data": data})
        if view:
            x, y = view.position(node)
            node_elements[-1].update(position={"x": x, "y": y}, selected=data.get("selected"))
    for edge, data in zip(edges, edge_data, strict=True):
        source, target = network.edges[edge]
        data["id"], data["source"], data["target"] = str(edge), ids[source], ids[target]
    return {
        **HEADER,
        "data": network.tables["network"].records([network.suid], rewritten)[0],
        "elements": {"nodes": node_elements, "edges": [{"data": data} for data in edge_data]},
    }


def rewritten(column: str) -> str:
    if column in ("id", "source", "target"):
        return f"{column}_original"
    return re.sub(r"^[^a-zA-Z_]+|[^a-zA-Z0-9_]+", "_", column)


def check_document(document: Any) -> None:
    """Raise before anything is built, so that a refused document leaves no network."""
    ids = {_id(node, "id") for node in document["elements"]["nodes"]}
    for edge in document["elements"]["edges"]:
        if not ids.issuperset((_id(edge, "source"), _id(edge, "target"))):
            raise ValueError("an edge names a node that is not in the network")


def read_network(document: Any, network: Network) -> dict[int, tuple[float, float]]:
    """Fill an empty network. Returns the positions that the document gives."""
    for kind, table in network.tables.items():
        for entry in document.get("columnTypes", {}).get(kind, ()):
            if not table.find(entry["columnName"]):
                cell_type = entry.get("listType", entry["type"])
                table.create(entry["columnName"], cell_type, is_list=entry["type"] == "List")
    nodes, edges = document["elements"]["nodes"], document["elements"]["edges"]
    nodes = list({_id(node, "id"): node for node in reversed(nodes)}.values())[
        ::-1
    ]  # the first wins
    ids = [_id(node, "id") for node in nodes]
    suid_of = dict(zip(ids, network.add_nodes([None] * len(ids)), strict=True))
    node_suids = [suid_of[_id(node, "id")] for node in nodes]
    ends = [(suid_of[_id(edge, "source")], suid_of[_id(edge, "target")]) for edge in edges]
    named = [
        node["data"] if key is None else {"name": key, **node["data"]}
        for key, node in zip(ids, nodes, strict=True)
    ]
    _fill(network.tables["node"], node_suids, named)
    _fill(network.tables["edge"], network.add_edges(ends), [edge["data"] for edge in edges])
    if isinstance(document.get("data"), dict):
        _fill(network.tables["network"], [network.suid], [document["data"]])
    return {
        suid: (float(node["position"]["x"]), float(node["position"]["y"]))
        for suid, node in zip(node_suids, nodes, strict=True)
        if "position" in node
    }


def _id(element: Any, key: str) -> str | None:
    """Jackson reads anything but a string as null, so all numeric ids are one id."""
    value = element["data"][key]
    return value if isinstance(value, str) else None


def _fill(table: Table, suids: Sequence[int], records: Sequence[dict[str, Any]]) -> None:
    for suid, record in zip(suids, records, strict=True):
        for name, value in record.items():
            if name in ("SUID", "selected"):
                continue
            column = table.find(name)
            if column is None:
                is_list = isinstance(value, list)
                sample = next(iter(value), "") if is_list else value
                column = table.create(name, json_type(sample), is_list=is_list)
            table.set(column, suid, as_text(value) if value is None else value)

"""Reads CX, CX2, Cytoscape.js and networkx's node-link JSON."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from cyplugin.core.interactions import Interactions
from cyplugin.formats.documents import GraphDocument, Record

EDGE_ID = "@id"
_ASPECTS = ("nodes", "edges", "attributeDeclarations", "cyGroups")


def cx2_interactions(document: Any) -> Interactions:
    """Of a parsed CX2 document. The nodes are its ids, and the column `EDGE_ID` has the edges'."""
    graph = GraphDocument("The CX2 network", "CX2")
    _read_cx2(graph, _aspects(graph, document))
    return replace(graph.interactions(), file="")


def json_graph(document: Any, source_name: str) -> GraphDocument:
    graph = GraphDocument(source_name, "CX")
    if isinstance(document, dict):
        _read_cytoscape_js(graph, document)
        return graph
    aspects = _aspects(graph, document)
    is_cx2 = any("CXVersion" in fragment for fragment in document)
    (_read_cx2 if is_cx2 else _read_cx)(graph, aspects)
    return graph


def _record(graph: GraphDocument, value: Any, what: str) -> Record:
    if value is not None and not isinstance(value, dict):
        raise graph.error(f"{what} must be a JSON object")
    return value or {}


def _records(graph: GraphDocument, value: Any, what: str) -> list[Record]:
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise graph.error(f"{what} must be a list of JSON objects")
    return value


def _title(attributes: Record) -> str:
    name = attributes.get("name")
    return name if isinstance(name, str) else ""


def _aspects(graph: GraphDocument, document: Any) -> defaultdict[str, list[Record]]:
    """An aspect may come in several fragments."""
    aspects: defaultdict[str, list[Record]] = defaultdict(list)
    for fragment in _records(graph, document, "a CX document"):
        for name, elements in fragment.items():
            if name in _ASPECTS or name.endswith("Attributes"):
                aspects[name] += _records(graph, elements, f"the aspect {name!r}")
    if "nodes" not in aspects:
        raise graph.error("the aspect 'nodes' is missing")
    return aspects


def _cx_id(graph: GraphDocument, element: Record, key: str = "id") -> int:
    value = element.get(key)
    if not isinstance(value, int) or isinstance(value, bool):
        raise graph.error(
            f"the {key!r} of a node or edge must be a whole number, not {value!r:.60}"
        )
    return value


def _read_cx2(graph: GraphDocument, aspects: defaultdict[str, list[Record]]) -> None:
    def attributes(aspect: str) -> list[Record]:
        """Each element's values, with short names spelled out."""
        names = {}
        for declarations in aspects["attributeDeclarations"]:
            for name, value in _record(graph, declarations.get(aspect), "a declaration").items():
                declared = _record(graph, value, "a declaration")
                names[str(declared.get("a", name))] = name
                if aspect == "edges" and "v" in declared:
                    graph.edge_defaults[name] = declared["v"]
        given = (_record(graph, element.get("v"), "'v'") for element in aspects[aspect])
        return [{names.get(k, k): v for k, v in own.items()} for own in given]

    for node, values in zip(aspects["nodes"], attributes("nodes"), strict=True):
        graph.add_node(_cx_id(graph, node), values)
    for edge, values in zip(aspects["edges"], attributes("edges"), strict=True):
        graph.add_edge(edge.get("s"), edge.get("t"), {**values, EDGE_ID: _cx_id(graph, edge)})
    graph.title = "".join(map(_title, aspects["networkAttributes"][:1]))


def _read_cx(graph: GraphDocument, aspects: defaultdict[str, list[Record]]) -> None:
    def attributes(aspect: str) -> defaultdict[str, Record]:
        by_owner: defaultdict[str, Record] = defaultdict(dict)
        for entry in aspects[aspect]:
            owners = entry.get("po")
            for owner in owners if isinstance(owners, list) else [owners]:
                by_owner[str(owner)][str(entry.get("n"))] = entry.get("v")
        return by_owner

    of_nodes, of_edges = attributes("nodeAttributes"), attributes("edgeAttributes")
    for node in aspects["nodes"]:
        own = {"name": node.get("n"), "represents": node.get("r")}
        graph.add_node(node.get("@id"), own | of_nodes[str(node.get("@id"))])
    for edge in aspects["edges"]:
        values = {"interaction": edge.get("i")} | of_edges[str(edge.get("@id"))]
        graph.add_edge(edge.get("s"), edge.get("t"), values)
    graph.groups.update(_cx_id(graph, group, "@id") for group in aspects["cyGroups"])
    graph.title = _title(attributes("networkAttributes")["None"])


def _read_cytoscape_js(graph: GraphDocument, document: Record) -> None:
    elements = document.get("elements", document if "nodes" in document else None)
    if elements is None:
        raise graph.error("this JSON is not a Cytoscape.js, CX or CX2 network")
    graph.kind = "Cytoscape.js JSON" if "elements" in document else "node-link JSON"
    graph.directed = document.get("directed") is not False
    if isinstance(elements, dict):
        nodes = _data(graph, elements.get("nodes", []))
        edges = _data(graph, elements.get("edges", elements.get("links", [])))
    else:
        mixed = _data(graph, elements)
        edges = [data for data in mixed if "source" in data and "target" in data]
        nodes = [data for data in mixed if "source" not in data or "target" not in data]
    for data in nodes:
        graph.add_node(_as_text(data.get("id")), data)
        if "parent" in data and "elements" in document:
            graph.groups.add(str(data["parent"]))
    for data in edges:
        graph.add_edge(_as_text(data.get("source")), _as_text(data.get("target")), data)
    if isinstance(document.get("data"), dict):
        graph.title = _title(document["data"])


def _data(graph: GraphDocument, elements: Any) -> list[Record]:
    records = _records(graph, elements, "the elements")
    return [
        _record(graph, element.get("data", element), "an element's 'data'") for element in records
    ]


def _as_text(key: Any) -> Any:
    """Cytoscape.js takes 7 and "7" for one id."""
    return str(key) if isinstance(key, int) else key

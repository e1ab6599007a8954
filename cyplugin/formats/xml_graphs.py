"""Reads GraphML, XGMML and the networks of a Cytoscape session.

networkx refuses the GraphML that Cytoscape writes without key declarations, and expands entities.
"""

from typing import Any
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler

from defusedxml import DefusedXmlException, sax

from cyplugin.core.errors import InputError
from cyplugin.formats.documents import GraphDocument
from cyplugin.formats.files import Source, check_nesting
from cyplugin.formats.sessions import SavedSession


def xml_graph(source: Source) -> GraphDocument:
    graph = GraphDocument(source.name, "GraphML")
    reader = _GraphReader(graph)
    try:
        # Any entity declaration is refused. A DOCTYPE may name a DTD, which is never fetched.
        sax.parseString(source.data.lstrip(), reader, forbid_external=False)
    except SAXParseException as error:
        raise graph.error(
            f"this is not valid XML ({error.getMessage()})", error.getLineNumber()
        ) from None
    except DefusedXmlException:
        raise graph.error("XML that declares entities is not accepted", reader.line) from None
    except InputError:
        raise
    except (LookupError, ValueError) as error:
        raise graph.error(f"its encoding cannot be read ({error})", 1) from None
    return graph


def session_graph(source: Source, choice: str | None) -> GraphDocument:
    session = SavedSession(source.data, source.name)
    saved = session.choose(choice, option="--sheet")
    graph = GraphDocument(source.name, "a Cytoscape session", saved.name)
    nodes, edges = (session.columns(saved.suid, kind).items() for kind in ("node", "edge"))
    for key in saved.nodes:
        graph.add_node(key, {title: column.cells.get(key) for title, column in nodes})
    for key, (a, b) in saved.edges.items():
        graph.add_edge(a, b, {title: column.cells.get(key) for title, column in edges})
    return graph


class _GraphReader(ContentHandler):
    """Both formats have <node id> and <edge source target>; values are in <data> or <att>."""

    def __init__(self, graph: GraphDocument) -> None:
        super().__init__()
        self.graph = graph
        self.open: list[tuple[str, dict[str, Any]]] = []  # each element's tag, and its values
        self.keys: dict[str, str] = {}
        self.text: list[str] = []

    @property
    def line(self) -> int | None:
        return self._locator.getLineNumber()  # type: ignore[attr-defined]

    def startElement(self, name: str, attrs: Any) -> None:
        tag, values = name.rpartition(":")[2], dict(attrs)
        check_nesting(len(self.open) + 1, self.graph.source_name)
        if not self.open and tag not in ("graphml", "graph"):
            raise self.graph.error(
                f"XML that starts with <{tag:.60}> is not GraphML or XGMML", self.line
            )
        if tag == "node":  # One that holds others is a group.
            self.graph.groups.update(outer.get("id") for at, outer in self.open if at == "node")
        if tag == "node" and "xlink:href" not in values:
            values = {"label": values.get("label"), "id": values.get("id")}
            self.graph.add_node(attrs.get("id"), values, self.line)
        elif tag == "edge" and "xlink:href" not in values:
            values = {"weight": values["weight"]} if "weight" in values else {}
            self.graph.add_edge(attrs.get("source"), attrs.get("target"), values, self.line)
        elif tag == "att" and "name" in values:
            self.open[-1][1][values["name"]] = values.get("value")
        elif tag == "key" and "id" in values:
            self.keys[values["id"]] = values.get("attr.name", values["id"])
        elif tag == "graph" and not self.open:
            self.graph.title, self.graph.kind = values.get("label", ""), "XGMML"
        if values.get("edgedefault") == "undirected":
            self.graph.directed = False
        self.open.append((tag, values))
        self.text.clear()

    def characters(self, content: str) -> None:
        self.text.append(content)

    def endElement(self, name: str) -> None:
        tag, values = self.open.pop()
        if not self.open:
            return
        (parent_tag, parent), text = self.open[-1], "".join(self.text).strip()
        if tag == "data" and "key" in values:
            key = self.keys.get(values["key"], values["key"])
            parent[key] = text
            if parent_tag == "graph" and key == "name":
                self.graph.title = text
        elif tag == "NodeLabel" and text:  # yEd
            node = next((values for tag, values in self.open[::-1] if tag == "node"), {})
            node["label"] = node.get("label") or text
        elif tag == "default" and parent_tag == "key" and parent.get("for") != "node":
            self.graph.edge_defaults[parent.get("attr.name", parent.get("id", ""))] = text
        self.text.clear()

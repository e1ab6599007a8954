"""Reads GraphML and XGMML.

networkx refuses the GraphML that Cytoscape writes without key declarations, and expands entities.
"""

from typing import Any
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler

from defusedxml import DefusedXmlException, sax

from cyplugin.core.errors import InputError
from cyplugin.formats.documents import Edge, GraphDocument
from cyplugin.formats.files import Source, check_nesting


def xml_graph(source: Source) -> GraphDocument:
    graph = GraphDocument(source.name)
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
        if tag == "node" and "xlink:href" not in values:
            values = {"label": values.get("label")}
            self.graph.add_node(attrs.get("id"), values, self.line)
        elif tag == "edge" and "xlink:href" not in values:
            values = {"weight": values["weight"]} if "weight" in values else {}
            self.graph.edges.append(
                Edge(attrs.get("source"), attrs.get("target"), values, self.line)
            )
        elif tag == "att" and "name" in values:
            self.open[-1][1][values["name"]] = values.get("value")
        elif tag == "key" and "id" in values:
            self.keys[values["id"]] = values.get("attr.name", values["id"])
        elif tag == "graph" and not self.open:
            self.graph.title = values.get("label", "")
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

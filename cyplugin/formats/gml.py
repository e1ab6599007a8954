"""Reads GML. networkx refuses the repeated edges and labels that Cytoscape writes."""

import html
import re
from collections.abc import Iterator
from typing import Any

from cyplugin.formats.documents import GraphDocument
from cyplugin.formats.files import Source, check_nesting

_TOKEN = re.compile(r'\n|#[^\n]*+|"[^"]*+"|[\[\]"]|[^\s\[\]"]++')
_ENTITY = re.compile(r"&#?\w{1,10};")


def gml_graph(source: Source) -> GraphDocument:
    graph = GraphDocument(source.name, "GML")
    lists: list[tuple[str, int, dict[str, Any]]] = [("", 1, {})]  # the open ones: key, line, values
    tokens = _tokens(source.text())
    for line, key in tokens:
        if key == "]" and len(lists) > 1:
            closed = lists.pop()
            if lists[-1][0] == "graph" or closed[0] == "graph":
                _add(graph, *closed)
            continue
        _, value = next(tokens, (line, "]"))
        if key[0] in '[]"' or value in ("]", '"'):
            raise graph.error(f"expected a GML key and its value at {key!r:.60}", line)
        if value == "[":
            check_nesting(len(lists), source.name)
            lists.append((key, line, {}))
        else:
            lists[-1][2][key] = _ENTITY.sub(lambda match: html.unescape(match[0]), value.strip('"'))
    if len(lists) > 1:
        raise graph.error(f"the list {lists[-1][0]!r:.60} is never closed", lists[-1][1])
    return graph


def _tokens(text: str) -> Iterator[tuple[int, str]]:
    line = 1
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token[0] not in "\n#":
            yield line, token
        line += token.count("\n")


def _add(graph: GraphDocument, key: str, line: int, values: dict[str, Any]) -> None:
    if key == "node":
        graph.add_node(values.get("id"), values, line)
        if values.get("isGroup") == "1":  # yEd
            graph.groups.add(values["id"])
    elif key == "edge":
        graph.add_edge(values.pop("source", None), values.pop("target", None), values, line)
    elif key == "graph":
        graph.directed = values.get("directed") == "1"
        graph.title = values.get("name") or values.get("label", "")

"""Reads the networks and tables of a Cytoscape 3 session, a zip of XGMML and CSV files."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from cyplugin.core.errors import InputError

CY = "{http://www.cytoscape.org}"
_LINK = "{http://www.w3.org/1999/xlink}href"
_PARSERS: dict[str, Callable[[str], Any]] = {"Double": float, "Boolean": "true".__eq__}
_PARSERS |= {"String": str, "Integer": int, "Long": int}


@dataclass(eq=False)
class SavedColumn:
    type: str  # String, Double, Integer, Long or Boolean; of the elements, for a list
    is_list: bool
    immutable: bool
    cells: dict[Any, Any]  # by SUID. A formula stays text, and a blank text is ""


@dataclass(eq=False)
class SavedNetwork:
    """As it is with every group expanded, and without the groups' own nodes."""

    suid: int
    collection: int
    name: str
    nodes: dict[int, None] = field(default_factory=dict)
    edges: dict[int, tuple[int, int]] = field(default_factory=dict)
    groups: dict[int, Element] = field(default_factory=dict)  # each group node's <graph>


class SavedSession:
    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._tables: dict[str, dict[str, SavedColumn]] = {}
        with self.reading():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self.parts = {part.partition("/")[2]: part for part in self._archive.namelist()}
            if not any(re.fullmatch(r"3\..*\.version", part) for part in self.parts):
                raise InputError(f"{name} is not a session of Cytoscape 3; save it there first.")
            self._borrowed = [*self.elements("tables/cytables.xml", "virtualColumn")]
            roots = [self.xml(part) for part in self.parts if re.match("networks/.", part)]
            self.networks = [network for root in roots for network in self._networks(root)]

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (
            *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, csv.Error),
            *(LookupError, ValueError, TypeError, OSError),
        ) as error:
            raise InputError(
                f"{self.name} is a damaged session; export the network from Cytoscape instead "
                "(File, Export, Network to File)."
            ) from error

    def choose(self, name: str | None, option: str = "--network") -> SavedNetwork:
        """The network of that name; with None, the only one."""
        found = [network for network in self.networks if name in (None, network.name)]
        if len(found) != 1:
            names = ", ".join(repr(network.name) for network in self.networks) or "none"
            asked = "networks" if name is None else f"networks called {name!r}"
            raise InputError(
                f"{self.name} holds {len(found)} {asked}; choose one with {option}: {names}."
            )
        return found[0]

    def read(self, part: str) -> bytes:
        return self._archive.read(self.parts[part])

    def xml(self, part: str) -> Element:
        root: Element = ElementTree.fromstring(self.read(part))
        return root

    def elements(self, part: str, tag: str) -> list[Element]:
        return self.xml(part).findall(f".//{{*}}{tag}") if part in self.parts else []

    def columns(self, owner: int, kind: str, space: str = "LOCAL_ATTRS") -> dict[str, SavedColumn]:
        """The "node", "edge" or "network" table of a network, a collection or a group."""
        start = re.compile(rf"tables/{owner}-[^/]*/{space}-org.cytoscape.model.Cy{kind.title()}-")
        with self.reading():
            return next((self._table(part) for part in self.parts if start.match(part)), {})

    def _table(self, part: str) -> dict[str, SavedColumn]:
        if part not in self._tables:
            table = self._tables[part] = _parse_table(self.read(part))
            for link in self._borrowed:
                if f"tables/{link.get('targetTable')}" == part:
                    source = self._table(f"tables/{link.get('sourceTable')}")
                    column = source[link.attrib["sourceColumn"]]
                    if (key := link.attrib["targetJoinKey"]) != "SUID":
                        keys, cells = table[key].cells.items(), column.cells
                        column = replace(column, cells={s: cells[k] for s, k in keys if k in cells})
                    table[link.attrib["name"]] = column
        return self._tables[part]

    def _networks(self, root: Element) -> Iterator[SavedNetwork]:
        edges = {suid_of(e): e for e in root.iterfind(".//{*}edge[@id]")}
        ends = {
            suid: (int(e.attrib["source"]), int(e.attrib["target"])) for suid, e in edges.items()
        }
        graphs = {suid_of(graph): graph for graph in root.iterfind(".//{*}graph[@id]")}
        inner = {
            suid_of(node): graphs.get(suid_of(graph))
            for node in root.iterfind(".//{*}node[@id]")
            for graph in node.iterfind("{*}att/{*}graph")
        }
        for suid, graph in graphs.items():
            if graph.get(f"{CY}registered") != "1":
                continue
            network = SavedNetwork(suid, suid_of(root), graph.get("label", ""))
            pending, listed = [graph], list[int]()
            for part in pending:
                listed += map(suid_of, part.iterfind("{*}edge"))
                for node in map(suid_of, part.iterfind("{*}node")):
                    group = inner.get(node)
                    state = self.group_state(group) if group is not None else {}
                    if group is None or not state:
                        network.nodes[node] = None
                    elif node not in network.groups:
                        network.groups[node] = group
                        if part is not graph or suid in state["__groupCollapsed.SUID"]:
                            pending.append(group)
                            listed += state.get("__externalEdges.SUID", ())
            nodes = network.nodes.keys()
            network.edges = {e: ends[e] for e in listed if e in ends and nodes >= set(ends[e])}
            yield network

    def group_state(self, graph: Element) -> dict[str, list[int]]:
        """Empty for a nested network, which is no group."""
        suid = suid_of(graph)
        hidden = self.columns(suid, "network", "HIDDEN")
        if "__groupCollapsed.SUID" not in hidden:
            return {}
        return {title: column.cells.get(suid, []) for title, column in hidden.items()}


def suid_of(element: Element) -> int:
    return int(element.get("id") or element.attrib[_LINK].rpartition("#")[2])


def _parse_table(data: bytes) -> dict[str, SavedColumn]:
    csv.field_size_limit(max(csv.field_size_limit(), len(data)))
    rows = list(csv.reader(io.TextIOWrapper(io.BytesIO(data), "utf-8")))
    _, titles, classes, flags, _, *body = rows
    table, keys = {}, list[Any]()
    for title, java, flag, *texts in zip(titles, classes, flags, *body, strict=True):
        cell_type, is_list = java.rpartition(".")[2].rstrip(">"), java.endswith(">")
        values = [_parse_cell(text, cell_type, is_list) for text in texts]
        keys = keys or values
        cells = {key: value for key, value in zip(keys, values, strict=True) if value is not None}
        table[title] = SavedColumn(cell_type, is_list, "mutable" not in flag, cells)
    return table


def _parse_cell(text: str, cell_type: str, is_list: bool) -> Any:
    if not text and cell_type != "String":
        return None
    if text.startswith("=") and not is_list:
        return text
    parse = _PARSERS[cell_type]
    return list(map(parse, text.split("\n"))) if is_list else parse(text)

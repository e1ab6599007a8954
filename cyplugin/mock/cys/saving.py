"""Writes a session as a file that Cytoscape opens."""

import csv
import io
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from cyplugin.mock.cys.vizmap import write_styles
from cyplugin.mock.model.groups import Group
from cyplugin.mock.model.networks import KINDS, Ends, Network, NetworkCollection
from cyplugin.mock.model.session import Session
from cyplugin.mock.model.tables import Column
from cyplugin.mock.model.values import as_text
from cyplugin.mock.model.views import View

_DOCUMENT = {
    "cy:documentVersion": "3.0",
    "xmlns": "http://www.cs.rpi.edu/XGMML",
    "xmlns:cy": "http://www.cytoscape.org",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
}


def write_session(session: Session) -> bytes:
    for view in session.views:
        view.store_annotations()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        _Saver(archive).save(session)
    return packed.getvalue()


class _Saver:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.links = Element("virtualColumns")
        self.defined: set[int] = set()

    def save(self, session: Session) -> None:
        self._write("3.0.0.version", "")
        for collection in dict.fromkeys(n.collection for n in session.networks.values()):
            self._save_collection(collection)
        for view in session.views:
            self._write(f"views/{view.network.suid}-{view.suid}-view.xgmml", _view_graph(view))
        tables = Element("cyTables")
        tables.append(self.links)
        self._write("tables/cytables.xml", tables)
        self._write("session_vizmap.xml", write_styles(session.styles))
        self._write("properties/groupSettings.props", f"groupViewType={session.group_mode}\n")

    def _write(self, part: str, content: str | Element) -> None:
        if not isinstance(content, str):
            content = tostring(content, "UTF-8", xml_declaration=True).decode()
        self.archive.writestr(f"CytoscapeSession-mock/{part}", content)

    def _save_collection(self, collection: NetworkCollection) -> None:
        suid = collection.suid
        root = Element("graph", {"id": str(suid), "cy:view": "0", "cy:registered": "0"} | _DOCUMENT)
        for network in collection.networks:
            graph = _subgraph(root, network.suid, network.name or "", registered=True)
            self._add_network(graph, network)
        for network in collection.networks:
            hidden = {e: h.ends for e, h in network.hidden_edges.items() if e not in self.defined}
            self._add_edges(root, hidden)
        self._write(f"networks/{suid}-{suid}.xgmml", root)
        name = Column("name", "String", immutable=True, cells={suid: collection.name})
        self._table(suid, "network", "LOCAL_ATTRS", [suid], [name])
        for kind in KINDS:
            self._save_tables(collection, kind)

    def _add_network(self, graph: Element, network: Network) -> None:
        for group in network.groups.values():
            first = group.suid not in self.defined
            node = self._element(graph, "node", group.suid)
            if first:
                self._add_group(node, network, group)
        for suid in network.listed("node"):
            if suid not in network.groups:
                self._element(graph, "node", suid)
        self._add_edges(graph, dict(reversed(network.edges.items())))

    def _add_group(self, node: Element, network: Network, group: Group) -> None:
        suid, adjacency = network.suids.one(), network.adjacency(group.nodes)
        graph = _subgraph(node, suid, str(suid), registered=False)
        for member in group.nodes:
            self._element(graph, "node", member)
        internal, external = group.edges(adjacency)
        ends = {edge: hidden.ends for edge, hidden in network.hidden_edges.items()} | network.edges
        self._add_edges(graph, {edge: ends[edge] for edge in internal})
        holders = [n for n in network.collection.networks if group.suid in n.groups]
        collapsed = [n.suid for n in holders if n.groups[group.suid].collapsed]
        shown = [n.suid for n in holders if group.suid in n.nodes and n.suid not in collapsed]
        lists = {"externalEdges": external, "groupCollapsed": collapsed, "groupShown": shown}
        columns = [Column(f"__{k}.SUID", "Long", True, cells={suid: v}) for k, v in lists.items()]
        self._table(suid, "network", "HIDDEN", [suid], columns)

    def _add_edges(self, graph: Element, edges: dict[int, Ends]) -> None:
        for suid, (source, target) in edges.items():
            ends = {"source": str(source), "target": str(target), "cy:directed": "1"}
            self._element(graph, "edge", suid, **ends)

    def _element(self, graph: Element, tag: str, suid: int, **attributes: str) -> Element:
        """A node or an edge is defined once, and linked to from then on."""
        if suid in self.defined:
            return SubElement(graph, tag, {"xlink:href": f"#{suid}"})
        self.defined.add(suid)
        return SubElement(graph, tag, {"id": str(suid), **attributes})

    def _save_tables(self, collection: NetworkCollection, kind: str) -> None:
        shared = _shared_columns(collection, kind)
        rows = dict.fromkeys(suid for column in shared for suid in column.cells)
        for table in collection.families[kind].tables:
            rows |= dict.fromkeys(table.rows)
        source = self._table(collection.suid, kind, "SHARED_ATTRS", rows, shared)
        for network in collection.networks:
            table = network.tables[kind]
            local = [c for c in table.columns.values() if c.local and c is not table.key]
            target = self._table(network.suid, kind, "LOCAL_ATTRS", table.rows, local)
            for column in shared:
                link = {"name": column.name, "sourceColumn": column.name, "immutable": "false"}
                link |= {"sourceTable": source, "sourceJoinKey": "SUID"}
                link |= {"targetTable": target, "targetJoinKey": "SUID"}
                SubElement(self.links, "virtualColumn", link)
            if kind == "node" and network.groups:
                marks = Column("__isGroup", "Boolean", cells=dict.fromkeys(network.groups, True))
                self._table(network.suid, kind, "HIDDEN", network.groups, [marks])

    def _table(
        self, owner: int, kind: str, space: str, rows: Collection[int], columns: list[Column]
    ) -> str:
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_ALL)
        writer.writerow(["CyCSV-Version", "1"])
        writer.writerow(["SUID", *(column.name for column in columns)])
        writer.writerow(["java.lang.Long", *map(_java_class, columns)])
        writer.writerow(["", *("" if column.immutable else "mutable" for column in columns)])
        writer.writerow([f"{owner} {kind}", ""])
        writer.writerows([row, *(_cell_text(c.cells.get(row)) for c in columns)] for row in rows)
        part = f"{owner}-{owner}/{space}-org.cytoscape.model.Cy{kind.title()}-{owner}.cytable"
        self._write(f"tables/{part}", text.getvalue())
        return part


def _shared_columns(collection: NetworkCollection, kind: str) -> list[Column]:
    """With the names of the groups, and the cells that collapsed ones hold."""
    held: defaultdict[Column, dict[int, Any]] = defaultdict(dict)
    family = collection.families[kind]
    for network in collection.networks:
        rows = {edge: hidden.row for edge, hidden in network.hidden_edges.items()}
        for group in network.groups.values() if kind == "node" else ():
            rows |= {**group.hidden, group.suid: {family.columns["shared name"]: group.name}}
        for suid, row in rows.items():
            for column, cell in row.items():
                held[column][suid] = cell
    return [
        Column(c.name, c.type, c.is_list, immutable=c.immutable, cells=held[c] | c.cells)
        for c in family.columns.values()
    ]


def _java_class(column: Column) -> str:
    name = f"java.lang.{column.type}"
    return f"java.util.List<{name}>" if column.is_list else name


def _cell_text(cell: Any) -> str:
    if isinstance(cell, list):
        return "\r".join(map(as_text, cell))
    return "" if cell is None else as_text(cell)


def _subgraph(parent: Element, suid: int, label: str, *, registered: bool) -> Element:
    attributes = {"id": str(suid), "label": label, "cy:registered": str(int(registered))}
    return SubElement(SubElement(parent, "att"), "graph", attributes)


def _view_graph(view: View) -> Element:
    network = view.network
    attributes = {"id": str(view.suid), "cy:view": "1", "cy:networkId": str(network.suid)}
    root = Element("graph", attributes | {"cy:visualStyle": view.style.title} | _DOCUMENT)
    graphics = {network.suid: SubElement(root, "graphics")}
    _add_values(graphics[network.suid], view.window.items())
    locked: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for (suid, name), value in view.bypasses.items():
        locked[suid][name] = value
    hidden = [node for group in network.groups.values() for node in group.hidden]
    listed = {"node": [*network.nodes, *hidden], "edge": [e for e in locked if e in network.edges]}
    for kind, suids in listed.items():
        for suid in suids:
            shown = SubElement(root, kind, {"id": str(suid + 1), f"cy:{kind}Id": str(suid)})
            place = zip("xy", map(str, view.position(suid)), strict=True) if kind == "node" else ()
            graphics[suid] = SubElement(shown, "graphics", dict(place))
    for suid in locked.keys() & graphics:
        holder = SubElement(graphics[suid], "att", name="lockedVisualProperties", type="list")
        _add_values(holder, locked[suid].items())
    return root


def _add_values(parent: Element, values: Iterable[tuple[str, Any]]) -> None:
    for name, value in values:
        SubElement(parent, "att", name=name, value=as_text(value), type="string")

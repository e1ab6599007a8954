"""Networks, and the collections within which they share nodes, edges and columns."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from cyplugin.mock.model.tables import Table, TableFamily

if TYPE_CHECKING:
    from cyplugin.mock.model.groups import Group, HiddenEdge
    from cyplugin.mock.model.views import View

KINDS = ("node", "edge", "network")
Ends = tuple[int, int]


class Suids:
    """One counter for every kind of object. Like Cytoscape's, it leaves gaps."""

    def __init__(self) -> None:
        self._next = 52

    def take(self, count: int) -> list[int]:
        start, self._next = self._next, self._next + 3 * count
        return list(range(start, self._next, 3))

    def one(self) -> int:
        return self.take(1)[0]


class NetworkCollection:
    def __init__(self, suids: Suids, name: str | None) -> None:
        self.suid = suids.one()
        self.name = name
        self.families = {kind: TableFamily(kind) for kind in KINDS}
        self.networks: list[Network] = []


class Network:
    def __init__(self, suids: Suids, collection: NetworkCollection, name: str | None) -> None:
        self.suids = suids
        self.suid = suids.one()
        self.collection = collection
        collection.networks.append(self)
        self.tables = {kind: Table(suids.one(), collection.families[kind]) for kind in KINDS}
        self.nodes: dict[int, None] = {}
        self.edges: dict[int, Ends] = {}
        self.views: list[View] = []
        self.groups: dict[int, Group] = {}
        self.hidden_edges: dict[int, HiddenEdge] = {}  # taken away by collapsed groups
        self.meta_edges: list[int] = []
        self.tables["network"].add_rows([self.suid])
        self.tables["network"].set(self.tables["network"]["name"], self.suid, name)

    @property
    def name(self) -> str | None:
        return self.tables["network"]["name"].cells.get(self.suid)

    def members(self, kind: str) -> Collection[int]:
        """The true nodes or edges; a table may also hold orphan rows."""
        return self.nodes if kind == "node" else self.edges

    def listed(self, kind: str) -> list[int]:
        """Newest first, as Cytoscape lists them."""
        return list(self.members(kind))[::-1]

    def selected(self, kind: str, state: bool = True) -> list[int]:
        cells = self.tables[kind]["selected"].cells
        return [suid for suid in self.listed(kind) if cells.get(suid) is state]

    def include_nodes(self, nodes: Collection[int]) -> None:
        self.nodes.update(dict.fromkeys(nodes))
        self.tables["node"].add_rows(nodes)

    def include_edges(self, edges: Mapping[int, Ends]) -> None:
        self.edges.update(edges)
        self.tables["edge"].add_rows(edges)

    def add_nodes(self, names: Sequence[str | None]) -> list[int]:
        nodes = self.suids.take(len(names))
        self.include_nodes(nodes)
        named = {node: name for node, name in zip(nodes, names, strict=True) if name is not None}
        self.tables["node"].name_new_rows("name", named)
        return nodes

    def add_edges(self, ends: Sequence[Ends], interactions: Sequence[str] = ()) -> list[int]:
        """Edges with interactions are named after them and their ends."""
        edges = self.suids.take(len(ends))
        self.include_edges(dict(zip(edges, ends, strict=True)))
        if interactions:
            name, table = self.tables["node"]["name"].cells.get, self.tables["edge"]
            names = (
                f"{name(a, 'null')} ({interaction}) {name(b, 'null')}"
                for (a, b), interaction in zip(ends, interactions, strict=True)
            )
            table.name_new_rows("name", dict(zip(edges, names, strict=True)))
            table.name_new_rows("interaction", dict(zip(edges, interactions, strict=True)))
        return edges

    def edges_at(self, nodes: Iterable[int]) -> list[int]:
        wanted = set(nodes)
        if not wanted:
            return []
        return [edge for edge, (a, b) in self.edges.items() if a in wanted or b in wanted]

    def edges_among(self, nodes: Iterable[int]) -> list[int]:
        wanted = set(nodes)
        return [edge for edge, (a, b) in self.edges.items() if a in wanted and b in wanted]

    def adjacency(self, nodes: Iterable[int]) -> dict[int, dict[int, int]]:
        """These nodes' edges and their far ends, as they would be with no group collapsed."""
        adjacent: dict[int, dict[int, int]] = {node: {} for node in nodes}
        edges = {edge: self.edges[edge] for edge in self.edges_at(adjacent)}
        for edge in self.meta_edges:
            edges.pop(edge, None)
        edges.update((edge, hidden.ends) for edge, hidden in self.hidden_edges.items())
        for edge, ends in edges.items():
            for near, far in (ends, ends[::-1]):
                if near in adjacent:
                    adjacent[near][edge] = far
        return adjacent

    def exclude(self, nodes: Collection[int] = (), edges: Iterable[int] = ()) -> list[int]:
        """Take out these elements and their rows. Returns all the edges that went."""
        gone = [e for e in dict.fromkeys([*edges, *self.edges_at(nodes)]) if e in self.edges]
        for edge in gone:
            del self.edges[edge]
        for node in nodes:
            self.nodes.pop(node, None)
        self.tables["edge"].delete_rows(gone)
        self.tables["node"].delete_rows(nodes)
        return gone

    def delete(self, nodes: Collection[int] = (), edges: Iterable[int] = ()) -> list[int]:
        """As `exclude`, but for good: groups forget the nodes."""
        deleted = set(nodes)
        for group in list(self.groups.values()):
            group.nodes = [node for node in group.nodes if node not in deleted]
            if group.suid in deleted:
                del self.groups[group.suid]
        return self.exclude(nodes, edges)

"""Groups, and what collapsing one does to its network."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cyplugin.mock.model.networks import Ends, Network, NetworkCollection
from cyplugin.mock.model.tables import Column, Table

GROUP_MODES = ("None", "Compound Node")
_COUNTERS = ("NumChildren", "NumDescendents")
Row = dict[Column, Any]


class HiddenEdge(NamedTuple):
    ends: Ends
    row: Row


@dataclass(eq=False)
class Group:
    suid: int  # that of its group node
    name: str
    nodes: list[int]
    compound: bool  # whether the group node is in the network while expanded
    collapsed: bool = False
    lost: bool = False  # whether Cytoscape took its node for garbage
    disowned: set[int] = field(default_factory=set)  # edges that were removed from it
    hidden: dict[int, Row] = field(default_factory=dict)  # what its collapse took

    def edges(self, adjacency: dict[int, dict[int, int]]) -> tuple[list[int], list[int]]:
        """The internal and the external edges."""
        members = set(self.nodes)
        inside = {e: far in members for n in self.nodes for e, far in adjacency[n].items()}
        edges = [edge for edge in inside if edge not in self.disowned]
        return [e for e in edges if inside[e]], [e for e in edges if not inside[e]]


def create_group(network: Network, name: str, nodes: Iterable[int], mode: str) -> Group:
    compound = mode == "Compound Node" and bool(network.views)
    group = Group(network.suids.one(), name, list(dict.fromkeys(nodes)), compound)
    add_group(network, group)
    return group


def add_group(network: Network, group: Group) -> None:
    network.groups[group.suid] = group
    for counter in _COUNTERS:
        _counter(network, counter)
    if group.compound:
        _show_group_node(network, group)


def delete_group(network: Network, group: Group) -> None:
    expand(network, group)
    network.delete([group.suid])
    collect_garbage(network.collection)


def collect_garbage(collection: NetworkCollection) -> None:
    """Cytoscape drops every node that is in no network, as an expanded group's may be."""
    for network in collection.networks:
        for group in network.groups.values():
            group.lost = not any(group.suid in other.nodes for other in collection.networks)


def collapse(network: Network, group: Group) -> None:
    if group.collapsed:
        return
    network.exclude(edges=network.meta_edges)
    present = [node for node in group.nodes if node in network.nodes]
    nodes, edges = network.tables["node"], network.tables["edge"]
    touching = network.edges_at(present)
    nodes.select(present, False)
    edges.select(touching, False)
    group.hidden = {node: _row(nodes, node) for node in present}
    for edge in touching:
        network.hidden_edges[edge] = HiddenEdge(network.edges[edge], _row(edges, edge))
    for view in network.views:
        view.positions[group.suid] = view.middle(present)
    network.exclude(present)
    group.collapsed = True
    _show_group_node(network, group)
    nodes.set(nodes["name"], group.suid, group.name)
    _reconnect(network)


def expand(network: Network, group: Group) -> None:
    if not group.collapsed:
        return
    network.exclude(() if group.compound else [group.suid], network.meta_edges)
    network.include_nodes(group.hidden)
    for node, row in group.hidden.items():
        _restore(node, row)
    group.collapsed, group.hidden = False, {}
    _reconnect(network)


def _reconnect(network: Network) -> None:
    """Bring back edges whose ends are both in sight, and stand meta-edges in for the rest."""
    covers = {node: group.suid for group in network.groups.values() for node in group.hidden}
    joined: dict[frozenset[int], Ends] = {}
    for edge, (ends, row) in list(network.hidden_edges.items()):
        source, target = (covers.get(end, end) for end in ends)
        if source not in network.nodes or target not in network.nodes:
            continue
        if (source, target) == ends:
            network.include_edges({edge: ends})
            _restore(edge, row)
            del network.hidden_edges[edge]
        elif source != target:
            joined[frozenset((source, target))] = (source, target)
    network.meta_edges = network.add_edges(list(joined.values()), ["meta"] * len(joined))


def _show_group_node(network: Network, group: Group) -> None:
    table = network.tables["node"]
    network.include_nodes([group.suid])
    group.lost = False
    table.set(table["shared name"], group.suid, group.name)
    for counter in _COUNTERS:
        table.set(_counter(network, counter), group.suid, len(group.nodes))


def _counter(network: Network, name: str) -> Column:
    table = network.tables["node"]
    return table.find(name) or table.create(name, "Integer", immutable=True)


def _row(table: Table, suid: int) -> Row:
    columns = (column for column in table.columns.values() if column is not table.key)
    return {column: column.cells[suid] for column in columns if suid in column.cells}


def _restore(suid: int, row: Row) -> None:
    for column, cell in row.items():
        if column.local or suid not in column.cells:
            column.cells[suid] = cell

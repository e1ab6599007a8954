"""The `group` commands."""

from typing import Any

from cyplugin.mock.commands.call import Call, Commands, list_items, pasted, suid_in
from cyplugin.mock.model import groups
from cyplugin.mock.model.groups import Group
from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.tables import hash_order

command = Commands()


def _nameable(network: Network) -> list[Group]:
    """Commands read the name of each group, so one lost node fails them for all."""
    if lost := [group.suid for group in network.groups.values() if group.lost]:
        raise ValueError(
            f"unrecognized (table entry): Node suid: {lost[-1]}  (table name): SHARED_ATTRS"
        )
    return list(network.groups.values())


def _named(network: Network, text: str | None) -> Group | None:
    known = _nameable(network)
    return next((g for g in known if g.suid == suid_in(text or "") or g.name == text), None)


def _find(network: Network, text: str) -> Group:
    group = _named(network, text)
    if group is None:
        raise ValueError(f"Can't find a group with that group node {text}")
    return group


def _listed(call: Call, network: Network) -> list[Group]:
    text = call.required("groupList")
    if text.lower() == "all":
        return list(network.groups.values())
    if text.lower() == "selected":
        return [network.groups[n] for n in network.selected("node") if n in network.groups]
    return [_find(network, item) for item in list_items(text)]


def _nodes_or_all(call: Call, network: Network) -> list[int]:
    nodes = call.elements(network, "node")
    return network.listed("node") if nodes is None else nodes


@command("group create")
def create(call: Call) -> Any:
    network = call.network()
    name = call.text("groupName")
    name = f"Group {len(network.groups) + 1}" if name is None else name
    nodes = _nodes_or_all(call, network)
    return {"group": groups.create_group(network, name, nodes, call.session.group_mode).suid}


@command("group add")
def add(call: Call) -> None:
    network = call.network()
    if group := _named(network, call.text("groupName")):
        nodes = [node for node in call.elements(network, "node") or () if node not in group.nodes]
        group.nodes += nodes
        group.disowned -= {*network.edges_at(nodes), *(call.elements(network, "edge") or ())}


@command("group remove")
def remove(call: Call) -> None:
    network = call.network()
    if group := _named(network, call.text("groupName")):
        nodes = set(call.elements(network, "node") or ())
        group.nodes = [node for node in group.nodes if node not in nodes]
        group.disowned.update(call.elements(network, "edge") or ())


@command("group rename")
def rename(call: Call) -> None:
    network = call.network()
    group = _find(network, call.required("groupName"))
    group.name = call.required("newName")
    if group.suid in network.nodes:
        network.tables["node"]["shared name"].cells[group.suid] = group.name


@command("group list")
def list_groups(call: Call) -> Any:
    return {"groups": hash_order(group.suid for group in _nameable(call.network()))}


@command("group get")
def get(call: Call) -> Any:
    network = call.network()
    group = _find(network, call.text("node") or "")
    internal, external = group.edges(network.adjacency(group.nodes))
    return {
        "group": group.suid,
        "name": pasted(group.name),
        "nodes": hash_order(group.nodes),
        "internalEdges": internal,
        "externalEdges": external,
        "collapsed": group.collapsed,
    }


@command("group collapse")
def collapse(call: Call) -> Any:
    network = call.network()
    listed = _listed(call, network)
    for group in listed:
        groups.collapse(network, group)
    return {"groups": [group.suid for group in listed]}


@command("group expand")
def expand(call: Call) -> Any:
    network = call.network()
    listed = _listed(call, network)
    for group in listed:
        groups.expand(network, group)
    return {"groups": [group.suid for group in listed]}


@command("group ungroup")
def ungroup(call: Call) -> Any:
    network = call.network()
    nodes = set(_nodes_or_all(call, network))
    dissolved = [g for g in network.groups.values() if not nodes.isdisjoint([g.suid, *g.nodes])]
    for group in dissolved:
        groups.delete_group(network, group)
    return {"groups": [group.suid for group in dissolved]}

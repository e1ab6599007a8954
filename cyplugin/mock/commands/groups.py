"""The `group` commands."""

from typing import Any

from cyplugin.mock.commands.call import Call, Commands, list_items, pasted, suid_in
from cyplugin.mock.model import groups
from cyplugin.mock.model.groups import Group
from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.tables import hash_order

command = Commands()


def _find(network: Network, text: str) -> Group:
    if lost := [group.suid for group in network.groups.values() if group.lost]:
        raise ValueError(
            f"unrecognized (table entry): Node suid: {lost[-1]}  (table name): SHARED_ATTRS"
        )
    for group in network.groups.values():
        if group.suid == suid_in(text) or group.name == text:
            return group
    raise ValueError(f"Can't find a group with that group node {text}")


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
    name = call.text("groupName") or f"Group {len(network.groups) + 1}"
    nodes = _nodes_or_all(call, network)
    return {"group": groups.create_group(network, name, nodes, call.session.group_mode).suid}


@command("group list")
def list_groups(call: Call) -> Any:
    return {"groups": hash_order(call.network().groups)}


@command("group get")
def get(call: Call) -> Any:
    network = call.network()
    group = _find(network, call.required("node"))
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

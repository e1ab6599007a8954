"""Groups."""

from typing import Any

from cyplugin.mock.model import groups
from cyplugin.mock.model.groups import Group
from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.tables import hash_order
from cyplugin.mock.model.values import as_long
from cyplugin.mock.protocol import Reply, Request
from cyplugin.mock.rest.routing import Resource

route = Resource("networks:groups", "/networks/{network}/groups")


def _group(request: Request) -> Group:
    group = request.network.groups.get(int(request["suid"]))
    if group is None:
        raise request.error(404, 2, f"Could not find group with SUID: {request['suid']}")
    return group


def _described(network: Network, suids: list[int]) -> list[dict[str, Any]]:
    adjacency = network.adjacency(node for suid in suids for node in network.groups[suid].nodes)
    described = []
    for suid in suids:
        group = network.groups[suid]
        internal, external = group.edges(adjacency)
        described.append(
            {
                "SUID": suid,
                "collapsed": group.collapsed,
                "nodes": hash_order(group.nodes),
                "internal_edges": internal,
                "external_edges": external,
            }
        )
    return described


@route("GET")
def list_groups(request: Request) -> Any:
    return _described(request.network, hash_order(request.network.groups))


@route("GET", "/count")
def count_groups(request: Request) -> Any:
    return {"count": len(request.network.groups)}


@route("GET", "/{suid}")
def get_group(request: Request) -> Any:
    return _described(request.network, [_group(request).suid])[0]


@route("POST")
def create_group(request: Request) -> Any:
    network = request.network
    with request.failing_as(5, "Error creating group."):
        name, nodes = request.json()["name"], request.json()["nodes"]
        if not (isinstance(name, str) and name and isinstance(nodes, list) and nodes):
            raise ValueError
    members = [node for node in map(as_long, nodes) if node in network.nodes]
    group = groups.create_group(network, name, members, request.session.group_mode)
    return {"groupSUID": group.suid}


@route("GET", "/{suid}/collapse")
def collapse(request: Request) -> Any:
    groups.collapse(request.network, _group(request))
    return Reply(204)


@route("GET", "/{suid}/expand")
def expand(request: Request) -> Any:
    groups.expand(request.network, _group(request))
    return Reply(204)


@route("DELETE", "/{suid}")
def delete_group(request: Request) -> Any:
    groups.delete_group(request.network, _group(request))
    return Reply(204)


@route("DELETE")
def delete_all_groups(request: Request) -> Any:
    for group in list(request.network.groups.values()):
        groups.delete_group(request.network, group)
    return Reply(204)

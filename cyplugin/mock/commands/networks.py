"""The `network` commands."""

from typing import Any

from cyplugin.mock.commands.call import Call, Commands, list_items
from cyplugin.mock.model.cloning import clone
from cyplugin.mock.model.networks import Network, NetworkCollection
from cyplugin.mock.model.tables import hash_order

command = Commands()


def _elements(nodes: list[int], edges: list[int]) -> Any:
    return {"nodes": hash_order(nodes), "edges": hash_order(edges)} if nodes or edges else None


@command("network list")
def list_networks(call: Call) -> Any:
    return {"networks": hash_order(call.session.networks)}


@command("network get attribute")
def get_attribute(call: Call) -> Any:
    network = call.network()
    [row] = network.tables["network"].records([network.suid])
    wanted = list_items((call.text("columnList") or "all").lower())
    return [{name: cell for name, cell in row.items() if "all" in wanted or name.lower() in wanted}]


@command("network set current")
def set_current(call: Call) -> None:
    network = call.named_network()
    call.session.set_current(network)
    if network is None:
        raise ValueError("null")


@command("network rename")
def rename(call: Call) -> Any:
    network = call.network("sourceNetwork")
    table = network.tables["network"]
    table.set(table["name"], network.suid, call.required("name"))
    return {"network": network.suid, "title": network.name}


@command("network destroy")
def destroy(call: Call) -> Any:
    network = call.network()
    call.session.destroy(network)
    return {"network": network.suid}


@command("network select")
def select(call: Call) -> Any:
    network = call.network()
    nodes = call.elements(network, "node") or network.selected("node")
    edges = call.elements(network, "edge") or network.selected("edge")
    ends = _neighbours(network, nodes, call.text("firstNeighbors") or "none")
    if call.flag("extendEdges"):
        ends += [end for edge in edges for end in network.edges[edge]]
    nodes = list({*nodes, *ends})
    if call.flag("adjacentEdges"):
        edges = list({*edges, *network.edges_at(nodes)})
    if call.flag("edgesBetweenSelectedNodes"):
        edges = list({*edges, *network.edges_among(nodes)})
    chosen = {"node": nodes, "edge": edges}
    for kind, suids in chosen.items():
        if call.text("invert") in (f"{kind}s", "both"):
            network.tables[kind].select(suids, False)
            chosen[kind] = list(set(network.members(kind)).difference(suids))
        network.tables[kind].select(chosen[kind])
    return _elements(chosen["node"], chosen["edge"])


def _neighbours(network: Network, nodes: list[int], direction: str) -> list[int]:
    """Every edge of the mock is directed."""
    near, pairs = set(nodes), list[tuple[int, int]]()
    if direction in ("outgoing", "any"):
        pairs += network.edges.values()
    if direction in ("incoming", "any"):
        pairs += [(target, source) for source, target in network.edges.values()]
    return [far for start, far in pairs if start in near]


@command("network deselect")
def deselect(call: Call) -> Any:
    network = call.network()
    nodes, edges = call.elements(network, "node") or [], call.elements(network, "edge") or []
    network.tables["node"].select(nodes, False)
    network.tables["edge"].select(edges, False)
    return _elements(nodes, edges)


@command("network delete")
def delete(call: Call) -> Any:
    network = call.network()
    nodes, edges = call.elements(network, "node"), call.elements(network, "edge")
    if nodes is None and edges is None:
        nodes, edges = network.selected("node"), network.selected("edge")
    return _elements(nodes or [], network.delete(nodes or [], edges or []))


@command("network create")
def create(call: Call) -> Any:
    parent = call.named_network("source")
    if parent is None:
        return None  # Cytoscape only logs "Source network must be specified."
    nodes, edges = call.elements(parent, "node"), call.elements(parent, "edge") or []
    if nodes is None:
        raise ValueError("null")
    if not call.flag("excludeEdges"):
        edges += parent.edges_among(nodes)
    network = call.session.subnetwork(parent, call.text("networkName"), nodes, edges)
    return {"network": network.suid, "view": network.views[0].suid}


@command("network create empty")
def create_empty(call: Call) -> Any:
    session = call.session
    name = session.free_title(call.text("name") or "Network")
    network = session.new_network(name, NetworkCollection(session.suids, name))
    session.add_view(network)
    return {"network": network.suid}


@command("network clone")
def clone_network(call: Call) -> Any:
    network = clone(call.session, call.network())
    view = {"view": network.views[0].suid} if network.views else {}
    return {"network": network.suid, **view}

"""The `network` commands."""

from typing import Any

from cyplugin.mock.commands.call import Call, Commands, list_items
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
    if call.flag("adjacentEdges"):
        edges = list({*edges, *network.edges_at(nodes)})
    if call.flag("edgesBetweenSelectedNodes"):
        edges = list({*edges, *network.edges_among(nodes)})
    network.tables["node"].select(nodes)
    network.tables["edge"].select(edges)
    return _elements(nodes, edges)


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

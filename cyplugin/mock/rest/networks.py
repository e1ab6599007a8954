"""Networks, their nodes and edges, and the selection."""

from typing import Any

from cyplugin.mock.model.networks import Network, NetworkCollection
from cyplugin.mock.model.tables import hash_order
from cyplugin.mock.model.values import as_long, as_text, parse_text
from cyplugin.mock.protocol import Request, envelope, json_reply
from cyplugin.mock.rest import cyjs
from cyplugin.mock.rest.cx import write_cx
from cyplugin.mock.rest.routing import Resource

route = Resource("networks")
_POSTED_VIEW_THRESHOLD = 200_000


def _queried_networks(request: Request) -> list[Network]:
    networks = [request.session.networks[suid] for suid in hash_order(request.session.networks)]
    if "column" not in request.query and "query" not in request.query:
        return networks
    with request.failing_as(7, "Missing query parameter."):
        name, query = request.query["column"], request.query["query"]
    return [
        network
        for network in networks
        if (column := network.tables["network"].find(name))
        and column.cells.get(network.suid) == parse_text(query, column.type)
    ]


@route("GET", "/networks")
def list_networks(request: Request) -> Any:
    return [network.suid for network in _queried_networks(request)]


@route("GET", "/networks.names")
def list_names(request: Request) -> Any:
    return [{"name": network.name, "SUID": network.suid} for network in _queried_networks(request)]


@route("GET", "/networks/count")
def count_networks(request: Request) -> Any:
    return {"count": len(request.session.networks)}


@route("GET", "/networks/currentNetwork")
def get_current(request: Request) -> Any:
    session = request.session
    suid = session.current.suid if session.current else session.stale_current
    if suid is None:
        raise request.error(404, 1, "No current network available")
    return envelope({"networkSUID": suid})


@route("PUT", "/networks/currentNetwork")
def set_current(request: Request) -> Any:
    with request.failing_as(7, "Missing or invalid message body."):
        suid = int(request.json()["networkSUID"])
    request.session.set_current(request.find_network(suid))
    return envelope({})


@route("POST", "/networks")
def create_network(request: Request) -> Any:
    session = request.session
    session.set_current(None)
    name = request.query.get("collection")
    collections = (network.collection for network in session.networks.values())
    joined = next((c for c in collections if name is not None and c.name == name), None)
    with request.failing_as(7, "Could not parse the given network JSON: {}", status=412):
        document = request.json()
        cyjs.check_document(document)
        network = session.new_network(None, joined or NetworkCollection(session.suids, name))
        try:
            positions = cyjs.read_network(document, network)
        except Exception:
            session.destroy(network)
            raise
    table = network.tables["network"]
    table.set(table["name"], network.suid, request.query.get("title") or network.name or name)
    if len(network.nodes) + len(network.edges) < _POSTED_VIEW_THRESHOLD:
        view = session.add_view(network)
        view.positions = positions
        view.fit(network.nodes)
    return {"networkSUID": network.suid}


@route("POST", "/networks/{network}")
def create_from_selection(request: Request) -> Any:
    parent = request.network
    with request.failing_as(8, "Could not create sub network from selection."):
        network = request.session.subnetwork(
            parent, request.query.get("title"), parent.selected("node"), parent.selected("edge")
        )
    return {"networkSUID": network.suid}


@route("DELETE", "/networks")
def delete_all_networks(request: Request) -> None:
    for network in list(request.session.networks.values()):
        request.session.destroy(network)


@route("DELETE", "/networks/{network}")
def delete_network(request: Request) -> None:
    request.session.destroy(request.network)


@route("GET", "/networks/{network}")
def get_network(request: Request) -> Any:
    return json_reply(cyjs.write_network(request.network), indent=True)


@route("GET", "/networks/{network}.cx")
def get_cx(request: Request) -> Any:
    return write_cx(request.network, request.query.get("version", "1"))


@route("GET", "/networks/{network}/{kind}s")
def list_elements(request: Request) -> Any:
    network, kind = request.network, request["kind"]
    if "column" not in request.query and "query" not in request.query:
        return network.listed(kind)
    with request.failing_as(7, "Missing query parameter."):
        name, query = request.query["column"], request.query["query"]
    column = network.tables[kind][name]
    wanted = parse_text(query, column.type)
    return [suid for suid in network.listed(kind) if column.cells.get(suid) == wanted]


@route("GET", "/networks/{network}/{kind}s/count")
def count_elements(request: Request) -> Any:
    return {"count": len(request.network.members(request["kind"]))}


@route("GET", "/networks/{network}/{kind}s/selected")
def get_selection(request: Request) -> Any:
    return request.network.selected(request["kind"])


@route("PUT", "/networks/{network}/{kind}s/selected")
def set_selection(request: Request) -> Any:
    table = request.network.tables[request["kind"]]
    suids = [int(suid) for suid in request.json()]
    table.select(table.rows, False)
    for suid in suids:
        if suid not in table.rows:
            raise request.error(500, 8, f"SUID {float(suid)} cannot be found in table.")
        table.select([suid])
    return hash_order(set(suids))


def _element(request: Request, kind: str) -> int:
    suid = int(request["suid"])
    if suid not in request.network.members(kind):
        code = 2 if kind == "edge" else 3
        raise request.error(404, code, f"Could not find {kind.title()} with SUID: {suid}")
    return suid


@route("GET", "/networks/{network}/{kind}s/{suid}")
def get_element(request: Request) -> Any:
    network, kind = request.network, request["kind"]
    suid = _element(request, kind)
    ends = dict(zip(("source", "target"), network.edges.get(suid, ()), strict=False))
    return {"data": ends | network.tables[kind].records([suid])[0]}


@route("GET", "/networks/{network}/edges/{suid}/{end}")
def get_edge_end(request: Request) -> Any:
    source, target = request.network.edges[_element(request, "edge")]
    return {request["end"]: source if request["end"] == "source" else target}


@route("GET", "/networks/{network}/nodes/{suid}/adjEdges")
def adjacent_edges(request: Request) -> Any:
    return request.network.edges_at([_element(request, "node")])


@route("GET", "/networks/{network}/nodes/{suid}/neighbors")
def neighbours(request: Request) -> Any:
    network, node = request.network, _element(request, "node")
    return [sum(network.edges[edge]) - node for edge in network.edges_at([node])]


@route("DELETE", "/networks/{network}/{kind}s")
def delete_all_elements(request: Request) -> None:
    _delete(request, request.network.listed(request["kind"]))


@route("DELETE", "/networks/{network}/{kind}s/{suid}")
def delete_element(request: Request) -> None:
    _delete(request, [_element(request, request["kind"])])


def _delete(request: Request, suids: list[int]) -> None:
    if request["kind"] == "node":
        request.network.delete(nodes=suids)
    else:
        request.network.delete(edges=suids)


@route("POST", "/networks/{network}/nodes")
def create_nodes(request: Request) -> Any:
    network = request.network
    with request.failing_as(7, "Could not parse input JSON"):
        entries = request.json()
    if not isinstance(entries, list):
        raise request.error(412, 7, "Message body was not an array.")
    names = [entry if isinstance(entry, str) else None for entry in entries]
    created = zip(names, network.add_nodes(names), strict=True)
    return json_reply([{"name": name, "SUID": suid} for name, suid in created], 201)


@route("POST", "/networks/{network}/edges")
def create_edges(request: Request) -> Any:
    network = request.network
    with request.failing_as(7, "Could not find root node in the given JSON.", status=412):
        entries = request.json()
    if not isinstance(entries, list):
        raise request.error(500, 7, "Need to POST as array.")
    created = []
    for entry in entries:
        if not isinstance(entry, dict) or "source" not in entry or "target" not in entry:
            continue
        source, target = as_long(entry["source"]), as_long(entry["target"])
        if source not in network.nodes or target not in network.nodes:
            raise request.error(500, 8, "Could not create edge.")
        [edge] = network.add_edges([(source, target)], [as_text(entry.get("interaction", "-"))])
        created.append({"SUID": edge, "source": source, "target": target})
    return json_reply(created, 201)

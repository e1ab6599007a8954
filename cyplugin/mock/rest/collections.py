"""Collections, which Cytoscape also calls root networks."""

from typing import Any

from cyplugin.mock.model.networks import NetworkCollection
from cyplugin.mock.model.tables import hash_order
from cyplugin.mock.protocol import Request
from cyplugin.mock.rest.routing import Resource

route = Resource("collections", "/collections")


def _collections(request: Request) -> dict[int, NetworkCollection]:
    return {n.collection.suid: n.collection for n in request.session.networks.values()}


def _collection(request: Request) -> NetworkCollection:
    collection = _collections(request).get(int(request["suid"]))
    if collection is None:
        raise request.error(404, 1, f"Could not find Collection with SUID: {request['suid']}")
    return collection


@route("GET")
def list_collections(request: Request) -> Any:
    if "subsuid" in request.query:
        return [request.find_network(int(request.query["subsuid"])).collection.suid]
    return hash_order(_collections(request))


@route("GET", "/count")
def count_collections(request: Request) -> Any:
    return {"count": len(_collections(request))}


@route("GET", "/{suid}/subnetworks")
def list_networks(request: Request) -> Any:
    return [network.suid for network in _collection(request).networks]


@route("GET", "/{suid}/tables/default")
def get_table(request: Request) -> Any:
    collection = _collection(request)
    name = {} if collection.name is None else {"name": collection.name}
    return {
        "title": f"{collection.suid} default network",
        "public": False,
        "mutable": "PERMANENTLY_IMMUTABLE",
        "primaryKey": "SUID",
        "rows": [{"SUID": collection.suid, "selected": False, **name}],
    }

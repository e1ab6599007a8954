"""Networks in CX and CX2, as Cytoscape writes them, without the visual properties."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cyplugin.mock.model import groups
from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.tables import Column
from cyplugin.mock.model.values import as_text

Aspects = dict[str, list[Any]]
_UNSENT = ("SUID", "selected", "shared name", "shared interaction")


def write_cx(network: Network, version: str) -> list[dict[str, Any]]:
    with _expanded(network):
        aspects = _cx2_aspects(network) if version == "2" else _cx_aspects(network)
    aspects = {name: elements for name, elements in aspects.items() if elements}
    start: dict[str, Any] = {"numberVerification": [{"longNumber": 2**48 - 1}]}
    if version == "2":
        start = {"CXVersion": "2.0", "hasFragments": False}
    return [
        start,
        {"metaData": [{"name": name, "elementCount": len(e)} for name, e in aspects.items()]},
        *({name: elements} for name, elements in aspects.items()),
        {"status": [{"error": "", "success": True}]},
    ]


@contextmanager
def _expanded(network: Network) -> Iterator[None]:
    collapsed = [group for group in network.groups.values() if group.collapsed]
    for group in collapsed:
        groups.expand(network, group)
    yield
    for group in collapsed:
        groups.collapse(network, group)


def _columns(network: Network, kind: str) -> list[Column]:
    return [c for c in network.tables[kind].columns.values() if c.name not in _UNSENT]


def _data_type(column: Column) -> str:
    return ("list_of_" if column.is_list else "") + column.type.lower()


def _values(columns: list[Column], suid: int) -> dict[str, Any]:
    return {c.name: c.cells[suid] for c in columns if c.cells.get(suid) not in (None, "", [])}


def _cx2_aspects(network: Network) -> Aspects:
    owners = {"networkAttributes": "network", "nodes": "node", "edges": "edge"}
    columns = {aspect: _columns(network, kind) for aspect, kind in owners.items()}
    columns["edges"] = [column for column in columns["edges"] if column.name != "name"]
    nodes = [{"id": n, "v": _values(columns["nodes"], n)} for n in network.listed("node")]
    for view in network.views[:1]:
        for node, suid in zip(nodes, network.listed("node"), strict=True):
            node["x"], node["y"] = view.position(suid)
    return {
        "attributeDeclarations": [
            {a: {c.name: {"d": _data_type(c)} for c in listed} for a, listed in columns.items()}
        ],
        "networkAttributes": [_values(columns["networkAttributes"], network.suid)],
        "nodes": nodes,
        "edges": [
            {"id": edge, "s": source, "t": target, "v": _values(columns["edges"], edge)}
            for edge, (source, target) in reversed(network.edges.items())
        ],
    }


def _cx_aspects(network: Network) -> Aspects:
    names = network.tables["node"]["name"].cells
    interactions = network.tables["edge"]["interaction"].cells
    nodes = network.listed("node")
    return {
        "networkAttributes": _attributes(network, "network", [network.suid]),
        "nodes": [{"@id": n, **({"n": names[n]} if n in names else {})} for n in nodes],
        "edges": [
            {"@id": e, "s": s, "t": t, **({"i": interactions[e]} if e in interactions else {})}
            for e, (s, t) in reversed(network.edges.items())
        ],
        "nodeAttributes": _attributes(network, "node", nodes, in_element="name"),
        "edgeAttributes": _attributes(network, "edge", network.listed("edge"), "interaction"),
        "cartesianLayout": [
            dict(zip(("node", "x", "y"), (node, *view.position(node)), strict=True))
            for view in network.views[:1]
            for node in nodes
        ],
    }


def _attributes(network: Network, kind: str, suids: list[int], in_element: str = "") -> list[Any]:
    """CX sends every value as text."""
    columns = [column for column in _columns(network, kind) if column.name != in_element]
    types = {column.name: _data_type(column) for column in columns}
    return [
        {
            **({} if kind == "network" else {"po": suid}),
            "n": name,
            "v": list(map(as_text, cell)) if isinstance(cell, list) else as_text(cell),
            **({} if types[name] == "string" else {"d": types[name]}),
        }
        for suid in suids
        for name, cell in _values(columns, suid).items()
    ]

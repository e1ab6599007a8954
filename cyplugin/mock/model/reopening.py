"""Saving a session and opening it again, which gives every object a new SUID."""

import random
from typing import Any

from cyplugin.mock.model.groups import HiddenEdge
from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.session import Session


def reopen(session: Session) -> dict[int, int]:
    """Returns the new SUID for each old one."""
    networks = list(session.networks.values())
    old = sorted({suid for network in networks for suid in _suids(network)})
    fresh = session.suids.take(len(old))
    random.Random(len(old)).shuffle(fresh)
    new = dict(zip(old, fresh, strict=True))

    tables = [table for network in networks for table in network.tables.values()]
    for column in {column for table in tables for column in table.columns.values()}:
        column.cells = _rekeyed(column.cells, new)
    for table in tables:
        table.suid = new[table.suid]
        table.key.cells = {suid: suid for suid in table.rows}
    for collection in {network.collection for network in networks}:
        collection.suid = new[collection.suid]
    for network in networks:
        _renumber(network, new)
    session.networks = {network.suid: network for network in networks}
    session.browsers.clear()
    return new


def _suids(network: Network) -> list[int]:
    suids = [network.suid, network.collection.suid, *network.hidden_edges]
    suids += [end for hidden in network.hidden_edges.values() for end in hidden.ends]
    suids += [view.suid for view in network.views]
    for table in network.tables.values():
        suids += [table.suid, *table.rows]
    for group in network.groups.values():
        suids += [group.suid, *group.nodes]
    return suids


def _rekeyed(values: dict[int, Any], new: dict[int, int]) -> dict[int, Any]:
    """In the order of the new SUIDs, and without what belonged to deleted objects."""
    renamed = {new[suid]: value for suid, value in values.items() if suid in new}
    return {suid: renamed[suid] for suid in sorted(renamed)}


def _renumber(network: Network, new: dict[int, int]) -> None:
    network.suid = new[network.suid]
    network.nodes = _rekeyed(network.nodes, new)
    network.edges = {e: (new[a], new[b]) for e, (a, b) in _rekeyed(network.edges, new).items()}
    network.meta_edges = [new[edge] for edge in network.meta_edges if edge in new]
    network.hidden_edges = {
        new[edge]: HiddenEdge((new[a], new[b]), row)
        for edge, ((a, b), row) in network.hidden_edges.items()
    }
    network.groups = _rekeyed(network.groups, new)
    for group in network.groups.values():
        group.suid = new[group.suid]
        group.nodes = [new[node] for node in group.nodes]
        group.hidden = _rekeyed(group.hidden, new)
    for view in network.views:
        view.suid = new[view.suid]
        view.positions = _rekeyed(view.positions, new)
        view.bypasses = {(new[s], name): v for (s, name), v in view.bypasses.items() if s in new}
        view.unlocked.clear()
        view.store_annotations()
        view.load_annotations()

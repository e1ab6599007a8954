"""Rebuilds a run from its columns."""

from dataclasses import replace

from cyplugin.core.document import from_document
from cyplugin.core.errors import CytoscapeError
from cyplugin.core.result import Result
from cyplugin.core.summary import Node
from cyplugin.core.text import counted
from cyplugin.core.translation import translate
from cyplugin.cytoscape.columns import column
from cyplugin.cytoscape.pull import Snapshot
from cyplugin.cytoscape.records import Record


def keyed_nodes(record: Record, snapshot: Snapshot) -> dict[Node, int]:
    """The SUID that each key of the run has now."""
    name = column(record.name, "key")
    if name not in snapshot.nodes.columns:
        raise CytoscapeError(
            f"The run {record.name!r} cannot be reopened, since its column {name!r} was deleted; "
            "run again, or remove it."
        )
    suids = [node["SUID"] for node in snapshot.nodes.data]
    pairs = zip(suids, snapshot.nodes.values(name), strict=True)
    # A pasted copy of a node has the same key and a later SUID.
    return {key: suid for suid, key in sorted(pairs, reverse=True) if key is not None}


def keep_nodes(snapshot: Snapshot, nodes: dict[Node, int]) -> None:
    wanted = set(nodes.values())
    snapshot.nodes.keep([node["SUID"] in wanted for node in snapshot.nodes.data])


def rebuild(record: Record) -> tuple[Result, list[str]]:
    """The result on the network as it is now, and notes on how that has changed."""
    result = from_document(record.document, f"The run {record.name!r}")
    snapshot = Snapshot(record.source)
    nodes = keyed_nodes(record, snapshot)
    keep_nodes(snapshot, nodes)
    network = snapshot.network_like(result.input)
    now = {key: [(suid, network.labels[network.index[suid]])] for key, suid in nodes.items()}
    clusters = translate(result.clusters, lambda key: now.get(key, ()))
    notes = []
    if lost := sum(map(len, result.clusters)) - sum(map(len, clusters)):
        notes.append(f"The clusters have lost {counted(lost, 'member')} to deleted nodes.")
    elif network.summary.fingerprint != record.fingerprint:
        notes.append("The network has changed since this run.")
    return replace(result, clusters=clusters, network=network), notes

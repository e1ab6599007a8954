"""Rebuilds a run from its columns."""

from dataclasses import replace

import numpy as np

from cyplugin.analysis.drift import remeasured
from cyplugin.core.document import from_document
from cyplugin.core.errors import CytoscapeError
from cyplugin.core.options import Extras
from cyplugin.core.pull_downs import PullDowns
from cyplugin.core.reading import EdgeChoice
from cyplugin.core.result import Result
from cyplugin.core.summary import InputSummary, Node
from cyplugin.core.text import counted
from cyplugin.core.translation import translate
from cyplugin.cytoscape.columns import KEY, LABEL
from cyplugin.cytoscape.pull import NUMERIC, PulledNetwork, Snapshot
from cyplugin.cytoscape.records import Record, digest


def keyed_nodes(record: Record, snapshot: Snapshot) -> dict[Node, int]:
    if record.column(KEY) not in snapshot.node_types:
        raise CytoscapeError(
            f"The run {record.name!r} cannot be reopened, since its column "
            f"{record.column(KEY)!r} was deleted; run again, or remove it."
        )
    return record.keyed_nodes(snapshot.rows)


def input_of(record: Record) -> InputSummary:
    return from_document({**record.document, "clusters": []}, f"The run {record.name!r}").input


def reading_of(record: Record) -> EdgeChoice:
    if record.reading is None:
        return input_of(record).choice()
    return EdgeChoice.check(record.reading)


def look_of(record: Record, snapshot: Snapshot) -> Extras:
    """How the run dressed the view. Clusters chosen by name may be others in a new run."""
    fill, shown = record.look.get("color_by"), record.look.get("clusters")
    return Extras.check(
        {
            "style": any(style.earlier for style in record.made("style")),
            "layout": bool(record.made("layout") or record.made("network", f"{record.name} map")),
            "color_by": fill if snapshot.node_types.get(fill or "") in NUMERIC else None,
            "clusters": shown if isinstance(shown, int) else None,
        }
    )


def run_stamp(record: Record, snapshot: Snapshot) -> str:
    read = snapshot.stamp([record.column(KEY), record.column(LABEL)], record.edge_columns)
    return digest(read, record.id, record.revision)


def rebuild(record: Record, snapshot: Snapshot) -> tuple[Result, PulledNetwork, list[str]]:
    """The result on the network as it is now, that network, and a note if it has changed."""
    result, nodes = record.stored_result(), keyed_nodes(record, snapshot)
    among = set(nodes.values()) if record.partial else None
    network = snapshot.network_like(reading_of(record), among)
    if LABEL in record.node_columns:
        cells = (snapshot.rows[node].get(record.column(LABEL)) for node in network.suids)
        labels = [cell or label for cell, label in zip(cells, network.labels, strict=True)]
        network = replace(network, labels=labels)
    network = with_baits(network, record, snapshot)
    index, labels = network.index, network.labels
    now = {key: [(suid, labels[index[suid]])] for key, suid in nodes.items() if suid in index}
    clusters = translate(result.clusters, lambda key: now.get(key, ()))
    lost = sum(map(len, result.clusters)) - sum(map(len, clusters))
    result = replace(result, clusters=clusters, network=network)
    if lost:
        change = f"The clusters have lost {counted(lost, 'member')} to deleted nodes."
    elif network.summary.fingerprint != record.fingerprint:
        change = "The network has changed since this run."
    else:
        return result, network, []
    return remeasured(result, network, change), network, [change]


def with_baits(network: PulledNetwork, record: Record, snapshot: Snapshot) -> PulledNetwork:
    """The run's baits, for a network whose own columns do not tell them."""
    if "role" not in record.node_columns or network.pull_downs is not None:
        return network
    roles = (snapshot.rows[node].get(record.column("role")) for node in network.suids)
    is_bait = np.array([str(role).startswith("bait") for role in roles], bool)
    caught = is_bait[network.rows]
    pairs = PullDowns(network.rows[caught], network.indices[caught], None, is_bait)
    return replace(network, pull_downs=pairs)

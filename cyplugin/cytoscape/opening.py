"""Opens a network that came from a file, a hit list or two conditions as a new one in Cytoscape."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from cyplugin.core.differences import BOTH, FIRST, SECOND, Difference
from cyplugin.core.network import Network
from cyplugin.core.reading import EdgeChoice
from cyplugin.core.result import Result
from cyplugin.core.statistics import Row
from cyplugin.core.text import unused_name
from cyplugin.core.translation import translate
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.networks import open_networks
from cyplugin.cytoscape.new_networks import create_network
from cyplugin.cytoscape.pull import PulledNetwork, Snapshot
from cyplugin.cytoscape.records import STANDING, read_records
from cyplugin.figures.drawings import Drawing
from cyplugin.figures.membership import Membership
from cyplugin.figures.partners import network_of
from cyplugin.figures.styles import Style
from cyplugin.figures.surroundings import network_map

WEIGHT = "confidence"
RESERVED = ("id", "SUID", "name", "shared name", "selected")


@contextmanager
def opened(
    rest: CyRest,
    result: Result,
    node_columns: Mapping[str, list[str | None]] = {},
    edge_columns: Mapping[str, list[str]] = {},
) -> Iterator[tuple[PulledNetwork, Result]]:
    """The new network, as it reads back, and the result on its SUIDs. A failure closes it again.

    `edge_columns` have a cell for each slot.
    """
    network = network_of(result)
    name = unused_name(network.summary.name or "network", [n.name for n in open_networks(rest)])
    drawing = _drawing(result, node_columns, edge_columns)
    try:
        source = create_network(rest, name, drawing)
        snapshot = Snapshot(source)
        weight = WEIGHT if network.summary.weight_column else None
        choice = EdgeChoice.check({"weight": weight, "where": (), "label_column": "name"})
        by_place = {int(row["id"]): suid for suid, row in snapshot.rows.items()}
        source.delete_column("node", "id")  # its numbers would pass for identifiers
        pulled = Snapshot(source).network(choice)
        suids = [by_place[place] for place in range(len(network))]
        now = {
            n: [(s, label)]
            for n, s, label in zip(network.nodes, suids, network.labels, strict=True)
        }
        clusters = translate(result.clusters, now.__getitem__)
        yield (
            pulled,
            replace(result, clusters=clusters, network=replace(network, nodes=list(suids))),
        )
    except BaseException as error:
        rest.tidy_after(error, lambda: _close_unless_stored(rest, name))
        raise


def columns_of_change(
    difference: Difference,
) -> tuple[dict[str, list[str | None]], dict[str, list[str]]]:
    """The node and edge columns that say which condition has what."""
    seen = {
        FIRST: difference.first.summary.name,
        SECOND: difference.second.summary.name,
        BOTH: "both",
    }
    of = Membership(difference.result.clusters).of
    change = {each.cluster.name: each.change for each in difference.changes}
    nodes: dict[str, list[str | None]] = {
        "seen in": [seen[side] for side in difference.protein_sides.tolist()],
        "change": [change[of[n][0].name] if n in of else None for n in difference.result.nodes],
    }
    return nodes, {"seen in": [seen[side] for side in difference.edge_sides.tolist()]}


def _close_unless_stored(rest: CyRest, name: str) -> None:
    for network in open_networks(rest):
        if network.name == name and not any(r.state in STANDING for r in read_records(network)):
            rest.delete("networks", network.suid)


def _drawing(
    result: Result,
    node_columns: Mapping[str, list[str | None]],
    edge_columns: Mapping[str, list[str]],
) -> Drawing:
    network = network_of(result)
    sources, targets, slots = network.edges()
    edges = []
    for source, target, slot in zip(
        sources.tolist(), targets.tolist(), slots.tolist(), strict=True
    ):
        pair = f"{network.labels[source]} (interacts with) {network.labels[target]}"
        row: Row = {"name": pair, "interaction": "interacts with"}
        if network.summary.weight_column:
            row[WEIGHT] = float(network.shown_weights[slot])
        edges.append((source, target, row | {t: cells[slot] for t, cells in edge_columns.items()}))
    # Laid out from the start, so that removing the run leaves the nodes somewhere sensible.
    places = network_map(result).places
    positions = np.array([places[node] for node in network.nodes]).reshape(-1, 2)
    return Drawing(_node_rows(network, node_columns), positions, edges, Style({}, {}))


def _node_rows(network: Network, more: Mapping[str, list[str | None]]) -> list[Row]:
    numbers = {
        title: [None if math.isnan(value) else value for value in values.tolist()]
        for title, values in network.measurements.items()
    }
    columns: dict[str, Sequence[object]] = {"name": network.labels}
    for title, cells in {**network.aliases, **numbers, **more}.items():
        if list(cells) != network.labels:
            columns[unused_name(title, [*RESERVED, *columns])] = cells
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

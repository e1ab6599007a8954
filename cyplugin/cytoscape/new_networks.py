"""Networks that a run opens: subnetworks, the overview and species side by side.

They are known by their name and a stamp, so a user keeps one for good by renaming it.
"""

from typing import Any

from cyplugin.core.result import Cluster
from cyplugin.core.statistics import Row
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.columns import MADE_BY, PROVENANCE
from cyplugin.cytoscape.groups import heading
from cyplugin.cytoscape.networks import OpenNetwork, keeping_current, open_networks
from cyplugin.cytoscape.records import Artefact, Record, read_records
from cyplugin.cytoscape.styling import apply_style, ensure_style
from cyplugin.figures.drawings import Drawing, column_types
from cyplugin.figures.layout import unit_layout


def open_subnetwork(record: Record, cluster: Cluster, style: str) -> OpenNetwork:
    """A cluster, and whom it binds, with all the columns of the parent network."""
    source, subject = record.source, heading(record, cluster)
    if existing := _already_open(record, subject):
        return existing
    name = _announce(record, subject)
    partners = [node for node in cluster.partners if node not in cluster.members]
    nodes = [*cluster.members, *partners]
    reply = source.rest.command(
        "network",
        "create",
        expect="view",
        source=source.reference,
        networkName=name,
        nodeList=",".join(f"SUID:{node}" for node in nodes),
        excludeEdges="false",
    )
    made = OpenNetwork(source.rest, reply["network"], name)
    _stamp(record, made, _network_cells(source))
    places = 1.4 * unit_layout(len(cluster), len(partners))
    made.move(reply["view"], dict(zip(nodes, places.tolist(), strict=True)))
    apply_style(made, style)
    made.fit()
    return made


def open_drawing(record: Record, sort: str, which: str, drawing: Drawing) -> OpenNetwork:
    """Drawings of one `sort` share a style; `which` tells them apart."""
    rest, subject = record.source.rest, f"{record.name} {sort} {which}".strip()
    if existing := _already_open(record, subject):
        return existing
    style = ensure_style(record, sort, drawing.style)
    name = _announce(record, subject)
    # A collection of the same name would lend its column types.
    collection = f"{name} [{record.id[:6]}-{record.revision}]"
    reply = rest.post("networks", _cytoscape_js(name, drawing), title=name, collection=collection)
    made = OpenNetwork(rest, reply["networkSUID"], name)
    _stamp(record, made, {})
    if made.views():
        apply_style(made, style.name)
        made.fit()
    return made


def close_networks(record: Record, artefacts: list[Artefact]) -> list[str]:
    """Close those that the user has not built on; returns notes for the user."""
    rest, ours = record.source.rest, _still_open(record, artefacts)
    # A clone of the network carries a copy of the journal; the last holder closes them.
    for other in open_networks(rest) if ours else ():
        if other.suid != record.source.suid and other not in ours:
            twins = [twin for twin in read_records(other) if twin.id == record.id]
            held = {made.name for twin in twins for made in twin.made("network")}
            ours = {network: made for network, made in ours.items() if made.name not in held}
    notes = []
    with keeping_current(rest):
        for network, made in ours.items():
            if made.signature and (_signature(network) != made.signature or read_records(network)):
                notes.append(f"Kept the network {network.name!r}, since it was worked on.")
            else:
                rest.delete("networks", network.suid)
                notes.append(f"Closed the network {network.name!r}.")
    return notes


def _still_open(record: Record, artefacts: list[Artefact]) -> dict[OpenNetwork, Artefact]:
    """A name is enough only for a network whose making was cut short before it was stamped."""
    by_name = {artefact.name: artefact for artefact in artefacts}
    found = {}
    for network in open_networks(record.source.rest):
        if (made := by_name.get(network.name)) and network.suid != record.source.suid:
            stamp = network.rows("network")[network.suid].get(MADE_BY)
            if stamp == record.id or not (stamp or made.signature):
                found[network] = made
    return found


def _stamp(record: Record, made: OpenNetwork, cells: Row) -> None:
    made.write_rows("network", [{**cells, "SUID": made.suid, MADE_BY: record.id}])
    record.made("network")[-1].signature = _signature(made)
    record.save()


def _signature(network: OpenNetwork) -> str:
    return f"{network.count('nodes')} nodes, {network.count('edges')} edges"


def _network_cells(parent: OpenNetwork) -> Row:
    """Cytoscape copies these columns but not their values, and stringApp needs its values."""
    own = ("SUID", "name", "shared name", "selected")
    return {
        name: cell
        for name, cell in parent.rows("network")[parent.suid].items()
        if name not in own and not name.startswith("__") and not name.endswith(f"::{PROVENANCE}")
    }


def _already_open(record: Record, subject: str) -> OpenNetwork | None:
    made = [artefact for artefact in record.made("network") if artefact.subject == subject]
    return next(iter(_still_open(record, made)), None) if made else None


def _announce(record: Record, subject: str) -> str:
    taken = [network.name for network in open_networks(record.source.rest)]
    name = unused_name(f"{subject} ({record.source.name[:40]})", taken)
    record.announce(Artefact("network", name, subject))
    return name


def _cytoscape_js(name: str, drawing: Drawing) -> dict[str, Any]:
    def filled(row: Row) -> Row:
        return {key: cell for key, cell in row.items() if cell is not None}  # null becomes "null"

    def declared(rows: list[Row]) -> list[Row]:
        return [
            {"columnName": key, "type": kind} | ({"listType": "String"} if kind == "List" else {})
            for key, kind in column_types(rows).items()
            if key not in ("name", "interaction")
        ]

    nodes = [
        {"data": {"id": str(number), **filled(row)}, "position": {"x": x, "y": y}}
        for number, (row, (x, y)) in enumerate(
            zip(drawing.nodes, drawing.places.tolist(), strict=True)
        )
    ]
    edges = [
        {"data": {"source": str(source), "target": str(target), **filled(row)}}
        for source, target, row in drawing.edges
    ]
    return {
        "data": {"name": name},
        "elements": {"nodes": nodes, "edges": edges},
        "columnTypes": {
            "node": declared(drawing.nodes),
            "edge": declared([row for *_, row in drawing.edges]),
        },
    }

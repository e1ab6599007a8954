"""Networks that a run opens: subnetworks, the overview and species side by side.

They are known by name, so a user keeps one for good by renaming it.
"""

from typing import Any

from cyplugin.core.result import Cluster
from cyplugin.core.rows import Row
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.columns import PROVENANCE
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
    _copy_network_cells(source, made)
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
    if made.views():
        apply_style(made, style.name)
        made.fit()
    return made


def close_networks(record: Record, artefacts: list[Artefact]) -> None:
    rest, names = record.source.rest, {artefact.name for artefact in artefacts}
    others = [network for network in open_networks(rest) if network.suid != record.source.suid]
    # A clone of the network carries a copy of the journal; the last holder closes them.
    for network in others:
        if network.name not in names:
            for twin in read_records(network):
                if twin.id == record.id:
                    names -= {artefact.name for artefact in twin.made("network")}
    with keeping_current(rest):
        for network in others:
            if network.name in names:
                rest.delete("networks", network.suid)


def _copy_network_cells(parent: OpenNetwork, made: OpenNetwork) -> None:
    """Cytoscape copies these columns but not their values, and stringApp needs its values."""
    own = ("SUID", "name", "shared name", "selected")
    cells = {
        name: cell
        for name, cell in parent.rows("network")[parent.suid].items()
        if name not in own and not name.startswith("__") and not name.endswith(f"::{PROVENANCE}")
    }
    if cells:
        made.write_rows("network", [{"SUID": made.suid, **cells}])


def _already_open(record: Record, subject: str) -> OpenNetwork | None:
    names = {made.name for made in record.made("network") if made.subject == subject}
    return next((n for n in open_networks(record.source.rest) if n.name in names), None)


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

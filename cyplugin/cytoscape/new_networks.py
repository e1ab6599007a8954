"""Networks that a run opens: chosen clusters, the overview, and species or conditions side by side.

They are known by their name and a stamp, and are closed only if they are exactly as they were made.
"""

import uuid
from collections.abc import Callable
from typing import Any

from cyplugin.core.progress import Progress
from cyplugin.core.statistics import Row
from cyplugin.core.text import unused_name
from cyplugin.cytoscape import annotations
from cyplugin.cytoscape.added_edges import EDGE_KINDS, add_edges, edges_of
from cyplugin.cytoscape.client import CyRest
from cyplugin.cytoscape.closing import close_networks, still_open
from cyplugin.cytoscape.columns import MADE_BY, PROVENANCE
from cyplugin.cytoscape.networks import OpenNetwork, open_networks
from cyplugin.cytoscape.records import Artefact, Record, digest
from cyplugin.cytoscape.scene import Scene
from cyplugin.cytoscape.signatures import network_signature
from cyplugin.cytoscape.styling import apply_style, ensure_style
from cyplugin.figures.annotations import annotations as marks_of
from cyplugin.figures.drawings import Drawing, column_types
from cyplugin.figures.maps import ComplexMap
from cyplugin.figures.picture import Picture
from cyplugin.figures.styles import Style

Opened = tuple[OpenNetwork, list[str]]  # with notes on an earlier one that it replaces


def open_subnetwork(scene: Scene, subject: str, drawn: ComplexMap, progress: Progress) -> Opened:
    """A map's proteins, with all the columns of the parent network."""
    record, source = scene.record, scene.record.source

    def make(name: str) -> OpenNetwork:
        reply = source.rest.command(
            "network",
            "create",
            expect="view",
            source=source.reference,
            networkName=name,
            nodeList=",".join(f"SUID:{node}" for node in drawn.places),
            excludeEdges="false",
        )
        made = OpenNetwork(source.rest, reply["network"], name)
        _stamp(record, made, _network_cells(source))
        for kind in EDGE_KINDS:
            add_edges(record, made, kind, edges_of(drawn.clusters, kind))
        scene.write_shown(made, drawn)
        scene.write_charts(made, drawn)
        scene.write_links(made, drawn)
        made.views()[0].move(drawn.places)
        return made

    content = [drawn.places, drawn.clusters, len(drawn.links)]
    style = scene.subject("clusters"), scene.style(drawn)
    return _open(record, subject, content, style, drawn.picture, make, progress)


def open_drawing(
    record: Record, sort: str, which: str, drawing: Drawing, progress: Progress
) -> Opened:
    """Drawings of one `sort` share a style; `which` tells them apart."""

    def make(name: str) -> OpenNetwork:
        made = create_network(record.source.rest, name, drawing)
        _stamp(record, made, {})
        return made

    subject, content = f"{record.name} {sort} {which}".strip(), [drawing.nodes, drawing.edges]
    return _open(record, subject, content, (sort, drawing.style), drawing.picture, make, progress)


def create_network(rest: CyRest, name: str, drawing: Drawing) -> OpenNetwork:
    """Its node column "id" has each node's place in the drawing."""
    collection = f"{name} [{uuid.uuid4().hex[:6]}]"  # it would join any of the same name
    reply = rest.post("networks", _cytoscape_js(name, drawing), title=name, collection=collection)
    return OpenNetwork(rest, reply["networkSUID"], name)


def _open(
    record: Record,
    subject: str,
    facts: list[Any],
    style: tuple[str, Style],
    picture: Picture,
    make: Callable[[str], OpenNetwork],
    progress: Progress,
) -> Opened:
    """The network on `subject`: the one that is open if it is up to date, or else a new one."""
    marks = marks_of(picture)
    content, earlier = digest(facts, marks, style[1]), record.made("network", subject)
    for network, artefact in still_open(record, earlier).items():
        if artefact.content == content and artefact.signature:
            return network, []
    notes = [note for note in close_networks(record, earlier) if note.startswith("Kept")]
    record.forget(earlier)
    title = ensure_style(record, *style).name
    taken = [network.name for network in open_networks(record.source.rest)]
    name = unused_name(f"{subject} ({record.source.name[:40]})", taken)
    artefact = Artefact("network", name, subject, content=content)
    record.announce(artefact)
    made = make(name)
    for view in made.views():
        apply_style(made, title)
        annotations.draw(view, marks, "map", progress)
        if picture.layers:
            view.frame(picture.box)
        else:
            view.frame_places(view.places().values())
    artefact.signature = network_signature(record, made)
    record.save()
    return made, notes


def _stamp(record: Record, made: OpenNetwork, cells: Row) -> None:
    made.write_rows("network", [{**cells, "SUID": made.suid, MADE_BY: record.id}])


def _network_cells(parent: OpenNetwork) -> Row:
    """Cytoscape copies these columns but not their values, and stringApp needs its values."""
    own = ("SUID", "name", "shared name", "selected")
    return {
        name: cell
        for name, cell in parent.cells().items()
        if name not in own and not name.startswith("__") and not name.endswith(f"::{PROVENANCE}")
    }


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

"""Moves the nodes for a map, and keeps their earlier positions in a column so as to undo that."""

from collections.abc import Mapping, Sequence
from math import dist
from typing import Any

from cyplugin.core.text import counted
from cyplugin.cytoscape.columns import LINK, NODE_COLUMNS, POSITION, column
from cyplugin.cytoscape.networks import OpenNetwork
from cyplugin.cytoscape.records import Artefact, Record, read_records
from cyplugin.cytoscape.views import Place, View

SAME_PLACE = 0.2  # Cytoscape rounds a little


class Trail:
    """Where each node was before a run's map, and where the run has put it since."""

    def __init__(self, source: OpenNetwork, run: str) -> None:
        name = column(run, POSITION)
        rows = source.rows("node") if name in source.columns("node") else {}
        cells = {node: _numbers(row.get(name)) for node, row in rows.items()}
        self.stops: dict[int, list[Place]] = {
            node: list(zip(cell[::2], cell[1::2], strict=False))
            for node, cell in cells.items()
            if len(cell) >= 2
        }

    @property
    def home(self) -> dict[int, Place]:
        return {node: stops[0] for node, stops in self.stops.items()}

    def strayed(self, places: Mapping[int, Place]) -> int:
        """How many nodes are where the run never saw them. Format version 1 cannot tell."""
        return sum(
            len(stops) > 1 and all(dist(places[node], stop) > SAME_PLACE for stop in stops)
            for node, stops in self.stops.items()
            if node in places
        )

    def view_among(self, views: list[View]) -> View:
        """The one that was laid out, as a network may since have got others."""
        return min(views, key=lambda view: self.strayed(view.places())) if views[1:] else views[0]

    def is_on_show(self, places: Mapping[int, Place]) -> bool:
        return bool(self.stops) and all(
            len(stops) > 1 and dist(places[node], stops[1]) <= SAME_PLACE
            for node, stops in self.stops.items()
            if node in places
        )


def lay_out(record: Record, view: View, places: Mapping[Any, Place]) -> None:
    source, name = record.source, record.column(POSITION)
    # Moving a group's node would move its members again.
    groups = source.expanded_groups()
    now = {node: place for node, place in view.places().items() if node not in groups}
    trail = Trail(source, record.name)
    home = now if trail.strayed(now) else now | trail.home
    orders = [made.order for other in read_records(source) for made in other.made("layout")]
    if not record.made("layout"):
        record.created.append(Artefact("layout"))
    record.made("layout")[0].order = max(orders, default=0) + 1
    record.save()
    if name not in source.columns("node"):
        source.create_columns("node", {name: NODE_COLUMNS[POSITION]})
    # The present place counts as the run's too, in case the move never happens.
    _write(record, {n: [home[n], places.get(n, now[n]), now[n]] for n in now})
    view.move(places)


def moved_by_hand(record: Record) -> int:
    """How many nodes of the run's map the user has moved."""
    views = record.source.views() if record.made("layout") and not _heir(record) else []
    if not views:
        return 0
    trail = Trail(record.source, record.name)
    return trail.strayed(trail.view_among(views).places())


def restore_positions(record: Record, _: list[Artefact], *, keep_column: bool) -> list[str]:
    source, notes = record.source, []
    source.expanded_groups()
    trail = Trail(source, record.name)
    if heir := _heir(record):  # its map is on show, and its removal now leads back to our start
        theirs = Trail(source, heir.name)
        if not trail.strayed(theirs.home):
            home = trail.home
            _write(heir, {n: [home.get(n, s[0]), *s[1:]] for n, s in theirs.stops.items()})
    else:
        notes = go_back(source, trail)
    source.delete_column("edge", record.column(LINK))
    if not keep_column:
        source.delete_column("node", record.column(POSITION))
    return notes


def go_back(source: OpenNetwork, trail: Trail) -> list[str]:
    if trail.stops and (views := source.views()):
        view = trail.view_among(views)
        now = view.places()
        if moved := trail.strayed(now):
            return [f"Kept the positions, since you moved {counted(moved, 'node')} by hand."]
        home = {node: place for node, place in trail.home.items() if node in now}
        view.move(home)
        view.frame_places((now | home).values())
    return []


def _heir(record: Record) -> Record | None:
    """The run whose map followed this one's."""
    order = max(made.order for made in record.made("layout"))
    later = {
        made.order: other
        for other in read_records(record.source)
        for made in other.made("layout")
        if made.order > order and other.id != record.id
    }
    return later[min(later)] if later else None


def _write(record: Record, stops: Mapping[int, Sequence[Place]]) -> None:
    name = record.column(POSITION)
    cells = {node: [axis for place in places for axis in place] for node, places in stops.items()}
    listed = record.source.columns("node").get(name) == "List"  # as in format version 1
    rows = [
        {"SUID": node, name: cell if listed else " ".join(map(str, cell))}
        for node, cell in cells.items()
    ]
    record.source.write_rows("node", rows)


def _numbers(cell: Any) -> list[float]:
    try:
        return [float(axis) for axis in (cell.split() if isinstance(cell, str) else cell or ())]
    except (TypeError, ValueError):  # it was edited
        return []

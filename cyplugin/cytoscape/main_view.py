"""What a run does to the view of the user's own network: a style, a fill's key, and the map."""

from dataclasses import replace
from math import dist
from typing import Any

from cyplugin.core.options import Extras
from cyplugin.core.progress import Progress
from cyplugin.cytoscape.added_edges import EDGE_KINDS
from cyplugin.cytoscape.annotations import annotate, erase
from cyplugin.cytoscape.positions import SAME_PLACE, Trail, lay_out, moved_by_hand
from cyplugin.cytoscape.records import read_records
from cyplugin.cytoscape.scene import Scene
from cyplugin.cytoscape.styling import ensure_style, restyle, supersede
from cyplugin.cytoscape.views import Place, View, box_around
from cyplugin.figures import conditions
from cyplugin.figures.annotations import annotations
from cyplugin.figures.choice import Show
from cyplugin.figures.keys import fill_key
from cyplugin.figures.maps import ComplexMap
from cyplugin.figures.surroundings import network_map

GAP = 150.0  # between the map of a selection and the other nodes


class MainView:
    """Works the picture out when it is made, and touches Cytoscape only in `draw`."""

    def __init__(self, scene: Scene, view: View, extras: Extras, show: Show) -> None:
        self.scene, self.view, self.extras = scene, view, extras
        record = scene.record
        on_show = bool(record.made("layout")) and Trail(record.source, record.name).is_on_show(
            view.places()
        )
        self.movable = extras.layout or on_show
        self.map: ComplexMap | None = None
        if self.movable or record.made("annotations", "map"):
            added = [
                k for k in EDGE_KINDS if record.made(k) or getattr(extras, k.replace(" ", "_"))
            ]
            self.map = network_map(scene.with_only(added), show, scene.fill)
            if scene.difference:
                changes = conditions.changes_map(scene.difference, show)
                places = self.map.places | changes.places
                self.map = replace(self.map, picture=changes.picture, places=places)
        self.style = scene.style(self.map) if extras.style else None

    def draw(self, progress: Progress) -> list[str]:
        scene, view, drawn = self.scene, self.view, self.map
        record, notes = scene.record, []
        places: dict[Any, Place] = view.places() if drawn or scene.fill else {}
        shift = _beside_the_rest(drawn, places) if drawn and scene.network.partial else 0j
        moving = False
        if drawn and self.movable:
            wanted = {n: (x + shift.real, y + shift.imag) for n, (x, y) in drawn.places.items()}
            moving = self.extras.layout or any(
                dist(places[node], place) > SAME_PLACE for node, place in wanted.items()
            )
            if moving:
                progress.report(0.0, "Laying out the clusters")
                lay_out(record, view, wanted)
                notes.append(f"Laid out the network as a map. {drawn.caption}")
            scene.write_links(record.source, drawn)
        if record.made("layout"):
            scene.write_charts(record.source, drawn)
        if self.style:
            progress.report(0.2, "Applying the style")
            notes += self._restyle()
        if drawn:
            marks = annotations(drawn.picture, shift)
            if self.movable:
                outlines = [mark for mark in marks if mark.about]
                notes += annotate(record, view, "map", outlines, progress.part(0.4, 0.9))
            else:
                notes.append(
                    "Kept the map as you arranged it, names and all; add the layout to draw it "
                    "afresh."
                )
            key = [mark for mark in marks if not mark.about]
            notes += annotate(record, view, "key", key, progress.part(0.9, 1.0))
            if moving:
                box = drawn.picture.box
                left, top = box.left + shift.real, box.top + shift.imag
                view.frame((left, top, left + box.width, top + box.height))
        else:
            notes += self._explain_fill(places, progress.part(0.4, 1.0))
        return notes + self._clear_other_runs()

    def _restyle(self) -> list[str]:
        scene, record = self.scene, self.scene.record
        assert self.style
        subject = scene.subject("map" if self.map else "")
        artefact = ensure_style(record, subject, self.style)
        if not restyle(record, artefact):
            return [f"The network's views differ in style; apply {artefact.name!r} where you wish."]
        kept = supersede(record, artefact)
        # Yellow would pass for a value, and hide the clusters that were just looked through.
        redrawn = self.extras.layout and record.state == "complete" and record.pending is None
        if (scene.fill or redrawn) and record.source.selection():
            record.source.select([])
        return [f"Applied the style {artefact.name!r}.", *kept]

    def _explain_fill(self, places: dict[int, Place], progress: Progress) -> list[str]:
        fill, box = self.scene.fill, box_around(places.values())
        if not (fill and box):
            return annotate(self.scene.record, self.view, "key", [], progress)
        left, top, right, bottom = box
        size = int(max(max(right - left, bottom - top) / 55, 12))
        key = fill_key(fill, complex(left, bottom + size), size)
        notes = annotate(self.scene.record, self.view, "key", annotations(key), progress)
        self.view.frame((left - size, top, max(right, key.box.right), key.box.bottom + size))
        return notes

    def _clear_other_runs(self) -> list[str]:
        """Their outlines and keys would explain a picture that is no longer there."""
        record, notes = self.scene.record, []
        for other in read_records(record.source):
            marks = other.made("annotations") if other.id != record.id else []
            if marks and moved_by_hand(other):  # they could not be drawn again
                notes.append(f"Kept the outlines of the run {other.name!r}, as you arranged them.")
            elif marks:
                notes += erase(other, marks)
                other.forget(marks)
                notes.append(f"Took the outlines and key of the run {other.name!r} off the view.")
        return notes


def _beside_the_rest(drawn: ComplexMap, places: dict[int, Place]) -> complex:
    """How far to shift the map of a selection."""
    staying = box_around(place for node, place in places.items() if node not in drawn.places)
    moving = box_around(drawn.places.values())
    if not (staying and moving):
        return 0j
    left = min(moving[0], drawn.picture.box.left)
    return complex(round(staying[2] + GAP - left), round(staying[1] - moving[1]))

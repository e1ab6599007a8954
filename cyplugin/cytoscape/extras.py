"""Adds what `Extras` asks for to a run."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import partial

from cyplugin.core.differences import Difference
from cyplugin.core.errors import InputError
from cyplugin.core.options import Extras
from cyplugin.core.progress import Progress
from cyplugin.core.result import ComplexCluster, Result
from cyplugin.core.statistics import Row
from cyplugin.core.text import counted
from cyplugin.cytoscape.added_edges import EDGE_KINDS, add_edges, edges_of
from cyplugin.cytoscape.groups import check_removal_is_quick, create_groups, heading
from cyplugin.cytoscape.main_view import MainView
from cyplugin.cytoscape.networks import OpenNetwork, keeping_current
from cyplugin.cytoscape.new_networks import Opened, open_drawing, open_subnetwork
from cyplugin.cytoscape.pull import PulledNetwork
from cyplugin.cytoscape.records import Record
from cyplugin.cytoscape.scene import Scene
from cyplugin.figures import conditions, drawings
from cyplugin.figures.choice import Show, shown_clusters
from cyplugin.figures.links import LINK_LOOKS
from cyplugin.figures.maps import complex_map
from cyplugin.figures.overview import overview
from cyplugin.figures.surroundings import MOST_ELSEWHERE

NAMED_IN_A_TITLE = 6


@dataclass
class Added:
    notes: list[str] = field(default_factory=list)
    networks: list[OpenNetwork] = field(default_factory=list)


class Plan:
    """Works out and checks every extra while nothing has been touched, then carries them out.

    `extras.style` says whether to dress the view at all, and `extras.color_by` is the fill.
    """

    def __init__(
        self,
        record: Record,
        result: Result,
        network: PulledNetwork,
        rows: Mapping[int, Row],
        extras: Extras,
        difference: Difference | None = None,
    ) -> None:
        self.record, self.result, self.extras = record, result, extras
        source = record.source
        types = source.columns("node")
        self.scene = Scene(record, result, network, types, rows, extras.color_by, difference)
        self.fill = self.scene.fill
        self.groups = shown_clusters(result, extras.groups)
        grouped = {group.subject for group in record.made("group")}
        made = [cluster for cluster in result.clusters if cluster.name in grouped]
        check_removal_is_quick(source, network, self.groups, made)
        self.notes: list[str] = []
        self.openings: list[Callable[[Progress], Opened]] = []
        self.look = record.look
        self.main_view = self._plan_main_view()
        self._plan_networks()

    def carry_out(self, progress: Progress) -> Added:
        """Edges come before groups, which slow them down, and positions before both boxes."""
        record, added = self.record, Added(list(self.notes))
        for kind in EDGE_KINDS:
            if getattr(self.extras, kind.replace(" ", "_")):
                progress.report(0.0, f"Adding {kind}")
                add_edges(
                    record, record.source, kind, edges := edges_of(self.result.clusters, kind)
                )
                count = counted(len(edges), kind.removesuffix("s"))
                added.notes.append(f"The network has {count} of this run.")
        if self.main_view:
            added.notes += self.main_view.draw(progress.part(0.05, 0.6))
        record.look = self.look
        if self.groups:
            progress.report(0.6, "Making groups")
            create_groups(record, self.groups)
            added.notes.append(f"Grouped {counted(len(self.groups), 'cluster')}.")
        with keeping_current(record.source.rest) if self.openings else nullcontext():
            for number, opening in enumerate(self.openings):
                steps = progress.part(0.65, 1.0).part(
                    *(n / len(self.openings) for n in (number, number + 1))
                )
                steps.report(0.0, "Opening a network")
                network, notes = opening(steps)
                added.networks.append(network)
                added.notes += [*notes, f"Opened the network {network.name!r}."]
        return added

    def _plan_main_view(self) -> MainView | None:
        extras, result = self.extras, self.result
        if not (extras.style or extras.layout):
            return None
        show: Show = extras.clusters if extras.layout else self.record.look.get("clusters")
        if isinstance(show, list) and not extras.layout:
            show = [cluster.name for cluster in result.clusters if cluster.name in show]
        lasting = {} if extras.layout else self.record.look  # such as that it was arranged by hand
        self.look = {**lasting, "color_by": extras.color_by, "clusters": show}
        views = self.record.source.views()
        # On screen Cytoscape draws every edge of a large network opaque, which would bury the map.
        buried = self.scene.network.edge_count > MOST_ELSEWHERE
        if extras.layout and (buried or not views):
            why = "is too large for a map among its other edges" if views else "has no view"
            self.notes.append(f"The network {why}, so its map opens as a subnetwork.")
            if result.clusters:
                self._plan_subnetwork(f"{self.record.name} map", show)
            if not views or self.record.state == "complete":
                return None
            extras = extras.model_copy(update={"layout": False})
        elif not views:
            self.notes.append(
                "The network has no view, so it was not styled; "
                "make one with View, Create View, or add a map or subnetworks."
            )
            return None
        return MainView(self.scene, views[0], extras, show)

    def _plan_networks(self) -> None:
        record, result, extras = self.record, self.result, self.extras
        chosen = shown_clusters(result, extras.subnetworks)
        if extras.separate or len(chosen) == 1:
            for cluster in chosen:
                self._plan_subnetwork(heading(record, cluster), [cluster.name])
        elif chosen:
            names = [cluster.name for cluster in chosen]
            more = len(names) - NAMED_IN_A_TITLE
            listed = " ".join(names[:NAMED_IN_A_TITLE]) + f" and {more} more" * (more > 0)
            self._plan_subnetwork(f"{record.name} {listed}", extras.subnetworks)
        for group in _chosen_across_species(result, extras.side_by_side):
            drawing = drawings.side_by_side(group)
            self.openings.append(partial(open_drawing, record, "species", group.name, drawing))
        if extras.overview and result.clusters:
            drawing = overview(result, extras.clusters, self.fill)
            self.openings.append(partial(open_drawing, record, "overview", "", drawing))
        if (difference := self.scene.difference) and (difference.changed or extras.clusters):
            drawing = conditions.both_conditions(difference, extras.clusters)
            self.openings.append(partial(open_drawing, record, "both conditions", "", drawing))

    def _plan_subnetwork(self, subject: str, show: Show) -> None:
        if self.scene.difference:
            drawn = conditions.changes_map(self.scene.difference, show)
        else:
            drawn = complex_map(self.result, show, self.fill)
        if self.extras.separate:  # so that they can share one style
            drawn = replace(drawn, link_looks=LINK_LOOKS)
        self.openings.append(partial(open_subnetwork, self.scene, subject, drawn))


def _chosen_across_species(result: Result, choice: int | list[str]) -> list[ComplexCluster]:
    if choice and not result.species:
        raise InputError("Only a cross-species run has complexes to show side by side.")
    if isinstance(choice, int):
        return result.complex_clusters[:choice]
    return [drawings.complex_cluster_of(result, name) for name in choice]

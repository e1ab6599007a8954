"""Adds what `Extras` asks for to a run, and takes it away again."""

import math
from contextlib import nullcontext
from dataclasses import dataclass, field

from cyplugin.core.errors import CytoscapeError, InputError
from cyplugin.core.options import Extras
from cyplugin.core.progress import Progress
from cyplugin.core.result import Cluster, ComplexCluster, Result
from cyplugin.core.text import counted
from cyplugin.cytoscape.columns import POSITION, PREDICTED_PREFIX, column, run_prefixes
from cyplugin.cytoscape.groups import create_groups, delete_groups
from cyplugin.cytoscape.networks import OpenNetwork, keeping_current
from cyplugin.cytoscape.new_networks import close_networks, open_drawing, open_subnetwork
from cyplugin.cytoscape.positions import lay_out, restore_positions
from cyplugin.cytoscape.predicted_edges import add_predicted_edges, delete_predicted_edges
from cyplugin.cytoscape.pull import label_column
from cyplugin.cytoscape.records import Artefact, ArtefactKind, Record
from cyplugin.cytoscape.styling import ensure_style, restyle, retire_styles
from cyplugin.figures import drawings
from cyplugin.figures.membership import Membership
from cyplugin.figures.styles import Rule, Style, overlaid, run_style

NUMERIC = ("Double", "Integer", "Long")


@dataclass
class Added:
    notes: list[str] = field(default_factory=list)
    networks: list[OpenNetwork] = field(default_factory=list)


class Plan:
    """Checks a request for extras while nothing has been touched, then carries it out."""

    def __init__(self, source: OpenNetwork, run: str, result: Result, extras: Extras) -> None:
        self.result, self.extras = result, extras
        self.groups = _chosen(result, extras.groups)
        self.subnetworks = _chosen(result, extras.subnetworks)
        self.complex_clusters = _chosen_across_species(result, extras.side_by_side)
        columns = source.columns("node")
        if extras.layout:
            _check_position_column(columns, run)
        self.style = run_style(
            Membership(result.clusters),
            column(run, ""),
            label_column(columns),
            PREDICTED_PREFIX + run,
        )
        self.overlay = _overlay(source, columns, self.style, extras.color_by)

    def carry_out(self, record: Record, progress: Progress) -> Added:
        """Edges come before groups, which slow them down, and positions before both boxes."""
        added, extras = Added(), self.extras
        if extras.predicted_edges:
            progress.report(0.0, "Adding predicted edges")
            count = add_predicted_edges(record, self.result)
            added.notes.append(f"The network has {counted(count, 'predicted edge')} of this run.")
        if extras.style or self.overlay or extras.layout:
            self._draw(record, added, progress)
        if self.groups:
            progress.report(0.6, "Making groups")
            create_groups(record, self.groups)
            added.notes.append(f"Grouped {counted(len(self.groups), 'cluster')}.")
        opens = self.subnetworks or self.complex_clusters or extras.overview
        with keeping_current(record.source.rest) if opens else nullcontext():
            self._open_networks(record, added, progress)
        added.notes += [f"Opened the network {network.name!r}." for network in added.networks]
        return added

    def _draw(self, record: Record, added: Added, progress: Progress) -> None:
        views = record.source.views()
        if not views:
            added.notes.append(
                "The network has no view, so it was not styled or laid out; "
                "make one with View, Create View, or open clusters as subnetworks."
            )
            return
        if self.extras.style or self.overlay:
            progress.report(0.1, "Applying the style")
            subject = f"by {self.extras.color_by}" if self.overlay else ""
            artefact = ensure_style(record, subject, self.overlay or self.style)
            added.notes.append(
                f"Applied the style {artefact.name!r}."
                if restyle(record, artefact)
                else f"The network's views differ in style; apply {artefact.name!r} where you wish."
            )
        if self.extras.layout:
            progress.report(0.2, "Laying out the clusters")
            lay_out(record, views[0], self.result)
            added.notes.append("Laid out the network by cluster.")

    def _open_networks(self, record: Record, added: Added, progress: Progress) -> None:
        for cluster in self.subnetworks:
            progress.report(0.7, f"Opening {cluster.name}")
            style = ensure_style(record, "", self.style)
            added.networks.append(open_subnetwork(record, cluster, style.name))
        for group in self.complex_clusters:
            progress.report(0.8, f"Opening {group.name}")
            drawing = drawings.side_by_side(group)
            added.networks.append(open_drawing(record, "species", group.name, drawing))
        if self.extras.overview and self.result.clusters:
            progress.report(0.9, "Opening the overview")
            named = "named" if any(cluster.title for cluster in self.result.clusters) else ""
            drawing = drawings.overview(self.result)
            added.networks.append(open_drawing(record, "overview", named, drawing))


def undo(record: Record, artefacts: list[Artefact], *, unsure: bool = False) -> list[str]:
    """Take these away where they exist; returns notes for the user.

    `unsure` means that a request may yet land, so what a second attempt needs must stay.
    """

    def of(kind: ArtefactKind) -> list[Artefact]:
        return [artefact for artefact in artefacts if artefact.kind == kind]

    notes = close_networks(record, of("network")) if of("network") else []
    if of("group") and (deleted := delete_groups(record.source, of("group"))):
        notes.append(f"Removed {counted(deleted, 'group')} of the run {record.name!r}.")
    if of("predicted edges") or of("layout"):
        record.source.expanded_groups()
    for artefact in of("predicted edges")[:1]:
        delete_predicted_edges(record, artefact)
    for artefact in of("layout"):
        restore_positions(record, artefact, keep_column=unsure)
    return notes + (retire_styles(record, of("style")) if of("style") else [])


def _check_position_column(columns: dict[str, str], run: str) -> None:
    """Ours is a list; like the run's other columns, it goes when the run is replaced."""
    name = column(run, POSITION)
    for existing, kind in columns.items():
        ours = kind == "List" and existing.startswith(run_prefixes(columns))
        if existing.lower() == name.lower() and not ours:
            raise CytoscapeError(f"The column {name!r} is not cyplugin's; rename it or the run.")


def _chosen(result: Result, choice: int | list[str]) -> list[Cluster]:
    if isinstance(choice, int):
        return result.clusters[:choice]
    return [result.cluster(name) for name in dict.fromkeys(choice)]


def _chosen_across_species(result: Result, choice: int | list[str]) -> list[ComplexCluster]:
    if choice and not result.species:
        raise InputError("Only a cross-species run has complexes to show side by side.")
    if isinstance(choice, int):
        return result.complex_clusters[:choice]
    return [drawings.complex_cluster_of(result, name) for name in choice]


def _overlay(
    source: OpenNetwork, columns: dict[str, str], style: Style, name: str | None
) -> Style | None:
    if name is None:
        return None
    if name not in numeric_columns(columns):
        choices = ", ".join(numeric_columns(columns)) or "none"
        raise InputError(f"There is no numeric node column {name!r}; the choices are: {choices}.")
    cells = [float(row.get(name, math.nan)) for row in source.rows("node").values()]
    values = [cell for cell in cells if math.isfinite(cell)] or [0.0]
    return overlaid(style, Rule(name, columns[name]), min(values), max(values))


def numeric_columns(columns: dict[str, str]) -> list[str]:
    return [name for name, kind in columns.items() if kind in NUMERIC and name != "SUID"]

"""How a run looks in a view: its style, its fill, and the lines of its map."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from cyplugin.core.differences import Difference
from cyplugin.core.errors import InputError
from cyplugin.core.result import Result
from cyplugin.core.statistics import Row
from cyplugin.cytoscape.added_edges import EDGE_KINDS, EdgeKind, interaction_of, marked
from cyplugin.cytoscape.columns import KEY, LABEL, LINK, POSITION
from cyplugin.cytoscape.networks import OpenNetwork
from cyplugin.cytoscape.pull import NUMERIC, PulledNetwork
from cyplugin.cytoscape.records import Record
from cyplugin.figures import conditions, links, styles
from cyplugin.figures.fill import Fill
from cyplugin.figures.maps import ComplexMap
from cyplugin.figures.membership import Membership, baits_of
from cyplugin.figures.partners import network_of
from cyplugin.figures.styles import Rule, Style

MOST_DETAILED = 60_000  # edges
OF_THE_WHOLE_RUN = (KEY, POSITION, LABEL, "chart", "clusters", "baits", "support")
SORTS: dict[EdgeKind, str] = {
    "predicted edges": links.PREDICTED,
    "background edges": links.BACKGROUND,
}


@dataclass(frozen=True, eq=False)
class Scene:
    record: Record
    result: Result
    network: PulledNetwork
    node_types: Mapping[str, str]
    rows: Mapping[int, Row]
    color_by: str | None
    difference: Difference | None = None  # colours the clusters by how they changed

    @cached_property
    def fill(self) -> Fill | None:
        if (name := self.color_by) is None:
            return None
        numeric = [n for n, kind in self.node_types.items() if kind in NUMERIC and n != "SUID"]
        if name not in numeric:
            choices = ", ".join(numeric) or "none"
            raise InputError(
                f"There is no numeric node column {name!r}; the choices are: {choices}."
            )
        return Fill.of(name, ((n, float(row[name])) for n, row in self.rows.items() if name in row))

    @cached_property
    def membership(self) -> Membership:
        return Membership(self.result.clusters, baits_of(network_of(self.result)))

    def subject(self, sort: str) -> str:
        """What tells this style from the run's others."""
        return f"{sort} by {self.color_by}".strip() if self.color_by else sort

    def style(self, drawn: ComplexMap | None = None) -> Style:
        record, prefix = self.record, self.record.column("")
        own_labels = LABEL in record.node_columns
        style = styles.run_style(
            self.membership,
            prefix,
            record.column(LABEL) if own_labels else self.network.label_column,
            interaction_of(record, "predicted edges"),
        )
        dashes = style.rules["EDGE_LINE_TYPE"]
        dashed = {interaction_of(record, kind): "LONG_DASH" for kind in EDGE_KINDS}
        style = replace(
            style, rules={**style.rules, "EDGE_LINE_TYPE": replace(dashes, table=dashed)}
        )
        if drawn:  # among chosen clusters, any can be a protein's primary one
            every = replace(style.rules["NODE_FILL_COLOR"], table=self.membership.colours)
            style = Style(
                style.defaults,
                {**style.rules, "NODE_FILL_COLOR": every},
                self.membership.beside_fill,
            )
        if self.difference:
            style = conditions.by_change(style, self.difference)
        if drawn:
            style = styles.mapped(style, drawn, prefix)
            if len(drawn.links) < MOST_DETAILED:  # drawn roughly, faint edges come out opaque
                style = replace(
                    style, defaults={**style.defaults, "NETWORK_FORCE_HIGH_DETAIL": "true"}
                )
        if fill := self.fill:
            style = styles.filled(style, Rule(fill.column, self.node_types[fill.column]), fill)
        return style

    def with_only(self, kinds: Collection[EdgeKind]) -> Result:
        """The result without the added edges that a view lacks, which its key must not explain."""
        clusters = self.result.clusters
        if "background edges" not in kinds:
            clusters = [
                replace(c, background_edges=()) if c.background_edges else c for c in clusters
            ]
        if "predicted edges" not in kinds:
            clusters = [
                replace(c, origin=replace(c.origin, predicted_edges=())) if c.origin else c
                for c in clusters
            ]
        return replace(self.result, clusters=clusters)

    def write_shown(self, target: OpenNetwork, drawn: ComplexMap) -> None:
        """In a subnetwork's own copy of the columns, count only the clusters that it shows."""
        shown = Membership(drawn.clusters, self.membership.baits)
        shown.colours = self.membership.colours
        shorts = [short for short in self.record.node_columns if short not in OF_THE_WHOLE_RUN]
        rows = [
            {"SUID": node} | {self.record.column(short): cells.get(short) for short in shorts}
            for node in drawn.places
            if (cells := shown.cells(node)) != self.membership.cells(node)
        ]
        target.write_rows("node", rows)

    def write_charts(self, target: OpenNetwork, drawn: ComplexMap | None) -> None:
        """Rings tell only of the clusters on the map. All are written, to undo an earlier map's."""
        nodes = [node for node in self.membership.of if not drawn or node in drawn.places]
        charts = {node: self.membership.cells(node).get("chart") for node in nodes}
        charts |= {node: chart or None for node, chart in (drawn.charts if drawn else {}).items()}
        if (name := self.record.column("chart")) in target.columns("node"):
            target.write_column("node", name, charts.items())

    def write_links(self, target: OpenNetwork, drawn: ComplexMap) -> None:
        """Say of each of the map's edges which sort of line it is."""
        network, name = self.network, self.record.column(LINK)
        first, second = (network.positions([pair[end] for pair in drawn.links]) for end in (0, 1))
        slots = [*network.slots(first, second).tolist(), *network.slots(second, first).tolist()]
        sorts = dict(zip(slots, [*drawn.links.values()] * 2, strict=True))
        on_map = np.isin(network.edge_slots, slots)
        edges = zip(
            network.edge_suids[on_map].tolist(), network.edge_slots[on_map].tolist(), strict=True
        )
        rows = [{"SUID": suid, name: sorts[slot]} for suid, slot in edges]
        for kind, sort in SORTS.items():
            if sort in drawn.link_looks:
                added = marked(target, interaction_of(self.record, kind))
                rows += [{"SUID": suid, name: sort} for suid in added]
        target.delete_column("edge", name)
        target.create_columns("edge", {name: "String"})
        target.write_rows("edge", rows)

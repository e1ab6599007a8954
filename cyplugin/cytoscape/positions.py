"""Applies the cluster layout, and keeps the earlier positions in a column so as to undo it."""

import numpy as np

from cyplugin.core.result import Result
from cyplugin.cytoscape.columns import POSITION, column
from cyplugin.cytoscape.records import Artefact, Record, read_records
from cyplugin.figures.drawings import network_of
from cyplugin.figures.layout import SPACING, cluster_layout


def lay_out(record: Record, view: int, result: Result) -> None:
    source, network = record.source, network_of(result)
    # Moving a group's node would move its members again.
    groups = source.expanded_groups()
    before = {node: place for node, place in source.places(view).items() if node not in groups}
    name = column(record.name, POSITION)
    if not record.made("layout"):
        orders = [made.order for other in read_records(source) for made in other.made("layout")]
        record.announce(Artefact("layout", order=max(orders, default=0) + 1))
        source.create_columns("node", {name: "List of Double"})
        source.write_rows("node", [{"SUID": node, name: place} for node, place in before.items()])
    places = cluster_layout(network, result.clusters)
    staying = np.array([place for node, place in before.items() if node not in network.index])
    if len(staying):  # a selection is drawn beside the rest
        left = staying[:, 0].max() + 3 * SPACING
        places += [left - places[:, 0].min(), staying[:, 1].mean()]
    source.move(view, dict(zip(network.nodes, places.round(1).tolist(), strict=True)))
    source.fit()


def restore_positions(record: Record, layout: Artefact, *, keep_column: bool) -> None:
    source, name = record.source, column(record.name, POSITION)
    if name not in source.columns("node"):
        return
    present = set(source.elements("nodes"))
    saved = {
        node: row[name]
        for node, row in source.rows("node").items()
        if node in present and len(row.get(name, ())) == 2
    }
    later = [
        (made.order, other.name)
        for other in read_records(source)
        for made in other.made("layout")
        if made.order > layout.order
    ]
    if later:  # another run's layout is on show; its removal now leads back to ours' start
        heir = column(min(later)[1], POSITION)
        source.write_rows("node", [{"SUID": node, heir: place} for node, place in saved.items()])
    else:
        for view in source.views()[:1]:
            source.move(view, saved)
            source.fit()
    if not keep_column:
        source.delete_column("node", name)

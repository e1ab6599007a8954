"""What a run writes in the node table, and which of those cells the user has edited since."""

from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Result
from cyplugin.core.statistics import Row
from cyplugin.core.summary import Node
from cyplugin.core.text import counted, unused_name
from cyplugin.cytoscape.columns import (
    KEY,
    LABEL,
    NODE_COLUMNS,
    POSITION,
    USUAL_NODE_COLUMNS,
    column,
)
from cyplugin.cytoscape.networks import OpenNetwork, is_blank
from cyplugin.cytoscape.pull import PulledNetwork
from cyplugin.cytoscape.records import Record
from cyplugin.figures.membership import Membership, baits_of

# These depend on the network or on the palette, so the provenance cannot say what they held.
UNCHECKED = (KEY, POSITION, "chart", "role")


def node_cells(result: Result, network: PulledNetwork, rows: Mapping[int, Row]) -> dict[Node, Row]:
    """Every protein's cells but its key, by short column name. `rows` is the node table."""
    named = result.network or network
    membership = Membership(result.clusters, baits_of(named))
    cells = dict.fromkeys(network.nodes, membership.cells(None))
    cells |= {node: membership.cells(node) for node in (*membership.of, *membership.baits)}
    for node, label in _own_labels(named, network.label_column, rows).items():
        cells[node] = cells.get(node, {}) | label
    return cells


def label_marks(labels: Iterable[str | None]) -> list[int]:
    """Enough of each label to notice an edit."""
    return [crc32((label or "").encode(errors="replace")) % 9973 for label in labels]


def columns_of(cells: Mapping[Node, Row]) -> list[str]:
    filled = {*USUAL_NODE_COLUMNS}.union(*cells.values())
    return [short for short in NODE_COLUMNS if short in filled]


def edited_cells(record: Record, rows: Mapping[int, Row]) -> dict[str, set[int]]:
    """The nodes whose cell is not what the run wrote, by short column name."""
    membership = Membership(record.stored_result().clusters)
    written = {key: membership.cells(key) for key in membership.of}
    outside, key_column = membership.cells(None), record.column(KEY)

    def is_ours(short: str, key: Any, cell: Any) -> bool:
        if short == LABEL:
            return key is None or record.label_marks[key : key + 1] in ([], label_marks([cell]))
        if short == "title" and key in written:
            primary = membership.of[key][0]
            return cell in (*_names(primary), *record.former_titles.get(primary.name, ()))
        return False

    edited: dict[str, set[int]] = {}
    present = record.source.columns("node")  # a removal that was cut short has taken some
    for short in record.node_columns:
        if short in UNCHECKED or (name := record.column(short)) not in present:
            continue
        for node, row in rows.items():
            cell, key = row.get(name), row.get(key_column)
            # Cytoscape blanks cells by itself, but then not the title alone.
            erased = short == "title" and not is_blank(row.get(record.column("primary")))
            as_written = cell == written.get(key, outside).get(short)
            as_written |= is_blank(cell) and not erased
            if not (as_written or is_ours(short, key, cell)):
                edited.setdefault(short, set()).add(node)
    return edited


def set_edited_columns_aside(record: Record) -> list[str]:
    """Give the user the columns that they wrote in, under names that no run will take."""
    source = record.source
    if record.column(KEY) not in source.columns("node"):
        return []
    present = set(source.elements("nodes"))
    rows = {node: row for node, row in source.rows("node").items() if node in present}
    return [
        _set_aside(source, record.name, short, f"{counted(len(nodes), 'cell')} had been edited")
        for short, nodes in edited_cells(record, rows).items()
    ]


def keep_stray_titles(source: OpenNetwork, run: str) -> list[str]:
    """With no provenance, any title but a cluster's own number may be the user's."""
    title, primary = column(run, "title"), column(run, "primary")
    rows = source.rows("node").values()
    if all(is_blank(row.get(title)) or row[title] == row.get(primary) for row in rows):
        return []
    return [_set_aside(source, run, "title", "it may hold your names")]


def _set_aside(source: OpenNetwork, run: str, short: str, reason: str) -> str:
    name = unused_name(f"{run} {short} (kept)", source.columns("node"))
    source.rename_column("node", column(run, short), name)
    return f"Kept the column {column(run, short)!r} as {name!r}, since {reason}."


def _own_labels(named: Network, label_column: str, rows: Mapping[Any, Row]) -> dict[Node, Row]:
    """Nothing, unless the readable names came from a file or from the edges."""
    shown = {
        node: str(row.get(label_column) or row.get("name") or "unnamed").strip()
        for node, row in rows.items()
    }
    labels = dict(zip(named.nodes, named.labels, strict=True))
    if all(shown.get(node) == label.strip() for node, label in labels.items()):
        return {}
    return {node: {LABEL: label} for node, label in (shown | labels).items()}


def _names(cluster: Cluster) -> set[str]:
    """Which of these is its title depends on the release that wrote it."""
    known = [cluster.known.name] if cluster.known else []
    return {cluster.name, *known, *(term.name for term in cluster.terms)}

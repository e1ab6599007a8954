"""Writes a result into Cytoscape so that, whatever fails, either it or the earlier run stands.

CyREST has no transactions. Everything is worked out first, and the columns are filled under a
temporary namespace while the earlier run stays whole. One write then marks the new run as
replacing it. Up to that write a failure is taken back; after it, the work is finished, if need be
by the next call. A first run replaces nothing, so it is taken back up to its very last write.
"""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NoReturn

import numpy as np
import orjson

from cyplugin.core.differences import Difference
from cyplugin.core.document import to_document
from cyplugin.core.errors import (
    CancelledError,
    CypluginError,
    CytoscapeError,
    CytoscapeUnavailableError,
)
from cyplugin.core.options import STAGING, Extras
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.core.statistics import Row
from cyplugin.core.summary import Node
from cyplugin.core.translation import translate
from cyplugin.cytoscape.client import may_yet_land
from cyplugin.cytoscape.columns import (
    KEY,
    LABEL,
    NECC,
    NODE_COLUMNS,
    POSITION,
    PROVENANCE,
    column,
)
from cyplugin.cytoscape.extras import Added, Plan
from cyplugin.cytoscape.namespaces import check_columns_are_free, free_name, has_stray_columns
from cyplugin.cytoscape.networks import OpenNetwork
from cyplugin.cytoscape.node_cells import columns_of, label_marks, node_cells
from cyplugin.cytoscape.positions import moved_by_hand
from cyplugin.cytoscape.pull import PulledNetwork
from cyplugin.cytoscape.records import Record, named, read_records
from cyplugin.cytoscape.recovery import put_in_place, recover
from cyplugin.cytoscape.removal import delete_stray_columns


@dataclass(frozen=True)
class Delivery:
    """A result, the network that it is for, and how it is to be stored."""

    result: Result
    network: PulledNetwork
    name: str
    replace: bool
    extras: Extras
    settings: dict[str, Any] | None = None
    seeds: list[Node] = field(default_factory=list)
    family: str = ""
    difference: Difference | None = None


def push_run(source: OpenNetwork, delivery: Delivery, progress: Progress) -> tuple[Record, Added]:
    result, network, extras = delivery.result, delivery.network, delivery.extras
    rows = _unchanged_rows(source, network)
    recover(source)
    name = delivery.name if delivery.replace else free_name(source, delivery.name)
    earlier = named(read_records(source), name)
    # Nodes that a filter left out get keys too, so that a selection can be read again.
    nodes = dict.fromkeys([*network.nodes, *network.names])
    keys = {node: key for key, node in enumerate(nodes)}
    cells = node_cells(result, network, rows)
    record = _new_record(source, name, delivery, keys, columns_of(cells))
    if LABEL in record.node_columns:
        record.label_marks = label_marks(cells[node][LABEL] for node in keys)
    check_columns_are_free(source, name, earlier, record.node_columns)
    notes = []
    extras = extras.model_copy(update={"style": extras.style or bool(extras.color_by)})
    arranged = earlier and (earlier.look.get("arranged") or moved_by_hand(earlier))
    if arranged and extras.layout:
        extras = extras.model_copy(update={"layout": False})
        notes.append("Left the new run's map out; add the layout to have it.")
    progress.report(0.0, "Working out the picture")
    plan = Plan(record, result, network, rows, extras, delivery.difference)
    if arranged:  # for the next rerun, since this one has no positions of its own to compare
        plan.look = {**plan.look, "arranged": True}
    # Made now, or it would be the column that is in sight.
    if plan.main_view and plan.main_view.movable:
        record.node_columns.insert(1, POSITION)
    try:
        _stage(record, network, keys, cells, progress.part(0.1, 0.6))
        progress.report(0.6, "Putting the run in place")
    except BaseException as error:
        source.rest.tidy_after(error, lambda: recover(source))
        raise
    finish = _replace if earlier else _store_first
    added = finish(record, plan, progress.part(0.6, 1.0))
    added.notes += notes
    network.ends.remember(record.id)
    return record, added


def stored_document(result: Result, keys: Mapping[Node, int]) -> dict[str, Any]:
    """As plain data, just as it is read back."""
    clusters = translate(result.clusters, lambda node: [(keys[node], "")])
    return orjson.loads(orjson.dumps(to_document(result, clusters)))


def _new_record(
    source: OpenNetwork, name: str, delivery: Delivery, keys: dict[Node, int], columns: list[str]
) -> Record:
    network = delivery.network
    labelled = delivery.result.network or network
    return Record(
        source,
        name,
        stored_document(delivery.result, keys),
        id=uuid.uuid4().hex,
        date=datetime.now(UTC).isoformat(timespec="milliseconds"),
        fingerprint=network.summary.fingerprint,
        partial=network.partial,
        seeds=[keys[node] for node in delivery.seeds],
        node_columns=columns,
        reading=network.summary.choice().model_dump(),
        edge_columns=network.edge_columns,
        settings=delivery.settings,
        seed_labels=[labelled.labels[labelled.index[node]] for node in delivery.seeds],
        family=delivery.family,
    )


def _store_first(record: Record, plan: Plan, progress: Progress) -> Added:
    source, notes = record.source, []
    try:
        if has_stray_columns(source, record.name):
            notes = delete_stray_columns(source, record.name)
        put_in_place(record, notes, insist=False)
        added = plan.carry_out(progress)
        progress.check()
        record.state = "complete"
        record.save()
    except BaseException as error:
        unsure, last_write = may_yet_land(error), record.state == "complete"

        def take_back() -> None:
            if last_write:
                record.state = "writing"
                record.save()
            recover(source, unsure=unsure)

        if not source.rest.tidy_after(error, take_back) and last_write:
            _raise_with(error, f"The run {record.name!r} may have been stored all the same.")
        raise
    added.notes[:0] = notes
    return added


def _replace(record: Record, plan: Plan, progress: Progress) -> Added:
    source = record.source
    notes = [f"Replaced the earlier run {record.name!r} in {source.name!r}."]
    try:
        record.state, record.pending = "replacing", plan.extras.model_dump()
        record.save(STAGING)
        put_in_place(record, notes, insist=False)
        added = plan.carry_out(replace(progress, cancel=None))
        record.state, record.pending = "complete", None
        record.save()
    except BaseException as error:
        # A request that lands late could undo a second attempt, and after Ctrl-C nobody waits.
        patient = isinstance(error, Exception) and not may_yet_land(error)
        if not (
            patient and source.rest.tidy_after(error, lambda: notes.extend(recover(source)[1]))
        ):
            _raise_with(error, f"{record.name!r} is either the earlier run or the new one, whole.")
        stored = named(read_records(source), record.name)
        if not stored or stored.id != record.id:
            _raise_with(error, f"The earlier run {record.name!r} stands.")
        vars(record).update(vars(stored))
        return Added(list(dict.fromkeys(notes)))
    added.notes[:0] = notes
    return added


def _raise_with(error: BaseException, outcome: str) -> NoReturn:
    """A cancel that may have left a run is no longer a plain cancel."""
    if isinstance(error, CancelledError):
        raise CytoscapeUnavailableError(f"Stopped waiting for Cytoscape. {outcome}") from None
    if isinstance(error, CypluginError):
        error.args = (f"{error} {outcome}",)
    else:
        error.add_note(outcome)
    raise error


def _stage(
    record: Record,
    network: PulledNetwork,
    keys: dict[Node, int],
    cells: dict[Node, Row],
    progress: Progress,
) -> None:
    from cyplugin.methods.necc import edge_necc  # this loads numba

    source = record.source
    necc = edge_necc(network, progress.part(0.0, 0.1))[network.edge_slots]
    types = {**NODE_COLUMNS, NECC: "Double", PROVENANCE: "String"}
    for table, shorts in record.columns().items():
        source.create_columns(table, {column(STAGING, short): types[short] for short in shorts})
    record.save(STAGING)
    staged = {short: column(STAGING, short) for short in record.node_columns}
    rows = [
        {"SUID": node, staged[KEY]: keys.get(node)}
        | {staged[short]: cell for short, cell in cells.get(node, {}).items()}
        for node in keys | cells
    ]
    source.write_rows("node", rows, progress.part(0.1, 0.3))
    values = zip(network.edge_suids.tolist(), necc.tolist(), strict=True)
    source.write_column("edge", column(STAGING, NECC), values, progress.part(0.3, 1.0))


def _unchanged_rows(source: OpenNetwork, network: PulledNetwork) -> dict[int, Row]:
    """The node table. Names are compared too, as a restarted Cytoscape reuses its SUIDs."""
    rows = source.protein_rows()
    same_nodes = all(
        node in rows and (rows[node].get("name") or "") == name
        for node, name in network.names.items()
    )
    if not same_nodes or not np.isin(network.edge_suids, source.elements("edges")).all():
        raise CytoscapeError(
            f"{source.name!r} was edited after it was read, so the result no longer fits it; "
            "run again."
        )
    return rows

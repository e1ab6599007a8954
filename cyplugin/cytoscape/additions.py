"""Gives a stored run more: new names and figures for its clusters, and extras."""

from dataclasses import replace
from typing import Any

from cyplugin.core.options import Extras
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.core.statistics import Row
from cyplugin.core.text import counted
from cyplugin.cytoscape.client import may_yet_land
from cyplugin.cytoscape.columns import LABEL, NODE_COLUMNS
from cyplugin.cytoscape.extras import Added, Plan
from cyplugin.cytoscape.namespaces import check_columns_are_free
from cyplugin.cytoscape.node_cells import columns_of, edited_cells, label_marks, node_cells
from cyplugin.cytoscape.pull import NUMERIC, PulledNetwork, Snapshot
from cyplugin.cytoscape.push import stored_document
from cyplugin.cytoscape.records import Record
from cyplugin.cytoscape.removal import undo
from cyplugin.cytoscape.styling import styles_of

# What can be added later. The rest of a stored cluster stays as it was found.
CLUSTER_FIELDS = ("known", "terms", "support", "member_support", "measurement")
RESULT_FIELDS = ("notes", "statements", "parameters")
COLUMNS = ("title", "support", "mean", "shift_fdr", LABEL)


def add_to_run(
    record: Record,
    snapshot: Snapshot,
    network: PulledNetwork,
    before: Result,
    after: Result,
    extras: Extras,
    progress: Progress,
) -> Added:
    """A failure takes back the extras that this call made."""
    source, revised = record.source, after is not before
    cells = node_cells(after, network, snapshot.rows) if revised else {}
    fresh = [short for short in columns_of(cells) if short in COLUMNS]
    check_columns_are_free(source, record.name, record, fresh)
    record.node_columns = [s for s in NODE_COLUMNS if s in (*record.node_columns, *fresh)]
    extras = _following(record, snapshot, extras, revised)
    plan = Plan(record, after, network, snapshot.rows, extras)
    notes = _revise(record, snapshot, before, after, cells) if revised else []
    earlier = list(record.created)

    def take_back(unsure: bool) -> None:
        made = [artefact for artefact in record.created if artefact not in earlier]
        undo(record, made, unsure=unsure)
        if not unsure:
            record.forget(made)

    try:
        added = plan.carry_out(replace(progress, cancel=None) if revised else progress)
        record.save()
    except BaseException as error:
        unsure = may_yet_land(error)
        source.rest.tidy_after(error, lambda: take_back(unsure))
        raise
    added.notes[:0] = notes
    return added


def _following(record: Record, snapshot: Snapshot, extras: Extras, revised: bool) -> Extras:
    """Where the view shows this run, keep its fill, and bring its picture up to date."""
    on_show = bool(styles_of(record.source) & {style.name for style in record.made("style")})
    fill = extras.color_by
    if fill is None and on_show and not extras.style:
        fill = record.look.get("color_by")
        fill = fill if snapshot.node_types.get(fill or "") in NUMERIC else None
    outdated = revised or extras.predicted_edges or extras.background_edges
    dress = extras.style or extras.layout or bool(extras.color_by) or (on_show and outdated)
    return extras.model_copy(update={"style": dress, "color_by": fill})


def _revise(
    record: Record, snapshot: Snapshot, before: Result, after: Result, cells: dict[Any, Row]
) -> list[str]:
    """The provenance goes first, so that a failure leaves no cell that it does not know."""
    edited, nodes = edited_cells(record, snapshot.rows), record.keyed_nodes(snapshot.rows)
    for was, now in zip(before.clusters, after.clusters, strict=True):
        if was.title and was.title != now.title:
            record.former_titles.setdefault(was.name, []).append(was.title)
    _revise_document(record, {suid: key for key, suid in nodes.items()}, before, after)
    record.save()
    notes = []
    for short in (short for short in COLUMNS if short in record.node_columns):
        name, spared = record.column(short), edited.get(short, set())
        if name not in snapshot.node_types:
            record.source.create_columns("node", {name: NODE_COLUMNS[short]})
        values = {node: row.get(short) for node, row in cells.items() if node not in spared}
        changed = {
            node: cell
            for node, cell in values.items()
            if cell != snapshot.rows[node].get(name) and (cell or short != LABEL)
        }
        record.source.write_column("node", name, changed.items())
        if short == LABEL and changed:
            marks = dict(enumerate(record.label_marks))
            marks |= {k: label_marks([changed[n]])[0] for k, n in nodes.items() if n in changed}
            record.label_marks = [marks.get(key, 0) for key in range(max(marks, default=-1) + 1)]
        if spared:
            notes.append(f"Kept {counted(len(spared), 'cell')} of {name!r} that you edited.")
    record.former_titles = {}
    record.save()
    return notes


def _revise_document(record: Record, keys: dict[Any, Any], before: Result, after: Result) -> None:
    old, new = (stored_document(result, keys) for result in (before, after))
    stored = {cluster["name"]: cluster for cluster in record.document["clusters"]}
    for was, now in zip(old["clusters"], new["clusters"], strict=True):
        stored[now["name"]].update(
            {key: now[key] for key in CLUSTER_FIELDS if now[key] != was[key]}
        )
    record.document.update({key: new[key] for key in RESULT_FIELDS})
    # Those that only tell how the network has changed are worked out at each reading.
    passing = set(before.caveats) - set(record.document.get("caveats", ()))
    record.document["caveats"] = [line for line in after.caveats if line not in passing]

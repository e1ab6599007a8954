"""Writes a result into Cytoscape so that a failure leaves a whole run or none.

CyREST has no transactions. The slow part, filling the columns, happens under a temporary
namespace while any earlier run stays whole. Only then is that run removed and the columns renamed.
"""

import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import numpy as np

from cyplugin.core.document import to_document
from cyplugin.core.errors import CypluginError, CytoscapeError
from cyplugin.core.options import STAGING, Extras
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.core.summary import Node
from cyplugin.core.translation import translate
from cyplugin.cytoscape.client import may_yet_land
from cyplugin.cytoscape.columns import COLUMNS, column
from cyplugin.cytoscape.extras import Added, Plan, undo
from cyplugin.cytoscape.networks import TABLES, OpenNetwork
from cyplugin.cytoscape.pull import PulledNetwork
from cyplugin.cytoscape.records import Record, named, read_records
from cyplugin.cytoscape.removal import delete_stray_columns, has_stray_columns, sweep, tear_down
from cyplugin.figures.membership import Membership
from cyplugin.methods.necc import edge_necc


def push_run(
    source: OpenNetwork,
    name: str,
    network: PulledNetwork,
    result: Result,
    extras: Extras,
    seeds: Sequence[Node],
    progress: Progress,
) -> tuple[Record, Added]:
    _check_unchanged(source, network)
    sweep(source)
    earlier = check_name_is_free(source, name)
    plan = Plan(source, name, result, extras)
    keys: dict[Node, int] = network.index
    record = Record(
        source,
        name,
        stored_document(result, keys),
        id=uuid.uuid4().hex,
        date=datetime.now(UTC).isoformat(timespec="milliseconds"),
        fingerprint=network.summary.fingerprint,
        partial=network.partial,
        seeds=[keys[node] for node in seeds],
    )
    with _cleaning_up(source, lambda unsure: sweep(source, unsure=unsure)):
        _stage(record, network, result, progress.part(0.0, 0.8))
        progress.report(0.8, "Putting the run in place")
        finishing, notes = progress.part(0.85, 1.0), []
        if earlier:
            notes = [f"Replaced the earlier run {name!r} in {source.name!r}.", *tear_down(earlier)]
            finishing = replace(finishing, cancel=None)  # stopping now would lose both runs
        elif has_stray_columns(source, name):
            delete_stray_columns(source, name)
        try:
            for table in reversed(TABLES):  # the journal first
                for short in COLUMNS[table]:
                    source.rename_column(table, column(STAGING, short), column(name, short))
            added = plan.carry_out(record, finishing)
            record.state = "complete"
            record.save()
        except CypluginError as error:
            if earlier:
                error.args = (f"{error} The earlier run {name!r} had already been removed.",)
            raise
    added.notes[:0] = notes
    return record, added


def add_extras(record: Record, plan: Plan, progress: Progress) -> Added:
    """Add to a stored run. A failure takes back only what this call made."""
    before = len(record.created)

    def take_back(unsure: bool) -> None:
        undo(record, record.created[before:], unsure=unsure)
        if not unsure:
            del record.created[before:]
            record.save()

    with _cleaning_up(record.source, take_back):
        return plan.carry_out(record, progress)


def rename_clusters(record: Record, result: Result) -> None:
    """Store the titles and annotations that a stored run's clusters have been given."""
    membership, title = Membership(result.clusters), column(record.name, "title")
    rows = [{"SUID": node, title: membership.cells(node)["title"]} for node in membership.of]
    record.source.write_rows("node", rows)
    # Clusters whose proteins have since been deleted stay in the record as they were found.
    annotated = {cluster.name: cluster for cluster in result.clusters}
    for stored in record.document["clusters"]:
        if cluster := annotated.get(stored["name"]):
            stored.update(known=cluster.known, terms=cluster.terms)
    record.document["notes"] = result.notes
    record.save()


def stored_document(result: Result, keys: dict[Node, int]) -> dict[str, Any]:
    clusters = translate(result.clusters, lambda node: [(keys[node], "")])
    return vars(to_document(result, clusters))


def check_name_is_free(source: OpenNetwork, name: str) -> Record | None:
    """Returns the run that would be replaced. A column that is not ours stops the push."""
    if earlier := named(read_records(source), name):
        return earlier
    for table in TABLES:
        wanted = {column(name, short).lower() for short in COLUMNS[table]}
        if clash := next((each for each in source.columns(table) if each.lower() in wanted), None):
            if has_stray_columns(source, name):
                return None
            raise CytoscapeError(
                f"The {table} column {clash!r} does not belong to a run that this cyplugin "
                "can replace; give the run another name."
            )
    return None


def _stage(record: Record, network: PulledNetwork, result: Result, progress: Progress) -> None:
    source = record.source
    necc = edge_necc(network, progress.part(0.0, 0.1))[network.edge_slots]
    for table in TABLES:
        types = {column(STAGING, short): kind for short, kind in COLUMNS[table].items()}
        source.create_columns(table, types)
    record.save(STAGING)

    membership = Membership(result.clusters)
    staged = {short: column(STAGING, short) for short in COLUMNS["node"]}
    nodes = [
        {"SUID": node, staged["key"]: key}
        | {staged[short]: cell for short, cell in membership.cells(node).items()}
        for key, node in enumerate(network.nodes)
    ]
    source.write_rows("node", nodes, progress.part(0.1, 0.2))
    name = column(STAGING, "necc")
    edges = [
        {"SUID": suid, name: value}
        for suid, value in zip(network.edge_suids.tolist(), necc.tolist(), strict=True)
    ]
    source.write_rows("edge", edges, progress.part(0.2, 1.0))


def _check_unchanged(source: OpenNetwork, network: PulledNetwork) -> None:
    """Names are compared too, since a restarted Cytoscape hands out the same SUIDs again."""
    source.expanded_groups()
    present = set(source.elements("nodes"))
    names = dict(
        zip(
            *(
                source.rest.get(f"{source.table_path('node')}/columns/{name}")["values"]
                for name in ("SUID", "name")
            ),
            strict=False,
        )
    )
    same_nodes = all(
        node in present and (names.get(node) or "") == name
        for node, name in zip(network.nodes, network.aliases["name"], strict=True)
    )
    if not same_nodes or not np.isin(network.edge_suids, source.elements("edges")).all():
        raise CytoscapeError(
            f"{source.name!r} was edited after it was read, so the result no longer fits it; "
            "run again."
        )


@contextmanager
def _cleaning_up(source: OpenNetwork, clean: Callable[[bool], object]) -> Iterator[None]:
    """After a failure, clean up if Cytoscape answers at once; otherwise the next run will."""
    try:
        yield
    except BaseException as error:
        with suppress(CypluginError):
            source.rest.version(seconds=1.0)
            clean(may_yet_land(error))
        raise

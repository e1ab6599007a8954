"""Puts a staged run in place, and finishes or takes back whatever was cut short."""

from contextlib import suppress

from cyplugin.core.errors import CancelledError, CypluginError, CytoscapeUnavailableError
from cyplugin.core.options import STAGING, Extras
from cyplugin.core.progress import SILENT
from cyplugin.cytoscape.client import RequestRefusedError
from cyplugin.cytoscape.columns import PROVENANCE, column
from cyplugin.cytoscape.extras import Plan
from cyplugin.cytoscape.networks import TABLES, OpenNetwork
from cyplugin.cytoscape.pull import Snapshot
from cyplugin.cytoscape.records import Record, named, read_all_records, read_records
from cyplugin.cytoscape.removal import tear_down, undo
from cyplugin.cytoscape.stored import rebuild


def put_in_place(record: Record, notes: list[str], *, insist: bool) -> None:
    """Remove any earlier run of a staged run's name, and rename the staged columns."""
    source = record.source
    staged = {table: source.columns(table) for table in TABLES}
    waiting = column(STAGING, PROVENANCE) in staged["network"]
    if waiting and (earlier := named(read_records(source), record.name)):
        notes += tear_down(earlier, insist=insist)
    columns = record.columns()
    for table in reversed(TABLES):  # the journal first
        for short in columns[table]:
            if column(STAGING, short) in staged[table]:
                source.rename_column(table, column(STAGING, short), record.column(short))


def finish_replacing(source: OpenNetwork) -> tuple[list[Record], list[str]]:
    """The network's runs, once any that was replacing another is in place; and notes."""
    records, staged = read_all_records(source)
    notes: list[str] = []
    for record in (staged, *records):
        if record and record.state == "replacing":
            put_in_place(record, notes, insist=True)
            record.state = "complete"
            record.save()
            return read_records(source), notes
    return records, notes


def recover(source: OpenNetwork, *, unsure: bool = False) -> tuple[list[Record], list[str]]:
    """Before any write. Returns the runs that were never finished and are now gone, and notes."""
    records, notes = finish_replacing(source)
    staged = read_all_records(source)[1]
    if staged:
        undo(staged, staged.created, insist=True)
    for table in TABLES:
        for name in source.columns(table):
            if name.startswith(column(STAGING, "")):
                source.delete_column(table, name)
    unfinished = [record for record in records if record.state == "writing"]
    for record in unfinished:
        with suppress(RequestRefusedError):
            tear_down(record, insist=True, unsure=unsure)
    for record in records:
        if record.pending is not None and record.state == "complete":
            notes += _catch_up(record)
    return [each for each in (staged, *unfinished) if each], notes


def _catch_up(record: Record) -> list[str]:
    """Make the extras afresh, once. What fails again is given up, and the run stands without it."""
    extras, notes = Extras.check(record.pending or {}), []
    undo(record, record.created, insist=True)
    record.created = []
    try:
        snapshot = Snapshot(record.source)
        result, network, _ = rebuild(record, snapshot)
        notes = Plan(record, result, network, snapshot.rows, extras).carry_out(SILENT).notes
    except (CytoscapeUnavailableError, CancelledError):
        raise
    except CypluginError as error:
        notes = [f"The run {record.name!r} lacks some of its extras. {error}"]
    record.pending = None
    record.save()
    return notes

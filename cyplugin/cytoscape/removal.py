"""Takes a run out of a network, and cleans up after pushes that were cut short."""

from cyplugin.core.options import STAGING
from cyplugin.cytoscape.columns import COLUMNS, POSITION, PROVENANCE, column
from cyplugin.cytoscape.extras import undo
from cyplugin.cytoscape.networks import TABLES, OpenNetwork
from cyplugin.cytoscape.records import Record, find_record, named, read_records


def remove_run(source: OpenNetwork, name: str) -> list[str]:
    """Returns notes on what went with it, and on what was kept."""
    if named(sweep(source), name) and not named(read_records(source), name):
        return []  # the run was never finished, and what there was of it is gone
    if has_stray_columns(source, name):
        delete_stray_columns(source, name)
        return []
    record = find_record(source, name)
    if record.made("layout") or record.made("predicted edges"):
        source.expanded_groups()
    return tear_down(record)


def tear_down(record: Record, *, unsure: bool = False) -> list[str]:
    """The journal goes last, so this can be repeated from wherever it stopped.

    If a request may yet land, the journal is set aside for the next sweep instead.
    """
    source, journal = record.source, column(record.name, PROVENANCE)
    record.state = "removing"
    record.save()
    notes = undo(record, record.created, unsure=unsure)
    _delete_columns(source, record.name)
    if unsure:
        source.rename_column("network", journal, column(STAGING, PROVENANCE))
    else:
        source.delete_column("network", journal)
    return notes


def sweep(source: OpenNetwork, *, unsure: bool = False) -> list[Record]:
    """Remove what unfinished pushes and removals left; returns their records."""
    staged = read_records(source, staged=True)
    for record in staged:
        undo(record, record.created)
    for table in TABLES:
        for name in source.columns(table):
            if name.startswith(column(STAGING, "")):
                source.delete_column(table, name)
    unfinished = [record for record in read_records(source) if record.state != "complete"]
    for record in unfinished:
        tear_down(record, unsure=unsure)
    return staged + unfinished


def has_stray_columns(source: OpenNetwork, run: str) -> bool:
    """Whether a run's columns are here with no provenance, as in a subnetwork of its network."""
    telltale = {column(run, name).lower() for name in ("clusters", "chart", "key")}
    return telltale <= set(map(str.lower, source.columns("node"))) and not any(
        name.lower() == column(run, PROVENANCE).lower()
        for name in source.rows("network").get(source.suid, {})
    )


def delete_stray_columns(source: OpenNetwork, run: str) -> None:
    source.delete_column("network", column(run, PROVENANCE))
    source.delete_column("node", column(run, POSITION))
    _delete_columns(source, run)


def _delete_columns(source: OpenNetwork, run: str) -> None:
    for table in ("edge", "node"):
        for name in COLUMNS[table]:
            source.delete_column(table, column(run, name))

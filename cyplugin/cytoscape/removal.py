"""Takes a run out of a network, and cleans up after pushes that were cut short."""

from cyplugin.core.options import STAGING
from cyplugin.cytoscape.columns import COLUMNS, PROVENANCE, column
from cyplugin.cytoscape.extras import undo
from cyplugin.cytoscape.networks import TABLES, OpenNetwork
from cyplugin.cytoscape.records import Record, find_record, named, read_records


def remove_run(source: OpenNetwork, name: str) -> list[str]:
    """Returns notes on what was kept."""
    if sweep(source) and not named(read_records(source), name):
        return []  # the run was never finished, and what there was of it is gone
    if is_inherited(source, name):
        delete_columns(source, name)
        return []
    record = find_record(source, name)
    if record.made("layout") or record.made("predicted edges"):
        source.expanded_groups()
    return tear_down(record)


def tear_down(record: Record, *, unsure: bool = False) -> list[str]:
    """The journal goes last, so this can be repeated from wherever it stopped."""
    record.state = "removing"
    record.save()
    notes = undo(record, record.created, unsure=unsure)
    delete_columns(record.source, record.name, keep_journal=unsure)
    return notes


def delete_columns(source: OpenNetwork, run: str, *, keep_journal: bool = False) -> None:
    for table in TABLES[:-1] if keep_journal else TABLES:
        for name in COLUMNS[table]:
            source.delete_column(table, column(run, name))


def sweep(source: OpenNetwork, *, unsure: bool = False) -> bool:
    """Remove what unfinished pushes and removals left; returns whether there was any."""
    columns = {table: source.columns(table) for table in TABLES}
    swept = False
    for record in read_records(source):
        # A delayed request can mark a run complete after its columns were taken back.
        hollow = not any(column(record.name, name) in columns["node"] for name in COLUMNS["node"])
        if record.name != STAGING and (record.state != "complete" or hollow):
            tear_down(record, unsure=unsure)
            swept = True
    for table in TABLES:
        for name in columns[table]:
            if name.startswith(column(STAGING, "")):
                source.delete_column(table, name)
                swept = True
    return swept


def is_inherited(source: OpenNetwork, run: str) -> bool:
    """A subnetwork gets copies of its parent's run columns, with the provenance left blank."""
    name = column(run, PROVENANCE).lower()
    return (
        name in map(str.lower, source.columns("network"))
        and not any(key.lower() == name for key in source.rows("network").get(source.suid, {}))
        and column(run, "key").lower() in map(str.lower, source.columns("node"))
    )

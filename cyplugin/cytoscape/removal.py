"""Takes a run out of a network. Every step can be repeated, and spares what the user touched."""

from collections.abc import Callable
from functools import partial

from cyplugin.core.errors import CytoscapeError, CytoscapeUnavailableError
from cyplugin.core.options import STAGING
from cyplugin.cytoscape.added_edges import EDGE_KINDS, delete_edges
from cyplugin.cytoscape.annotations import erase
from cyplugin.cytoscape.closing import close_networks
from cyplugin.cytoscape.columns import KEY, LINK, NECC, NODE_COLUMNS, POSITION, PROVENANCE, column
from cyplugin.cytoscape.ends import forget_ends
from cyplugin.cytoscape.groups import delete_groups
from cyplugin.cytoscape.networks import OpenNetwork
from cyplugin.cytoscape.node_cells import keep_stray_titles, set_edited_columns_aside
from cyplugin.cytoscape.positions import Trail, go_back, restore_positions
from cyplugin.cytoscape.records import Artefact, ArtefactKind, Record
from cyplugin.cytoscape.styling import retire_styles


def remove_run(record: Record) -> list[str]:
    """Returns notes on what went with it, and on what was kept.

    The run is listed until the last step. A second attempt leaves what Cytoscape still refuses.
    """
    again = record.state == "removing"
    if any(made.kind in ("layout", *EDGE_KINDS) for made in record.created):
        record.source.expanded_groups()
    record.state = "removing"
    record.save()
    try:
        return tear_down(record, insist=again)
    except CytoscapeError as error:
        error.args = (f"{error} The run {record.name!r} is still listed; remove it again.",)
        raise


def tear_down(record: Record, *, insist: bool, unsure: bool = False) -> list[str]:
    """The journal goes last. If a request may yet land, it is set aside for the next sweep."""
    source, journal = record.source, record.column(PROVENANCE)
    notes = undo(record, record.created, insist=insist, unsure=unsure)
    if record.state != "writing":
        notes += set_edited_columns_aside(record)
    source.delete_column("edge", record.column(NECC))
    for short in reversed(record.node_columns):  # the key last
        if not (unsure and short == POSITION and record.made("layout")):
            source.delete_column("node", record.column(short))
    if unsure:
        source.rename_column("network", journal, column(STAGING, PROVENANCE))
    else:
        source.delete_column("network", journal)
    forget_ends(record.id)
    return notes


def undo(
    record: Record, artefacts: list[Artefact], *, insist: bool = False, unsure: bool = False
) -> list[str]:
    """Take these away where they exist; returns notes for the user.

    With `insist`, what Cytoscape will not take away is left, so that it blocks nothing.
    `unsure` means that a request may yet land, so what a second attempt needs must stay.
    """
    steps: dict[ArtefactKind, Callable[[Record, list[Artefact]], list[str]]] = {
        "group": delete_groups,  # first, as closing a network makes Cytoscape forget their names
        "network": close_networks,
        "annotations": erase,
        **dict.fromkeys(EDGE_KINDS, delete_edges),
        "layout": partial(restore_positions, keep_column=unsure),
        "style": retire_styles,
    }
    notes = []
    for kind, step in steps.items():
        if made := [artefact for artefact in artefacts if artefact.kind == kind]:
            try:
                notes += step(record, made)
            except CytoscapeError as error:
                if not insist or isinstance(error, CytoscapeUnavailableError):
                    raise
                names = ", ".join(repr(each.name) for each in made[:5] if each.name)
                notes.append(f"Could not take away the {f'{kind} {names}'.strip()}. {error}")
    return notes


def delete_stray_columns(source: OpenNetwork, run: str) -> list[str]:
    """Returns notes for the user."""
    spelt = next(n for n in source.columns("node") if n.lower() == column(run, KEY).lower())
    run, notes = spelt.rpartition("::")[0], []
    # A subnetwork has the column without its value, and positions that are its parent's.
    if column(run, PROVENANCE) not in source.columns("network"):
        trail = Trail(source, run)
        source.expanded_groups()
        restored = ["Moved the nodes back to where they were before the run."] * bool(trail.stops)
        notes = [
            *(go_back(source, trail) or restored),
            f"The column {column(run, PROVENANCE)!r} had been deleted, so any style, annotation, "
            "group, edge or network that the run made was left as it is.",
        ]
    notes += keep_stray_titles(source, run)
    for short in (NECC, LINK):
        source.delete_column("edge", column(run, short))
    for short in reversed(NODE_COLUMNS):
        source.delete_column("node", column(run, short))
    source.delete_column("network", column(run, PROVENANCE))
    return notes

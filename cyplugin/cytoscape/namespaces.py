"""Which names a run may take, so that it never touches a column that is someone else's."""

from collections.abc import Sequence

from cyplugin.core.errors import CytoscapeError
from cyplugin.core.text import unused_name
from cyplugin.cytoscape.columns import KEY, LINK, NECC, POSITION, PROVENANCE, column
from cyplugin.cytoscape.networks import TABLES, OpenNetwork, is_blank
from cyplugin.cytoscape.records import Record


def free_name(source: OpenNetwork, wanted: str) -> str:
    """Taken are the names of runs, and the namespaces of anyone's columns."""
    columns = [name for table in TABLES for name in source.columns(table) if "::" in name]
    return unused_name(wanted[:56].rstrip(), {name.partition("::")[0] for name in columns})


def check_columns_are_free(
    source: OpenNetwork, name: str, earlier: Record | None, node_columns: Sequence[str]
) -> None:
    """A column that a run would take, and that is not a run's already, stops the work."""
    wanted = {"node": [*node_columns, POSITION], "edge": [NECC, LINK], "network": [PROVENANCE]}
    held = [*earlier.node_columns, NECC, PROVENANCE] if earlier else []
    held += [POSITION, LINK] if earlier and earlier.made("layout") else []
    for table in TABLES:
        names = {column(name, short).lower() for short in wanted[table] if short not in held}
        if clash := next((each for each in source.columns(table) if each.lower() in names), None):
            if not earlier and has_stray_columns(source, name):
                return
            raise CytoscapeError(
                f"The {table} column {clash!r} does not belong to a run that this cyplugin "
                "can replace; rename it, or give the run another name."
            )


def has_stray_columns(source: OpenNetwork, run: str) -> bool:
    """Whether a run's columns are here with no provenance, as in a subnetwork of its network."""
    telltale = {column(run, name).lower() for name in ("clusters", "chart", KEY)}
    return telltale <= set(map(str.lower, source.columns("node"))) and all(
        is_blank(cell)
        for name, cell in source.cells().items()
        if name.lower() == column(run, PROVENANCE).lower()
    )

"""The columns that a run keeps in a network, by their names within its namespace."""

from collections.abc import Iterable

from cyplugin.core.options import STAGING

KEY = "key"  # stands for the node in the provenance, since SUIDs do not last
LABEL = "label"  # only where the readable names are in no column of the user's
POSITION = "position"  # x and y before the map, then x and y wherever the run has put the node
NECC, LINK, PROVENANCE = "necc", "link", "provenance"
MADE_BY = "cyplugin::made by"  # in a network that a run opened: the id of that run

# Cytoscape scrolls to the newest columns, so those that only cyplugin reads are made first.
NODE_COLUMNS = {
    KEY: "Integer",
    POSITION: "String",  # a list would be shared with clones and subnetworks, and edited in place
    "chart": "String",
    "role": "String",
    "count": "Integer",
    "clusters": "List of String",
    "parent": "String",
    "baits": "List of String",
    "support": "Double",
    "mean": "Double",
    "shift_fdr": "Double",
    "q_value": "Double",
    LABEL: "String",
    "primary": "String",
    "title": "String",
}
USUAL_NODE_COLUMNS = (KEY, "chart", "count", "clusters", "primary", "title")

# An added edge is marked by its interaction, the one cell that is set as the edge is made.
EDGE_MARKS = {
    "predicted edges": "predicted by cyplugin: ",
    "background edges": "background from cyplugin: ",
}


def column(run: str, name: str) -> str:
    return f"{run}::{name}"


def users_columns(columns: Iterable[str], node_columns: Iterable[str]) -> list[str]:
    """Those of `columns` that neither a run nor Cytoscape keeps for itself."""
    names = set(node_columns)
    runs = {name.partition("::")[0] for name in names}
    ours = {
        column(run, short)
        for run in runs
        if run == STAGING or {column(run, KEY), column(run, "clusters")} <= names
        for short in (*NODE_COLUMNS, NECC, LINK)
    }
    ours |= {"SUID", "selected", "NumChildren", "NumDescendents"}
    return [name for name in columns if name not in ours and not name.startswith("__")]

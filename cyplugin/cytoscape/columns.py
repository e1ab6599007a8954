"""The columns that a run keeps in a network, by their names within its namespace."""

from collections.abc import Iterable

from cyplugin.core.options import STAGING
from cyplugin.cytoscape.networks import Table

COLUMNS: dict[Table, dict[str, str]] = {
    "node": {
        "clusters": "List of String",
        "primary": "String",
        "count": "Integer",
        "title": "String",
        "chart": "String",
        "key": "Integer",  # stands for the node in the provenance, since SUIDs do not last
    },
    "edge": {"necc": "Double"},
    "network": {"provenance": "String"},
}
PROVENANCE = "provenance"
MADE_BY = "cyplugin::made by"  # in a network that a run opened: the id of that run
POSITION = "position"  # where each node was before the cluster layout

# A predicted edge is marked by its interaction, the one cell that is set as the edge is made.
PREDICTED_PREFIX = "predicted by cyplugin: "


def column(run: str, name: str) -> str:
    return f"{run}::{name}"


def run_prefixes(node_columns: Iterable[str]) -> tuple[str, ...]:
    """The namespaces of runs, as seen from the node table."""
    names = set(node_columns)
    runs = {name.partition("::")[0] for name in names}
    ours = [run for run in runs if {column(run, "key"), column(run, "clusters")} <= names]
    return tuple(column(run, "") for run in (*ours, STAGING))

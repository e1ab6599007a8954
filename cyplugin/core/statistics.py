"""The results table. Exports, the report, the overview and the panel take their columns from here.

A new statistic needs a field of `Cluster` and a line in `STATISTICS`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cyplugin.core.result import Cluster

Row = dict[str, Any]


@dataclass(frozen=True)
class Statistic:
    key: str  # the column's title in files, data frames and the overview
    label: str
    type: Literal["text", "integer", "number", "probability", "flag", "list"]
    path: str | Callable[[Cluster], Any]  # such as "known.name"; None on the way gives None
    description: str
    always: bool = False  # a column even where no cluster has a value
    brief: bool = False  # worth a place in a narrow table

    def of(self, cluster: Cluster) -> Any:
        """None where it does not apply to the cluster."""
        if callable(self.path):
            return self.path(cluster)
        value: Any = cluster
        for name in self.path.split("."):
            value = None if value is None else getattr(value, name)
        return list(value) if isinstance(value, tuple) else value


# fmt: off
STATISTICS = (
    Statistic("cluster", "Cluster", "text", "name",
              "Its number, by rank within its kind.", always=True, brief=True),
    Statistic("kind", "Kind", "text", "kind",
              "A complex, an orthology complex or a non-cohesive unit.", always=True),
    Statistic("size", "Proteins", "integer", len,
              "How many members it has.", always=True, brief=True),
    Statistic("density", "Density", "number", "density",
              "The share of member pairs that interact.", always=True, brief=True),
    Statistic("score", "Score", "number", "score",
              "What the method ranks by; higher is better.", always=True, brief=True),
    Statistic("name", "Name", "text", "title",
              "Its known complex or function.", always=True, brief=True),
    Statistic("members", "Members", "list", "labels",
              "Its proteins, strongest first.", always=True),
    Statistic("q_value", "q-value", "probability", "q_value",
              "The share of clusters this good that chance alone would give.", brief=True),
    Statistic("support", "Support", "number", "support",
              "How well it comes back when some interactions are left out.", brief=True),
    Statistic("member_support", "Members' support", "list",
              lambda c: [f"{share:.2f}" for share in c.member_support] or None,
              "How often each member comes back with it, in the members' order."),
    Statistic("parent", "Parent", "text", "parent",
              "The cluster that it is a part or a variant of."),
    Statistic("relation", "Relation", "text", "relation",
              "A part of its parent, or a variant with much the same members."),
    Statistic("binds", "Binds", "list", lambda c: list(c.partner_labels) or None,
              "The proteins that a non-cohesive unit's members have in common as partners."),
    Statistic("baits", "Caught by", "list",
              lambda c: [f"{catch.bait} {catch.caught}/{len(c)}" for catch in c.baits] or None,
              "The baits that pulled it down, and how many members each caught."),
    Statistic("background_edges", "Background edges", "integer",
              lambda c: len(c.background_edges) or None,
              "Its interactions that come from the background, and not from your data."),
    Statistic("mean", "Mean", "number", "measurement.mean",
              "The mean of your measurements over its members.", brief=True),
    Statistic("measured", "Measured", "integer", "measurement.measured",
              "How many of its members have a measurement."),
    Statistic("shift_fdr", "Shift FDR", "probability", "measurement.fdr",
              "The false discovery rate for its being shifted or enriched as a whole.", brief=True),
    Statistic("known_complex", "Known complex", "text", "known.name",
              "The known complex that it resembles most."),
    Statistic("overlap_score", "Overlap score", "number", "known.overlap_score",
              "The share of it that is in the known complex, times the share of that in it."),
    Statistic("missing", "Missing", "list", "known.missing",
              "Known subunits that it lacks."),
    Statistic("candidates", "Candidates", "list", "known.candidates",
              "Members that are not known subunits, likeliest first."),
    Statistic("term", "Term", "text", lambda c: c.terms[0].name if c.terms else None,
              "Its best enriched term."),
    Statistic("fdr", "Term FDR", "probability", lambda c: c.terms[0].fdr if c.terms else None,
              "The false discovery rate of that term."),
    Statistic("source_species", "Source species", "text", "origin.species",
              "The species that an orthology complex was carried over from."),
    Statistic("source_cluster", "Source cluster", "text", "origin.cluster",
              "The complex in that species."),
    Statistic("predicted_edges", "Predicted edges", "integer",
              lambda c: c.origin and len(c.origin.predicted_edges),
              "Its interactions that are predicted from that species."),
    Statistic("sparse", "Sparse", "flag", "origin.sparse",
              "Whether it has few observed interactions in this species."),
)
# fmt: on


def cluster_row(cluster: Cluster) -> Row:
    return {statistic.key: statistic.of(cluster) for statistic in STATISTICS}


def filled_statistics(rows: Sequence[Row]) -> list[Statistic]:
    """The columns that are worth showing for these rows."""
    return [
        each for each in STATISTICS if each.always or any(row[each.key] is not None for row in rows)
    ]

"""How the complexes of two conditions differ."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from cyplugin.core.errors import NotFoundError
from cyplugin.core.result import Cluster, Result
from cyplugin.core.statistics import cluster_row
from cyplugin.core.text import counted, describe_input

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from cyplugin.core.arrays import IntArray
    from cyplugin.core.network import Network

Change: TypeAlias = Literal["gained", "lost", "rewired", "same", "not measured"]
MEANINGS: dict[Change, str] = {
    "gained": "It holds together in the second condition, and not in the first.",
    "lost": "It holds together in the first condition, and not in the second.",
    "rewired": "It is there in both, but with other subunits or other contacts.",
    "same": "It differs no more than the two studies do throughout.",
    "not measured": "One study saw too few of its proteins to tell.",
}
CHANGED: tuple[Change, ...] = ("gained", "lost", "rewired")
# Which conditions have a protein or an interaction.
FIRST, SECOND, BOTH = 1, 2, 3
COLUMNS = ("cluster", "name", "members", "change", "q_value", "gained", "lost")
# The cluster's own statistics that follow those, where any cluster has them.
FURTHER = ("parent", "support", "mean", "measured", "shift_fdr")


@dataclass(frozen=True)
class ComplexChange:
    """One complex, from the first condition to the second. Subunits are given by their labels."""

    cluster: Cluster  # its own q-value is for being a complex at all
    change: Change
    q_value: float | None  # for having changed; None if it is not measured
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    unseen: tuple[str, ...]  # subunits that one study never saw
    first_edges: int  # among the subunits that both saw
    second_edges: int

    def row(self) -> dict[str, Any]:
        cluster = self.cluster
        cells = (cluster.name, cluster.title, list(cluster.labels), self.change, self.q_value)
        return dict(zip(COLUMNS, (*cells, list(self.gained), list(self.lost)), strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class Difference:
    """One list of complexes over two conditions, with what changed first."""

    changes: list[ComplexChange]
    result: Result  # the same clusters in the same order, on a network that joins both conditions
    first: Network
    second: Network
    protein_sides: IntArray  # FIRST, SECOND or BOTH, for each protein of the joint network
    edge_sides: IntArray  # likewise, for each of its slots
    first_positions: IntArray  # in the joint network, of each protein of `first`
    second_positions: IntArray

    def __repr__(self) -> str:
        names = f"{self.first.summary.name!r} to {self.second.summary.name!r}"
        return f"<Difference from {names}: {len(self.changed)} of {len(self.changes)} changed>"

    @property
    def changed(self) -> list[ComplexChange]:
        return [each for each in self.changes if each.change in CHANGED]

    def complex(self, name: str) -> ComplexChange:
        for each in self.changes:
            if each.cluster.name == name:
                return each
        raise NotFoundError(f"These conditions have no complex {name!r}.")

    def rows(self) -> list[dict[str, Any]]:
        own = [cluster_row(each.cluster) for each in self.changes]
        further = [key for key in FURTHER if any(row[key] is not None for row in own)]
        return [
            each.row() | {key: row[key] for key in further}
            for each, row in zip(self.changes, own, strict=True)
        ]

    def to_frame(self) -> DataFrame:
        """The table of changes."""
        return resolve_name("cyplugin.export.notebooks:difference_frame")(self)

    def plot(self, clusters: int | Sequence[str] | None = None) -> Figure:
        """The changed complexes, or the chosen ones, in both conditions."""
        return resolve_name("cyplugin.export.notebooks:plot_difference")(self, clusters)

    def describe(self) -> list[str]:
        counts = Counter(each.change for each in self.changes)
        tally = ", ".join(f"{counts[change]:,} {change}" for change in MEANINGS)
        return [
            *describe_input(self.first.summary),
            *describe_input(self.second.summary),
            *self.result.input.notes,
            f"{counted(len(self.changes), 'complex', 'complexes')} over both: {tally}.",
            *self.result.notes,
        ]

"""Which clusters each protein is in, and the colour of each cluster."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from cyplugin.core.network import Network
from cyplugin.core.result import NAME_PREFIXES, Cluster
from cyplugin.core.statistics import STATISTICS, Row
from cyplugin.core.summary import Node
from cyplugin.figures.charts import coat, ring_chart
from cyplugin.figures.colours import BAIT_COLOUR, BESIDE_FILL, PALETTE
from cyplugin.figures.symbols import Role

MEMBER_BAIT = "bait in a cluster"
MAX_RING_SLICES = 12
OF_PRIMARY = [s for s in STATISTICS if s.key in ("q_value", "parent", "baits", "mean", "shift_fdr")]


class Membership:
    def __init__(self, clusters: Sequence[Cluster], baits: Collection[Node] = ()) -> None:
        self.clusters, self.baits = clusters, baits
        kinds = list(NAME_PREFIXES)
        of: defaultdict[Node, list[Cluster]] = defaultdict(list)
        for cluster in sorted(clusters, key=lambda cluster: kinds.index(cluster.kind)):
            for member in cluster.members:
                of[member].append(cluster)
        # A protein's first cluster is its primary one: the best-ranked of the surest kind.
        self.of = dict(of)

    @cached_property
    def colours(self) -> dict[str, str]:
        return self._coloured(PALETTE)

    @cached_property
    def beside_fill(self) -> dict[str, str]:
        """The clusters' colours where red and blue stand for values."""
        return self._coloured(BESIDE_FILL)

    def _coloured(self, palette: Sequence[str]) -> dict[str, str]:
        """By rank, each cluster takes the colour least used by the clusters that it overlaps."""
        chosen: dict[str, str] = {}
        uses = dict.fromkeys(palette, 0)
        for cluster in self.clusters:
            costs = uses.copy()
            for member in cluster.members:
                for other in self.of[member]:
                    if other.name in chosen:
                        costs[chosen[other.name]] += len(self.clusters)
            chosen[cluster.name] = colour = min(costs, key=costs.__getitem__)
            uses[colour] += 1
        return chosen

    @cached_property
    def support(self) -> dict[Node, float]:
        """Each protein's best support in any of its clusters; empty before resampling."""
        best: dict[Node, float] = {}
        for cluster in self.clusters:
            for node, share in zip(cluster.members, cluster.member_support, strict=False):
                best[node] = max(share, best.get(node, 0.0))
        return best

    @cached_property
    def _as_primary(self) -> dict[str, Row]:
        """By cluster, the cells of the proteins whose primary it is."""
        return {
            cluster.name: {
                "primary": cluster.name,
                "title": cluster.title or cluster.name,
                **{each.key: cell for each in OF_PRIMARY if (cell := each.of(cluster)) is not None},
            }
            for cluster in self.clusters
        }

    def role(self, node: Node) -> Role:
        if node in self.baits:
            return "bait"
        return self.of[node][0].kind if node in self.of else "complex"

    def sharing(self, node: Node) -> list[Cluster]:
        """The clusters on a protein's ring. A whole with its parts and variants counts as one."""
        clusters = self.of.get(node, [])
        firsts: dict[str, Cluster] = {}
        for cluster in clusters if len(clusters) > 1 else ():
            firsts.setdefault(cluster.parent or cluster.name, cluster)
        return list(firsts.values())[:MAX_RING_SLICES] if len(firsts) > 1 else []

    def cells(self, node: Node) -> Row:
        """A protein's values in the node columns, by their names without a namespace."""
        clusters = self.of.get(node, [])
        cells: Row = {
            "clusters": [cluster.name for cluster in clusters],
            "count": len(clusters),
        }
        if clusters:
            cells |= self._as_primary[clusters[0].name]
        if ring := self.sharing(node):
            cells["chart"] = ring_chart(tuple(self.colours[each.name] for each in ring))
        if node in self.baits and not clusters:
            cells["chart"] = coat(BAIT_COLOUR)
        if self.baits and (clusters or node in self.baits):
            cells["role"] = MEMBER_BAIT if clusters and node in self.baits else self.role(node)
        if node in self.support:
            cells["support"] = self.support[node]
        return cells


def baits_of(network: Network) -> set[Node]:
    """None where most proteins were baits, since being one then tells nothing."""
    baits = np.flatnonzero(network.pull_downs.is_bait).tolist() if network.pull_downs else []
    return {network.nodes[position] for position in baits if 2 * len(baits) <= len(network)}

"""Which clusters each protein is in, and the colour of each cluster."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

import orjson

from cyplugin.core.network import Network
from cyplugin.core.result import NAME_PREFIXES, Cluster
from cyplugin.core.summary import Node
from cyplugin.figures.colours import PALETTE, WHITE
from cyplugin.figures.symbols import Role

MAX_RING_SLICES = 12


class Membership:
    def __init__(
        self,
        clusters: Sequence[Cluster],
        baits: Collection[Node] = (),
        palette: Sequence[str] = PALETTE,
    ) -> None:
        self.clusters, self.baits, self.palette = clusters, baits, palette
        kinds = list(NAME_PREFIXES)
        of: defaultdict[Node, list[Cluster]] = defaultdict(list)
        for cluster in sorted(clusters, key=lambda cluster: kinds.index(cluster.kind)):
            for member in cluster.members:
                of[member].append(cluster)
        # A protein's first cluster is its primary one: the best-ranked of the surest kind.
        self.of = dict(of)

    @cached_property
    def colours(self) -> dict[str, str]:
        """By rank, each cluster takes the colour least used by the clusters that it overlaps."""
        chosen: dict[str, str] = {}
        uses: Counter[str] = Counter()
        at_protein: defaultdict[Node, list[str]] = defaultdict(list)
        for cluster in self.clusters:
            near = Counter(colour for member in cluster.members for colour in at_protein[member])
            colour = min(self.palette, key=lambda colour: (near[colour], uses[colour]))
            chosen[cluster.name] = colour
            uses[colour] += 1
            for member in cluster.members:
                at_protein[member].append(colour)
        return chosen

    @cached_property
    def support(self) -> dict[Node, float]:
        """Each protein's best support in any of its clusters; empty before resampling."""
        best: dict[Node, float] = {}
        for cluster in self.clusters:
            for node, share in zip(cluster.members, cluster.member_support, strict=False):
                best[node] = max(share, best.get(node, 0.0))
        return best

    def role(self, node: Node) -> Role:
        if node in self.baits:
            return "bait"
        return self.of[node][0].kind if node in self.of else "complex"

    def slices(self, node: Node) -> list[str]:
        """The colours of a protein's clusters."""
        return [self.colours[cluster.name] for cluster in self.of.get(node, [])[:MAX_RING_SLICES]]

    def cells(self, node: Node) -> dict[str, Any]:
        """A protein's values in the node columns, by their names without a namespace."""
        clusters = self.of.get(node, [])
        cells: dict[str, Any] = {
            "clusters": [cluster.name for cluster in clusters],
            "count": len(clusters),
        }
        if clusters:
            cells["primary"] = clusters[0].name
            cells["title"] = clusters[0].title or clusters[0].name
        if len(clusters) > 1:
            cells["chart"] = _ring_chart(self.slices(node))
        if self.baits and (clusters or node in self.baits):
            cells["role"] = self.role(node)
        if node in self.support:
            cells["support"] = self.support[node]
        return cells


def baits_of(network: Network) -> set[Node]:
    if network.pull_downs is None:
        return set()
    return {network.nodes[position] for position in set(network.pull_downs.baits.tolist())}


def _ring_chart(colours: list[str]) -> str:
    chart = {
        "cy_values": [1] * len(colours),
        "cy_colors": colours,
        "cy_holeSize": 0.7,
        "cy_startAngle": 90,
        "cy_borderWidth": 1,
        "cy_borderColor": WHITE,
    }
    return "org.cytoscape.RingChart:" + orjson.dumps(chart).decode()

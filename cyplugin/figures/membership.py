"""Which clusters each protein is in, and the colour of each cluster."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import orjson

from cyplugin.core.result import NAME_PREFIXES, Cluster
from cyplugin.core.summary import Node

# Light enough for black labels. The first ones stay apart for colour-blind readers.
PALETTE = (
    "#77AADD", "#EE8866", "#44BB99", "#EEDD88", "#FFAABB", "#99DDFF", "#BBCC33", "#C49BE0",
    "#F2B04C", "#8FD694", "#D98CB3", "#6FC7CF", "#C9A27E", "#9FA8F0", "#E8786F", "#B5B861",
)  # fmt: skip
UNASSIGNED = "#DADDE1"
MAX_RING_SLICES = 12


class Membership:
    def __init__(self, clusters: Sequence[Cluster]) -> None:
        self.clusters = clusters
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
            colour = min(PALETTE, key=lambda colour: (near[colour], uses[colour]))
            chosen[cluster.name] = colour
            uses[colour] += 1
            for member in cluster.members:
                at_protein[member].append(colour)
        return chosen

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
        return cells


def _ring_chart(colours: list[str]) -> str:
    chart = {
        "cy_values": [1] * len(colours),
        "cy_colors": colours,
        "cy_holeSize": 0.7,
        "cy_startAngle": 90,
        "cy_borderWidth": 1,
        "cy_borderColor": "#FFFFFF",
    }
    return "org.cytoscape.RingChart:" + orjson.dumps(chart).decode()

"""The sorts of line between two proteins, and how each looks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster
from cyplugin.core.summary import Node
from cyplugin.figures import colours
from cyplugin.figures.partners import links_among
from cyplugin.figures.picture import Lines, Points

Ends: TypeAlias = tuple[IntArray, IntArray]


@dataclass(frozen=True)
class LinkLook:
    meaning: str
    colour: str
    width: float
    opacity: float
    dashed: bool = False

    def thinned(self, crowding: float) -> "LinkLook":
        """Fainter where there are `crowding` times too many, so that they never hide the rest."""
        return replace(self, opacity=max(self.opacity / max(crowding, 1) ** 0.5, 0.03))

    def lines(self, starts: Points, ends: Points) -> Lines:
        return Lines(starts, ends, self.colour, self.width, self.opacity, self.dashed)


WITHIN, BETWEEN, CAUGHT, BOUND = "within", "between", "bait", "partner"
BACKGROUND, PREDICTED = "background", "predicted"
# From the back to the front.
LINK_LOOKS = {
    BETWEEN: LinkLook("Other interaction", colours.FAINT_EDGE_COLOUR, 1.0, 0.8),
    BOUND: LinkLook("From a unit to a partner", colours.PARTNER_EDGE_COLOUR, 1.2, 0.55),
    BACKGROUND: LinkLook("Known from the background", colours.EDGE_COLOUR, 1.3, 0.7, dashed=True),
    WITHIN: LinkLook("Interaction within a cluster", colours.EDGE_COLOUR, 1.4, 0.7),
    CAUGHT: LinkLook("Pulled down by a bait", colours.BAIT_EDGE_COLOUR, 1.6, 0.75),
    PREDICTED: LinkLook("Predicted by orthology", colours.PREDICTED_COLOUR, 2.0, 0.9, dashed=True),
}
# In a whole network: the edges that leave the map, or never touch it.
ELSEWHERE = LinkLook("", colours.UNASSIGNED, 1.0, 0.9)
PLENTY_BETWEEN, PLENTY_EACH = 200, 2  # lines in a picture, and lines for each of its proteins


def sorted_links(
    network: Network, nodes: Sequence[Node], clusters: Sequence[Cluster], baits: Collection[Node]
) -> dict[str, Ends]:
    """The ends of the lines of each sort that occurs, as places in `nodes`."""
    first, second = links_among(network, network.positions(nodes))
    at = {node: place for place, node in enumerate(nodes)}
    belongs, binds = np.zeros((2, len(nodes), len(clusters)), bool)
    listed: dict[str, list[tuple[Node, Node]]] = {BACKGROUND: [], PREDICTED: []}
    for number, cluster in enumerate(clusters):
        belongs[[at[node] for node in cluster.members], number] = True
        binds[[at[node] for node in cluster.partners if node in at], number] = True
        listed[BACKGROUND] += cluster.background_edges
        listed[PREDICTED] += (
            [e[:2] for e in cluster.origin.predicted_edges] if cluster.origin else []
        )
    belongs, binds = np.packbits(belongs, axis=1), np.packbits(binds, axis=1)
    bait = np.array([node in baits for node in nodes], bool)
    together = (belongs[first] & belongs[second]).any(axis=1)
    # A bait that is itself a member is tied to other clusters as any member is.
    outsider = bait & ~belongs.any(axis=1)
    tests = {
        CAUGHT: together & (bait[first] | bait[second]) | (outsider[first] != outsider[second]),
        WITHIN: together,
        BOUND: (belongs[first] & binds[second] | binds[first] & belongs[second]).any(axis=1),
        BETWEEN: np.ones(len(first), bool),
    }
    links: dict[str, Ends] = {}
    free = np.ones(len(first), bool)
    for sort, pairs in listed.items():
        ends = np.array(sorted({tuple(sorted((at[a], at[b]))) for a, b in pairs}), int).reshape(
            -1, 2
        )
        links[sort] = ends[:, 0], ends[:, 1]
        if pairs:
            free &= ~np.isin(first * len(nodes) + second, ends @ [len(nodes), 1])
    for sort, test in tests.items():
        links[sort], free = (first[free & test], second[free & test]), free & ~test
    return {sort: links[sort] for sort in LINK_LOOKS if len(links[sort][0])}


def link_looks(links: Mapping[str, Ends], proteins: int) -> dict[str, LinkLook]:
    return {
        sort: LINK_LOOKS[sort].thinned(
            len(first) / (PLENTY_BETWEEN if sort == BETWEEN else PLENTY_EACH * proteins)
        )
        for sort, (first, _) in links.items()
    }

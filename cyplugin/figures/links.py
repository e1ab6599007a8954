"""The sorts of line between two proteins, and how each looks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from cyplugin.core.arrays import BoolArray, IntArray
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
    CAUGHT: LinkLook("Caught by its main bait", colours.BAIT_EDGE_COLOUR, 1.3, 0.6),
    PREDICTED: LinkLook("Predicted by orthology", colours.PREDICTED_COLOUR, 2.0, 0.9, dashed=True),
}
# In a whole network: the edges that leave the map, or never touch it.
OFF_THE_MAP = "elsewhere"
ELSEWHERE = LinkLook("", colours.UNASSIGNED, 1.0, 0.5)
# Lines are drawn fainter beyond so many in a picture, or, inside clusters, for each protein.
PLENTY, PLENTY_EACH = {BETWEEN: 150, CAUGHT: 120, BOUND: 120}, 2


def sorted_links(
    network: Network,
    nodes: Sequence[Node],
    clusters: Sequence[Cluster],
    baits: Sequence[Collection[Node]],
) -> dict[str, Ends]:
    """The ends of the lines of each sort that occurs, as places in `nodes`.

    `baits` has those of each cluster whose lines to it should stand out.
    """
    first, second = links_among(network, network.positions(nodes))
    at = {node: place for place, node in enumerate(nodes)}
    belongs, binds, catches = np.zeros((3, len(nodes), len(clusters)), bool)
    listed: dict[str, list[tuple[Node, Node]]] = {BACKGROUND: [], PREDICTED: []}
    for number, cluster in enumerate(clusters):
        belongs[[at[node] for node in cluster.members], number] = True
        binds[[at[node] for node in cluster.partners if node in at], number] = True
        catches[[at[node] for node in baits[number]], number] = True
        listed[BACKGROUND] += cluster.background_edges
        listed[PREDICTED] += (
            [e[:2] for e in cluster.origin.predicted_edges] if cluster.origin else []
        )
    members = np.packbits(belongs, axis=1)

    def reaching_members(table: BoolArray) -> BoolArray:
        bits = np.packbits(table, axis=1)
        return (bits[first] & members[second] | members[first] & bits[second]).max(
            axis=1, initial=0
        ) > 0

    tests = {
        CAUGHT: reaching_members(catches),
        WITHIN: reaching_members(belongs),
        BOUND: reaching_members(binds),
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
        sort: LINK_LOOKS[sort].thinned(len(first) / PLENTY.get(sort, PLENTY_EACH * proteins))
        for sort, (first, _) in links.items()
    }

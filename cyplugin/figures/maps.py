"""The map of complexes: each with its outline and name, shared proteins between, and a key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import Node
from cyplugin.figures import links as sorts
from cyplugin.figures.choice import Show, caption, shown_clusters
from cyplugin.figures.colours import BESIDE_FILL
from cyplugin.figures.fill import Fill
from cyplugin.figures.islands import Island, Pen, island
from cyplugin.figures.keys import Entry, key
from cyplugin.figures.links import LINK_LOOKS, LinkLook
from cyplugin.figures.looks import Looks
from cyplugin.figures.membership import Membership, baits_of
from cyplugin.figures.packing import pack
from cyplugin.figures.partners import links_among, network_of
from cyplugin.figures.picture import Mark, Picture, moved
from cyplugin.figures.seating import families
from cyplugin.figures.symbols import LABEL_SIZE, label, spacing_for

FEW = 12  # clusters, for which there is room to draw their partners
BAITS_EACH, PARTNERS_EACH = 3, 40
LONE_LABEL = 200.0  # the room for the name of a protein that stands alone


@dataclass(frozen=True, eq=False)
class ComplexMap:
    clusters: list[Cluster]
    picture: Picture
    caption: str
    places: dict[Node, tuple[float, float]]
    links: dict[tuple[Node, Node], str]  # the sort of each line, as in `LINK_LOOKS`
    link_looks: Mapping[str, LinkLook]
    elsewhere: float = 0.0  # the opacity of edges that leave the map


def complex_map(
    result: Result, show: Show = None, fill: Fill | None = None, remarks: Sequence[str] = ()
) -> ComplexMap:
    """The best or the chosen clusters, with their baits, and their partners if they are few."""
    clusters = shown_clusters(result, show)
    plan = _Plan(result, clusters, fill, None, named=True)
    return plan.drawn(caption(result, clusters, show), [*remarks, *result.caveats])


def cluster_picture(
    result: Result,
    cluster: Cluster,
    fill: Fill | None = None,
    membership: Membership | None = None,
    *,
    labelled: bool = True,
) -> Picture:
    """Every member of one cluster. Give the result's `membership` when drawing many."""
    plan = _Plan(result, [cluster], fill, membership or Membership(result.clusters), named=False)
    picture = plan.picture(labelled=labelled)
    hidden = len(set(cluster.partners) - set(plan.nodes))
    remarks = [f"{hidden:,} more partners are not drawn."] * bool(hidden and labelled)
    described = f"{cluster.name} {cluster.title}".strip()
    return replace(
        picture, key=key([], picture.box, LABEL_SIZE, None, remarks), description=described
    )


class _Plan:
    def __init__(
        self,
        result: Result,
        clusters: list[Cluster],
        fill: Fill | None,
        membership: Membership | None,
        *,
        named: bool,
    ) -> None:
        self.network = network = network_of(result)
        self.clusters, self.fill = clusters, fill
        shown = Membership(clusters, baits_of(network))
        colours = (membership or Membership(result.clusters)).colours
        self.looks = Looks(membership or shown, shown, colours, fill)
        members = network.positions(list(shown.of))
        self.spacing = spacing_for([network.labels[position] for position in members.tolist()])
        breadth = self.spacing * np.sqrt(len(members) + 8 * len(clusters))
        self.name_size = int(min(max(breadth / 70 + 6, 16), 44))
        lines = Membership(clusters, palette=BESIDE_FILL).colours if fill else colours
        pen = Pen(self.spacing, self.name_size * named, lines, 0.06 if fill else 0.16)
        groups = [network.positions(cluster.members).tolist() for cluster in clusters]
        self.islands = [island([clusters[n] for n in family], pen) for family in families(groups)]
        self.lone = [node for node in _companions(network, clusters) if node not in shown.of]
        self.islands += [Island([node], np.zeros(1, complex), [], []) for node in self.lone]
        self.nodes = [node for each in self.islands for node in each.nodes]
        self.positions = network.positions(self.nodes)
        self.links = self._links(shown)
        self.shifts = pack(
            [self._extent(each) for each in self.islands], self._pulls(), self.name_size * 0.9
        )
        seats = (each.seats + shift for each, shift in zip(self.islands, self.shifts, strict=True))
        self.seats = np.concatenate([np.zeros(0, complex), *seats])

    def _links(self, shown: Membership) -> dict[str, tuple[IntArray, IntArray]]:
        """The ends of the lines of each sort, as places in `nodes`."""
        first, second = links_among(self.network, self.positions)
        count, at = len(self.nodes), {node: place for place, node in enumerate(self.nodes)}
        belongs, binds = np.zeros((2, count, len(self.clusters)), bool)
        listed: dict[str, list[tuple[Node, Node]]] = {sorts.BACKGROUND: [], sorts.PREDICTED: []}
        for number, cluster in enumerate(self.clusters):
            belongs[[at[node] for node in cluster.members], number] = True
            binds[[at[node] for node in cluster.partners if node in at], number] = True
            listed[sorts.BACKGROUND] += cluster.background_edges
            if cluster.origin:
                listed[sorts.PREDICTED] += [edge[:2] for edge in cluster.origin.predicted_edges]
        belongs, binds = np.packbits(belongs, axis=1), np.packbits(binds, axis=1)
        bait = np.array([node in shown.baits for node in self.nodes], bool)
        member = belongs.any(axis=1)
        tests = {
            sorts.CAUGHT: (bait[first] & member[second]) | (member[first] & bait[second]),
            sorts.WITHIN: (belongs[first] & belongs[second]).any(axis=1),
            sorts.BOUND: (belongs[first] & binds[second] | binds[first] & belongs[second]).any(
                axis=1
            ),
            sorts.BETWEEN: np.ones(len(first), bool),
        }
        if bait.sum() > count / 2:  # where most proteins were baits, that tells nothing
            del tests[sorts.CAUGHT]
        keys = {
            sort: np.array([min(at[a], at[b]) * count + max(at[a], at[b]) for a, b in pairs], int)
            for sort, pairs in listed.items()
        }
        free = ~np.isin(first * count + second, keys[sorts.BACKGROUND])
        links = {sort: np.divmod(np.unique(each), max(count, 1)) for sort, each in keys.items()}
        for sort, test in tests.items():
            links[sort], free = (first[free & test], second[free & test]), free & ~test
        return {sort: links[sort] for sort in LINK_LOOKS if sort in links and len(links[sort][0])}

    def _pulls(self) -> FloatArray:
        sizes = np.array([len(each.nodes) for each in self.islands], int)
        owner = np.repeat(np.arange(len(sizes)), sizes)
        counts = np.zeros((len(sizes), len(sizes)))
        for sort, (first, second) in self.links.items():
            np.add.at(counts, (owner[first], owner[second]), 1 if sort == sorts.BETWEEN else 4)
        pulls = np.minimum((counts + counts.T) / np.sqrt(sizes * sizes[:, None]), 1) ** 2
        np.fill_diagonal(pulls, 0)
        return pulls

    def _extent(self, piece: Island) -> list[Mark]:
        return [*piece.outlines, *piece.names] or self._protein(piece.nodes[0], 0j, labelled=True)

    def _protein(self, node: Node, at: complex, *, labelled: bool) -> list[Mark]:
        room = self.spacing - 4 if node in self.looks.shown.of else LONE_LABEL
        name = [label(at, self.network.labels[self.network.index[node]], room)] if labelled else []
        return [*self.looks.symbol(node).marks(at), *name]

    def link_looks(self) -> dict[str, LinkLook]:
        return {sort: LINK_LOOKS[sort].for_count(len(ends[0])) for sort, ends in self.links.items()}

    def picture(self, *, labelled: bool = True) -> Picture:
        placed = list(zip(self.islands, self.shifts.tolist(), strict=True))
        marks = [
            self._protein(node, at, labelled=labelled)
            for node, at in zip(self.nodes, self.seats.tolist(), strict=True)
        ]
        return Picture(
            outlines=[mark for each, shift in placed for mark in moved(each.outlines, shift)],
            edges=[
                look.lines(*(self.seats[end] for end in self.links[sort]))
                for sort, look in self.link_looks().items()
            ],
            proteins=sorted((m for each in marks for m in each), key=lambda m: hasattr(m, "text")),
            names=[mark for each, shift in placed for mark in moved(each.names, shift)],
        )

    def drawn(self, said: str, caveats: Sequence[str]) -> ComplexMap:
        picture, looks = self.picture(), self.link_looks()
        entries: list[Entry] = [(shape, "Cluster") for shape in picture.outlines[:1]]  # type: ignore[misc]
        entries += self.looks.entries(self.nodes)
        entries += [(look, look.meaning) for look in reversed(looks.values())]
        size = max(int(0.85 * self.name_size), LABEL_SIZE)
        explained = key(entries, picture.box, size, self.fill, [said, *caveats])
        nodes = self.nodes
        return ComplexMap(
            self.clusters,
            replace(picture, key=explained, description=said),
            said,
            {
                node: (round(at.real, 1), round(at.imag, 1))
                for node, at in zip(nodes, self.seats.tolist(), strict=True)
            },
            {
                (nodes[a], nodes[b]): sort
                for sort, (first, second) in self.links.items()
                for a, b in zip(first.tolist(), second.tolist(), strict=True)
            },
            looks,
        )


def _companions(network: Network, clusters: Sequence[Cluster]) -> list[Node]:
    """The baits that caught most of each cluster, and the partners of a few."""
    names = [
        catch.bait
        for cluster in clusters
        for catch in cluster.baits[:BAITS_EACH]
        if catch.caught > 1
    ]
    named = dict(zip(network.labels, network.nodes, strict=True)) if names else {}
    nodes = [named[name] for name in names if name in named]
    if len(clusters) <= FEW:
        nodes += [node for cluster in clusters for node in cluster.partners[:PARTNERS_EACH]]
    return list(dict.fromkeys(nodes))

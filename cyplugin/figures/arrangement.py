"""Some clusters set out on the page, with their baits and partners."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster
from cyplugin.core.summary import Node
from cyplugin.core.text import counted
from cyplugin.figures.choice import FEW
from cyplugin.figures.fill import Fill
from cyplugin.figures.islands import Island, Pen, island
from cyplugin.figures.keys import Entry
from cyplugin.figures.lettering import wrapped
from cyplugin.figures.links import BETWEEN, CAUGHT, link_looks, sorted_links
from cyplugin.figures.looks import Looks
from cyplugin.figures.membership import Membership, baits_of
from cyplugin.figures.names import text_block
from cyplugin.figures.packing import pack
from cyplugin.figures.picture import Mark, Picture, Shape, Text, moved
from cyplugin.figures.seating import families
from cyplugin.figures.symbols import BAIT_LABEL_SIZE, BAIT_RADIUS, label, spacing_for

BAITS_EACH, PARTNERS_EACH = 3, 40
STRONG_PULL = 2.5
MOST_LINES = 25_000  # of one sort; more add nothing but bytes
LONE_LABEL = 200.0  # the room for the name of a protein that stands alone


class Arrangement:
    """`whole` holds all of the result's clusters. Unnamed, rings tell of those too."""

    def __init__(
        self,
        network: Network,
        clusters: Sequence[Cluster],
        whole: Membership,
        fill: Fill | None,
        *,
        named: bool,
    ) -> None:
        self.network, shown = network, Membership(clusters, baits_of(network))
        self.clusters, self.whole = list(clusters), whole
        self.looks = Looks(shown if named else whole, shown, whole.colours, fill)
        self.spacing = spacing_for([self._label(node) for node in shown.of])
        if len(shown.of) < (100 if named else 10):  # there is room to see each line
            self.spacing = max(self.spacing, 78.0)
        breadth = self.spacing * np.sqrt(len(shown.of) + 8 * len(clusters))
        self.name_size = int(min(max(breadth / 70 + 6, 16), 44))
        colours = whole.beside_fill if fill else whole.colours
        pen = Pen(self.spacing, self.name_size * named, colours, 0.06 if fill else 0.16)
        related = families([cluster.members for cluster in clusters])
        self.islands = [island([clusters[n] for n in family], pen) for family in related]
        baits = _main_baits(network, shown)
        partners = [
            cluster.partners[:PARTNERS_EACH] for cluster in clusters if len(clusters) <= FEW
        ]
        lone = [node for node in dict.fromkeys(chain(*baits, *partners)) if node not in shown.of]
        self.islands += [Island([node], np.zeros(1, complex), [], []) for node in lone]
        self.nodes = [node for each in self.islands for node in each.nodes]
        links = sorted_links(network, self.nodes, clusters, baits)
        self.steps = {sort: len(ends[0]) // MOST_LINES + 1 for sort, ends in links.items()}
        self.links = {
            sort: (first[:: self.steps[sort]], second[:: self.steps[sort]])
            for sort, (first, second) in links.items()
        }
        self.link_looks = link_looks(self.links, len(self.nodes))
        extents = [
            [*each.outlines, *each.names] or self._protein(each.nodes[0], 0j)
            for each in self.islands
        ]
        self.shifts = pack(extents, self._pulls(), 0.9 * self.name_size)
        seats = (each.seats + shift for each, shift in zip(self.islands, self.shifts, strict=True))
        self.seats = np.concatenate([np.zeros(0, complex), *seats])

    @cached_property
    def _proteins(self) -> list[list[Mark]]:
        return list(map(self._protein, self.nodes, self.seats.tolist()))

    def label_sizes(self) -> dict[str, int]:
        return {
            self._label(node): int(mark.size)
            for node, marks in zip(self.nodes, self._proteins, strict=True)
            for mark in marks
            if isinstance(mark, Text)
        }

    @cached_property
    def picture(self) -> Picture:
        placed = list(zip(self.islands, self.shifts.tolist(), strict=True))
        marks = list(chain(*self._proteins))
        return Picture(
            outlines=[mark for each, shift in placed for mark in moved(each.outlines, shift)],
            edges=[
                self.link_looks[sort].lines(self.seats[first], self.seats[second])
                for sort, (first, second) in self.links.items()
            ],
            proteins=[mark for mark in marks if isinstance(mark, Shape)],
            labels=[mark for mark in marks if isinstance(mark, Text)],
            names=[mark for each, shift in placed for mark in moved(each.names, shift)],
        )

    def entries(self) -> list[Entry]:
        """For the key: only what is drawn."""
        outlines: list[Shape] = [shape for each in self.islands for shape in each.outlines]
        return [
            *((shape, "Cluster") for shape in outlines[:1]),
            *self.looks.entries(self.nodes),
            *((look, look.meaning) for look in reversed(self.link_looks.values())),
        ]

    def omissions(self) -> list[str]:
        partners = {node for cluster in self.clusters for node in cluster.partners}
        missing = len(partners - set(self.nodes))
        remarks = [f"Not drawn: {counted(missing, 'partner')} of non-cohesive units."] * bool(
            missing
        )
        return remarks + [
            f"{self.link_looks[sort].meaning}: one line in {step} is drawn."
            for sort, step in self.steps.items()
            if step > 1
        ]

    def _label(self, node: Node) -> str:
        return self.network.labels[self.network.index[node]]

    def _protein(self, node: Node, at: complex) -> list[Mark]:
        symbol, name = self.looks.symbol(node), self._label(node)
        if node in self.looks.shown.of:
            return [*symbol.marks(at), label(at, name, self.spacing - 4)]
        if symbol.role == "bait":
            lines = wrapped(name, 10, 3, hyphens=False)
            return [*symbol.marks(at, BAIT_RADIUS), *text_block(lines, at, BAIT_LABEL_SIZE)]
        return [*symbol.marks(at), label(at, name, LONE_LABEL)]

    def _pulls(self) -> FloatArray:
        sizes = np.array([len(each.nodes) for each in self.islands], int)
        owner = np.repeat(np.arange(len(sizes)), sizes)
        pulls = np.zeros((len(sizes), len(sizes)))
        for sort, (first, second) in self.links.items():
            counts = np.zeros_like(pulls)
            np.add.at(counts, (owner[first], owner[second]), 1)
            ties = np.minimum((counts + counts.T) / np.sqrt(sizes * sizes[:, None]), 1)
            # Lines that stand out must be short, and faint ones matter little beside them.
            faint = 0.3 if CAUGHT in self.links else 1.0
            pulls += faint * ties**2 if sort == BETWEEN else STRONG_PULL * np.sqrt(ties)
        np.fill_diagonal(pulls, 0)
        return pulls


def _main_baits(network: Network, shown: Membership) -> list[list[Node]]:
    """For each cluster, the baits that caught most of it. Many clusters have room for one each."""
    named = {network.labels[network.index[node]]: node for node in shown.baits}
    most = BAITS_EACH if len(shown.clusters) <= FEW else 1
    return [
        [
            named[catch.bait]
            for catch in cluster.baits[:most]
            if catch.bait in named and 2 * catch.caught >= cluster.baits[0].caught
        ]
        for cluster in shown.clusters
    ]

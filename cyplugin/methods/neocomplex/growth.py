"""What the two growth rules share: the graph that they walk, and the clusters that they propose."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, starmap
from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.clusters import DIGITS, Found
from cyplugin.methods.redundancy import Thrift, distinct

SMALLEST_COMPLEX = 3
# A cluster of this size scores half of its cohesion: a few tight proteins are weaker evidence.
HALF_SCORE_SIZE = 10


class Graph(NamedTuple):
    """Some of a network's edges in CSR form, with positive weights."""

    indptr: IntArray
    indices: IntArray
    weights: FloatArray
    totals: FloatArray  # of each row's weights


def subgraph(network: Network, weights: FloatArray, slots: IntArray) -> Graph:
    """The given slots, which must stand row by row."""
    rows, kept = network.rows[slots], weights[slots]
    indptr = np.concatenate([[0], np.bincount(rows, minlength=len(network)).cumsum()])
    totals = np.bincount(rows, kept, len(network)).astype(float)
    # Unsigned positions spare the kernels their tests for negative indices.
    return Graph(indptr, network.indices[slots].view(np.uint32), kept, totals)


class Candidates(NamedTuple):
    """Many clusters, with their members end to end."""

    sizes: IntArray
    cohesions: FloatArray  # from 0 to 1, as the growth rule measures it
    members: IntArray
    links: FloatArray  # how strongly each member is tied to its cluster, in any unit

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def of(cls, members: IntArray, links: FloatArray, cohesion: float) -> "Candidates":
        """A single cluster."""
        return cls(np.array([len(members)]), np.array([cohesion]), members.astype(np.int32), links)

    @classmethod
    def room_for(cls, clusters: int, members: int) -> "Candidates":
        """Arrays for a kernel to fill."""
        sizes, cohesions = np.zeros(clusters, np.int64), np.zeros(clusters)
        return cls(sizes, cohesions, np.empty(members, np.int32), np.empty(members))

    @property
    def starts(self) -> IntArray:
        return np.concatenate([[0], self.sizes.cumsum()])

    def take(self, chosen: IntArray) -> "Candidates":
        sizes = self.sizes[chosen]
        places = np.repeat(self.starts[chosen] - (sizes.cumsum() - sizes), sizes)
        places += np.arange(len(places))
        return Candidates(sizes, self.cohesions[chosen], self.members[places], self.links[places])

    def where(self, wanted: BoolArray) -> "Candidates":
        return self.take(np.flatnonzero(wanted))

    def by_falling(self, merits: FloatArray) -> IntArray:
        # Rounded, so that equals tie however their sums were ordered; then the larger wins.
        return np.lexsort((-self.sizes, -merits.round(DIGITS)))

    def distinct(
        self, max_overlap: float, progress: Progress, thrift: Thrift | None = None
    ) -> "Candidates":
        """Without those that resemble an earlier one."""
        return self.where(distinct(self.starts, self.members, max_overlap, progress, thrift))

    def mostly_new(self, proteins: int) -> Iterator[tuple[IntArray, FloatArray, float]]:
        """The members, links and cohesion of each cluster that earlier such ones hardly cover."""
        seen = np.zeros(proteins, bool)
        spans = starmap(slice, pairwise(self.starts.tolist()))
        for span, cohesion in zip(spans, self.cohesions.tolist(), strict=True):
            members = self.members[span]
            if 2 * np.count_nonzero(seen[members]) < len(members):
                seen[members] = True
                yield members, self.links[span], cohesion

    def ranked(self) -> list[Found]:
        """Best score first. A member's strength is its link as a share of the strongest."""
        starts = self.starts
        strongest = np.repeat(np.maximum.reduceat(self.links, starts[:-1]), self.sizes)
        strengths = self.links / np.where(strongest > 0, strongest, 1)
        scores = (self.cohesions * self.sizes / (self.sizes + HALF_SCORE_SIZE)).round(DIGITS)
        spans = map(slice, starts[:-1].tolist(), starts[1:].tolist())
        found = [
            Found(self.members[span], strengths[span], score)
            for span, score in zip(spans, scores.tolist(), strict=True)
        ]
        return sorted(found, key=lambda one: -one.score)


class Grown(NamedTuple):
    """What a growth rule found, and what it went by."""

    clusters: Candidates
    used: Network  # without the interactions that the rule set aside
    by_contacts: bool = False  # edges in no triangle counted too


def grow_linked_seeds(
    graph: Graph, seeds: IntArray, grow: Callable[[IntArray], Candidates]
) -> Candidates:
    """A cluster for each group of seeds that `graph` links, unless an earlier cluster holds it."""
    waiting, grown = dict.fromkeys(seeds.tolist()), [Candidates.room_for(0, 0)]
    held: set[int] = set()
    while waiting:
        group = [waiting.popitem()[0]]
        for seed in group:
            for other in graph.indices[graph.indptr[seed] : graph.indptr[seed + 1]].tolist():
                if other in waiting:
                    del waiting[other]
                    group.append(other)
        if graph.totals[group[0]] and not held.issuperset(group):
            grown.append(grow(np.array(sorted(group), np.int32)))
            held.update(grown[-1].members.tolist())
    return Candidates.join(grown)

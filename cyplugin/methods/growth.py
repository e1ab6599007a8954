"""What the two growth rules share: the graph that they walk, and the clusters that they propose."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.clusters import Found

SMALLEST_COMPLEX = 3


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
    return Graph(indptr, network.indices[slots], kept, totals)


class Candidates(NamedTuple):
    """Many clusters, with their members end to end."""

    sizes: IntArray
    scores: FloatArray
    members: IntArray
    links: FloatArray  # how strongly each member is tied to its cluster, in any unit

    @classmethod
    def join(cls, parts: Sequence["Candidates"]) -> "Candidates":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @classmethod
    def room_for(cls, clusters: int, members: int) -> "Candidates":
        """Arrays for a kernel to fill."""
        sizes, scores = np.zeros(clusters, np.int64), np.zeros(clusters)
        return cls(sizes, scores, np.empty(members, np.int32), np.empty(members))

    @property
    def starts(self) -> IntArray:
        return np.concatenate([[0], self.sizes.cumsum()])

    def take(self, chosen: IntArray) -> "Candidates":
        sizes = self.sizes[chosen]
        places = np.repeat(self.starts[chosen] - (sizes.cumsum() - sizes), sizes)
        places += np.arange(len(places))
        return Candidates(sizes, self.scores[chosen], self.members[places], self.links[places])

    def found(self) -> list[Found]:
        """The clusters, with each member's link as a share of the strongest as its strength."""
        starts = self.starts
        strongest = np.repeat(np.maximum.reduceat(self.links, starts[:-1]), self.sizes)
        strengths = self.links / np.where(strongest > 0, strongest, 1)
        spans = map(slice, starts[:-1].tolist(), starts[1:].tolist())
        return [
            Found(self.members[span], strengths[span], score)
            for span, score in zip(spans, self.scores.tolist(), strict=True)
        ]

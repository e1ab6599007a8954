"""What the two growth rules share: the graph that they walk, and the clusters that they propose."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.clusters import DIGITS, Found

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

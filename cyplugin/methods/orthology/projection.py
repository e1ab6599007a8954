"""Carries complexes into another species, and measures how well they hold together there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.necc import Triangles, pair_necc
from cyplugin.methods.orthology.paralogues import choose_orthologs

# What a predicted edge of NECC 1 is worth beside an observed one. In a well-studied network most
# pairs share some partner.
PREDICTED_WORTH = 0.1


class Counterpart(NamedTuple):
    """The orthologs of a complex that have an observed or a predicted edge among them."""

    members: IntArray
    ties: FloatArray  # the sum of each member's edges, each over sqrt((d(u) + 1) (d(v) + 1))
    ends: IntArray  # 2 × edges, as positions in `members`
    observed: BoolArray
    necc: FloatArray  # of the predicted edges

    @property
    def support(self) -> float:
        """From 0 to 1: how much of the members' interactions stay among them."""
        return float(self.ties.mean())

    @property
    def sparse(self) -> bool:
        """Whether the observed edges are no more than a tree has, and at most half of the pairs."""
        edges, size = int(self.observed.sum()), len(self.members)
        return edges < size and 4 * edges <= size * (size - 1)


def project(
    complexes: Sequence[IntArray],
    links: sparse.csr_array,
    network: Network,
    triangles: Triangles,
    max_size: int,
    progress: Progress,
) -> Iterator[tuple[int, Counterpart]]:
    """The number of each complex that has a counterpart in `network`, and that counterpart."""
    scale = (np.diff(network.indptr) + 1) ** -0.5
    for number, members in enumerate(choose_orthologs(complexes, links, network, max_size)):
        progress.check()
        if len(members) < 2:
            continue
        pairs = _pairs(len(members))
        first, second = members[pairs]
        observed = network.slots(first, second) >= 0
        necc = np.zeros(len(first))
        necc[~observed] = pair_necc(network, first[~observed], second[~observed], triangles)
        worth = (observed + PREDICTED_WORTH * necc) * scale[first] * scale[second]
        ties = np.bincount(pairs.ravel(), np.concatenate([worth, worth])).astype(float)
        tied, linked = ties > 0, worth > 0
        if tied.any():
            ends = (tied.cumsum() - 1)[pairs[:, linked]]
            yield (
                number,
                Counterpart(members[tied], ties[tied], ends, observed[linked], necc[necc > 0]),
            )


@lru_cache(maxsize=32)
def _pairs(size: int) -> IntArray:
    return np.array(np.triu_indices(size, 1), np.int32)

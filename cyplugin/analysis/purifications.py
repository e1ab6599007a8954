"""What pull-downs say of their preys: who came down together, and with which baits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.pull_downs import PullDowns
from cyplugin.core.result import Catch, Cluster

NEAREST = 8
MOST_TIED = 20  # more preys than this with one profile are a bait's noise, not a complex
CELLS_AT_ONCE = 4_000_000


def together(pull_downs: PullDowns, sources: IntArray, targets: IntArray) -> BoolArray:
    """Whether some bait caught both proteins of each pair."""
    caught = _caught(pull_downs)
    return caught[sources].multiply(caught[targets]).sum(axis=1) > 0


def with_catches(network: Network, clusters: Sequence[Cluster]) -> list[Cluster]:
    """Each cluster with the baits that caught two or more of its members."""
    assert network.pull_downs
    caught = _caught(network.pull_downs)
    described = []
    for cluster in clusters:
        rows = caught[network.positions(cluster.members)]
        baits, counts = np.unique(rows.indices, return_counts=True)
        catches = [
            Catch(network.labels[bait], count)
            for bait, count in zip(baits.tolist(), counts.tolist(), strict=True)
            if count > 1
        ]
        catches.sort(key=lambda catch: -catch.caught)
        described.append(replace(cluster, baits=tuple(catches)))
    return described


def alike_preys(pull_downs: PullDowns) -> tuple[IntArray, IntArray, FloatArray]:
    """The pairs that are among each other's nearest by their counts across the baits.

    Likeness is the cosine of the counts' square roots. It is discounted where the shared baits
    caught many preys, since meeting in a crowd says little.
    """
    caught, profiles = _caught(pull_downs), _profiles(pull_downs)
    rarity = caught @ sparse.diags_array(1 / np.maximum(caught.sum(axis=0), 1))
    size = len(pull_downs.is_bait)
    step = max(CELLS_AT_ONCE // size, 1)
    blocks = []
    for start in range(0, size, step):
        rows = slice(start, start + step)
        shared = np.maximum((caught[rows] @ caught.T).toarray(), 1)
        privacy = (rarity[rows] @ caught.T).toarray() / np.sqrt(shared)
        likeness = ((profiles[rows] @ profiles.T).toarray() * np.sqrt(privacy)).round(9)
        np.fill_diagonal(likeness[:, start:], 0)
        nearest = min(NEAREST, size)
        likeness[likeness < np.partition(likeness, -nearest)[:, [-nearest]]] = 0
        likeness[np.count_nonzero(likeness, axis=1) > MOST_TIED] = 0
        blocks.append(sparse.csr_array(likeness))
    near = sparse.vstack(blocks)
    mutual = sparse.triu(near.minimum(near.T)).tocoo()
    return mutual.row, mutual.col, mutual.data


def _caught(pull_downs: PullDowns) -> sparse.csr_array:
    """Ones, in a protein's row and its baits' columns. A bait catches itself."""
    return _by_bait(pull_downs, np.ones(len(pull_downs.baits)))


def _profiles(pull_downs: PullDowns) -> sparse.csr_array:
    if pull_downs.counts is None:
        amounts = _caught(pull_downs)
    else:
        amounts = _by_bait(pull_downs, np.sqrt(np.fmax(pull_downs.counts, 1)))
    lengths = np.sqrt(amounts.multiply(amounts).sum(axis=1))
    return sparse.diags_array(1 / np.maximum(lengths, 1)) @ amounts


def _by_bait(pull_downs: PullDowns, amounts: FloatArray) -> sparse.csr_array:
    """A bait counts as much in its own pull-down as its most abundant prey."""
    size = len(pull_downs.is_bait)
    preys = sparse.csr_array((amounts, (pull_downs.preys, pull_downs.baits)), (size, size))
    most = np.zeros(size)
    np.maximum.at(most, pull_downs.baits, amounts)
    return preys.maximum(sparse.diags_array(most)).tocsr()

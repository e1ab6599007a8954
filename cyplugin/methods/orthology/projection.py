"""Carries complexes into another species."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.clusters import Found
from cyplugin.methods.necc import Triangles, pair_necc


class Counterpart(NamedTuple):
    source: int  # the rank of the source complex
    members: IntArray
    strengths: FloatArray
    score: float
    sparse: bool


def project(
    complexes: list[Found], links: sparse.csr_array, network: Network, triangles: Triangles
) -> list[Counterpart]:
    found = []
    for rank, source in enumerate(complexes):
        options = [links.indices[links.indptr[u] : links.indptr[u + 1]] for u in source.members]
        pool = np.unique(np.concatenate(options))
        if len(pool) < 2:
            continue
        first, second, _ = network.edges_among(pool)
        support = np.bincount(np.concatenate([first, second]), minlength=len(pool))
        members = np.unique(
            [some[support[np.searchsorted(pool, some)].argmax()] for some in options if len(some)]
        )
        first, second = (members[side] for side in np.triu_indices(len(members), 1))
        observed = network.slots(first, second) >= 0
        linked = observed | (pair_necc(network, first, second, triangles) > 0)
        members = np.union1d(first[linked], second[linked]).astype(np.int32)
        thin = bool(observed.sum() < len(members) - 1)
        found.append(Counterpart(rank, members, np.ones(len(members)), source.score / 2, thin))
    return found

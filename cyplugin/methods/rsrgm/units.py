"""Reads ranked units off the fitted factors."""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray, sparse_row
from cyplugin.core.network import Network
from cyplugin.methods.clusters import Found, densities, flatten
from cyplugin.methods.rsrgm.model import Fit, Model

COHESIVE_DENSITY = 0.1
DENSE_LINKS = 4  # of the median member, within its unit


def read_units(
    network: Network, model: Model, fit: Fit, threshold: float, min_size: int, *, trim: bool = False
) -> list[Found]:
    """Complexes, then non-cohesive units, best first; of equal member sets only the best."""
    memberships = fit.theta.T.tocsr()
    memberships.data[memberships.data < threshold] = 0
    memberships.eliminate_zeros()
    if trim:
        _drop_tails(network, memberships)
    units = np.flatnonzero(np.diff(memberships.indptr) >= min_size).tolist()
    rows = [sparse_row(memberships, unit) for unit in units]
    groups = [members for members, _ in rows]
    cohesive = (densities(network, *flatten(groups)) >= COHESIVE_DENSITY).tolist()
    links = _indicator(groups, model.size) @ model.matrix()
    # Psi can be high for a protein that touches only those who fell short of the threshold.
    preferences = fit.psi[units].multiply(links > 0).sorted_indices()
    targets = [
        groups[at] if is_complex else _partners(*sparse_row(preferences, at), threshold)
        for at, is_complex in enumerate(cohesive)
    ]
    scores = _scores(links, groups, targets).tolist()
    distinct: dict[bytes, Found] = {}
    for at in sorted(range(len(units)), key=lambda at: (not cohesive[at], -scores[at])):
        members, values = rows[at]
        found = Found(members, values / values.max(), scores[at])
        if not cohesive[at]:
            found = found._replace(kind="non-cohesive", partners=targets[at].tolist())
        distinct.setdefault(members.tobytes(), found)
    return list(distinct.values())


def _drop_tails(network: Network, memberships: sparse.csr_array) -> None:
    """A single fit may stop where a protein hangs on a dense complex by one edge."""
    if not memberships.nnz:
        return
    edges = (np.ones(len(network.indices)), network.indices, network.indptr)
    links = (memberships > 0) @ sparse.csr_array(edges, (len(network), len(network)))
    sizes = np.diff(memberships.indptr)
    units = np.repeat(np.arange(len(sizes)), sizes)
    inner = links.sorted_indices()[units, memberships.indices]
    dense = 2 * np.bincount(units, inner >= DENSE_LINKS, len(sizes)) > sizes
    memberships.data[dense[units] & (inner <= 1)] = 0
    memberships.eliminate_zeros()


def _partners(proteins: IntArray, values: FloatArray, threshold: float) -> IntArray:
    """Strongest first. Where none reaches the threshold, those with half the strongest value."""
    strongest = values.max(initial=0)
    kept = values >= (threshold if strongest >= threshold else strongest / 2)
    return proteins[kept][np.argsort(-values[kept], kind="stable")]


def _scores(links: sparse.csr_array, groups: list[IntArray], targets: list[IntArray]) -> FloatArray:
    """A member's mean weight of links to the targets, times their share of all its links."""
    on_target = links.multiply(_indicator(targets, links.shape[1])).sum(axis=1)
    sizes = np.array([len(members) for members in groups])
    return on_target**2 / np.maximum(sizes * links.sum(axis=1), np.finfo(float).tiny)


def _indicator(groups: list[IntArray], size: int) -> sparse.csr_array:
    starts, members = flatten(groups)
    return sparse.csr_array((np.ones(len(members)), members, starts), shape=(len(groups), size))

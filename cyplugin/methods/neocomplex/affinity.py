"""How strongly an interaction suggests that its two proteins are in one complex.

With c the confidence and h(z) = (d(z) + 1)^(-1/4), which makes a shared hub count for less:

    affinity(u,v) = c(u,v) NECC(u,v)^(1/4) sum_z c(u,z) c(v,z) h(z) / sqrt(reach(u) reach(v))
    reach(u)      = h(u) + sum_z c(u,z) h(z)

It lies between 0 and 1, and is 0 on an edge that is in no triangle.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.necc import measure_triangles
from cyplugin.methods.triangles import sum_triangles

BACKGROUND_SHARE = 0.3
OUTLIER_FACTOR = 100  # so far above a full confidence, a weight is on another scale
HUB_DISCOUNT = 0.25
NECC_POWER = 0.25
FULL_CONFIDENCE_QUANTILE = 0.9
TYPICAL_QUANTILE = 0.75
# A small network is too little to set its own standard, so it leans on that of an interactome.
USUAL_TYPICAL, USUAL_PROTEINS = 0.2, 100
# Nor may the standard be set by noise alone, or by one huge clique.
LOWEST_TYPICAL, HIGHEST_TYPICAL = 0.02, 0.6
# A lone dense complex is its own random model, so affinities above this are never put to chance.
BEYOND_CHANCE = 0.3
FEWEST_EDGES_FOR_CHANCE = 30


class Affinities(NamedTuple):
    values: FloatArray  # for each slot
    shared: FloatArray  # the number of common neighbours of each slot
    best: FloatArray  # each protein's highest value

    @property
    def typical(self) -> float:
        """A strong affinity by this network's standards: the yardstick of every cut-off."""
        own = _quantile_of_positive(self.best, TYPICAL_QUANTILE)
        proteins = int(np.count_nonzero(self.best))
        blend = (own * proteins + USUAL_TYPICAL * USUAL_PROTEINS) / (proteins + USUAL_PROTEINS)
        return min(max(blend, LOWEST_TYPICAL), HIGHEST_TYPICAL)


def without_background(network: Network) -> Network:
    """Drop interactions that are far less confident than those of one of their proteins.

    Degrees and triangles ignore confidences, so a mass of doubtful edges, as STRING has, would
    bury the complexes. The yardstick is a protein's second-best edge, as a complex has two.
    """
    weights, rows = network.weights, network.rows
    if not len(weights) or weights.min() > BACKGROUND_SHARE * weights.max() or not weights.any():
        return network
    full = _quantile_of_positive(weights, FULL_CONFIDENCE_QUANTILE)
    weights = np.where(weights > OUTLIER_FACTOR * full, full, weights)
    is_best = weights == _by_row(np.maximum, network, weights)[rows]
    only_best = is_best & (np.bincount(rows[is_best], minlength=len(network)) == 1)[rows]
    second = _by_row(np.maximum, network, np.where(only_best, 0.0, weights))
    yardstick = np.maximum(second[rows], second[network.indices])
    # The margin settles exact ties, whose last bits depend on the unit.
    kept = weights > (BACKGROUND_SHARE + 1e-9) * yardstick
    indptr = np.concatenate([[0], np.bincount(rows[kept], minlength=len(network)).cumsum()])
    return replace(
        network, indptr=indptr, indices=network.indices[kept], weights=network.weights[kept]
    )


def measure_affinities(network: Network, progress: Progress) -> Affinities:
    confidence = scale_confidences(network.weights)
    discount = (np.diff(network.indptr) + 1.0) ** -HUB_DISCOUNT
    root = np.sqrt(discount).take(network.indices)
    halves = confidence * root
    shared, _, values = sum_triangles(network, halves, progress.part(0, 0.5))
    necc = measure_triangles(network, progress.part(0.5, 1), shared).necc
    scale = (discount + _by_row(np.add, network, halves * root)) ** -0.5
    values *= confidence * necc**NECC_POWER
    values *= scale.take(network.rows) * scale.take(network.indices)
    return Affinities(values, shared, _by_row(np.maximum, network, values))


def scale_confidences(weights: FloatArray) -> FloatArray:
    """Confidences up to 1, in any unit. The top tenth count alike, so outliers do no harm."""
    if not len(weights) or weights.min() == weights.max():
        return np.ones(len(weights))
    full = _quantile_of_positive(weights, FULL_CONFIDENCE_QUANTILE)
    # Rounding hides the last bits, which depend on the unit. A 0 would hide triangles from NECC.
    return np.maximum((np.minimum(weights, full) / full).round(9), 1e-9)


def strong_slots(network: Network, affinities: Affinities, floor: float) -> IntArray:
    """The slots whose affinity is above `floor`, and is not what chance would give."""
    slots = np.flatnonzero(affinities.values > floor)
    if not len(slots) or network.edge_count < FEWEST_EDGES_FOR_CHANCE:
        return slots
    by_chance = _explained_by_chance(network, affinities.shared, slots)
    return slots[~by_chance | (affinities.values[slots] > BEYOND_CHANCE)]


def _explained_by_chance(network: Network, shared: FloatArray, slots: IntArray) -> BoolArray:
    """Whether a random network with the same degrees has at least half as many edges like each.

    Edges are alike if they have the same number of common neighbours and, to within a factor of
    two, the same expected number. By chance that number is Poisson.
    """
    degrees = np.diff(network.indptr)
    others = np.maximum(degrees - 1.0, 0)
    expected = others.take(network.rows) * others.take(network.indices)
    _, band = np.frexp(expected)
    in_band = np.bincount(band)
    mean = np.bincount(band, expected) / np.maximum(in_band, 1)
    mean *= (degrees * others).sum() / len(shared) ** 2
    counts = shared.astype(np.int64)
    kinds = counts * len(in_band) + band
    alike = np.bincount(kinds)[kinds[slots]]
    counts, band = counts[slots], band[slots]
    log_factorials = np.log(np.arange(1, counts.max() + 1)).cumsum()[counts - 1]
    probability = np.exp(counts * np.log(mean[band]) - mean[band] - log_factorials)
    return 2 * in_band[band] * probability >= alike


def _by_row(operation: np.ufunc, network: Network, values: FloatArray) -> FloatArray:
    linked = np.diff(network.indptr) > 0
    reduced = np.zeros(len(network))
    reduced[linked] = operation.reduceat(values, network.indptr[:-1][linked])
    return reduced


def _quantile_of_positive(values: FloatArray, share: float) -> float:
    positive = values[values > 0]
    if not len(positive):
        return 0.0
    place = int(share * (len(positive) - 1))  # np.quantile would import numpy.ma
    return float(np.partition(positive, place)[place])

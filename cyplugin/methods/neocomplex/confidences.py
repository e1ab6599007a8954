"""What the adaptive rule makes of an edge's weight."""

from dataclasses import replace

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network

DOUBTFUL_SHARE = 0.3
FULL_CONFIDENCE_QUANTILE = 0.9
OUTLIER_FACTOR = 100  # so far above a full confidence, a weight is on another scale


def without_doubtful(network: Network) -> Network:
    """Drop interactions that are far less confident than those of one of their proteins.

    Degrees and triangles ignore confidences, so a mass of doubtful edges, as STRING has, would
    bury the complexes. The yardstick is a protein's second-best edge, as a complex has two.
    """
    weights, rows = network.weights, network.rows
    if not len(weights) or weights.min() > DOUBTFUL_SHARE * weights.max() or not weights.any():
        return network
    full = quantile_of_positive(weights, FULL_CONFIDENCE_QUANTILE)
    weights = np.where(weights > OUTLIER_FACTOR * full, full, weights)
    is_best = weights == by_row(np.maximum, network, weights)[rows]
    only_best = is_best & (np.bincount(rows[is_best], minlength=len(network)) == 1)[rows]
    second = by_row(np.maximum, network, np.where(only_best, 0.0, weights))
    yardstick = np.maximum(second[rows], second[network.indices])
    # The margin settles exact ties, whose last bits depend on the unit.
    kept = weights > (DOUBTFUL_SHARE + 1e-9) * yardstick
    indptr = np.concatenate([[0], np.bincount(rows[kept], minlength=len(network)).cumsum()])
    return replace(
        network, indptr=indptr, indices=network.indices[kept], weights=network.weights[kept]
    )


def scale_confidences(weights: FloatArray) -> FloatArray:
    """Confidences up to 1, in any unit. The top tenth count alike, so outliers do no harm."""
    if not len(weights) or weights.min() == weights.max():
        return np.ones(len(weights))
    full = quantile_of_positive(weights, FULL_CONFIDENCE_QUANTILE)
    # Rounding hides the last bits, which depend on the unit. A 0 would hide triangles from NECC.
    return np.maximum((np.minimum(weights, full) / full).round(9), 1e-9)


def by_row(operation: np.ufunc, network: Network, values: FloatArray | IntArray) -> FloatArray:
    """Reduce each protein's slots; 0 for a protein without any."""
    linked = np.diff(network.indptr) > 0
    reduced = np.zeros(len(network))
    reduced[linked] = operation.reduceat(values, network.indptr[:-1][linked])
    return reduced


def quantile_of_positive(values: FloatArray, share: float) -> float:
    positive = values[values > 0]
    if not len(positive):
        return 0.0
    place = int(share * (len(positive) - 1))  # np.quantile would import numpy.ma
    return float(np.partition(positive, place)[place])

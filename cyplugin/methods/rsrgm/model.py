"""What RSRGM is fitted to, and the objective that a fit minimises."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces, kernel

EPSILON = 2.2e-16
ROOT_HALF, LOG_TWO = 0.7071067811865476, 0.6931471805599453
# Keeps one stray confidence from overflowing single precision.
MAX_WEIGHT = 1000.0
STRONG_SHARE = 0.6  # of a protein's best confidence
LARGEST_CLIQUE = 30  # a larger network that holds most pairs is a matrix of similarities
LINKS_PER_PIECE = 100_000
FITTING = "Fitting the units"

# Unsigned, so that kernels need not check for Python's negative indices.
Positions = NDArray[np.uint32]


class Model(NamedTuple):
    """The matrix A in CSR form, and the paper's K, lambda and beta."""

    indptr: IntArray
    indices: Positions
    weights: FloatArray
    background: FloatArray  # float32, added to each link's mean: the paper's epsilon
    unit_count: int
    sparsity: float
    smoothness: float

    @property
    def size(self) -> int:
        return len(self.indptr) - 1

    def sources(self) -> IntArray:
        """The protein whose row each slot is in."""
        return np.repeat(np.arange(self.size), np.diff(self.indptr))

    def degrees(self) -> FloatArray:
        return self.matrix() @ np.ones(self.size)

    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array((self.weights, self.indices, self.indptr), (self.size, self.size))


class Fit(NamedTuple):
    objective: float
    theta: sparse.csr_array  # proteins × units
    psi: sparse.csr_array  # units × proteins
    iterations: int  # on the paper's model


def make_model(network: Network, unit_count: int, sparsity: float, smoothness: float) -> Model:
    indices = network.indices.astype(np.uint32)
    background = np.full(len(indices), EPSILON, np.float32)
    weights = network.weights
    model = Model(network.indptr, indices, weights, background, unit_count, sparsity, smoothness)
    if is_matrix(network):  # its weak pairs would outweigh any complex by their number
        least = strong_from(model)
        weights = weights * (weights >= np.minimum(least[model.sources()], least[indices]))
    full = _full_confidence(weights)
    return model._replace(weights=np.minimum(weights, MAX_WEIGHT * full) / full)


def is_matrix(network: Network) -> bool:
    return len(network) > LARGEST_CLIQUE and 2 * len(network.indices) > len(network) ** 2


def strong_from(model: Model) -> FloatArray:
    """The weight from which each protein counts a link as strong."""
    return STRONG_SHARE * row_maxima(model.matrix(), model.weights)


def row_maxima(matrix: sparse.csr_array, values: NDArray[Any]) -> NDArray[Any]:
    """Of a value for each of the matrix's entries; 0 for an empty row."""
    maxima, filled = np.zeros(matrix.shape[0], values.dtype), np.diff(matrix.indptr) > 0
    maxima[filled] = np.maximum.reduceat(values, matrix.indptr[:-1][filled])
    return maxima


def _full_confidence(weights: FloatArray) -> float:
    """The weight that counts as one link: the top of the scale, outliers and long tails aside."""
    positive = weights[weights > 0]
    if not len(positive):
        return 1.0
    median, top = np.quantile(positive, [0.5, 0.99], method="lower").tolist()
    return min(top, 4 * median)


def assess(
    model: Model,
    theta: sparse.csr_array,
    psi: sparse.csr_array,
    iterations: int,
    progress: Progress,
) -> Fit:
    """The objective of two factors, proteins × units, in double precision and from the edges."""
    means = link_means(model, theta, psi, progress)
    squares = model.degrees() * (theta.power(2).sum(axis=1) + psi.power(2).sum(axis=1))
    objective = (
        -(model.weights * _log(means + EPSILON)).sum()
        + (theta.sum(axis=0) * psi.sum(axis=0)).sum()
        + model.sparsity * (theta.sum() + psi.sum())
        + model.smoothness * (squares.sum() / 2 - (model.weights * means).sum())
    )
    return Fit(float(objective), theta, psi.T.tocsr(), iterations)


def link_means(
    model: Model, theta: sparse.csr_array, psi: sparse.csr_array, progress: Progress
) -> FloatArray:
    """theta @ psi.T at each slot. Each is worked out at the end that has the longer row."""
    forward = _means_from_longer(model, theta, psi, progress.part(0.0, 0.5))
    backward = _means_from_longer(model, psi, theta, progress.part(0.5, 1.0))
    return np.maximum(forward, model._replace(weights=backward).matrix().T.tocsr().data)


def _means_from_longer(
    model: Model, own: sparse.csr_array, other: sparse.csr_array, progress: Progress
) -> FloatArray:
    means, factors = np.zeros(len(model.indices)), (_arrays(own), _arrays(other))

    def work(start: int, stop: int) -> None:
        _edge_means(start, stop, *model[:2], *factors, np.zeros(model.unit_count), means)

    in_pieces(work, np.diff(model.indptr), LINKS_PER_PIECE, progress, FITTING)
    return means


def _log(values: FloatArray) -> FloatArray:
    """The objective picks the best restart, and the last bit of `np.log` differs between CPUs."""
    mantissas, exponents = np.frexp(values)
    ratios = (mantissas - ROOT_HALF) / (mantissas + ROOT_HALF)
    squares, series = ratios * ratios, np.zeros_like(ratios)
    for power in range(19, 0, -2):  # of artanh
        series *= squares
        series += 1 / power
    return 2 * ratios * series + (exponents - 0.5) * LOG_TWO


def _arrays(matrix: sparse.csr_array) -> tuple[IntArray, Positions, FloatArray]:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data


@kernel()
def _edge_means(
    start: int,
    stop: int,
    indptr: IntArray,
    indices: Positions,
    own: tuple[IntArray, Positions, FloatArray],
    other: tuple[IntArray, Positions, FloatArray],
    row: FloatArray,
    means: FloatArray,
) -> None:
    own_bounds, own_units, own_values = own
    bounds, units, values = other
    for protein in range(start, stop):
        for at in range(own_bounds[protein], own_bounds[protein + 1]):
            row[own_units[at]] = own_values[at]
        for slot in range(indptr[protein], indptr[protein + 1]):
            first, last, mean = bounds[indices[slot]], bounds[indices[slot] + 1], 0.0
            if last - first <= own_bounds[protein + 1] - own_bounds[protein]:
                for entry in range(np.uint64(first), np.uint64(last)):
                    mean += row[units[entry]] * values[entry]
            means[slot] = mean
        for at in range(own_bounds[protein], own_bounds[protein + 1]):
            row[own_units[at]] = 0.0

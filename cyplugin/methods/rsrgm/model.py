"""What RSRGM is fitted to, and the objective that a fit minimises."""

from typing import NamedTuple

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
LINKS_PER_PIECE = 100_000
FITTING = "Fitting the units"

# Unsigned, so that kernels need not check for Python's negative indices.
Positions = NDArray[np.uint32]


class Model(NamedTuple):
    """The matrix A in CSR form, and the paper's K, lambda and beta."""

    indptr: IntArray
    indices: Positions
    weights: FloatArray
    unit_count: int
    sparsity: float
    smoothness: float

    @property
    def size(self) -> int:
        return len(self.indptr) - 1

    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array((self.weights, self.indices, self.indptr), (self.size, self.size))


class Fit(NamedTuple):
    objective: float
    theta: sparse.csr_array  # proteins × units
    psi: sparse.csr_array  # units × proteins


def make_model(network: Network, unit_count: int, sparsity: float, smoothness: float) -> Model:
    full = _full_confidence(network.weights)
    weights = np.minimum(network.weights, MAX_WEIGHT * full) / full
    indices = network.indices.astype(np.uint32)
    return Model(network.indptr, indices, weights, unit_count, sparsity, smoothness)


def _full_confidence(weights: FloatArray) -> float:
    """The weight that counts as one link: the top of the scale, outliers and long tails aside."""
    positive = weights[weights > 0]
    if not len(positive):
        return 1.0
    median, top = np.quantile(positive, [0.5, 0.99], method="lower").tolist()
    return min(top, 4 * median)


def assess(model: Model, theta: sparse.csr_array, psi: sparse.csr_array, progress: Progress) -> Fit:
    """The factors with their objective, in double precision and from the edges alone."""
    by_protein = psi.T.tocsr()
    means = np.zeros(len(model.indices))
    graph, factors = model[:2], (_arrays(theta), _arrays(by_protein))

    def work(start: int, stop: int) -> None:
        _edge_means(start, stop, *graph, *factors, np.zeros(model.unit_count), means)

    in_pieces(work, np.diff(model.indptr), LINKS_PER_PIECE, progress, FITTING)
    degrees = np.bincount(model.indices, model.weights, model.size)
    squares = degrees * (theta.power(2).sum(axis=1) + by_protein.power(2).sum(axis=1))
    objective = (
        -(model.weights * _log(means + EPSILON)).sum()
        + (theta.sum(axis=0) * psi.sum(axis=1)).sum()
        + model.sparsity * (theta.sum() + psi.sum())
        + model.smoothness * (squares.sum() / 2 - (model.weights * means).sum())
    )
    return Fit(float(objective), theta, psi)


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
    theta: tuple[IntArray, Positions, FloatArray],
    psi: tuple[IntArray, Positions, FloatArray],
    row: FloatArray,
    means: FloatArray,
) -> None:
    theta_indptr, theta_units, theta_values = theta
    psi_indptr, psi_units, psi_values = psi
    for protein in range(start, stop):
        for at in range(theta_indptr[protein], theta_indptr[protein + 1]):
            row[theta_units[at]] = theta_values[at]
        for slot in range(indptr[protein], indptr[protein + 1]):
            mean = 0.0
            for at in range(psi_indptr[indices[slot]], psi_indptr[indices[slot] + 1]):
                mean += row[psi_units[at]] * psi_values[at]
            means[slot] = mean
        for at in range(theta_indptr[protein], theta_indptr[protein + 1]):
            row[theta_units[at]] = 0.0

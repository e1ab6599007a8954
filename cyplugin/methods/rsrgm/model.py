"""The data that RSRGM is fitted to, and its two sparse factors."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network

# Keeps a stray huge confidence from overflowing single precision.
MAX_WEIGHT = 1000.0


class Model(NamedTuple):
    """A in CSR form, and the constants of the objective."""

    indptr: IntArray
    indices: IntArray
    weights: FloatArray
    unit_count: int
    sparsity: float
    smoothness: float

    @property
    def size(self) -> int:
        return len(self.indptr) - 1


class Factor(NamedTuple):
    """Theta, or psi transposed, in CSR form: a row for each protein, a column for each unit."""

    indptr: IntArray  # int64
    units: IntArray  # int32
    values: FloatArray  # float32

    @classmethod
    def of(cls, matrix: sparse.sparray | FloatArray) -> "Factor":
        rows = sparse.csr_array(matrix)
        return cls(
            rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data.astype("f4")
        )

    def matrix(self, unit_count: int) -> sparse.csr_array:
        shape = (len(self.indptr) - 1, unit_count)
        rows = sparse.csr_array((self.values, self.units, self.indptr), shape, float, copy=True)
        rows.eliminate_zeros()
        rows.sort_indices()
        return rows


class Fit(NamedTuple):
    theta: Factor
    psi: Factor


def make_model(network: Network, unit_count: int, sparsity: float, smoothness: float) -> Model:
    """Confidences count in multiples of their median, so that their scale does not matter."""
    positive = network.weights[network.weights > 0]
    typical = float(np.median(positive)) if len(positive) else 1.0
    weights = (np.minimum(network.weights, MAX_WEIGHT * typical) / typical).astype(np.float32)
    return Model(network.indptr, network.indices, weights, unit_count, sparsity, smoothness)

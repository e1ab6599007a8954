"""Theta, or psi transposed, stored so that threads can rewrite rows of changing length."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.rsrgm.model import Positions


class Factor(NamedTuple):
    """A sparse row for each protein, with gaps between the rows.

    A *whole* row lists every unit in order, zeros included, and is worked on as a plain vector.
    Any other row lists its units in no order.
    """

    starts: IntArray
    lengths: IntArray
    units: Positions
    values: FloatArray  # float32
    plain: FloatArray  # the values as the update left them, before momentum; 0 for a new entry
    totals: FloatArray  # of each unit's values

    @classmethod
    def of_sparse(cls, matrix: sparse.csr_array) -> Factor:
        matrix = matrix.sorted_indices()
        indptr, values = matrix.indptr.astype(np.int64), matrix.data.astype(np.float32)
        units = matrix.indices.astype(np.uint32)
        return cls(indptr[:-1], np.diff(indptr), units, values, values, matrix.sum(axis=0))

    @classmethod
    def of_dense(cls, matrix: FloatArray) -> Factor:
        proteins, unit_count = matrix.shape
        lengths = np.full(proteins, unit_count, np.int64)
        units = np.tile(np.arange(unit_count, dtype=np.uint32), proteins)
        values = matrix.astype(np.float32, copy=False).ravel()
        totals = matrix.sum(axis=0, dtype=float)
        return cls(np.cumsum(lengths) - lengths, lengths, units, values, values, totals)

    def matrix(self) -> sparse.csr_array:
        """Proteins × units."""
        indptr = np.concatenate([[0], np.cumsum(self.lengths)])
        used = np.repeat(self.starts - indptr[:-1], self.lengths) + np.arange(indptr[-1])
        entries = (self.values[used].astype(float), self.units[used], indptr)
        matrix = sparse.csr_array(entries, shape=(len(self.starts), len(self.totals)))
        matrix.eliminate_zeros()
        matrix.sort_indices()
        return matrix

"""Theta, or psi transposed, stored so that threads can rewrite rows of changing length."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.rsrgm.model import Positions

BLOCK = 8


class Factor(NamedTuple):
    """A sparse row for each protein, with gaps between the rows.

    A *whole* row lists every unit in order, zeros included, and is worked on as a plain vector.
    Any other row lists its units in no order, and is read a block at a time: zeros for units past
    the last real one fill up its last block.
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
        lengths = np.diff(matrix.indptr).astype(np.int64)
        room = padded(lengths)
        starts = np.cumsum(room) - room
        units = np.tile(np.arange(BLOCK, dtype=np.uint32) + matrix.shape[1], room.sum() // BLOCK)
        values = np.zeros(len(units), np.float32)
        used = _used(starts, matrix.indptr)
        units[used], values[used] = matrix.indices, matrix.data
        return cls(starts, lengths, units, values, values, matrix.sum(axis=0))

    @classmethod
    def of_dense(cls, matrix: FloatArray) -> Factor:
        """Whole rows need no filling."""
        proteins, unit_count = matrix.shape
        lengths = np.full(proteins, unit_count, np.int64)
        units = np.tile(np.arange(unit_count, dtype=np.uint32), proteins)
        values = matrix.astype(np.float32, copy=False).ravel()
        totals = matrix.sum(axis=0, dtype=float)
        return cls(np.cumsum(lengths) - lengths, lengths, units, values, values, totals)

    def matrix(self) -> sparse.csr_array:
        """Proteins × units."""
        indptr = np.concatenate([[0], np.cumsum(self.lengths)])
        used = _used(self.starts, indptr)
        entries = (self.values[used].astype(float), self.units[used], indptr)
        matrix = sparse.csr_array(entries, shape=(len(self.starts), len(self.totals)))
        matrix.eliminate_zeros()
        matrix.sort_indices()
        return matrix


def padded(lengths: IntArray) -> IntArray:
    return (lengths + (BLOCK - 1)) // BLOCK * BLOCK


def _used(starts: IntArray, indptr: IntArray) -> IntArray:
    return np.repeat(starts - indptr[:-1], np.diff(indptr)) + np.arange(indptr[-1])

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
    def of(cls, units: IntArray, values: FloatArray, unit_count: int) -> Factor:
        """From one row of `values` a protein, and the units that they belong to."""
        proteins, length = values.shape
        flat_units = np.broadcast_to(units, values.shape).astype(np.uint32, order="C").ravel()
        flat = values.astype(np.float32, copy=False).ravel()
        starts = np.arange(proteins, dtype=np.int64) * length
        totals = np.zeros(unit_count)
        np.add.at(totals, flat_units, flat.astype(float))
        return cls(starts, np.full(proteins, length, np.int64), flat_units, flat, flat, totals)

    def matrix(self) -> sparse.csr_array:
        """Proteins × units."""
        indptr = np.concatenate([[0], np.cumsum(self.lengths)])
        used = np.repeat(self.starts - indptr[:-1], self.lengths) + np.arange(indptr[-1])
        entries = (self.values[used].astype(float), self.units[used], indptr)
        matrix = sparse.csr_array(entries, shape=(len(self.starts), len(self.totals)))
        matrix.eliminate_zeros()
        matrix.sort_indices()
        return matrix

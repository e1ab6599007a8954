"""Dimers, which close no triangle: two proteins that bind each other and little else.

With c the confidence, and t(u) = 1/2 + the sum of c^2 over u's interactions,

    exclusivity(u,v) = c(u,v)^4 / sqrt(t(u) t(v))
"""

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.neocomplex.confidences import by_row, scale_confidences
from cyplugin.methods.neocomplex.growth import Candidates

UNSEEN_PARTNERS = 0.5
EXCLUSIVITY_FACTOR = 0.75


def find_pairs(
    network: Network, weights: FloatArray, in_complexes: IntArray, stringency: float
) -> Candidates:
    """The pairs outside every complex in which each protein is the other's one best partner."""
    rows, columns = network.rows, network.indices
    squares = np.square(scale_confidences(weights))
    totals = UNSEEN_PARTNERS + by_row(np.add, network, squares)
    exclusivity = (np.square(squares) / np.sqrt(totals[rows] * totals[columns])).round(9)
    best = exclusivity == by_row(np.maximum, network, exclusivity)[rows]
    free = np.bincount(rows[best], minlength=len(network)) == 1
    free[in_complexes] = False
    partner = np.full(len(network), -1)
    partner[rows[best & free[rows]]] = columns[best & free[rows]]
    mutual = (partner[rows] == columns) & (partner[columns] == rows) & (rows < columns)
    slots = np.flatnonzero(mutual & (exclusivity > EXCLUSIVITY_FACTOR * stringency**0.5))
    members = np.column_stack([rows[slots], columns[slots]]).ravel()
    return Candidates(np.full(len(slots), 2), exclusivity[slots], members, np.ones(len(members)))

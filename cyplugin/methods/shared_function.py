"""Weighs interactions by how much of their function the two proteins share.

A protein is a vector over its terms, each counting log(annotated proteins / its carriers), so that
a rare term says more. With s the cosine of an edge's two ends, its confidence c becomes

    sqrt(c) (0.15 + 0.85 sqrt(s))

The root of c keeps two weak kinds of evidence together from counting as none.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.methods.kernels import kernel
from cyplugin.methods.neocomplex.confidences import scale_confidences

UNRELATED_SHARE = 0.15
DIGITS = 6  # hides the last bits of the logarithms, which depend on the CPU


def weigh_by_function(
    network: Network, carriers: Sequence[sparse.csr_array]
) -> tuple[Network, int]:
    """The weighed network, and how many of its edges have terms at both ends.

    Each of `carriers` is terms × proteins, and their cosines are averaged. An edge with an end of
    unknown function gets the median of the others, which neither favours nor hides it.
    """
    cosines, known = zip(*(_cosines(network, each) for each in carriers), strict=True)
    similarity, judged = np.mean(cosines, axis=0).round(DIGITS), np.any(known, axis=0)
    if not judged.any():
        return network, 0
    similarity[~judged] = np.median(similarity[judged])
    factors = UNRELATED_SHARE + (1 - UNRELATED_SHARE) * np.sqrt(similarity)
    weights = np.sqrt(scale_confidences(network.weights)) * factors
    summary = replace(network.summary, weight_column=network.summary.weight_column or "function")
    return replace(network, weights=weights, summary=summary), int(judged.sum()) // 2


def _cosines(network: Network, carriers: sparse.csr_array) -> tuple[FloatArray, BoolArray]:
    """For each slot, and whether both its ends have a term."""
    terms = carriers.T.tocsr()
    annotated, counts = np.diff(terms.indptr) > 0, np.diff(carriers.indptr)
    # A term that one protein has alone cannot be shared, so it must not count against sharing.
    rarity = np.log((annotated.sum() + 1) / np.maximum(counts, 1)) * (counts > 1)
    squares, products = np.square(rarity), np.zeros(len(network.indices))
    layout = terms.indptr.astype(np.int64), terms.indices.astype(np.int32)
    _sum_shared(network.indptr, network.indices, *layout, squares, np.zeros(len(rarity)), products)
    lengths = np.sqrt(terms @ squares)
    both = lengths[network.rows] * lengths[network.indices]
    return products / np.where(both > 0, both, 1), both > 0


@kernel()
def _sum_shared(
    indptr: IntArray,
    indices: IntArray,
    starts: IntArray,
    terms: IntArray,
    squares: FloatArray,
    marks: FloatArray,
    products: FloatArray,
) -> None:
    for protein in range(len(indptr) - 1):
        own = terms[starts[protein] : starts[protein + 1]]
        for term in own:
            marks[term] = squares[term]
        for slot in range(indptr[protein], indptr[protein + 1]):
            total = 0.0
            for term in terms[starts[indices[slot]] : starts[indices[slot] + 1]]:
                total += marks[term]
            products[slot] = total
        for term in own:
            marks[term] = 0.0

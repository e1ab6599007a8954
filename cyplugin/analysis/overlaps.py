"""The pairs of sets, one from each of two collections, that share proteins."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray

# A pair matches at an overlap score of 1/5, compared in integers so that the boundary is exact.
MATCH_DENOMINATOR = 5


@dataclass(frozen=True)
class Overlaps:
    first: IntArray
    second: IntArray
    shared: IntArray
    products: IntArray  # of the two sizes

    @property
    def scores(self) -> FloatArray:
        return self.shared**2 / self.products

    @property
    def matches(self) -> BoolArray:
        return MATCH_DENOMINATOR * self.shared**2 >= self.products

    def best_matches_first(self) -> list[tuple[int, int, int, float]]:
        """Each matching pair with its shared count and overlap score."""
        scores = self.scores
        order = np.lexsort((self.second, self.first, -scores))
        order = order[self.matches[order]]
        columns = (self.first, self.second, self.shared, scores.round(6))
        return list(zip(*(column[order].tolist() for column in columns), strict=True))


def memberships(
    first: Sequence[Collection[Hashable]], second: Sequence[Collection[Hashable]]
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Two sets-by-proteins matrices with the same columns."""
    sets = [*first, *second]
    index: dict[Hashable, int] = {}
    columns = [index.setdefault(protein, len(index)) for members in sets for protein in members]
    matrix = sparse.csr_array(
        (np.ones(len(columns), np.int64), columns, np.cumsum([0, *map(len, sets)])),
        shape=(len(sets), len(index)),
    )
    return matrix[: len(first)], matrix[len(first) :]


def overlaps(first: sparse.csr_array, second: sparse.csr_array) -> Overlaps:
    pairs = (first @ second.T).tocoo()
    products = first.sum(axis=1)[pairs.row] * second.sum(axis=1)[pairs.col]
    return Overlaps(pairs.row, pairs.col, pairs.data, products)

"""Tests whether a cluster's members are shifted, or are hits, as a whole."""

from collections.abc import Sequence

import numpy as np
from scipy.special import gammaln, ndtr, ndtri

from cyplugin.analysis.enrichment import upper_tail
from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.result import Measurement
from cyplugin.core.significance import SMALLEST, benjamini_hochberg, rounded

FEWEST_MEASURED = 2  # one protein is not a whole
STEPS_PER_DEVIATION = 10
MOST_SUMMED = 100  # the sum of more scores is as good as normal


def is_flag(values: FloatArray) -> bool:
    return bool(np.isin(values[~np.isnan(values)], (0, 1)).all())


def measure_groups(values: FloatArray, groups: Sequence[IntArray]) -> list[Measurement]:
    """`values` has one for each protein, or NaN. A group is set against all that have one."""
    known = ~np.isnan(values)
    groups = [group[known[group]] for group in groups]
    counts = np.array([len(group) for group in groups], np.int64)
    tested = np.flatnonzero(counts >= FEWEST_MEASURED)
    scores = np.zeros(len(values), np.int64)
    scores[known] = values[known] if is_flag(values) else _normal_scores(values[known])
    sums = np.array([scores[groups[number]].sum() for number in tested], np.int64)
    test = _enriched if is_flag(values) else _shifted
    p_values = test(scores[known], sums, counts[tested]).clip(SMALLEST, 1)
    fdrs = benjamini_hochberg(p_values)
    outcomes = {
        number: (rounded(p_value), rounded(fdr))
        for number, p_value, fdr in zip(tested.tolist(), p_values, fdrs, strict=True)
    }
    return [
        Measurement(
            float((values[group] / len(group)).sum()) if len(group) else None,
            len(group),
            *outcomes.get(number, (None, None)),
        )
        for number, group in enumerate(groups)
    ]


def _enriched(flags: IntArray, hits: IntArray, counts: IntArray) -> FloatArray:
    return upper_tail(hits, len(flags), np.full(len(hits), flags.sum()), counts)


def _normal_scores(values: FloatArray) -> IntArray:
    """Ranks as steps along a normal curve, so that neither units nor one outlier matter."""
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    steps = (STEPS_PER_DEVIATION * ndtri((ties.cumsum() - ties / 2) / len(values))).round()
    return (steps - steps[0]).astype(np.int64)[which]


def _shifted(scores: IntArray, sums: IntArray, counts: IntArray) -> FloatArray:
    """Two-sided. The sums' distribution is worked out, as many ties make it far from normal."""
    total = len(scores)
    if not scores.any():
        return np.ones(len(sums))
    # Proteins are drawn without replacement, so a deviation counts for more than it would with it.
    deviations = (sums - counts * scores.mean()) * np.sqrt(total / (total - counts + 1))
    tails = ndtr(-abs(deviations) / (scores.std() * np.sqrt(counts)))
    single, summed = np.bincount(scores) / total, np.ones(1)
    for count in range(1, min(counts.max(initial=0), MOST_SUMMED) + 1):
        summed = np.convolve(summed, single)
        for row in np.flatnonzero(counts == count):
            place = np.clip(count * scores.mean() + deviations[row], 0, len(summed) - 1)
            above, below = summed[int(place) :], summed[: int(np.ceil(place)) + 1]
            tails[row] = min(above.sum(), below.sum())
    one_set = np.exp(gammaln(counts + 1) + gammaln(total - counts + 1) - gammaln(total + 1))
    return 2 * np.maximum(tails, one_set)

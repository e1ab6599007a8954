"""Tests whether a group kept fewer of its interactions than such groups usually do."""

from typing import NamedTuple

import numpy as np
from scipy.special import betaln, gammaln, ndtri

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray

EDGES_PER_BAND, MOST_BANDS = 200, 10
FEWEST_PEERS = 10  # with fewer groups, the whole network sets the standard
OUTLYING, TRIMMED = 3.0, 2.0  # standard deviations
TRIMMINGS = 10
ERRATIC_SHARE, FEWEST_ERRATIC = 0.02, 6
LEAST_SPREAD, LEAST_SPREAD_OF_ONE = 0.02, 0.1  # a protein's interactions share its noise
LEAST_VARIANCE = 0.09  # of one interaction's being kept, as when nine in ten are


class Interactions(NamedTuple):
    """One condition's."""

    confidences: FloatArray
    kept: BoolArray  # by the other condition


def loss_p_values(
    edges: Interactions,
    groups: IntArray,
    members: IntArray,
    count: int,
    broken: BoolArray | None = None,
) -> FloatArray:
    """Group `groups[i]` has the interaction `members[i]`. The test is beta-binomial.

    The usual share is taken among interactions of like confidence, since a sparser study loses
    the weak ones first. Interactions come and go together, so the spread between groups is
    measured too. Groups that lie far below the rest are left out of both.
    Single proteins are erratic, so of those only a few are, and those of `broken` complexes.
    """
    if not len(members):
        return np.ones(count)
    had = np.bincount(groups, minlength=count)
    kept = np.bincount(groups[edges.kept[members]], minlength=count)
    shortfalls = _shortfalls(had, kept)
    limit = np.full(count, OUTLYING)
    if broken is not None:
        rest = np.sort(shortfalls[(had > 0) & ~broken])[::-1]
        spared = max(int(ERRATIC_SHARE * len(rest)), FEWEST_ERRATIC)
        limit = np.where(broken, limit, rest[spared:].max(initial=OUTLYING))
    usual = (had > 0) & (shortfalls <= limit)
    enough = np.count_nonzero(usual) >= FEWEST_PEERS
    standard = np.full(len(edges.kept), not enough)
    standard[members] = False
    standard[members[usual[groups]]] = True

    bands = _bands(edges.confidences, standard)
    cells, shape = groups * MOST_BANDS + bands[members], (count, MOST_BANDS)

    def by_band(chosen: BoolArray) -> IntArray:
        return np.bincount(cells[chosen[members]], minlength=count * MOST_BANDS).reshape(shape)

    def elsewhere(chosen: BoolArray) -> IntArray:
        return np.bincount(bands[chosen], minlength=MOST_BANDS) - by_band(chosen)

    peers = elsewhere(standard) + 1
    shares = (elsewhere(standard & edges.kept) + 0.5) / peers
    mixture = by_band(np.ones(len(standard), bool)) / np.maximum(had, 1)[:, None]
    share = (mixture * shares).sum(axis=1).clip(1e-9, 1 - 1e-9)
    doubt = 1 / (peers.sum(axis=1) - MOST_BANDS + 2)  # about the share itself
    spread = LEAST_SPREAD if broken is None else LEAST_SPREAD_OF_ONE
    if enough:
        alone = (mixture * shares * (1 - shares)).sum(axis=1)
        spread = max(_correlation(had[usual], kept[usual], share[usual], alone[usual]), spread)
    weight = 1 / np.minimum(spread + doubt, 0.9) - 1
    return _lower_tail(kept, had, share * weight, (1 - share) * weight)


def _shortfalls(had: IntArray, kept: IntArray) -> FloatArray:
    """How far below the median each group's share lies, in robust standard deviations.

    The median and deviation are taken again without the groups far below, which may be many.
    """
    shares, usual = kept / np.maximum(had, 1), had > 0
    for _ in range(TRIMMINGS):
        middle = np.median(shares[usual])
        deviation = np.median(abs(shares[usual] - middle)) / ndtri(0.75)
        binomial = max(middle * (1 - middle), LEAST_VARIANCE) / np.maximum(had, 1)
        shortfalls = (middle - shares) / np.sqrt(np.maximum(deviation**2, binomial))
        usual = (had > 0) & (shortfalls <= TRIMMED)
    return shortfalls


def _bands(confidences: FloatArray, standard: BoolArray) -> IntArray:
    ordered = np.sort(confidences[standard])
    count = min(max(len(ordered) // EDGES_PER_BAND, 1), MOST_BANDS)
    return np.searchsorted(ordered[np.arange(1, count) * len(ordered) // count], confidences)


def _correlation(had: IntArray, kept: IntArray, share: FloatArray, variance: FloatArray) -> float:
    """Between the fates of two interactions of one group, by the method of moments."""
    binomial = had * variance
    excess = ((kept - had * share) ** 2 - binomial) / had**1.5
    return float(excess.sum() / max((binomial * (had - 1) / had**1.5).sum(), 1e-9))


def _lower_tail(kept: IntArray, had: IntArray, alpha: FloatArray, beta: FloatArray) -> FloatArray:
    """P(X <= kept). scipy.stats agrees, but takes a second to import."""
    tail = np.ones(len(kept))
    low = np.flatnonzero(kept < had * alpha / (alpha + beta))
    lengths = kept[low] + 1
    rows = np.repeat(np.arange(len(low)), lengths)
    k = np.arange(len(rows)) - (lengths.cumsum() - lengths)[rows]
    n, a, b = had[low][rows], alpha[low][rows], beta[low][rows]
    ways = gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
    tail[low] = np.bincount(rows, np.exp(ways + betaln(k + a, n - k + b) - betaln(a, b)), len(low))
    return tail

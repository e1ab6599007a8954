"""False discovery rates, with numpy alone."""

import numpy as np

from cyplugin.core.arrays import FloatArray

SMALLEST = 1e-300  # a probability is never shown as 0


def q_values(expected: FloatArray) -> FloatArray:
    """From how many findings chance would give that are at least as good as each."""
    order = np.argsort(expected, kind="stable")
    shares = expected[order] / np.arange(1, len(order) + 1)
    found = np.empty(len(order))
    found[order] = np.minimum.accumulate(shares[::-1])[::-1]
    return found.clip(SMALLEST, 1.0)


def benjamini_hochberg(p_values: FloatArray) -> FloatArray:
    return q_values(p_values * len(p_values))


def rounded(probability: float) -> float:
    """To three digits, which is more than is known, and the same on every computer."""
    return float(f"{probability:.3g}")

"""An order of proteins that survives shuffling rows and reopening a session."""

from collections.abc import Sequence

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray

MAX_REFINEMENTS = 20


def canonical_order(
    names: Sequence[str], low: IntArray, high: IntArray, weights: FloatArray
) -> IntArray:
    """Sort by name, and namesakes by their surroundings (colour refinement).

    Shorter names come first, so that numbered nodes, such as a matrix's, keep their order.
    """
    distinct = sorted(sorted(dict.fromkeys(names)), key=len)
    rank = {name: position for position, name in enumerate(distinct)}
    colours = np.array([rank[name] for name in names], dtype=np.int64)
    classes = len(distinct)
    for _ in range(MAX_REFINEMENTS):
        if classes == len(names):
            break
        scrambled = np.random.default_rng(0).integers(2**63, size=classes, dtype=np.uint64)
        surroundings = np.zeros(len(names), dtype=np.uint64)
        weight_bits = weights.view(np.uint64) | np.uint64(1)
        for here, there in ((low, high), (high, low)):
            np.add.at(surroundings, here, scrambled[colours[there]] * weight_bits)
        pairs = np.column_stack([colours, surroundings.view(np.int64)])
        refined, colours = np.unique(pairs, axis=0, return_inverse=True)
        if len(refined) == classes:
            break
        colours, classes = colours.ravel(), len(refined)
    return np.argsort(colours * len(names) + np.arange(len(names)))

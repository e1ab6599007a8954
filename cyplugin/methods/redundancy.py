"""Removes clusters that resemble a better one."""

import numpy as np

from cyplugin.core.arrays import BoolArray, IntArray
from cyplugin.core.progress import SILENT, Progress
from cyplugin.methods.kernels import kernel

STEPS_PER_PAUSE = 20_000_000


def distinct(
    starts: IntArray, members: IntArray, max_overlap: float, progress: Progress = SILENT
) -> BoolArray:
    """Which groups neither equal an earlier kept one nor overlap it by more than `max_overlap`.

    The overlap score of A and B is |A & B|^2 / (|A| |B|).
    """
    count = len(starts) - 1
    kept, shared = np.zeros(count, np.bool_), np.zeros(count, np.int64)
    # The kept groups of protein p are holders[first[p]:last[p]].
    first = np.concatenate([[0], np.cumsum(np.bincount(members))])
    last, holders = first.copy(), np.empty(len(members), np.int32)
    group = 0
    while group < count:
        progress.report(group / count, "Removing redundant complexes")
        group = _keep_distinct(
            starts, members, float(max_overlap), group, first, last, holders, shared, kept
        )
    return kept


@kernel()
def _keep_distinct(
    starts: IntArray,
    members: IntArray,
    max_overlap: float,
    start: int,
    first: IntArray,
    last: IntArray,
    holders: IntArray,
    shared: IntArray,
    kept: BoolArray,
) -> int:
    """Judge groups from `start` for a while; returns the next one."""
    steps = 0
    for group in range(start, len(kept)):
        if steps > STEPS_PER_PAUSE:
            return group
        size = starts[group + 1] - starts[group]
        kept[group] = True
        for place in range(starts[group], starts[group + 1]):
            for held in range(first[members[place]], last[members[place]]):
                shared[holders[held]] += 1
                steps += 1
        for place in range(starts[group], starts[group + 1]):
            for held in range(first[members[place]], last[members[place]]):
                other = holders[held]
                if shared[other]:
                    overlap = shared[other] ** 2 / (size * (starts[other + 1] - starts[other]))
                    if overlap > max_overlap or overlap == 1:
                        kept[group] = False
                    shared[other] = 0
        if kept[group]:
            for place in range(starts[group], starts[group + 1]):
                holders[last[members[place]]] = group
                last[members[place]] += 1
    return len(kept)

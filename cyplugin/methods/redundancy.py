"""Removes clusters that resemble a better one."""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.progress import SILENT, Progress
from cyplugin.methods.kernels import kernel

STEPS_PER_PAUSE = 20_000_000


class Thrift(NamedTuple):
    """Limits on how far a group may repeat all the kept ones together."""

    # For each group. Its crowding is the mean, over its members, of sqrt(kept groups that hold it).
    # Infinity exempts it from all of these limits.
    max_crowding: FloatArray
    shares: FloatArray  # for each member of each group, the share of its ties that lie inside
    densities: FloatArray  # for each group
    # A protein's home is the kept group with its largest share. A group whose members have more
    # than this share at home, on average, must be `contrast` times as dense as their homes.
    max_explained: float
    contrast: float


def distinct(
    starts: IntArray,
    members: IntArray,
    max_overlap: float,
    progress: Progress = SILENT,
    thrift: Thrift | None = None,
) -> BoolArray:
    """Which groups neither equal an earlier kept one nor overlap it by more than `max_overlap`.

    The overlap score of A and B is |A & B|^2 / (|A| |B|).
    """
    count = len(starts) - 1
    kept, shared = np.zeros(count, np.bool_), np.zeros(count, np.int64)
    # The kept groups of protein p are holders[first[p]:last[p]].
    first = np.concatenate([[0], np.cumsum(np.bincount(members))])
    last, holders = first.copy(), np.empty(len(members), np.int32)
    thrift = thrift or Thrift(
        np.full(count, np.inf), np.zeros(len(members)), np.zeros(count), 1.0, 0.0
    )
    scratch = first, last, holders, shared, np.zeros(len(first)), np.zeros(len(first))
    group = 0
    while group < count:
        progress.report(group / count, "Removing redundant complexes")
        group = _keep_distinct(starts, members, float(max_overlap), thrift, group, *scratch, kept)
    return kept


@kernel()
def _keep_distinct(
    starts: IntArray,
    members: IntArray,
    max_overlap: float,
    thrift: Thrift,
    start: int,
    first: IntArray,
    last: IntArray,
    holders: IntArray,
    shared: IntArray,
    home_shares: FloatArray,
    home_densities: FloatArray,
    kept: BoolArray,
) -> int:
    """Judge groups from `start` for a while; returns the next one."""
    steps = 0
    for group in range(start, len(kept)):
        if steps > STEPS_PER_PAUSE:
            return group
        size = starts[group + 1] - starts[group]
        crowding = explained = usual = 0.0
        for member in members[starts[group] : starts[group + 1]]:
            crowding += np.sqrt(last[member] - first[member])
            explained += home_shares[member]
            usual += home_densities[member]
        sample = thrift.densities[group] * size < thrift.contrast * usual
        sample &= explained > thrift.max_explained * size
        limit = thrift.max_crowding[group]
        if limit < np.inf and (sample or crowding > limit * size):
            continue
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
                if thrift.shares[place] > home_shares[members[place]]:
                    home_shares[members[place]] = thrift.shares[place]
                    home_densities[members[place]] = thrift.densities[group]
    return len(kept)

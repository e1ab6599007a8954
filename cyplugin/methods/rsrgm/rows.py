"""The multiplicative update of one protein's row, computed on its edges only.

A is symmetric, so theta and psi transposed follow one rule, each with the other held still:

    value <- value * gain / (cost + beta * degree * value)
    gain = sum over neighbours of A * (1 / mean + beta) * their value in the other factor
    cost = the unit's total in the other factor + lambda

The search magnifies rounding, so every sum has one order: no fastmath, whatever it would gain.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.kernels import kernel
from cyplugin.methods.rsrgm.factor import BLOCK
from cyplugin.methods.rsrgm.model import Positions
from cyplugin.methods.rsrgm.prefetch import prefetch

# A row that holds more than one unit in this many is quicker to handle whole.
WHOLE_FROM = 8
# How many links ahead a neighbour's row is fetched, and before that its place.
NEAR, FAR = 10, 24
# The most that momentum may shrink or stretch a value.
MIN_STRETCH, MAX_STRETCH = 0.3, 2.0
# Stands in for the value of an entry that is being revived.
TYPICAL_VALUE = 0.3

# The leading fields of a `Model` and of a `Factor`.
Graph = tuple[IntArray, Positions, FloatArray, FloatArray]
Rows = tuple[IntArray, IntArray, Positions, FloatArray]
RowsWithPlain = tuple[IntArray, IntArray, Positions, FloatArray, FloatArray]


@kernel(error_model="numpy")
def update_rows(
    start: int,
    stop: int,
    graph: Graph,
    own: RowsWithPlain,
    other: Rows,
    costs: FloatArray,
    newcomers: IntArray,
    most_units: int,
    constants: FloatArray,
    scratch: tuple[FloatArray, FloatArray, FloatArray, FloatArray, FloatArray, Positions],
    new: RowsWithPlain,
    totals: FloatArray,
) -> None:
    """Write rows `start:stop` of `new`, and add them to `totals`. `scratch` starts as zeros.

    It is one function since numba counts references to each array that a call is given, and
    threads then wait for each other.
    """
    indptr, indices, weights, background = graph
    own_starts, own_lengths, own_units, own_values, own_plain = own
    starts, lengths, units, values = other
    new_starts, new_lengths, new_units, new_values, new_plain = new
    row, plain, gains, worth, pulls, kept = scratch
    smoothness, floor, revival, momentum = constants[0], constants[1], constants[2], constants[3]
    unit_count, block = len(costs) - BLOCK, np.uint64(BLOCK)
    near, far, final_slot = np.uint64(NEAR), np.uint64(FAR), np.uint64(len(indices) - 1)
    at: Any  # unsigned, which mypy does not see of a range
    for protein in range(start, stop):
        own_first = np.uint64(own_starts[protein])
        own_last = own_first + np.uint64(own_lengths[protein])
        for at in range(own_first, own_last):
            row[own_units[at]], gains[own_units[at]] = own_values[at], 0

        first_slot, last_slot = np.uint64(indptr[protein]), np.uint64(indptr[protein + 1])
        degree, touched = np.float32(0), 0
        for slot in range(first_slot, last_slot):
            _fetch(starts, indices[min(slot + far, final_slot)])
            _fetch(lengths, indices[min(slot + far, final_slot)])
            _fetch(units, starts[indices[min(slot + near, final_slot)]])
            _fetch(values, starts[indices[min(slot + near, final_slot)]])
            first, length = np.uint64(starts[indices[slot]]), lengths[indices[slot]]
            weight, mean, at = np.float32(weights[slot]), background[slot], first
            if length == unit_count:
                mean += _dot(row, values, first, np.uint64(length), worth)
            while length != unit_count and at < first + np.uint64(length):
                part = np.float32(0)
                for lane in range(block):
                    part += row[units[at + lane]] * values[at + lane]
                mean, at = mean + part, at + block
            pulls[slot - first_slot] = weight / mean + weight * smoothness
            degree, touched = degree + weight, touched + length

        for slot in range(first_slot, last_slot):
            first, length = np.uint64(starts[indices[slot]]), lengths[indices[slot]]
            pull, at = pulls[slot - first_slot], first
            if length == unit_count:
                for unit in range(np.uint64(length)):
                    gains[unit] += pull * values[first + unit]
            while length != unit_count and at < first + np.uint64(length):
                listed = _block(units, at)
                for lane in range(block):
                    gains[listed[lane]] += pull * values[at + lane]
                at += block

        count, stiffness = 0, smoothness * degree
        for at in range(own_first, own_last):
            unit, value = own_units[at], own_values[at]
            if value == 0:
                continue
            ratio = gains[unit] / (costs[unit] + stiffness * value)
            value *= ratio
            worth[count], row[unit], gains[unit] = value * gains[unit], 0, 0
            if ratio > 1 or worth[count] > floor:
                plain[unit] = value
                if momentum > 0 and own_plain[at] > 0:
                    stretch = 1 + momentum * (value / own_plain[at] - 1)
                    value *= min(max(stretch, MIN_STRETCH), MAX_STRETCH)
                row[unit], kept[count] = value, unit
                count += 1
                if count > most_units:
                    count, least = most_units, _least(worth, 0, count)
                    row[kept[least]] = 0
                    kept[least], worth[least] = kept[count], worth[count]

        # The gains that are left belong to zeros; one above its cost would lower the objective.
        old, room, vacant, bar = count, count + newcomers[protein], count, np.float32(1)
        if revival > 0 and touched >= unit_count:
            for unit in range(np.uint64(unit_count)):
                if gains[unit] > bar * costs[unit]:
                    kept[vacant], worth[vacant] = unit, gains[unit] / costs[unit]
                    count, vacant, bar = _next_place(worth, old, count, room)
                gains[unit] = 0
        for slot in range(
            first_slot, last_slot if revival > 0 and touched < unit_count else first_slot
        ):
            at = np.uint64(starts[indices[slot]])
            last = at + np.uint64(lengths[indices[slot]])
            while at < last:
                listed = _block(units, at)
                best, top = np.uint32(0), np.float32(0)  # a block puts forward only its best
                for lane in range(block):
                    unit = listed[lane]
                    ratio, gains[unit] = gains[unit] / costs[unit], 0
                    best, top = unit if ratio > top else best, max(ratio, top)
                if top > bar:
                    kept[vacant], worth[vacant] = best, top
                    count, vacant, bar = _next_place(worth, old, count, room)
                at += block
        for place in range(old, count):
            unit = kept[place]
            row[unit] = revival * (1 - 1 / worth[place]) / (costs[unit] + TYPICAL_VALUE * stiffness)
            plain[unit] = 0

        if count * WHOLE_FROM > unit_count:
            count = unit_count
            for unit in range(unit_count):
                kept[unit] = unit
        first, new_lengths[protein] = np.uint64(new_starts[protein]), count
        for at in range(np.uint64(count)):
            unit = kept[at]
            new_units[first + at] = unit
            new_plain[first + at] = plain[unit]
            new_values[first + at] = row[unit]  # last: without momentum both arrays are one
            totals[unit] += row[unit]
            row[unit] = 0
        for at in range(np.uint64(count), np.uint64(count + -count % BLOCK)):
            new_units[first + at], new_values[first + at] = np.uint64(unit_count) + at % block, 0


@kernel(forceinline=True)
def _fetch(items: NDArray[Any], at: int) -> None:
    prefetch(np.int64(items.ctypes.data) + np.int64(at) * items.itemsize)  # type: ignore[call-arg]


@kernel(forceinline=True)
def _block(items: NDArray[Any], at: np.uint64) -> tuple[Any, ...]:
    """Read before any is used, so that no store to `gains` holds up the next load."""
    u = np.uint64
    return (
        items[at], items[at + u(1)], items[at + u(2)], items[at + u(3)],
        items[at + u(4)], items[at + u(5)], items[at + u(6)], items[at + u(7)],
    )  # fmt: skip


@kernel(forceinline=True)
def _dot(
    row: FloatArray, values: FloatArray, first: np.uint64, length: np.uint64, sums: FloatArray
) -> np.float32:
    """Added up strip by strip, which vectorises, yet in one order whatever the CPU."""
    strips = np.uint64(BLOCK)
    width = length // strips
    for at in range(width):
        across = np.float32(0)
        for strip in range(strips):
            across += row[strip * width + at] * values[first + strip * width + at]
        sums[at] = across
    total = np.float32(0)
    for at in range(width):
        total += sums[at]
    for at in range(strips * width, length):
        total += row[at] * values[first + at]
    return total


@kernel(forceinline=True)
def _next_place(worth: FloatArray, old: int, count: int, room: int) -> tuple[int, int, np.float32]:
    """After a newcomer: the row's length, the next one's place, and the worth it must beat."""
    if count + 1 < room:
        return count + 1, count + 1, np.float32(1)
    least = _least(worth, old, room)
    return room, least, worth[least]


@kernel(forceinline=True)
def _least(keys: FloatArray, start: int, stop: int) -> int:
    least = start
    for at in range(start + 1, stop):
        least = at if keys[np.uint64(at)] < keys[np.uint64(least)] else least
    return least

"""The multiplicative update of one protein's row, computed on its edges only.

A is symmetric, so theta and psi transposed follow one rule, each with the other held still:

    value <- value * gain / (cost + beta * degree * value)
    gain = sum over neighbours of A * (1 / mean + beta) * their value in the other factor
    cost = the unit's total in the other factor + lambda
"""

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.kernels import kernel
from cyplugin.methods.rsrgm.model import EPSILON, Positions

# A row that holds more than one unit in this many is quicker to handle whole.
WHOLE_FROM = 16
STRIPS = 8
# The most that momentum may shrink or stretch a value.
MIN_STRETCH, MAX_STRETCH = 0.3, 2.0
# Stands in for the value of an entry that is being revived.
TYPICAL_VALUE = 0.3

# The leading fields of a `Model` and of a `Factor`.
Graph = tuple[IntArray, Positions, FloatArray]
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
    constants: FloatArray,
    scratch: tuple[FloatArray, FloatArray, FloatArray, Positions],
    new: RowsWithPlain,
    totals: FloatArray,
) -> None:
    """Write rows `start:stop` of `new`, and add them to `totals`. `scratch` starts as zeros."""
    own_starts, own_lengths, own_units, own_values, own_plain = own
    new_starts, new_lengths, new_units, new_values, new_plain = new
    row, plain, gains, kept = scratch
    smoothness, floor, revival, momentum = constants[0], constants[1], constants[2], constants[3]
    unit_count = len(costs)
    sums = np.empty(unit_count // STRIPS, np.float32)
    for protein in range(start, stop):
        first = np.uint64(own_starts[protein])
        last = first + np.uint64(own_lengths[protein])
        for at in range(first, last):
            row[own_units[at]] = own_values[at]
        degree, touched = _gather_gains(protein, graph, other, row, smoothness, gains, sums)
        stiffness = smoothness * degree

        count = 0
        for at in range(first, last):
            unit, value = own_units[at], own_values[at]
            if value == 0:
                continue
            ratio = gains[unit] / (costs[unit] + stiffness * value)
            value *= ratio
            row[unit] = 0
            if ratio > 1 or value * gains[unit] > floor:
                plain[unit] = value
                if momentum > 0 and own_plain[at] > 0:
                    stretch = 1 + momentum * (value / own_plain[at] - 1)
                    value *= min(max(stretch, MIN_STRETCH), MAX_STRETCH)
                row[unit] = value
                kept[count] = unit
                count += 1
            gains[unit] = 0

        # The gains that are left belong to zeros; one above its cost would lower the objective.
        end = _list_gainful(protein, graph, other, touched, costs, gains, row, kept, count)
        revived = min(end, count + newcomers[protein])
        _largest_first(kept, count, revived, end, row)
        for at in range(count, end):
            unit = kept[at]
            value = revival * (1 - 1 / row[unit]) / (costs[unit] + TYPICAL_VALUE * stiffness)
            row[unit] = value if at < revived else 0
            plain[unit] = 0
        count = revived

        if count * WHOLE_FROM > unit_count:
            count = unit_count
            for unit in range(unit_count):
                kept[unit] = unit
        first = np.uint64(new_starts[protein])
        for at in range(np.uint64(count)):
            unit = kept[at]
            new_units[first + at] = unit
            new_plain[first + at] = plain[unit]
            new_values[first + at] = row[unit]  # last: without momentum both arrays are one
            totals[unit] += row[unit]
            row[unit] = 0
        new_lengths[protein] = count


@kernel(error_model="numpy", inline="always")
def _gather_gains(
    protein: int,
    graph: Graph,
    other: Rows,
    row: FloatArray,
    smoothness: np.float32,
    gains: FloatArray,
    sums: FloatArray,
) -> tuple[np.float32, int]:
    """Add up one protein's gains; return its weighted degree, and how many entries were read."""
    indptr, indices, weights = graph
    starts, lengths, units, values = other
    degree, touched = np.float32(0), 0
    for slot in range(indptr[protein], indptr[protein + 1]):
        weight, mean = np.float32(weights[slot]), np.float32(EPSILON)
        first, length = np.uint64(starts[indices[slot]]), np.uint64(lengths[indices[slot]])
        degree += weight
        touched += lengths[indices[slot]]
        if length == len(row):
            mean += _dot(row, values, first, sums)
            pull = weight / mean + weight * smoothness
            for unit in range(length):
                gains[unit] += pull * values[first + unit]
        else:
            for at in range(first, first + length):
                mean += row[units[at]] * values[at]
            pull = weight / mean + weight * smoothness
            for at in range(first, first + length):
                gains[units[at]] += pull * values[at]
    return degree, touched


@kernel(inline="always")
def _dot(row: FloatArray, values: FloatArray, first: np.uint64, sums: FloatArray) -> np.float32:
    """Added up strip by strip, which vectorises, yet in one order whatever the CPU."""
    width = np.uint64(len(sums))
    for at in range(width):
        across = np.float32(0)
        for strip in range(np.uint64(STRIPS)):
            across += row[strip * width + at] * values[first + strip * width + at]
        sums[at] = across
    total = np.float32(0)
    for at in range(width):
        total += sums[at]
    for at in range(np.uint64(STRIPS) * width, np.uint64(len(row))):
        total += row[at] * values[first + at]
    return total


@kernel(error_model="numpy", inline="always")
def _list_gainful(
    protein: int,
    graph: Graph,
    other: Rows,
    touched: int,
    costs: FloatArray,
    gains: FloatArray,
    ratios: FloatArray,
    listed: Positions,
    end: int,
) -> int:
    """Append the units whose gain exceeds their cost, clear all gains, and return the new end."""
    indptr, indices, _ = graph
    starts, lengths, units, _ = other
    if touched * WHOLE_FROM < len(costs):
        for slot in range(indptr[protein], indptr[protein + 1]):
            first = starts[indices[slot]]
            for at in range(first, first + lengths[indices[slot]]):
                unit = units[at]
                if gains[unit] > costs[unit]:
                    ratios[unit], listed[end] = gains[unit] / costs[unit], unit
                    end += 1
                gains[unit] = 0
        return end
    missing = 0  # counting is vectorised, and most rows have none
    for each in range(len(costs)):
        missing += gains[each] > costs[each]
    for each in range(len(costs)):
        if not missing:
            break
        if gains[each] > costs[each]:
            ratios[each], listed[end] = gains[each] / costs[each], each
            end, missing = end + 1, missing - 1
    for each in range(len(costs)):
        gains[each] = 0
    return end


@kernel(inline="always")
def _largest_first(items: Positions, start: int, cut: int, end: int, keys: FloatArray) -> None:
    """Move the items of `start:end` with the largest keys to `start:cut`."""
    for place in range(start, cut if cut < end else start):
        best = place
        for at in range(place + 1, end):
            if keys[items[at]] > keys[items[best]]:
                best = at
        items[place], items[best] = items[best], items[place]

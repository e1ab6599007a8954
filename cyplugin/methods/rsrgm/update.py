"""The multiplicative update, computed on edges only, which both solvers use.

A is symmetric, so theta and psi transposed follow one rule, each with the other held still:

    value <- value * gain / (cost + beta * degree * value)
    gain = sum over neighbours of A * (1 / mean + beta) * their value in the other factor
    cost = the unit's total in the other factor + lambda
"""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces, kernel
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import EPSILON, Model, Positions

FITTING = "Fitting the units"
# A row that holds more than one unit in this many is quicker to handle whole.
WHOLE_FROM = 16
# Multiplications in a piece of work: a few milliseconds.
PIECE_COST = 4e6
# One step lets a protein into at most this many new units, plus a share of its degree.
NEW_UNITS, PARTNERS_PER_NEW_UNIT = 4, 8
# The most that momentum may shrink or stretch a value.
MIN_STRETCH, MAX_STRETCH = 0.3, 2.0


class Step(NamedTuple):
    """How a step departs from the paper's update. By default it only flushes denormals."""

    floor: float = 1e-12  # a shrinking entry that explains less of a link than this is dropped
    revival: float = 0.0  # about how many links a zero that would lower the objective restarts with
    momentum: float = 0.0  # the share of an entry's last change that is applied again


def update(model: Model, own: Factor, other: Factor, step: Step, progress: Progress) -> Factor:
    """The next `own`. Rows are independent, so threads do not change the outcome."""
    unit_count, degrees = model.unit_count, np.diff(model.indptr)
    newcomers = (NEW_UNITS + degrees // PARTNERS_PER_NEW_UNIT) * (step.revival > 0)
    room = own.lengths + newcomers
    room[room * WHOLE_FROM > unit_count] = unit_count
    size = int(room.sum())
    units, values = np.empty(size, np.uint32), np.empty(size, np.float32)
    plain = np.empty_like(values) if step.momentum else values
    new = (np.cumsum(room) - room, np.empty_like(room), units, values, plain)
    costs = (other.totals + model.sparsity + EPSILON).astype(np.float32)
    constants = [np.float32(constant) for constant in (model.smoothness, *step)]

    def work(start: int, stop: int) -> FloatArray:
        totals = np.zeros(unit_count)
        scratch = (*np.zeros((3, unit_count), np.float32), np.empty(unit_count, np.uint32))
        _update_rows(
            start, stop, model[:3], own[:5], other[:4], costs, newcomers, *constants,
            scratch, new, totals,
        )  # fmt: skip
        return totals

    scan = unit_count // WHOLE_FROM + 1
    per_link = (degrees * np.minimum(other.lengths, scan)).sum() / max(len(model.indices), 1)
    row_costs = degrees * per_link + own.lengths + scan
    if row_costs.sum() < PIECE_COST:  # starting threads would take longer than the work
        progress.check()
        return Factor(*new, work(0, model.size))
    pieces = in_pieces(work, row_costs, PIECE_COST / 2, Progress(cancel=progress.cancel), FITTING)
    return Factor(*new, sum(pieces, np.zeros(unit_count)))


@kernel(fastmath=True, error_model="numpy")
def _update_rows(
    start: int,
    stop: int,
    graph: tuple[IntArray, Positions, FloatArray],
    own: tuple[IntArray, IntArray, Positions, FloatArray, FloatArray],
    other: tuple[IntArray, IntArray, Positions, FloatArray],
    costs: FloatArray,
    newcomers: IntArray,
    smoothness: np.float32,
    floor: np.float32,
    revival: np.float32,
    momentum: np.float32,
    scratch: tuple[FloatArray, FloatArray, FloatArray, Positions],
    new: tuple[IntArray, IntArray, Positions, FloatArray, FloatArray],
    totals: FloatArray,
) -> None:
    own_starts, own_lengths, own_units, own_values, own_plain = own
    new_starts, new_lengths, new_units, new_values, new_plain = new
    row, plain, gains, kept = scratch
    unit_count = len(costs)
    for protein in range(start, stop):
        first = np.uint64(own_starts[protein])
        last = first + np.uint64(own_lengths[protein])
        for at in range(first, last):
            row[own_units[at]] = own_values[at]
        stiffness = smoothness * _gather_gains(protein, graph, other, row, smoothness, gains)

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

        if newcomers[protein]:
            revived = _most_promising(gains, costs, newcomers[protein], kept, count)
            for at in range(count, count + revived):
                unit = kept[at]
                row[unit] = revival * (1 - 1 / gains[unit]) / (costs[unit] + 0.3 * stiffness)
                plain[unit] = 0
            count += revived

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
        for unit in range(unit_count):
            gains[unit] = 0


@kernel(fastmath=True, error_model="numpy", inline="always")
def _gather_gains(
    protein: int,
    graph: tuple[IntArray, Positions, FloatArray],
    other: tuple[IntArray, IntArray, Positions, FloatArray],
    row: FloatArray,
    smoothness: np.float32,
    gains: FloatArray,
) -> np.float32:
    """Add up every unit's gain for one protein, and return the protein's weighted degree."""
    indptr, indices, weights = graph
    starts, lengths, units, values = other
    degree = np.float32(0)
    for slot in range(indptr[protein], indptr[protein + 1]):
        weight, mean = np.float32(weights[slot]), np.float32(EPSILON)
        first, length = np.uint64(starts[indices[slot]]), np.uint64(lengths[indices[slot]])
        degree += weight
        if length == len(row):
            for unit in range(length):
                mean += row[unit] * values[first + unit]
            pull = weight / mean + weight * smoothness
            for unit in range(length):
                gains[unit] += pull * values[first + unit]
        else:
            for at in range(first, first + length):
                mean += row[units[at]] * values[at]
            pull = weight / mean + weight * smoothness
            for at in range(first, first + length):
                gains[units[at]] += pull * values[at]
    return degree


@kernel(fastmath=True, error_model="numpy", inline="always")
def _most_promising(
    gains: FloatArray, costs: FloatArray, most: int, chosen: Positions, offset: int
) -> int:
    """List from `offset` the units whose gain most exceeds their cost, and return how many.

    Their gains become multiples of their costs.
    """
    found = 0
    for unit in range(len(costs)):
        found += gains[unit] > costs[unit]
    end, unit = offset, 0
    while end < offset + found:
        if gains[unit] > costs[unit]:
            gains[unit] /= costs[unit]
            chosen[end] = unit
            end += 1
        unit += 1
    if found <= most:
        return found
    for place in range(offset, offset + most):
        best = place
        for at in range(place + 1, end):
            if gains[chosen[at]] > gains[chosen[best]]:
                best = at
        chosen[place], chosen[best] = chosen[best], chosen[place]
    return most

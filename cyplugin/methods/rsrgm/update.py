"""The multiplicative update and the objective, on edges only."""

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.methods.kernels import kernel
from cyplugin.methods.rsrgm.model import Factor, Fit, Model

EPSILON = 2.2e-16
NEGLIGIBLE = 1e-12


def totals(model: Model, factor: Factor) -> FloatArray:
    return np.bincount(factor.units, factor.values, model.unit_count).astype(float)


def iterate(model: Model, fit: Fit, revival: float = 0.0) -> Fit:
    theta = update(model, fit.theta, fit.psi, revival)
    return Fit(theta, update(model, fit.psi, theta, revival))


def update(model: Model, own: Factor, other: Factor, revival: float) -> Factor:
    room = len(own.units) + model.size
    new = Factor(np.zeros_like(own.indptr), np.empty(room, np.int32), np.empty(room, np.float32))
    costs = totals(model, other) + model.sparsity + EPSILON
    _update_rows(*model[:3], *own, *other, costs, model.smoothness, revival, *new)
    return Factor(new.indptr, new.units[: new.indptr[-1]], new.values[: new.indptr[-1]])


def objective(model: Model, fit: Fit) -> float:
    theta, psi = (factor.matrix(model.unit_count) for factor in fit)
    rows = np.repeat(np.arange(model.size), np.diff(model.indptr))
    means = theta[rows].multiply(psi[model.indices]).sum(axis=1)
    degrees = np.bincount(rows, model.weights, model.size)
    squares = degrees @ (theta.power(2) + psi.power(2)).sum(axis=1)
    return float(
        -model.weights @ (np.log(means + EPSILON) + model.smoothness * means)
        + theta.sum(axis=0) @ psi.sum(axis=0)
        + model.sparsity * (theta.sum() + psi.sum())
        + model.smoothness / 2 * squares
    )


@kernel(fastmath=True, error_model="numpy")
def _update_rows(
    indptr: IntArray, indices: IntArray, weights: FloatArray,
    own_indptr: IntArray, own_units: IntArray, own_values: FloatArray,
    other_indptr: IntArray, other_units: IntArray, other_values: FloatArray,
    costs: FloatArray, smoothness: float, revival: float,
    new_indptr: IntArray, new_units: IntArray, new_values: FloatArray,
) -> None:  # fmt: skip
    row, gains = np.zeros(len(costs)), np.zeros(len(costs))
    end = 0
    for protein in range(len(indptr) - 1):
        for at in range(own_indptr[protein], own_indptr[protein + 1]):
            row[own_units[at]] = own_values[at]
        degree = 0.0
        for slot in range(indptr[protein], indptr[protein + 1]):
            first, last = other_indptr[indices[slot]], other_indptr[indices[slot] + 1]
            mean = EPSILON
            for at in range(first, last):
                mean += row[other_units[at]] * other_values[at]
            pull = weights[slot] * (1 / mean + smoothness)
            for at in range(first, last):
                gains[other_units[at]] += pull * other_values[at]
            degree += weights[slot]
        best, best_ratio = -1, 1.0
        for unit in range(len(costs)):
            if row[unit]:
                value = row[unit] * gains[unit] / (costs[unit] + smoothness * degree * row[unit])
                if value > max(NEGLIGIBLE, revival / 100):
                    new_units[end], new_values[end] = unit, value
                    end += 1
            elif gains[unit] > best_ratio * costs[unit]:
                best, best_ratio = unit, gains[unit] / costs[unit]
            row[unit] = gains[unit] = 0
        if revival and best >= 0:
            new_units[end], new_values[end] = best, revival
            end += 1
        new_indptr[protein + 1] = end

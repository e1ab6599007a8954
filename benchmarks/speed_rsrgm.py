"""RSRGM's default solver against the paper's protocol written in dense NumPy."""

import time
from statistics import median

import numpy as np

from benchmarks.page import table
from benchmarks.rsrgm_paper import CASES
from benchmarks.suite import Suite
from cyplugin.methods.rsrgm.detect import find_units
from cyplugin.methods.rsrgm.model import EPSILON, Model, make_model

PROTOCOL_ITERATIONS = 50 * 150
TIMED_ITERATIONS = 4
SEEDS = 10


def section(suite: Suite) -> str:
    rows = []
    for case in CASES:
        network = case.network(suite.data)
        find_units(network, case.parameters(iterations=1))  # loads the kernels
        seconds, objectives = [], []
        for seed in range(SEEDS):
            started = time.perf_counter()
            objectives.append(find_units(network, case.parameters(seed=seed)).objective or 0.0)
            seconds.append(time.perf_counter() - started)
        model = make_model(network, case.max_units, case.sparsity, case.smoothness)
        dense = PROTOCOL_ITERATIONS * _dense_iteration_seconds(model)
        rows.append(
            [
                case.name,
                f"{dense:,.0f} s",
                f"{median(seconds):.3f} s",
                f"{dense / median(seconds):,.0f}×",
                f"{case.objective_to_beat:,}",
                f"{median(objectives):,.0f}",
                f"{max(objectives):,.0f}",
            ]
        )
    header = [
        "Network",
        "Dense NumPy, 50 × 150 iterations (scaled)",
        f"Search, median of {SEEDS} seeds",
        "Speed-up",
        "Objective to beat",
        "Search, median",
        "Search, worst",
    ]
    return table(header, rows)


def _dense_iteration_seconds(model: Model) -> float:
    """The quickest of a few iterations: four BLAS products, and the rest in place."""
    links = model.matrix().toarray()
    stiffness = model.smoothness * links.sum(axis=1, keepdims=True)
    factors = np.random.default_rng(0).random((2, model.size, model.unit_count))
    pull = np.empty_like(links)
    seconds = []
    for _ in range(TIMED_ITERATIONS):
        started = time.perf_counter()
        for own, other in (factors, factors[::-1]):
            np.matmul(own, other.T, out=pull)
            pull += EPSILON
            np.reciprocal(pull, out=pull)
            pull += model.smoothness
            pull *= links
            own *= pull @ other / (stiffness * own + (other.sum(axis=0) + model.sparsity + EPSILON))
        seconds.append(time.perf_counter() - started)
    return min(seconds)

"""The paper's protocol: the best of many fits from dense random starts."""

import joblib
import numpy as np

from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import thread_count
from cyplugin.methods.rsrgm.model import Factor, Fit, Model
from cyplugin.methods.rsrgm.update import iterate, objective


def best_restart(
    model: Model, restarts: int, iterations: int, seed: int, progress: Progress
) -> Fit:
    fits = joblib.Parallel(thread_count(), prefer="threads", return_as="generator")(
        joblib.delayed(_restart)(model, iterations, seed, number) for number in range(restarts)
    )
    scored = []
    for number, outcome in enumerate(fits):
        progress.report((number + 1) / restarts, "Fitting from random starts")
        scored.append(outcome)
    return min(scored, key=lambda outcome: outcome[0])[1]


def _restart(model: Model, iterations: int, seed: int, number: int) -> tuple[float, Fit]:
    random = np.random.default_rng([seed, number])
    shape = (model.size, model.unit_count)
    fit = Fit(Factor.of(random.random(shape)), Factor.of(random.random(shape)))
    for _ in range(iterations):
        fit = iterate(model, fit)
    return objective(model, fit), fit

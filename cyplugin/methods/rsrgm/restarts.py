"""The paper's protocol: the best of many fits from dense random starts."""

from functools import partial

import numpy as np

from cyplugin.core import limits
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import thread_count
from cyplugin.methods.parallel import run_tasks
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import Fit, Model, assess
from cyplugin.methods.rsrgm.update import Step, iterate


def best_restart(
    model: Model, restarts: int, iterations: int, seed: int, progress: Progress
) -> Fit:
    room_for = limits.MAX_FACTOR_CELLS["restarts"] // max(model.size * model.unit_count, 1)
    tasks = [partial(_restart, model, iterations, seed, number) for number in range(restarts)]
    message = "Fitting the units from random starts"
    fits = run_tasks(tasks, min(thread_count(), room_for), progress, message)
    return min(fits, key=lambda fit: fit.objective)


def _restart(model: Model, iterations: int, seed: int, number: int, progress: Progress) -> Fit:
    random = np.random.default_rng([seed, number])
    shape = (model.size, model.unit_count)
    theta, psi = (Factor.of_dense(random.random(shape, np.float32)) for _ in range(2))
    for iteration in range(iterations):
        part = progress.part(iteration / iterations, (iteration + 1) / iterations)
        theta, psi = iterate(model, theta, psi, Step(), part)
    return assess(model, theta.matrix(), psi.matrix(), iterations, progress.part(1.0, 1.0))

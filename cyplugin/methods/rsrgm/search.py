"""The default solver: one fit that stays sparse, revives zeros, and cools as it goes."""

import numpy as np

from cyplugin.core.progress import Progress
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import Fit, Model, assess
from cyplugin.methods.rsrgm.update import FITTING, Step, update

START_VALUE = 0.5
FLOOR = 0.01
REVIVAL = 5.0
MOMENTUM = 1.3
SHAKE=0.9
EVERY=1

def search(model: Model, iterations: int, seed: int, progress: Progress) -> Fit:
    units = np.random.default_rng(seed).permutation(model.size) % model.unit_count
    theta = psi = Factor.of(units[:, None], np.full((model.size, 1), START_VALUE), model.unit_count)
    for number in range(iterations):
        progress.report(number / iterations, FITTING)
        heat = max(0.0, 1 - number / iterations / SHAKE)
        step = Step(FLOOR, REVIVAL * (number < iterations - 3 and number%EVERY==0), MOMENTUM * heat)
        theta = update(model, theta, psi, step, progress)
        psi = update(model, psi, theta, step, progress)
    return assess(model, theta.matrix(), psi.matrix().T.tocsr())

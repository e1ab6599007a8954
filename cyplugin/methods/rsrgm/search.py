"""The default solver."""

import numpy as np
from scipy import sparse

from cyplugin.core.progress import Progress
from cyplugin.methods.rsrgm.model import Factor, Fit, Model
from cyplugin.methods.rsrgm.update import iterate


def search(model: Model, iterations: int, seed: int, progress: Progress) -> Fit:
    random = np.random.default_rng(seed)
    units = random.integers(model.unit_count, size=model.size)
    entries = (np.full(model.size, 0.5), (np.arange(model.size), units))
    start = Factor.of(sparse.coo_array(entries, shape=(model.size, model.unit_count)))
    fit = Fit(start, start)
    for step in range(iterations):
        progress.report(step / iterations, "Fitting the units")
        fit = iterate(model, fit, 0.02)
    return fit

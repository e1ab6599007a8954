"""The default solver: one fit that stays sparse, can leave local minima, and cools as it goes.

The paper's update never brings a zero back, so its fits must start dense and be repeated. Here a
zero returns whenever that lowers the objective, momentum shakes the fit early on, and units that
have died are seeded again.
"""

import numpy as np

from cyplugin.core.progress import Progress
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import Fit, Model, assess
from cyplugin.methods.rsrgm.seeds import first_units, replacement_units
from cyplugin.methods.rsrgm.update import Step, iterate

FLOOR = 0.01
REVIVAL = 5.0
# Past 1 on purpose: overshooting is what moves proteins between units.
FIRST_MOMENTUM = 1.3
# As shares of the iterations.
RESEED_AT = (0.1, 0.25, 0.4, 0.55)
MOMENTUM_UNTIL = 0.9
REVIVAL_UNTIL = 0.95


def search(model: Model, iterations: int, seed: int, progress: Progress) -> Fit:
    random = np.random.default_rng(seed)
    theta = psi = Factor.of_sparse(first_units(model, random))
    reseedings = {int(share * iterations) for share in RESEED_AT}
    for iteration in range(iterations):
        if iteration in reseedings:
            vacant = np.flatnonzero(theta.totals + psi.totals == 0)
            seeded = replacement_units(model, vacant, random)
            theta, psi = (Factor.of_sparse(factor.matrix() + seeded) for factor in (theta, psi))
        done = (iteration + 1) / iterations
        revival = REVIVAL if done < REVIVAL_UNTIL else 0.0
        step = Step(FLOOR, revival, FIRST_MOMENTUM * max(0.0, 1 - done / MOMENTUM_UNTIL))
        part = progress.part(iteration / iterations, done)
        theta, psi = iterate(model, theta, psi, step, part)
    return assess(model, theta.matrix(), psi.matrix().T.tocsr(), progress.part(1.0, 1.0))

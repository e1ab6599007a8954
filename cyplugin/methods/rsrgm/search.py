"""The default solver: one fit that stays sparse, can leave local minima, and cools as it goes.

The paper's update never brings a zero back, so its fits must start dense and be repeated. Here a
zero returns whenever that lowers the objective, and momentum shakes the fit early on.

In the paper's model a hub has an entry for nearly every stray link, and each of its neighbours
reads them all. So the units are found in a sketch, which leaves stray links to a background and
takes the same time for every link. The paper's model is then refined as far as is affordable.
"""

import numpy as np
from scipy import sparse

from cyplugin.core.progress import Progress
from cyplugin.methods.rsrgm.cover import cover_links
from cyplugin.methods.rsrgm.factor import Factor, padded
from cyplugin.methods.rsrgm.model import EPSILON, Fit, Model, assess
from cyplugin.methods.rsrgm.seeds import Seeder
from cyplugin.methods.rsrgm.update import Step, iterate

SKETCH = Step(floor=0.5, revival=5.0, momentum=1.3, most_units=6)
REFINEMENT = Step(floor=0.01, revival=5.0, momentum=1.3)
SKETCH_ITERATIONS = 30
# The share of the links expected from degrees alone that the sketch takes for granted.
BACKGROUND = 0.3
# As shares of the iterations.
RESEED_AT = (0.1, 0.25, 0.4, 0.55)
MOMENTUM_UNTIL = 0.9
REVIVAL_UNTIL = 0.95
# Entries that the refinement may read. Fewer iterations than the least would shake and not settle.
REFINING_READS = 2e8
LEAST_REFINING, MOST_REFINING = 8, 80
LEAST_TO_RESEED = 20  # iterations; in fewer, a unit that copies another has no time to fade

Factors = tuple[sparse.csr_array, sparse.csr_array]  # theta, and psi transposed


def search(model: Model, iterations: int | None, seed: int, progress: Progress) -> Fit:
    """`iterations` are those of the refinement."""
    seeder = Seeder(model, np.random.default_rng(seed))
    start = seeder.first_units()
    rough, part = _with_background(model), progress.part(0.0, 0.5)
    factors = _cool(rough, (start, start), SKETCH, SKETCH_ITERATIONS, seeder, part)
    factors = cover_links(model, *factors, start, progress.part(0.5, 0.55))
    if iterations := iterations or _affordable(model, *factors):
        factors = _cool(model, factors, REFINEMENT, iterations, seeder, progress.part(0.55, 0.95))
    return assess(model, *factors, iterations, progress.part(0.95, 1.0))


def _with_background(model: Model) -> Model:
    degrees = model.degrees()
    expected = degrees[model.sources()] * degrees[model.indices] / max(degrees.sum(), EPSILON)
    return model._replace(background=(BACKGROUND * expected + EPSILON).astype(np.float32))


def _cool(
    model: Model, factors: Factors, hot: Step, iterations: int, seeder: Seeder, progress: Progress
) -> Factors:
    """Iterations that go from `hot` to the paper's update."""
    theta, psi = map(Factor.of_sparse, factors)
    reseedings = {int(share * iterations) for share in RESEED_AT if iterations >= LEAST_TO_RESEED}
    for iteration in range(iterations):
        if iteration in reseedings:
            seeded = seeder.replacements(np.flatnonzero(theta.totals + psi.totals == 0))
            theta, psi = (Factor.of_sparse(factor.matrix() + seeded) for factor in (theta, psi))
        done = (iteration + 1) / iterations
        step = hot._replace(
            revival=hot.revival * (done < REVIVAL_UNTIL),
            momentum=hot.momentum * max(0.0, 1 - done / MOMENTUM_UNTIL),
        )
        theta, psi = iterate(model, theta, psi, step, progress.part(iteration / iterations, done))
    return theta.matrix(), psi.matrix()


def _affordable(model: Model, theta: sparse.csr_array, psi: sparse.csr_array) -> int:
    """No clock is read, so that every computer decides alike."""
    lengths = padded(np.diff(theta.indptr)) + padded(np.diff(psi.indptr))
    reads = int((np.diff(model.indptr) * lengths).sum())
    iterations = min(int(REFINING_READS / max(reads, 1)), MOST_REFINING)
    return iterations if iterations >= LEAST_REFINING else 0

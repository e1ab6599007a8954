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

SKETCH = Step(floor=0.5, revival=2.5, momentum=1.1, most_units=6)
# Momentum is past 1 on purpose: overshooting is what moves proteins between units.
REFINEMENT = Step(floor=0.01, revival=3.0, momentum=1.3)
SKETCH_ITERATIONS = 28
# The share of the links expected from degrees alone that the sketch takes for granted.
BACKGROUND = 1.0
# Less of it for a protein with few links and none for a leaf, or spokes would be lost in it.
FEW_LINKS, LEAF_LINKS = 10, 2
# As shares of the iterations.
RESEED_AT = (0.05, 0.15, 0.3)
MOMENTUM_UNTIL = 0.9
REVIVAL_UNTIL = 0.95
# The entries that a refinement may read. With fewer iterations than the least it would not settle.
REFINING_READS = 1.5e8
LEAST_REFINING, MOST_REFINING = 20, 40

Factors = tuple[sparse.csr_array, sparse.csr_array]  # theta, and psi transposed


def search(model: Model, iterations: int | None, seed: int, progress: Progress) -> Fit:
    """`iterations` are those of the refinement."""
    seeder = Seeder(model, np.random.default_rng(seed))
    start = seeder.first_units()
    rough, part = _with_background(model), progress.part(0.0, 0.5)
    factors = _cool(rough, (start, start), SKETCH, SKETCH_ITERATIONS, part, seeder)
    factors = cover_links(model, *factors, start, progress.part(0.5, 0.55))
    iterations = iterations or _affordable(model, *factors)
    if iterations:
        factors = _cool(model, factors, REFINEMENT, iterations, progress.part(0.55, 0.95))
    return assess(model, *factors, iterations, progress.part(0.95, 1.0))


def _with_background(model: Model) -> Model:
    degrees = model.degrees()
    appeal = degrees * degrees / (degrees + FEW_LINKS) * (np.diff(model.indptr) > LEAF_LINKS)
    expected = appeal[model.sources()] * appeal[model.indices] / max(degrees.sum(), EPSILON)
    return model._replace(background=(BACKGROUND * expected + EPSILON).astype(np.float32))


def _cool(
    model: Model,
    factors: Factors,
    hot: Step,
    iterations: int,
    progress: Progress,
    seeder: Seeder | None = None,
) -> Factors:
    """Iterations that go from `hot` to the paper's update. A `seeder` refills empty units."""
    theta, psi = map(Factor.of_sparse, factors)
    reseedings = {int(share * iterations) for share in RESEED_AT}
    for iteration in range(iterations):
        if seeder and iteration in reseedings:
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

"""One iteration of the update that both solvers use, spread over the cores."""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces
from cyplugin.methods.rsrgm.factor import Factor
from cyplugin.methods.rsrgm.model import EPSILON, FITTING, Model
from cyplugin.methods.rsrgm.rows import WHOLE_FROM, update_rows

# Multiplications in a piece of work: a few milliseconds.
PIECE_COST = 4e6
# One step lets a protein into at most this many new units, plus a share of its degree.
NEW_UNITS, PARTNERS_PER_NEW_UNIT = 4, 8


class Step(NamedTuple):
    """How a step departs from the paper's update. By default it only flushes denormals."""

    floor: float = 1e-12  # a shrinking entry that explains less of a link than this is dropped
    revival: float = 0.0  # about how many links a zero that would lower the objective restarts with
    momentum: float = 0.0  # the share of an entry's last change that is applied again


def iterate(
    model: Model, theta: Factor, psi: Factor, step: Step, progress: Progress
) -> tuple[Factor, Factor]:
    """Update theta, and then psi with the new theta."""
    theta = _update(model, theta, psi, step, progress.part(0.0, 0.5))
    return theta, _update(model, psi, theta, step, progress.part(0.5, 1.0))


def _update(model: Model, own: Factor, other: Factor, step: Step, progress: Progress) -> Factor:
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
    constants = np.array([model.smoothness, *step], np.float32)

    def work(start: int, stop: int) -> FloatArray:
        totals = np.zeros(unit_count)
        vectors = np.zeros((3, unit_count), np.float32)
        scratch = (vectors[0], vectors[1], vectors[2], np.empty(unit_count, np.uint32))
        update_rows(
            start, stop, model[:3], own[:5], other[:4], costs, newcomers, constants,
            scratch, new, totals,
        )  # fmt: skip
        return totals

    scan = unit_count // WHOLE_FROM + 1
    per_link = (degrees * np.minimum(other.lengths, scan)).sum() / max(len(model.indices), 1)
    row_costs = (degrees + 1) * (per_link + 1) + own.lengths
    if row_costs.sum() < PIECE_COST:  # starting threads would take longer than the work
        progress.report(0.0, FITTING)
        return Factor(*new, work(0, model.size))
    pieces = in_pieces(work, row_costs, PIECE_COST / 2, progress, FITTING)
    return Factor(*new, sum(pieces, np.zeros(unit_count)))

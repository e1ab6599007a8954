"""One iteration of the update that both solvers use, spread over the cores."""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces
from cyplugin.methods.rsrgm.factor import BLOCK, Factor, padded
from cyplugin.methods.rsrgm.model import EPSILON, FITTING, Model
from cyplugin.methods.rsrgm.rows import WHOLE_FROM, update_rows

# In entries read: a piece of work, of about a millisecond, and what a link and a unit add to it.
PIECE_COST, LINK_COST, UNIT_COST = 1e6, 16, 50
LINKS_PER_ROW = 4  # a row costs as much as this many links
# One step lets a protein into at most this many new units, plus a share of its degree.
NEW_UNITS, PARTNERS_PER_NEW_UNIT = 4, 8
NEW_UNITS_IF_CAPPED = 2


class Step(NamedTuple):
    """How a step departs from the paper's update. By default it only flushes denormals."""

    floor: float = 1e-12  # a shrinking entry that explains less of a link than this is dropped
    revival: float = 0.0  # about how many links a zero that would lower the objective restarts with
    momentum: float = 0.0  # the share of an entry's last change that is applied again
    most_units: int | None = None  # a protein keeps only those that explain most of its links


def iterate(
    model: Model, theta: Factor, psi: Factor, step: Step, progress: Progress
) -> tuple[Factor, Factor]:
    """Update theta, and then psi with the new theta."""
    theta = _update(model, theta, psi, step, progress.part(0.0, 0.5))
    return theta, _update(model, psi, theta, step, progress.part(0.5, 1.0))


def _update(model: Model, own: Factor, other: Factor, step: Step, progress: Progress) -> Factor:
    """The next `own`. Rows are independent, so threads do not change the outcome."""
    unit_count, degrees = model.unit_count, np.diff(model.indptr)
    most_units = step.most_units or unit_count
    newcomers = (NEW_UNITS + degrees // PARTNERS_PER_NEW_UNIT) * (step.revival > 0)
    if step.most_units:
        newcomers = np.minimum(newcomers, NEW_UNITS_IF_CAPPED)
    room = np.minimum(own.lengths, most_units) + newcomers
    room[room * WHOLE_FROM > unit_count] = unit_count
    room = padded(room)
    size = int(room.sum())
    units, values = np.empty(size, np.uint32), np.empty(size, np.float32)
    plain = np.empty_like(values) if step.momentum else values
    new = (np.cumsum(room) - room, np.empty_like(room), units, values, plain)
    costs = np.ones(unit_count + BLOCK, np.float32)
    costs[:unit_count] = other.totals + model.sparsity + EPSILON
    constants = np.array([model.smoothness, step.floor, step.revival, step.momentum], np.float32)

    def work(start: int, stop: int) -> FloatArray:
        totals = np.zeros(unit_count)
        row, before, gains, worth = np.zeros((4, unit_count + BLOCK), np.float32)
        pulls = np.empty(degrees[start:stop].max(initial=0), np.float32)
        scratch = (row, before, gains, worth, pulls, np.empty(unit_count + 1, np.uint32))
        update_rows(
            start, stop, model[:4], own[:5], other[:4], costs, newcomers,
            most_units, constants, scratch, new, totals,
        )  # fmt: skip
        return totals

    read = np.minimum(other.lengths, unit_count // WHOLE_FROM)  # whole rows are vectorised
    per_link = LINK_COST + (degrees @ read) / max(len(model.indices), 1)
    row_costs = (degrees + LINKS_PER_ROW) * per_link + own.lengths
    piece_cost = PIECE_COST + UNIT_COST * unit_count  # each piece sets up vectors of all units
    if row_costs.sum() < piece_cost:  # starting threads would take longer than the work
        progress.report(0.0, FITTING)
        return Factor(*new, work(0, model.size))
    pieces = in_pieces(work, row_costs, piece_cost, progress, FITTING)
    return Factor(*new, sum(pieces, np.zeros(unit_count)))

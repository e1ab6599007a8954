"""Where the search starts units: at proteins that draw a higher lot than their neighbours."""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import IntArray
from cyplugin.methods.rsrgm.model import Model

START_VALUE = 0.5


def first_units(model: Model, random: np.random.Generator) -> sparse.csr_array:
    """Each protein joins the highest lot in its neighbourhood, so a clique starts as one unit."""
    linked = np.flatnonzero(np.diff(model.indptr))
    _, groups = np.unique(_draw_lots(model, random)[1][linked], return_inverse=True)
    entries = (np.full(len(linked), START_VALUE), (linked, groups % model.unit_count))
    return sparse.csr_array(entries, shape=(model.size, model.unit_count))


def replacement_units(
    model: Model, vacant: IntArray, random: np.random.Generator
) -> sparse.csr_array:
    """Fills `vacant` units with the neighbourhoods of seeds, no two of which interact."""
    lots, highest = _draw_lots(model, random)
    degrees = np.diff(model.indptr)
    winners = np.flatnonzero((lots == highest) & (degrees > 0))
    seeds = winners[np.argsort(-lots[winners])][: len(vacant)]
    places = (seeds, vacant[: len(seeds)])
    shape = (model.size, model.unit_count)
    # A large newcomer starts faint: if it only copies another unit, it must fade in time.
    spread = np.minimum(START_VALUE, 1 / np.sqrt(degrees[seeds]))
    centres = sparse.csr_array((np.full(len(seeds), START_VALUE), places), shape=shape)
    return centres + model.matrix() @ sparse.csr_array((spread, places), shape=shape)


def _draw_lots(model: Model, random: np.random.Generator) -> tuple[IntArray, IntArray]:
    """Each protein's lot, and the highest of its own and its neighbours'."""
    degrees = np.diff(model.indptr)
    # Leaves draw last, or a hub would start a unit with every second one.
    lots = random.permutation(model.size) + model.size * (degrees > 1)
    highest = lots.copy()
    np.maximum.at(highest, model.indices, np.repeat(lots, degrees))
    return lots, highest

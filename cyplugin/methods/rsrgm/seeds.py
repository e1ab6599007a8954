"""Where the search starts units: at proteins that draw a higher lot than their neighbours."""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import IntArray
from cyplugin.methods.rsrgm.model import Model, row_maxima, strong_from

START_VALUE = 0.5
MOST_JOINED = 8


class Seeder:
    """It follows only strong links, or a dense network would be a few neighbourhoods."""

    def __init__(self, model: Model, random: np.random.Generator) -> None:
        self.random, self.shape = random, (model.size, model.unit_count)
        self.links = model.matrix().copy()
        self.links.data *= model.weights >= strong_from(model)[model.sources()]
        self.links.eliminate_zeros()
        self.degrees = np.diff(self.links.indptr)

    def first_units(self) -> sparse.csr_array:
        """Each protein joins the highest lot around it, so a clique starts as one unit."""
        linked = np.flatnonzero(self.degrees)
        _, groups = np.unique(self._draw_lots()[1][linked], return_inverse=True)
        entries = (np.full(len(linked), START_VALUE), (linked, groups % self.shape[1]))
        return sparse.csr_array(entries, self.shape)

    def replacements(self, vacant: IntArray) -> sparse.csr_array:
        """Fills `vacant` units with the neighbourhoods of the proteins whose lots win there."""
        lots, highest = self._draw_lots()
        winners = np.flatnonzero((lots == highest) & (self.degrees > 0))
        seeds = winners[np.argsort(-lots[winners])][: len(vacant)]
        places = (seeds, vacant[: len(seeds)])
        centres = sparse.csr_array((np.full(len(seeds), START_VALUE), places), self.shape)
        # A large newcomer starts faint: if it only copies another unit, it must fade in time.
        spread = np.minimum(START_VALUE, 1 / np.sqrt(self.degrees[seeds]))
        around = self.links[seeds].T.tocsr()
        # A hub joins only the first few, or each neighbour would read an entry for every seed.
        order = np.arange(around.nnz) - np.repeat(around.indptr[:-1], np.diff(around.indptr))
        values = around.data * spread[around.indices] * (order < MOST_JOINED)
        entries = (values, vacant[around.indices], around.indptr)
        return centres + sparse.csr_array(entries, self.shape)

    def _draw_lots(self) -> tuple[IntArray, IntArray]:
        """Each protein's lot, and the highest of its own and its neighbours'."""
        # Leaves draw last, or a hub would start a unit with every second one.
        lots = self.random.permutation(self.shape[0]) + self.shape[0] * (self.degrees > 1)
        return lots, np.maximum(lots, row_maxima(self.links, lots[self.links.indices]))

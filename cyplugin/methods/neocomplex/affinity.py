"""How strongly an interaction suggests that its two proteins are in one complex.

With c the confidence and h(z) = (d(z) + 1)^(-1/4), which makes a shared hub count for less:

    affinity(u,v) = c(u,v)^(5/4) NECC(u,v)^(1/4) sum_z c(u,z) c(v,z) h(z) / sqrt(reach(u) reach(v))
    reach(u)      = h(u) + sum_z c(u,z) h(z)

It lies between 0 and 1, and is 0 on an edge that is in no triangle.
"""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.necc import measure_triangles
from cyplugin.methods.neocomplex.confidences import by_row, quantile_of_positive, scale_confidences
from cyplugin.methods.triangles import sum_triangles

TYPICAL_QUANTILE = 0.75
# A small network is too little to set its own standard, so it leans on that of an interactome.
USUAL_TYPICAL, USUAL_PROTEINS = 0.2, 100
# Nor may the standard be set by noise alone, or by one huge clique.
LOWEST_TYPICAL, HIGHEST_TYPICAL = 0.12, 0.54
# A lone dense complex is its own random model, so affinities above this are never put to chance.
BEYOND_CHANCE = 0.3
FEWEST_EDGES_FOR_CHANCE = 30
MOST_TIES = 20  # for each protein, on average; interactomes have far fewer
HIGHEST_HAZE = 0.8  # of the typical affinity, so that a huge complex is not taken for haze

SCARCE_TRIANGLES = 0.07  # the mean best affinity; maps of co-purification have 0.1 or more
FEW_PARTNERS = 4
CONTACT_EXCESS, CONTACT_DEVIATIONS = 1.3, 4
CONTACT_WEIGHT = 0.7


class Affinities(NamedTuple):
    values: FloatArray  # for each slot
    shared: FloatArray  # the number of common neighbours of each slot
    best: FloatArray  # each protein's highest value

    @property
    def typical(self) -> float:
        """A strong affinity by this network's standards: the yardstick of every cut-off."""
        own = quantile_of_positive(self.best, TYPICAL_QUANTILE)
        blend = _steadied(own, int(np.count_nonzero(self.best)))
        return min(max(blend, LOWEST_TYPICAL), HIGHEST_TYPICAL)


def measure_affinities(network: Network, progress: Progress) -> Affinities:
    # Square roots are exact on every CPU, and numpy's powers are not.
    confidence = scale_confidences(network.weights)
    discount = 1 / np.sqrt(np.sqrt(np.diff(network.indptr) + 1.0))
    root = np.sqrt(discount).take(network.indices)
    halves = confidence * root
    shared, _, values = sum_triangles(network, halves, progress.part(0, 0.5))
    necc = measure_triangles(network, progress.part(0.5, 1), shared).necc
    scale = 1 / np.sqrt(discount + by_row(np.add, network, halves * root))
    values *= confidence * np.sqrt(np.sqrt(confidence * necc))
    values *= scale.take(network.rows) * scale.take(network.indices)
    return Affinities(values, shared, by_row(np.maximum, network, values))


def shows_direct_contacts(network: Network, affinities: Affinities) -> bool:
    """Whether triangles are scarce, yet proteins with few partners bind each other beyond chance.

    A two-hybrid screen is like that: it sees a complex as a chain of contacts, not as a clique.
    """
    degrees = np.diff(network.indptr)
    able = affinities.best[degrees > 1]
    if not len(able) or _steadied(able.mean(), len(able)) >= SCARCE_TRIANGLES:
        return False
    few = degrees <= FEW_PARTNERS
    seen = np.count_nonzero(few[network.rows] & few[network.indices]) / 2
    expected = float(degrees[few].sum()) ** 2 / (4 * network.edge_count)
    return bool(
        seen > max(CONTACT_EXCESS * expected, expected + CONTACT_DEVIATIONS * expected**0.5)
    )


def with_contacts(network: Network, affinities: Affinities) -> Affinities:
    """Let an edge count by itself, the more so the fewer partners its proteins have."""
    scale = 1 / np.sqrt(np.maximum(np.diff(network.indptr), 1))
    own = scale_confidences(network.weights) * (scale[network.rows] * scale[network.indices])
    values = affinities.values + CONTACT_WEIGHT * own
    return Affinities(values, affinities.shared, by_row(np.maximum, network, values))


def without_haze(network: Network, affinities: Affinities, floor: float) -> Affinities:
    """Where nearly every pair has some affinity, as with correlations, only the best ones count."""
    values, most = affinities.values, MOST_TIES * np.count_nonzero(affinities.best > floor)
    if np.count_nonzero(values > floor) <= most:
        return affinities
    haze = min(np.partition(values, -most)[-most], HIGHEST_HAZE * affinities.typical)
    crowded = by_row(np.add, network, 1.0 * (values > floor)) > MOST_TIES
    clear = (values > haze) | ~crowded[network.rows] | ~crowded[network.indices]
    return affinities._replace(values=values * clear)


def strong_slots(network: Network, affinities: Affinities, floor: float) -> IntArray:
    """The slots whose affinity is above `floor`, and is not what chance would give."""
    slots = np.flatnonzero(affinities.values > floor)
    if not len(slots) or network.edge_count < FEWEST_EDGES_FOR_CHANCE:
        return slots
    by_chance = _explained_by_chance(network, affinities.shared, slots)
    return slots[~by_chance | (affinities.values[slots] > BEYOND_CHANCE)]


def _explained_by_chance(network: Network, shared: FloatArray, slots: IntArray) -> BoolArray:
    """Whether a random network with the same degrees has at least half as many edges like each.

    Edges are alike if they have the same number of common neighbours and, to within a factor of
    two, the same expected number. By chance that number is Poisson.
    """
    degrees = np.diff(network.indptr)
    others = np.maximum(degrees - 1.0, 0)
    expected = others.take(network.rows) * others.take(network.indices)
    _, band = np.frexp(expected)
    in_band = np.bincount(band)
    mean = np.bincount(band, expected) / np.maximum(in_band, 1)
    mean *= (degrees * others).sum() / len(shared) ** 2
    counts = shared.astype(np.int64)
    kinds = counts * len(in_band) + band
    alike = np.bincount(kinds)[kinds[slots]]
    counts, band = counts[slots], band[slots]
    log_factorials = np.log(np.arange(1, counts.max() + 1)).cumsum()[counts - 1]
    probability = np.exp(counts * np.log(mean[band]) - mean[band] - log_factorials)
    return 2 * in_band[band] * probability >= alike


def _steadied(own: float, proteins: int) -> float:
    return (own * proteins + USUAL_TYPICAL * USUAL_PROTEINS) / (proteins + USUAL_PROTEINS)

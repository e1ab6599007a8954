"""Tells a few baits with many preys from an interactome, whether or not the baits are marked."""

import numpy as np

from cyplugin.core.network import Network
from cyplugin.core.pull_downs import PullDowns

# With more baits than this, they catch each other often enough to close triangles.
MOST_BAIT_SHARE = 0.15
FEWEST_HUBS, FEWEST_PREYS = 3, 5


def is_star_shaped(pull_downs: PullDowns) -> bool:
    return bool(pull_downs.is_bait.mean() <= MOST_BAIT_SHARE)


def hubs_as_baits(network: Network) -> PullDowns | None:
    """For a network with no marked baits, in which a few hubs hold every edge."""
    degrees, (lower, higher, _) = np.diff(network.indptr), network.edges()
    swap = degrees[lower] < degrees[higher]
    baits, preys = np.where(swap, higher, lower), np.where(swap, lower, higher)
    is_bait = np.bincount(baits, minlength=len(network)) > 0
    if not FEWEST_HUBS <= is_bait.sum() <= MOST_BAIT_SHARE * np.count_nonzero(degrees):
        return None
    # The members of a clique also hold edges, but few of them to proteins that hold none.
    spokes = np.bincount(baits[~is_bait[preys]], minlength=len(network))[is_bait]
    return PullDowns(baits, preys, None, is_bait) if np.median(spokes) >= FEWEST_PREYS else None

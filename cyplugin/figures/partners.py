"""Who interacts with whom, among the proteins of a picture."""

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import Node


def network_of(result: Result) -> Network:
    if result.network is None:
        raise InputError("Drawing needs the network, which a result read from a file lacks.")
    return result.network


def partner_counts(network: Network, cluster: Cluster) -> dict[Node, int]:
    """How many of a non-cohesive unit's members bind each of its partners."""
    members = network.positions(cluster.members)
    rows = (network.index[partner] for partner in cluster.partners)
    return {
        partner: int(np.isin(network.indices[slice(*network.indptr[row : row + 2])], members).sum())
        for partner, row in zip(cluster.partners, rows, strict=True)
    }


def links_among(network: Network, positions: IntArray) -> tuple[IntArray, IntArray]:
    """The ends of the edges among these proteins, as places in `positions`, the lower first.

    The cost follows their degrees, and not the square of their number.
    """
    if not len(positions):
        return np.zeros(0, int), np.zeros(0, int)
    starts = network.indptr[positions]
    degrees = network.indptr[positions + 1] - starts
    first = np.repeat(np.arange(len(positions)), degrees)
    neighbours = network.indices[
        np.arange(len(first)) + (starts - degrees.cumsum() + degrees)[first]
    ]
    order = np.argsort(positions)
    second = order[np.searchsorted(positions, neighbours, sorter=order) % len(positions)]
    kept = (positions[second] == neighbours) & (first < second)
    return first[kept], second[kept]

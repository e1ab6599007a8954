"""Seats the proteins of a cluster, or of clusters that overlap. Neighbours are one unit apart."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray
from cyplugin.figures.picture import Points

LARGEST_RING = 8
ROW_HEIGHT = np.sqrt(3) / 2  # of a honeycomb, and so the area of one seat in it
SLACK = 1.1


@cache
def rosette(count: int) -> Points:
    """One cluster, strongest member first: a ring for few, and rings within rings for many."""
    if count < 2:
        return np.zeros(count, complex)
    outer = count if count <= LARGEST_RING else LARGEST_RING
    while True:
        radii = np.arange(0.5 / np.sin(np.pi / outer), -1e-9, -1)[::-1]
        room = np.where(radii < 0.5, 1, np.pi / np.arcsin(0.5 / np.maximum(radii, 0.5)) + 1e-9)
        if room.astype(int).sum() >= count:
            break
        outer += 1
    counts = room.astype(int)
    while counts.sum() > count:  # the outer ring stays whole for as long as it can
        counts[(counts[:-1] / room[:-1]).argmax() if counts[:-1].any() else -1] -= 1
    rings = [
        radius * (n > 1) * -1j * np.exp(1j * np.pi * (2 * np.arange(n) + 1 - n % 2) / max(n, 1))
        for radius, n in zip(radii, counts, strict=True)
    ]
    return np.concatenate(rings)


def euler_seats(belongs: BoolArray) -> Points:
    """Seats for the columns of a clusters × proteins table, as in an Euler diagram.

    Each cluster gets a circle, which overlaps the others by what they share. The proteins then
    take the cells of a honeycomb that lie inside their own circles and outside the rest.
    """
    if len(belongs) == 1:
        return rosette(belongs.shape[1])
    shared = belongs.astype(float) @ belongs.T.astype(float)
    radii = SLACK * np.sqrt(ROW_HEIGHT * shared.diagonal() / np.pi) + 0.2
    centres = _circle_centres(shared, radii)
    cells = _honeycomb(centres, radii)
    outside = np.abs(cells - centres[:, None]) - radii[:, None]
    intrusion = np.maximum(0.7 - outside, 0) ** 2
    all_intrusion = intrusion.sum(axis=0)
    zones: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for protein, column in enumerate(belongs.T):
        zones[tuple(np.flatnonzero(column).tolist())].append(protein)
    seats, taken = np.zeros(belongs.shape[1], complex), np.zeros(len(cells))
    for zone in sorted(zones, key=len, reverse=True):
        own, proteins = list(zone), zones[zone]
        straying = (np.maximum(outside[own] + 0.5, 0) ** 2).sum(axis=0)
        cost = 2 * straying + all_intrusion - intrusion[own].sum(axis=0) + taken
        cost += 0.3 * outside[own].mean(axis=0)
        chosen = np.argsort(cost, kind="stable")[: len(proteins)]
        seats[proteins], taken[chosen] = cells[chosen], np.inf
    return seats


def _circle_centres(shared: FloatArray, radii: FloatArray) -> Points:
    sizes = shared.diagonal()
    touching = radii + radii[:, None]
    # How deep two circles must cut into each other to share so much, to a close approximation.
    share = shared / np.minimum(sizes, sizes[:, None])
    wanted = touching - 2 * np.minimum(radii, radii[:, None]) * share**0.72
    wanted = np.where(shared > 0, wanted, touching + 0.8)
    paths = np.where(shared > 0, wanted, np.inf)
    for via in range(len(radii)):
        paths = np.minimum(paths, paths[via] + paths[via][:, None])
    # Classical scaling of the shortest paths is the start, so that chains lie open.
    centring = np.eye(len(radii)) - 1 / len(radii)
    spreads, axes = np.linalg.eigh(-0.5 * centring @ paths**2 @ centring)
    axes = axes * np.where(axes[0] < 0, -1, 1) * np.sqrt(np.maximum(spreads, 0))
    centres = axes[:, -1] + 1j * axes[:, -2] + 0.05 * rosette(len(radii))
    for _ in range(12 if len(radii) == 2 else 80):
        offsets = centres[:, None] - centres
        distances = np.abs(offsets) + 1e-9
        error = wanted - distances
        # Circles that share nothing may lie further apart, and a part anywhere in its whole.
        heeded = np.where(shared > 0, (share < 1) | (error < 0), error > 0)
        moves = (heeded * error * offsets / distances).sum(axis=1)
        centres = centres + 0.5 * moves / np.maximum(heeded.sum(axis=1), 1)
    return centres


def _honeycomb(centres: Points, radii: FloatArray) -> Points:
    reach = radii + 2
    left, right = (centres.real - reach).min(), (centres.real + reach).max()
    top, bottom = (centres.imag - reach).min(), (centres.imag + reach).max()
    rows = np.arange((bottom - top) / ROW_HEIGHT)[:, None]
    cells = (np.arange(left, right) + rows % 2 / 2 + 1j * (top + rows * ROW_HEIGHT)).ravel()
    return cells[(np.abs(cells - centres[:, None]) < reach[:, None]).any(axis=0)]


def families(groups: Sequence[Sequence[Hashable]]) -> list[list[int]]:
    """Which of these groups hang together through shared elements, each family in order."""
    leader = list(range(len(groups)))

    def root(group: int) -> int:
        while leader[group] != group:
            group = leader[group]
        return group

    first_in: dict[Hashable, int] = {}
    for group, elements in enumerate(groups):
        for element in elements:
            leader[root(group)] = root(first_in.setdefault(element, group))
    found: defaultdict[int, list[int]] = defaultdict(list)
    for group in range(len(groups)):
        found[root(group)].append(group)
    return list(found.values())

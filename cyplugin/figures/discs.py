"""Places discs so that linked ones lie close and none overlap."""

from itertools import chain

import numpy as np
from scipy import sparse
from scipy.spatial import cKDTree

from cyplugin.core.arrays import FloatArray, IntArray

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
PACKING = 0.6  # the share of the picture that the discs start out covering
STEPS_PER_SEARCH = 5
# Spreading works in columns; turning the picture each time keeps them from showing.
TURN = np.array([[0.6, 0.8], [-0.8, 0.6]])


def sunflower(count: int) -> FloatArray:
    """Evenly spread points from the centre outwards, about one unit apart."""
    turns = np.arange(count)
    points = 0.6 * np.sqrt(turns + 0.5) * np.exp(1j * GOLDEN_ANGLE * turns)
    return np.column_stack([points.real, points.imag])


def place_discs(
    radii: FloatArray, first: IntArray, second: IntArray, pull: FloatArray, rest: FloatArray
) -> FloatArray:
    """Relax springs of strength `pull` (0 to 1) and length `rest` against collisions."""
    count = len(radii)
    if count < 2:
        return np.zeros((count, 2))
    places = _first_guess(radii, first, second, pull)
    load = np.maximum(np.bincount(np.r_[first, second], np.r_[pull, pull], count), 1.0)[:, None]
    rounds = 60 if count < 2000 else 16
    for heat in np.linspace(1.0, 0.0, rounds):
        near = _near_pairs(places, radii)
        for _ in range(STEPS_PER_SEARCH):
            direction, distance = _between(places, first, second)
            # Far-flung partners must not drag a crowd into one spot.
            stretch = np.minimum(distance - rest, rest) * pull
            moves = direction * stretch[:, None]
            places += (
                0.2 * heat * (_sum_by(first, moves, count) - _sum_by(second, moves, count)) / load
            )
            places *= 1 - 0.02 * heat / np.sqrt(count)
            _push_apart(places, radii, *near)
    return separate(places, radii)


def separate(places: FloatArray, radii: FloatArray) -> FloatArray:
    """Move overlapping discs apart, by as little as will do."""
    # Discs at one spot would have no direction to part in.
    places = places + np.random.default_rng(0).normal(scale=1e-3, size=places.shape)
    for _ in range(30 if len(places) > 1 else 0):
        near = _near_pairs(places, radii)
        worst = max(_push_apart(places, radii, *near) for _ in range(STEPS_PER_SEARCH))
        if worst < 0.05 * radii.min():
            break
    return places


def _first_guess(
    radii: FloatArray, first: IntArray, second: IntArray, pull: FloatArray
) -> FloatArray:
    """Let linked discs drift together, while spreading all evenly over a circle again and again."""
    count = len(radii)
    links = sparse.coo_array((pull, (first, second)), shape=(count, count))
    links = (links + links.T + 0.05 * sparse.eye_array(count)).tocsr()
    totals = links.sum(axis=1)[:, None]
    places = sunflower(count)
    area = radii**2 / PACKING
    for _ in range(60):
        for _ in range(2):
            places = 0.5 * places + 0.5 * (links @ places) / totals
        places = _spread_evenly(places @ TURN, area)
    return places


def _spread_evenly(places: FloatArray, area: FloatArray) -> FloatArray:
    """Keep the order of places, in columns and then within each, but give each disc its room."""
    by_x = np.argsort(places[:, 0], kind="stable")
    across = np.empty(len(places))
    across[by_x] = (np.cumsum(area[by_x]) - area[by_x] / 2) / area.sum()
    column = (across * np.sqrt(len(places))).astype(np.int64)
    by_y = np.lexsort((places[:, 1], column))
    totals = np.bincount(column, area)
    before = (np.cumsum(totals) - totals)[column[by_y]]
    down = np.empty(len(places))
    down[by_y] = (np.cumsum(area[by_y]) - area[by_y] / 2 - before) / totals[column[by_y]]
    x, y = 2 * across - 1, 2 * down - 1
    rounded = np.column_stack([x * np.sqrt(1 - y**2 / 2), y * np.sqrt(1 - x**2 / 2)])
    return rounded * np.sqrt(area.sum())


def _near_pairs(places: FloatArray, radii: FloatArray) -> tuple[IntArray, IntArray]:
    """Pairs that touch or soon may, each seen from its larger disc."""
    found = cKDTree(places).query_ball_point(places, 2 * radii + radii.min())
    first = np.repeat(np.arange(len(places)), [len(near) for near in found])
    second = np.fromiter(chain.from_iterable(found), np.int64, len(first))
    once = (radii[first] > radii[second]) | ((radii[first] == radii[second]) & (first < second))
    return first[once], second[once]


def _push_apart(places: FloatArray, radii: FloatArray, first: IntArray, second: IntArray) -> float:
    direction, distance = _between(places, first, second)
    overlap = np.maximum(radii[first] + radii[second] - distance, 0.0)
    moves = 0.7 * direction * overlap[:, None]
    yielding = (radii[first] ** 2 / (radii[first] ** 2 + radii[second] ** 2))[:, None]
    places += _sum_by(second, moves * yielding, len(places))
    places -= _sum_by(first, moves * (1 - yielding), len(places))
    return float(overlap.max(initial=0.0))


def _between(
    places: FloatArray, first: IntArray, second: IntArray
) -> tuple[FloatArray, FloatArray]:
    offsets = places.take(second, axis=0) - places.take(first, axis=0)
    distance = np.sqrt(offsets[:, 0] ** 2 + offsets[:, 1] ** 2) + 1e-9
    return offsets / distance[:, None], distance


def _sum_by(owners: IntArray, moves: FloatArray, count: int) -> FloatArray:
    return np.column_stack([np.bincount(owners, moves[:, axis], count) for axis in (0, 1)])

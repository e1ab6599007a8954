"""The line around a cluster: it holds every member, and no other protein."""

import numpy as np

from cyplugin.core.arrays import FloatArray
from cyplugin.figures.picture import Points

DIRECTIONS = np.exp(2j * np.pi * np.arange(48) / 48)


def outline(members: Points, strangers: Points, margin: float, berth: float) -> list[Points]:
    """A rounded hull, `margin` from the members, that gives strangers a `berth`."""
    along = (members * DIRECTIONS[:, None].conj()).real
    reach = along.max(axis=1) + margin
    inside = strangers[_depth(strangers, reach) > -0.7 * berth]
    if len(inside):
        return _carved(members, inside, reach, margin, berth)
    ring = members[along.argmax(axis=1)] + margin * DIRECTIONS
    for _ in range(2):
        ring = _corners_cut(ring)
    return [ring[::2]]


def _depth(points: Points, reach: FloatArray) -> FloatArray:
    """How far inside the hull each point is."""
    return (reach[:, None] - (points * DIRECTIONS[:, None].conj()).real).min(axis=0)


def _carved(
    members: Points, strangers: Points, reach: FloatArray, margin: float, berth: float
) -> list[Points]:
    from contourpy import contour_generator

    step, rim = berth / 3, margin + berth
    xs = np.arange(members.real.min() - rim, members.real.max() + rim, step)
    ys = np.arange(members.imag.min() - rim, members.imag.max() + rim, step)
    grid = (xs + 1j * ys[:, None]).ravel()
    # Strangers push the line back until it is nearer to them than to the members.
    clearance = _nearest(grid, strangers) - np.minimum(_nearest(grid, members), 1.3 * berth)
    depth = np.minimum(_depth(grid, reach), clearance / 2).reshape(len(ys), len(xs))
    for _ in range(2):
        depth[1:-1] = (depth[:-2] + depth[1:-1] + depth[2:]) / 3
        depth[:, 1:-1] = (depth[:, :-2] + depth[:, 1:-1] + depth[:, 2:]) / 3
    lines = contour_generator(xs, ys, depth).lines(0.0)
    return [np.asarray(line)[:-1] @ np.array([1, 1j]) for line in lines]


def _nearest(points: Points, others: Points) -> FloatArray:
    distances = np.full(len(points), np.inf)
    for other in others:
        np.minimum(distances, np.abs(points - other), out=distances)
    return distances


def _corners_cut(ring: Points) -> Points:
    following = np.concatenate([ring[1:], ring[:1]])
    return np.column_stack([3 * ring + following, ring + 3 * following]).ravel() / 4

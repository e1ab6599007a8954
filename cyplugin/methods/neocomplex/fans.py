"""Joins triangles that fan out from one edge.

Two baits with the same prey make a triangle with each of them. No two of those overlap enough to
be redundant, yet they are one finding.
"""

import numpy as np

from cyplugin.methods.neocomplex.growth import Candidates

SMALLEST_FAN = 3  # two triangles on an edge may well be two variants of a trimer


def join_fans(candidates: Candidates, max_size: int) -> Candidates:
    """Replace each fan of triangles by their union, the largest fans first."""
    triangles = np.flatnonzero(candidates.sizes == 3)
    triangles = triangles[np.argsort(-candidates.cohesions[triangles], kind="stable")]
    corners = np.sort(candidates.take(triangles).members.reshape(-1, 3)).astype(np.int64)
    corners, tightest, copy_of = np.unique(corners, axis=0, return_index=True, return_inverse=True)
    sides = (corners[:, [0, 0, 1]] << 32) | corners[:, [1, 2, 2]]
    by_side = np.argsort(sides.ravel(), kind="stable")
    _, starts, counts = np.unique(sides.ravel()[by_side], return_index=True, return_counts=True)
    joined = np.zeros(len(corners), bool)
    unions = []
    for side in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= SMALLEST_FAN)]:
        fan = by_side[starts[side] : starts[side] + counts[side]] // 3
        fan = fan[~joined[fan]]
        if SMALLEST_FAN <= len(fan) <= max_size - 2:
            joined[fan] = True
            unions.append(_union(candidates.take(triangles[tightest[fan]])))
    kept = np.ones(len(candidates.sizes), bool)
    kept[triangles[joined[copy_of.ravel()]]] = False
    return Candidates.join([candidates.where(kept), *unions])


def _union(fan: Candidates) -> Candidates:
    """Its cohesion is the triangles', thinned by the pairs that none of them links."""
    members, place = np.unique(fan.members, return_inverse=True)
    size = len(members)
    cohesion = fan.cohesions.mean() * (2 * size - 3) / (size * (size - 1) / 2)
    links = np.bincount(place, fan.links).astype(float)
    return Candidates.of(members, links, cohesion)

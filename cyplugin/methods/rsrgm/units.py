"""Reads ranked units off the fitted factors."""

import numpy as np
from scipy import sparse

from cyplugin.core.network import Network
from cyplugin.methods.clusters import Found, densities, flatten

COHESIVE_DENSITY = 0.1


def read_units(
    network: Network, theta: sparse.sparray, psi: sparse.sparray, threshold: float, min_size: int
) -> list[Found]:
    theta, psi = theta.tocsc(), psi.tocsr()
    units = []
    for unit in range(theta.shape[1]):
        span = slice(*theta.indptr[unit : unit + 2])
        kept = theta.data[span] >= threshold
        members, values = theta.indices[span][kept], theta.data[span][kept]
        if len(members) >= min_size:
            span = slice(*psi.indptr[unit : unit + 2])
            partners = psi.indices[span][psi.data[span] >= threshold].tolist()
            units.append(Found(members, values / values.max(), values.mean(), partners=partners))
    density = densities(network, *flatten([unit.members for unit in units]))
    units = [
        unit._replace(partners=()) if cohesive else unit._replace(kind="non-cohesive")
        for unit, cohesive in zip(units, np.greater_equal(density, COHESIVE_DENSITY), strict=True)
    ]
    distinct: dict[bytes, Found] = {}
    for found in sorted(units, key=lambda unit: (unit.kind != "complex", -unit.score)):
        distinct.setdefault(found.members.tobytes(), found)
    return list(distinct.values())

"""From the sketch to the paper's model, where no link may be left to the background."""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.progress import Progress
from cyplugin.methods.rsrgm.model import Model, link_means, row_maxima

# A link needs an entry of its own if its mean is below this share of what that would give it.
WANTING = 0.3
FAINT = 0.1


def cover_links(
    model: Model,
    theta: sparse.csr_array,
    psi: sparse.csr_array,
    fallback: sparse.csr_array,
    progress: Progress,
) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each link that no unit explains, one end joins the other's best unit, faintly.

    All matrices are proteins × units. A protein that is in no unit takes its row of `fallback`.
    """
    theta, psi = (
        factor + fallback.multiply(FAINT * (np.diff(factor.indptr) == 0)[:, None]).tocsr()
        for factor in (theta, psi)
    )
    theta_costs, psi_costs = (other.sum(axis=0) + model.sparsity for other in (psi, theta))
    theta_units, theta_shares = _best_units(theta, psi_costs)
    psi_units, psi_shares = _best_units(psi, theta_costs)
    sources, targets = model.sources(), model.indices
    offered = np.maximum(theta_shares[sources], psi_shares[targets])
    wanting = link_means(model, theta, psi, progress) < WANTING * offered
    sources, targets, weights = sources[wanting], targets[wanting], model.weights[wanting]
    joins = psi_shares[targets] >= theta_shares[sources]
    for_theta = (weights[joins], (sources[joins], psi_units[targets[joins]]))
    for_psi = (weights[~joins], (targets[~joins], theta_units[sources[~joins]]))
    return (
        theta.maximum(_values(model, sparse.csr_array(for_theta, theta.shape), theta_costs)),
        psi.maximum(_values(model, sparse.csr_array(for_psi, psi.shape), psi_costs)),
    )


def _best_units(factor: sparse.csr_array, costs: FloatArray) -> tuple[IntArray, FloatArray]:
    """The unit of which each protein has the largest share, and that share."""
    shares = factor.data / costs[factor.indices]
    best = row_maxima(factor, shares)
    is_best = shares == np.repeat(best, np.diff(factor.indptr))
    return row_maxima(factor, factor.indices * is_best), best


def _values(model: Model, links: sparse.csr_array, costs: FloatArray) -> sparse.csr_array:
    """The values at which the update would rest, if each entry explained just these links."""
    links.eliminate_zeros()
    cost = costs[links.indices]
    stiffness = np.repeat(model.smoothness * model.degrees(), np.diff(links.indptr))
    links.data = 2 * links.data / (cost + np.sqrt(cost * cost + 4 * stiffness * links.data))
    return links

"""From a network and parameters to a result."""

from cyplugin.core import limits
from cyplugin.core.errors import LimitError
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import Result
from cyplugin.core.rsrgm_parameters import RsrgmParameters
from cyplugin.methods.clusters import name_clusters
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.rsrgm.model import make_model
from cyplugin.methods.rsrgm.restarts import best_restart
from cyplugin.methods.rsrgm.search import search
from cyplugin.methods.rsrgm.units import read_units


def find_units(
    network: Network, parameters: RsrgmParameters, progress: Progress = SILENT
) -> Result:
    """Fit the model, and return its complexes and then its non-cohesive units, best first."""
    unit_count = _unit_count(len(network), parameters.max_units)
    model = make_model(network, unit_count, parameters.sparsity, parameters.smoothness)
    fitting = progress.part(0.0, 0.95)
    with explaining_compilation(progress):
        if parameters.solver == "restarts":
            fit = best_restart(
                model, parameters.restarts, parameters.iterations, parameters.seed, fitting
            )
        else:
            fit = search(model, parameters.iterations, parameters.seed, fitting)
        units = read_units(network, fit.theta, fit.psi, parameters.threshold, parameters.min_size)
        result = Result(
            method="rsrgm",
            parameters={**parameters.model_dump(), "max_units": unit_count},
            clusters=name_clusters(network, units),
            input=network.summary,
            network=network,
            objective=fit.objective,
            theta=fit.theta,
            psi=fit.psi,
        )
    progress.report(1.0, "Found the units")
    return result


def _unit_count(proteins: int, wanted: int | None) -> int:
    most = limits.MAX_FACTOR_CELLS // max(proteins, 1)
    if wanted is None:
        return max(1, min(proteins // 3 + 10, most))
    if wanted > most:
        raise LimitError(
            f"{wanted:,} units for {proteins:,} proteins is more than RSRGM can hold; "
            f"set max_units to {most:,} or fewer."
        )
    return wanted

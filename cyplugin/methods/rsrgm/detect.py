"""From a network and parameters to a result."""

import numpy as np

from cyplugin.core import limits
from cyplugin.core.errors import LimitError
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import Result
from cyplugin.core.text import counted
from cyplugin.methods.clusters import name_clusters
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.rsrgm.model import STRONG_SHARE, is_matrix, make_model
from cyplugin.methods.rsrgm.parameters import PAPER_ITERATIONS, RsrgmParameters
from cyplugin.methods.rsrgm.restarts import best_restart
from cyplugin.methods.rsrgm.search import search
from cyplugin.methods.rsrgm.units import read_units

BASE_UNITS, PROTEINS_PER_UNIT = 100, 3
FITTING_SHARE = 0.97
RANKING = "Ranking the units"


def find_units(
    network: Network, parameters: RsrgmParameters, progress: Progress = SILENT
) -> Result:
    """Fit the model, and return its complexes and then its non-cohesive units, best first.

    Links are Poisson with mean theta @ psi, and unit k is the proteins whose theta[:, k] reaches
    the threshold (Zhang, Dai, Ou-Yang and Wu, PLoS ONE, 2012). docs/rsrgm.md has the objective.
    """
    unit_count, notes = _unit_count(network, parameters.max_units, parameters.solver)
    model = make_model(network, unit_count, parameters.sparsity, parameters.smoothness)
    fitting = progress.part(0.0, FITTING_SHARE)
    with explaining_compilation(progress):
        if parameters.solver == "restarts":
            iterations = parameters.iterations or PAPER_ITERATIONS
            fit = best_restart(model, parameters.restarts, iterations, parameters.seed, fitting)
        else:
            fit = search(model, parameters.iterations, parameters.seed, fitting)
        progress.report(FITTING_SHARE, RANKING)
        units = read_units(
            network,
            model,
            fit,
            parameters.threshold,
            parameters.min_size,
            trim=not parameters.as_published,
        )
        progress.report((1 + FITTING_SHARE) / 2, RANKING)
        clusters = name_clusters(network, units)
    progress.report(1.0, RANKING)
    result = Result(
        method="rsrgm",
        parameters=parameters.model_dump(),
        clusters=clusters,
        input=network.summary,
        network=network,
        notes=notes,
        objective=fit.objective,
        theta=fit.theta,
        psi=fit.psi,
    )
    steps = [counted(fit.iterations, "iteration")] if fit.iterations else []
    if parameters.solver == "search":
        steps.insert(0, "a sketch" if steps else "a sketch alone, as the network is large")
    fitted = f"up to {counted(unit_count, 'unit')} (K), by {' and '.join(steps)}."
    if is_matrix(network) and not model.weights.all():
        fitted += (
            " Most pairs have a score, so those below "
            f"{STRONG_SHARE:.0%} of both proteins' best were ignored."
        )
    return result.told("Fit", fitted, methods=f"The model was fitted with {fitted}")


def _unit_count(network: Network, wanted: int | None, solver: str) -> tuple[int, tuple[str, ...]]:
    """K, and a note if the limit held the default down."""
    most = min(limits.MAX_FACTOR_CELLS[solver] // max(len(network), 1), limits.MAX_UNITS)
    if wanted is not None:
        if wanted > most:
            raise LimitError(
                f"{wanted:,} units for {len(network):,} proteins is more than RSRGM can hold; "
                f"set max_units to {most:,} or fewer."
            )
        return wanted, ()
    linked = int(np.count_nonzero(np.diff(network.indptr)))
    suited = max(1, min(linked, BASE_UNITS + linked // PROTEINS_PER_UNIT))
    if suited <= most:
        return suited, ()
    return most, (
        f"RSRGM holds at most {most:,} units for {len(network):,} proteins, "
        "so some units may join unrelated groups.",
    )

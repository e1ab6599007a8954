"""Runs a method over a grid of parameters and scores each setting."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from cyplugin.analysis.overlaps import memberships, overlaps
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.catalogue import method_called
from cyplugin.methods.kernels import thread_count
from cyplugin.methods.method import Method
from cyplugin.methods.parallel import run_tasks

KEPT_EDGES = 0.9
References = Sequence[Collection[Hashable]]


@dataclass(frozen=True)
class Sweep:
    method: str
    varied: list[str]
    measure: str  # "f" against a reference, or "stability"
    rows: list[dict[str, Any]]  # a setting's varied parameters, then its scores

    @property
    def best(self) -> dict[str, Any]:
        return max(self.rows, key=lambda row: row[self.measure])


def sweep_grid(
    network: Network,
    method: str,
    grid: Mapping[str, Sequence[Any]] | None,
    fixed: Mapping[str, Any],
    references: References | None,
    protocol: str,
    resamples: int,
    progress: Progress,
) -> Sweep:
    """`references` hold network positions. Without them, settings are scored by stability."""
    chosen = method_called(method)
    usual = chosen.sweep_grid(chosen.parameters.check(fixed).model_dump())
    grid = grid or {name: values for name, values in usual.items() if name not in fixed}
    if (
        not grid
        or not all(np.ndim(values) and len(values) for values in grid.values())
        or resamples < 1
    ):
        raise InputError(
            "A sweep needs a list of values for each parameter, and at least one resample."
        )
    settings = [
        chosen.parameters.check({**fixed, **dict(zip(grid, values, strict=True))})
        for values in product(*grid.values())
    ]
    for name, setting in settings[0].unheeded().items():
        if name in grid and all(name in each.unheeded() for each in settings):
            raise InputError(f"Varying {name} has no effect; it needs {setting}.")
    if (
        references is not None
        and not evaluate_sets([], references, range(len(network)), protocol)["references"]
    ):
        raise InputError("No reference complex has enough proteins in the network to be scored.")
    tasks = [
        partial(_score, chosen, network, each, references, protocol, resamples) for each in settings
    ]
    outcomes = run_tasks(tasks, thread_count(), progress, "Sweeping")
    rows = [
        {name: getattr(setting, name) for name in grid} | scores
        for setting, scores in zip(settings, outcomes, strict=True)
    ]
    return Sweep(method, list(grid), "stability" if references is None else "f", rows)


def _score(
    method: Method,
    network: Network,
    parameters: Any,
    references: References | None,
    protocol: str,
    resamples: int,
    progress: Progress,
) -> dict[str, float]:
    def clusters_of(graph: Network) -> list[list[int]]:
        found = method.find(graph, parameters, progress).clusters
        return [network.positions(cluster.members).tolist() for cluster in found]

    clusters, everyone = clusters_of(network), range(len(network))
    if references is not None:
        return evaluate_sets(clusters, references, everyone, protocol)
    agreement = []
    for seed in range(resamples):  # every setting meets the same resamples
        kept = np.random.default_rng(seed).random(network.edge_count) < KEPT_EDGES
        again = clusters_of(network.subnetwork(np.arange(len(network)), kept))
        agreement.append(_agreement(clusters, again))
    return {
        "clusters": len(clusters),
        "proteins": len({protein for cluster in clusters for protein in cluster}),
        "stability": float(np.mean(agreement)),
    }


def _agreement(first: list[list[int]], second: list[list[int]]) -> float:
    """The mean, over the clusters of both runs, of the best overlap score in the other run."""
    pairs = overlaps(*memberships(first, second))
    best = np.zeros(len(first) + len(second))
    np.maximum.at(best, np.r_[pairs.first, pairs.second + len(first)], np.tile(pairs.scores, 2))
    return float(best.mean()) if len(best) else 0.0

"""NEOComplex for one species."""

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.neocomplex_parameters import NeoComplexParameters
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import Result
from cyplugin.methods.clusters import Found, name_clusters
from cyplugin.methods.growth import grow
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.necc import measure_triangles
from cyplugin.methods.redundancy import drop_redundant


def find_complexes(
    network: Network, parameters: NeoComplexParameters, progress: Progress = SILENT
) -> Result:
    """The network's complexes, best first."""
    with explaining_compilation(progress):
        return _result(network, parameters, rank_complexes(network, parameters, progress))


def rank_complexes(
    network: Network, parameters: NeoComplexParameters, progress: Progress = SILENT
) -> list[Found]:
    """The complexes of `find_complexes`, as positions in the network."""
    seeds = list(np.arange(len(network), dtype=np.int32)[:, None])
    grown = _grow(network, seeds, parameters, progress)
    good = [one for one in grown if len(one.members) >= parameters.min_size and one.score > 0.04]
    return drop_redundant(sorted(good, key=lambda one: -one.score), parameters.max_overlap)


def grow_complex(
    network: Network,
    seeds: IntArray,
    parameters: NeoComplexParameters,
    progress: Progress = SILENT,
) -> Result:
    """One cluster around the proteins at positions `seeds`, which it always keeps."""
    chosen = np.unique(seeds).astype(np.int32)
    return _result(network, parameters, _grow(network, [chosen], parameters, progress))


def _grow(
    network: Network, seeds: list[IntArray], parameters: NeoComplexParameters, progress: Progress
) -> list[Found]:
    shared, _, necc = measure_triangles(network, progress.part(0, 0.5))
    closed = np.diff(network.indptr) + 1
    weights = (necc + 0.1) * (shared + 2) / np.sqrt(closed[network.rows] * closed[network.indices])
    weights *= network.weights / (network.weights.max(initial=0) or 1)
    totals = np.bincount(network.rows, weights, len(network)).astype(float)
    links, frontier = np.zeros(len(network)), np.empty(len(network), np.int32)
    graph = network.indptr, network.indices, weights, totals
    progress.report(0.5, "Growing complexes")
    return [Found(*grow(*graph, seed, parameters.max_size, links, frontier)) for seed in seeds]


def _result(network: Network, parameters: NeoComplexParameters, ranked: list[Found]) -> Result:
    return Result(
        method="neocomplex",
        parameters=parameters.model_dump(),
        clusters=name_clusters(network, ranked),
        input=network.summary,
        network=network,
    )

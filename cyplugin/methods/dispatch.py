"""Runs the method that a set of parameters belongs to, loading only that one."""

from cyplugin.core.neocomplex_parameters import NeoComplexParameters
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import Result
from cyplugin.core.rsrgm_parameters import RsrgmParameters


def find_clusters(
    network: Network,
    parameters: NeoComplexParameters | RsrgmParameters,
    progress: Progress = SILENT,
) -> Result:
    if isinstance(parameters, NeoComplexParameters):
        from cyplugin.methods.neocomplex import find_complexes

        return find_complexes(network, parameters, progress)
    from cyplugin.methods.rsrgm import find_units

    return find_units(network, parameters, progress)

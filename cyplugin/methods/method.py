"""What the rest of cyplugin knows of a method. Importing this loads neither numpy nor numba."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from cyplugin.core.progress import SILENT, Progress

if TYPE_CHECKING:
    from cyplugin.core.arrays import IntArray
    from cyplugin.core.network import Network
    from cyplugin.core.orthologs import Orthologs
    from cyplugin.core.result import CrossSpeciesResult, Result
    from cyplugin.methods.confidence.parameters import Confidence

Settings = Mapping[str, Any]  # a result's parameters


@dataclass(frozen=True)
class Method:
    """Functions are given as "module:name", and are loaded when they are first called."""

    name: str
    title: str
    description: str
    parameters: type[Confidence]
    function: str  # (network, parameters, progress) -> Result
    citation: str
    short_citation: str
    departure: Callable[[Settings], str]  # from the paper, for the methods paragraph; may be ""
    uses_weights: Callable[[Settings], bool]
    sweep_grid: Callable[[Settings], Mapping[str, Sequence[Any]]]
    finds_stars: bool = False  # whether it sees the partners of a hub, which close no triangle
    around_seeds: str | None = None  # (network, seeds, parameters, progress) -> Result
    across_species: str | None = None  # (networks, orthologs, parameters, progress, id_column)

    def find(self, network: Network, parameters: Confidence, progress: Progress = SILENT) -> Result:
        """The clusters that chance does not explain, with their q-values and any support."""
        from cyplugin.methods.confidence.screening import screen
        from cyplugin.methods.nesting import with_parents

        finding, resampling = _steps(parameters, network.edge_count, progress)
        result = screen(self._run(network, parameters, finding), parameters.q_limit, finding)
        idle = [
            f"{name} had no effect; it needs {setting}."
            for name, setting in parameters.unheeded().items()
            if name in parameters.changed()
        ]
        result = with_parents(replace(result, notes=(*idle, *result.notes)))
        return self.resample(result, parameters, resampling) if resampling else result

    def grow(
        self, network: Network, seeds: IntArray, parameters: Confidence, progress: Progress = SILENT
    ) -> Result:
        from cyplugin.methods.confidence.screening import assess_grown

        finding, resampling = _steps(parameters, network.edge_count, progress)
        grown = self._run(network, parameters, finding, seeds)
        result = assess_grown(grown, parameters.q_limit, finding)
        return self.resample(result, parameters, resampling, seeds) if resampling else result

    def find_across(
        self,
        networks: Mapping[str, Network],
        orthologs: Orthologs,
        parameters: Confidence,
        progress: Progress,
        *joining: Any,
    ) -> CrossSpeciesResult:
        from cyplugin.methods.confidence.screening import screen_species
        from cyplugin.methods.nesting import with_parents

        edges = sum(network.edge_count for network in networks.values())
        finding, resampling = _steps(parameters, edges, progress)
        find = resolve_name(str(self.across_species))
        found = find(networks, orthologs, parameters, finding, *joining)
        across = screen_species(found, parameters.q_limit, finding)
        across.results.update({name: with_parents(each) for name, each in across.results.items()})
        if resampling:
            for number, (species, result) in enumerate(across.results.items()):
                part = resampling.part(number / len(networks), (number + 1) / len(networks))
                across.results[species] = self.resample(result, parameters, part)
        return across

    def resample(
        self,
        result: Result,
        parameters: Confidence,
        progress: Progress = SILENT,
        seeds: IntArray | None = None,
    ) -> Result:
        """With support for each cluster and member. `seeds` are those of a grown cluster."""
        from cyplugin.methods.confidence.support import with_support

        def rerun(network: Network, seed: int, steps: Progress) -> Result:
            return self._run(network, parameters.model_copy(update={"seed": seed}), steps, seeds)

        return with_support(result, rerun, parameters.seed, progress)

    def _run(
        self,
        network: Network,
        parameters: Confidence,
        progress: Progress,
        seeds: IntArray | None = None,
    ) -> Result:
        if seeds is None:
            return resolve_name(self.function)(network, parameters, progress)
        return resolve_name(str(self.around_seeds))(network, seeds, parameters, progress)


def _steps(
    parameters: Confidence, edges: int, progress: Progress
) -> tuple[Progress, Progress | None]:
    """The progress of the first run, and that of resampling if there is to be any."""
    if parameters.wants_support(edges):
        return progress.part(0, 0.1), progress.part(0.1, 1)
    return progress, None

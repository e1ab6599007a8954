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
    from cyplugin.core.parameters import Parameters
    from cyplugin.core.result import CrossSpeciesResult, Result

Settings = Mapping[str, Any]  # a result's parameters


@dataclass(frozen=True)
class Method:
    """Functions are given as "module:name", and are loaded when they are first called."""

    name: str
    title: str
    description: str
    parameters: type[Parameters]
    function: str  # (network, parameters, progress) -> Result
    citation: str
    short_citation: str
    departure: Callable[[Settings], str]  # from the paper, for the methods paragraph; may be ""
    uses_weights: Callable[[Settings], bool]
    sweep_grid: Callable[[Settings], Mapping[str, Sequence[Any]]]
    around_seeds: str | None = None  # (network, seeds, parameters, progress) -> Result
    across_species: str | None = None  # (networks, orthologs, parameters, progress, id_column)

    def find(self, network: Network, parameters: Parameters, progress: Progress = SILENT) -> Result:
        result = resolve_name(self.function)(network, parameters, progress)
        idle = [
            f"{name} had no effect; it needs {setting}."
            for name, setting in parameters.unheeded().items()
            if name in parameters.changed()
        ]
        return replace(result, notes=(*result.notes, *idle))

    def grow(
        self, network: Network, seeds: IntArray, parameters: Parameters, progress: Progress
    ) -> Result:
        return resolve_name(str(self.around_seeds))(network, seeds, parameters, progress)

    def find_across(
        self,
        networks: Mapping[str, Network],
        orthologs: Orthologs,
        parameters: Parameters,
        progress: Progress,
        *joining: Any,
    ) -> CrossSpeciesResult:
        find = resolve_name(str(self.across_species))
        return find(networks, orthologs, parameters, progress, *joining)

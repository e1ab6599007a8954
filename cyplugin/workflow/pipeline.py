"""From networks to results: the one path that the library, the CLI and the service all take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from cyplugin.core.errors import InputError
from cyplugin.core.graphs import as_network
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.reading import Reading
from cyplugin.core.result import CrossSpeciesResult, Result
from cyplugin.core.summary import Node
from cyplugin.workflow.naming import name_result
from cyplugin.workflow.request import Request

Opener = Callable[[Any, Reading], Network]


def open_network(source: Any, reading: Reading) -> Network:
    """A file, or a graph that the caller holds."""
    if not isinstance(source, str | Path):
        return as_network(source, weight=reading.weight)  # type: ignore[arg-type]
    from cyplugin.formats.networks import read_network

    return read_network(source, **reading.values_of(Reading))


def analyse(
    source: Any,
    request: Request,
    progress: Progress = SILENT,
    *,
    seeds: Sequence[Node] = (),
    opener: Opener = open_network,
) -> tuple[Result, dict[str, Result]]:
    """The result for `source`, and those of any other species.

    `opener` turns `source`, and each network that the request names, into a `Network`.
    `seeds` are the proteins to grow from, if the request is to grow.
    """
    network, others = opener(source, request), {}
    finding = progress.part(0.15, 0.95)
    if request.species:
        networks = {name: opener(other, request) for name, other in request.others.items()}
        others = across_species({request.species: network, **networks}, request, finding).results
        result = others.pop(request.species)
    elif request.grow:
        result = _grow(network, seeds, request, finding)
    else:
        result = request.chosen_method.find(network, request.settings, finding)
    uses_weights = request.chosen_method.uses_weights(result.parameters)
    result = name_result(replace(result, uses_weights=uses_weights), request)
    progress.report(1.0, "Finishing")
    return result, others


def across_species(
    networks: dict[str, Network], request: Request, progress: Progress
) -> CrossSpeciesResult:
    from cyplugin.formats.orthologs import read_orthologs

    orthologs = request.orthologs
    if not isinstance(orthologs, Orthologs):
        orthologs = read_orthologs(orthologs)
    find = resolve_name(str(request.chosen_method.across_species))
    return find(networks, orthologs, request.settings, progress, request.id_column)


def _grow(network: Network, seeds: Sequence[Node], request: Request, progress: Progress) -> Result:
    wanted = list(dict.fromkeys(seeds))
    for seed in wanted:
        if seed not in network.index:
            raise InputError(f"The seed {seed!r} is not in the network.")
    positions = network.positions(wanted)
    grow = resolve_name(str(request.chosen_method.around_seeds))
    result = grow(network, positions, request.settings, progress)
    names = sorted(network.labels[position] for position in positions)
    listed = ", ".join(names) if len(names) <= 20 else f"{len(names):,} chosen proteins"
    said = f"Only the complex around {listed} was grown."
    return replace(result, notes=(said, *result.notes)).told("Growing", methods=said)

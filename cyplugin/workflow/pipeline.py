"""From networks to results: the one path that the library, the CLI and the service all take."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.reading import GeneListError, Reading
from cyplugin.core.result import CrossSpeciesResult, Result
from cyplugin.core.summary import Node
from cyplugin.formats.networks import open_network
from cyplugin.workflow import lab_data
from cyplugin.workflow.evidence import with_evidence
from cyplugin.workflow.hit_lists import among_hits, is_hit_list
from cyplugin.workflow.lab_data import Prepared
from cyplugin.workflow.measuring import measure_result
from cyplugin.workflow.naming import identify, name_result
from cyplugin.workflow.request import Request

Opener = Callable[[Any, Reading], Network]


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
    prepared, others = prepare(source, request, progress.part(0.0, 0.15), opener), {}
    graph, method, settings = prepared.graph, request.chosen_method, request.settings
    if prepared.by_profile:  # likenesses close triangles by design, so chance has no say
        if (settings.max_q or 1) < 1:
            raise InputError("Preys that are grouped with no --background have no q-value to cut.")
        settings = settings.model_copy(update={"max_q": 1.0})
    graph, tell_evidence = with_evidence(graph, request, progress.part(0.15, 0.2))
    finding = progress.part(0.2, 0.9)
    if request.species:
        networks = {request.species: graph}
        networks |= {name: opener(other, request) for name, other in request.others.items()}
        others = across_species(networks, request.orthologs, request, finding).results
        result = others.pop(request.species)
    elif request.grow:
        result = _grow(graph, seeds, request, finding)
    else:
        result = method.find(graph, settings, finding)
    result = replace(result, uses_weights=method.uses_weights(result.parameters))
    result = name_result(prepared.describe(tell_evidence(result)), request)
    result = measure_result(result, request, request.id_column)
    progress.report(1.0, "Finishing")
    return result, others


def prepare(
    source: Any, request: Request, progress: Progress = SILENT, opener: Opener = open_network
) -> Prepared:
    """The user's network, and the graph that `request` would cluster for it."""
    try:
        if is_hit_list(source):
            raise GeneListError(
                "A list of proteins has no interactions; give --background a network, "
                "or use --references."
            )
        network = identify(opener(source, request), request)
    except GeneListError:
        weights = {"weight": request.weight, "min_weight": request.min_weight}
        background = _background(request, opener, **weights) or _reference(request, **weights)
        if not background:
            raise
        hits = among_hits(source, background, request)
        return Prepared(hits, hits)
    background = _background(request, opener)
    by_triangles = not (request.chosen_method.finds_stars or request.settings.as_published)
    if background or request.references or by_triangles:
        network = lab_data.with_baits_found(network)
    if not background and (network.pull_downs or not network.edge_count):
        background = _reference(request)
    if background:
        return lab_data.with_background(network, background, progress)
    return lab_data.alone(network, by_profile=by_triangles and not request.species)


def across_species(
    networks: dict[str, Network],
    orthologs: Orthologs | str | Path,
    request: Request,
    progress: Progress,
) -> CrossSpeciesResult:
    from cyplugin.formats.orthologs import read_orthologs

    if not isinstance(orthologs, Orthologs):
        orthologs = read_orthologs(orthologs, networks)
    method = request.chosen_method
    found = method.find_across(networks, orthologs, request.settings, progress, request.id_column)
    heeded = method.uses_weights(request.settings.model_dump())
    results = {name: replace(each, uses_weights=heeded) for name, each in found.results.items()}
    return replace(found, results=results)


def _background(request: Request, opener: Opener, **weights: Any) -> Network | None:
    # The other reading options describe the user's own table.
    reading = Reading.check({"organism": request.organism, **weights})
    if request.background_network is not None:
        return identify(opener(request.background_network, reading), request)
    if request.background is not None:
        return identify(open_network(request.background, reading), request)
    return None


def _reference(request: Request, **weights: Any) -> Network | None:
    if request.references is None:
        return None
    from cyplugin.workflow.references import reference_background

    network = reference_background(request)
    return network and open_network(network, Reading.check(weights))


def _grow(network: Network, seeds: Sequence[Node], request: Request, progress: Progress) -> Result:
    wanted = list(dict.fromkeys(seeds))
    for seed in wanted:
        if seed not in network.index:
            raise InputError(f"The seed {seed!r} is not in the network.")
    positions = network.positions(wanted)
    result = request.chosen_method.grow(network, positions, request.settings, progress)
    names = sorted(network.labels[position] for position in positions)
    listed = ", ".join(names) if len(names) <= 20 else f"{len(names):,} chosen proteins"
    said = f"Only the surroundings of {listed} were searched."
    return replace(result, notes=(said, *result.notes)).told("Growing", methods=said)

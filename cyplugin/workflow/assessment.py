"""Evaluating, resampling, comparing and sweeping, from results or from files."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from cyplugin.analysis.comparison import Comparison, Listed, compare_clusters
from cyplugin.analysis.known import rank_candidates
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.analysis.sweeps import Sweep, sweep_grid
from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import NoMatchError, pair_proteins
from cyplugin.core.keywords import checks_keywords
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.result import IMPORTED, Result
from cyplugin.formats.networks import as_network
from cyplugin.methods.catalogue import method_called
from cyplugin.workflow.importing import read_result
from cyplugin.workflow.naming import Naming, identify
from cyplugin.workflow.sets import SetsLike, locate_sets

# Steps after which the method saw another graph than the result's network.
OTHER_GRAPH = {"Background", "Profiles", "Evidence", "Growing"}


@checks_keywords
def evaluate(
    clusters: SetsLike,
    reference: SetsLike,
    network: Any = None,
    *,
    protocol: str = "standard",
    id_map: str | Path | None = None,
    id_column: str | None = None,
    set_columns: Sequence[str | int] | None = None,
    reference_columns: Sequence[str | int] | None = None,
) -> dict[str, float]:
    """Score clusters against reference complexes; docs/evaluation.md defines the keys.

    `network` defaults to the result's. `coverage` is the share of the reference's proteins in it.
    `set_columns` are those of a table of clusters, and `reference_columns` the reference's.
    """
    naming = Naming.check({"id_map": id_map, "id_column": id_column, "set_columns": set_columns})
    return scores_and_notes(clusters, reference, network, protocol, naming, reference_columns)[0]


def scores_and_notes(
    clusters: SetsLike,
    reference: SetsLike,
    network: Any,
    protocol: str,
    naming: Naming,
    reference_columns: Sequence[str | int] | None = None,
) -> tuple[dict[str, float], list[str]]:
    """`evaluate`, and how each collection of sets was read."""
    own = clusters.network if isinstance(clusters, Result) else None
    if network is None and own is None:
        raise InputError("This needs the network in which the clusters were found.")
    given = as_network(own if network is None else network)
    graph, notes = identify(given, naming), []
    if isinstance(clusters, Result) and own is given:
        found: list[Any] = [graph.positions(c.members).tolist() for c in clusters.clusters]
    else:
        predicted = locate_sets(
            clusters, graph, "the clusters", columns=naming.set_columns, exact=True
        )
        found, notes = predicted.whole, [predicted.note] * bool(predicted.sets)
    try:
        known = locate_sets(reference, graph, id_column=naming.id_column, columns=reference_columns)
    except InputError as error:
        raise type(error)(str(error).replace("--set-columns", "--reference-columns")) from None
    scores = evaluate_sets(found, known.whole, range(len(graph)), protocol)
    return scores | {"coverage": known.join.share}, [*notes, known.note]


@checks_keywords
def resample(
    result: Result,
    *,
    seed: int | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> Result:
    """Give a finished result `Cluster.support` and `member_support`, as `support=True` does."""
    if result.method == IMPORTED:
        raise InputError("Support repeats the method, so clusters from a plain list can have none.")
    if OTHER_GRAPH & {each.topic for each in (*result.statements, *result.input.statements)}:
        raise InputError(
            "This run rests on more than the network, so run it again with --support instead."
        )
    if result.network is None:
        raise InputError("Support needs the network in which the clusters were found.")
    method = method_called(result.method)
    chosen = {**result.parameters, "support": True} | ({} if seed is None else {"seed": seed})
    result = method.resample(result, method.parameters.check(chosen), Progress(progress, cancel))
    return replace(result, clusters=[rank_candidates(cluster) for cluster in result.clusters])


@checks_keywords
def compare(
    first: Result | str | Path,
    second: Result | str | Path,
    *,
    id_map: str | Path | None = None,
    set_columns: Sequence[str | int] | None = None,
) -> Comparison:
    """What became of one result's clusters in another; each may be a file of clusters."""
    runs = [
        run if isinstance(run, Result) else read_result(run, set_columns=set_columns)
        for run in (first, second)
    ]
    ours, theirs = (identify(_proteins_of(run), Naming.check({"id_map": id_map})) for run in runs)
    keys = (range(len(ours)), _counterparts(ours, theirs, runs))

    def listed(run: Result, network: Network, key: Sequence[Hashable]) -> list[Listed]:
        return [
            Listed(
                c.name,
                c.title,
                {key[p]: network.labels[p] for p in network.positions(c.members).tolist()},
            )
            for c in run.clusters
        ]

    return compare_clusters(*map(listed, runs, (ours, theirs), keys))


def sweep(
    network: Any,
    method: str = "neocomplex",
    grid: Mapping[str, Sequence[Any]] | None = None,
    *,
    reference: SetsLike | None = None,
    protocol: str = "standard",
    resamples: int = 3,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **fixed: Any,
) -> Sweep:
    """Try every combination in `grid`; score by `f` with a reference, else by stability.

    `fixed` are the method's other parameters.
    """
    graph = as_network(network)
    references = None if reference is None else locate_sets(reference, graph).whole
    steps = Progress(progress, cancel)
    return sweep_grid(graph, method, grid, fixed, references, protocol, resamples, steps)


def _proteins_of(run: Result) -> Network:
    if run.network is not None:
        return run.network
    labels = {n: label for c in run.clusters for n, label in zip(c.members, c.labels, strict=True)}
    none = np.empty(0, np.int64)
    return EdgeTable(
        [*labels], none, none, names=[*labels.values()], name=run.input.name
    ).simplify()


def _counterparts(ours: Network, theirs: Network, runs: Sequence[Result]) -> list[Hashable]:
    """Each of their proteins as its position among ours, or else as a key of its own."""
    try:
        places = pair_proteins(theirs, ours).positions.tolist()
    except NoMatchError:
        prints = [run.input.fingerprint for run in runs]
        if len(ours) and len(theirs) and not (prints[0] and prints[0] == prints[1]):
            raise InputError(
                f"The two runs have no protein in common: the first has {ours.labels[0]!r} where "
                f"the second has {theirs.labels[0]!r}. If they name the same proteins in two "
                "ways, give an --id-map."
            ) from None
        places = [-1] * len(theirs)
    # Within one network, identifiers tell namesakes apart.
    for position, (node, label) in enumerate(zip(theirs.nodes, theirs.labels, strict=True)):
        if node in ours.index and ours.labels[ours.index[node]] == label:
            places[position] = ours.index[node]
    return [place if place >= 0 else -1 - position for position, place in enumerate(places)]

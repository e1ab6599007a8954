"""Evaluating, annotating, comparing and sweeping, from results or from files."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from cyplugin.analysis.comparison import Comparison, compare_clusters
from cyplugin.analysis.enrichment import enrich_clusters
from cyplugin.analysis.known import located, match_known
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.analysis.sweeps import Sweep, sweep_grid
from cyplugin.core.errors import InputError
from cyplugin.core.graphs import as_network
from cyplugin.core.identifiers import Join, join_identifiers
from cyplugin.core.network import Network
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.result import Cluster, Result
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.formats.sets import read_sets
from cyplugin.workflow.importing import read_clusters, read_result

Members = Cluster | Iterable[Hashable]
Sets = ProteinSets | Result | str | Path | Mapping[str, Members] | Iterable[Members]
KNOWN_NOTE, TERMS_NOTE = "Known complexes: ", "Enrichment: "


def evaluate(
    clusters: Sets,
    reference: Sets,
    network: Any = None,
    *,
    protocol: str = "standard",
    id_column: str | None = None,
) -> dict[str, float]:
    """Score clusters against reference complexes; docs/evaluation.md defines the keys.

    `network` defaults to the result's. `coverage` is the share of the reference's proteins in it.
    """
    graph = _network_for(clusters, network)
    if isinstance(clusters, Result) and clusters.network is graph:
        found: list[Any] = [graph.positions(c.members).tolist() for c in clusters.clusters]
    else:
        if isinstance(clusters, str | Path):
            clusters = read_clusters(clusters)
        predicted = _as_sets(clusters, "the clusters")
        found = _located(graph, predicted, None)[0] if predicted.sets else []
    references, join = _located(graph, _as_sets(reference, "the reference"), id_column)
    return evaluate_sets(found, references, range(len(graph)), protocol) | {"coverage": join.share}


def annotate(result: Result, known: Sets, *, id_column: str | None = None) -> Result:
    """Match each cluster to the known complex that it resembles most (`Cluster.known`)."""
    network, sets = _network_for(result, None), _as_sets(known, "the known complexes")
    join = _join(network, sets, id_column)
    clusters = match_known(network, result.clusters, sets, join)
    matched = sum(cluster.known is not None for cluster in clusters)
    note = f"{matched:,} of {len(clusters):,} clusters match one."
    return _noted(replace(result, clusters=clusters), KNOWN_NOTE, note, join, sets)


def enrich(
    result: Result,
    annotations: Sets,
    *,
    ontology: str | Path | None = None,
    fdr: float = 0.05,
    max_terms: int = 10,
    id_column: str | None = None,
) -> Result:
    """Find each cluster's enriched terms (`Cluster.terms`). `ontology` is a GAF's OBO file."""
    if not 0 < fdr <= 1 or max_terms < 1:
        raise InputError("fdr must be above 0 and at most 1, and max_terms at least 1.")
    if isinstance(annotations, str | Path):
        annotations = read_sets(annotations, ontology=ontology)
    network, sets = _network_for(result, None), _as_sets(annotations, "the annotations")
    join = _join(network, sets, id_column)
    clusters = enrich_clusters(network, result.clusters, sets, join, fdr, max_terms)
    enriched = sum(bool(cluster.terms) for cluster in clusters)
    note = f"{enriched:,} of {len(clusters):,} clusters have a term at FDR {fdr:g}."
    return _noted(replace(result, clusters=clusters), TERMS_NOTE, note, join, sets)


def compare(first: Result | str | Path, second: Result | str | Path) -> Comparison:
    """Which clusters two results, or two files of clusters, share."""
    runs = [run if isinstance(run, Result) else read_result(run) for run in (first, second)]
    # Identifiers tell namesakes apart, but only results from one source have the same ones.
    same_source = not set(runs[0].nodes).isdisjoint(runs[1].nodes)
    return compare_clusters(
        *({c.name: c.members if same_source else c.labels for c in run.clusters} for run in runs)
    )


def sweep(
    network: Any,
    method: str = "neocomplex",
    grid: Mapping[str, Sequence[Any]] | None = None,
    *,
    reference: Sets | None = None,
    protocol: str = "standard",
    resamples: int = 3,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **fixed: Any,
) -> Sweep:
    """Try every combination in `grid`; score by `f` with a reference, else by stability."""
    graph, references = as_network(network), None
    if reference is not None:
        references, _ = _located(graph, _as_sets(reference, "the reference"), None)
    steps = Progress(progress, cancel)
    return sweep_grid(graph, method, grid, fixed, references, protocol, resamples, steps)


def _network_for(clusters: Sets, network: Any) -> Network:
    if network is not None:
        return as_network(network)
    if isinstance(clusters, Result) and clusters.network is not None:
        return clusters.network
    raise InputError("This needs the network in which the clusters were found.")


def _as_sets(source: Sets, name: str) -> ProteinSets:
    if isinstance(source, ProteinSets):
        return source
    if isinstance(source, str | Path):
        return read_sets(source)
    groups: Any = source.clusters if isinstance(source, Result) else source
    sets = []
    for key, group in groups.items() if isinstance(groups, Mapping) else enumerate(groups, 1):
        members = group.labels if isinstance(group, Cluster) else group
        sets.append(ProteinSet(str(key), str(key), tuple(map(str, members))))
    return ProteinSets(sets, name=name)


def _join(network: Network, sets: ProteinSets, column: str | None) -> Join:
    members = (member for each in sets.sets for member in each.members)
    return join_identifiers(network, members, sets.name, synonyms=sets.synonyms, column=column)


def _located(
    network: Network, sets: ProteinSets, column: str | None
) -> tuple[list[set[Hashable]], Join]:
    join = _join(network, sets, column)
    return [located(each.members, join) for each in sets.sets], join


def _noted(result: Result, topic: str, note: str, join: Join, sets: ProteinSets) -> Result:
    kept = [line for line in result.notes if not line.startswith(topic)]
    line = " ".join([topic + note, join.describe(sets.name), *sets.notes])
    return replace(result, notes=(*kept, line))

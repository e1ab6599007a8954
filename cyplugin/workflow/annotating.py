"""Names a result's clusters after known complexes and enriched terms."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse

from cyplugin.analysis.enrichment import with_terms
from cyplugin.analysis.known import with_known
from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import NoMatchError, best_join
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.result import Cluster, Result
from cyplugin.core.sets import LocatedSets
from cyplugin.core.translation import translate
from cyplugin.workflow.naming import Naming
from cyplugin.workflow.sets import SetsLike, locate_sets, open_id_map, read_proteins

KNOWN, TERMS, EVIDENCE = "Known complexes", "Enrichment", "Evidence"
CIRCULAR = (
    "GO annotations served as evidence in finding these clusters, so their enrichment is circular: "
    "the terms describe the clusters, and their p-values and FDRs are no support for them."
)


def name_clusters(result: Result, given: Naming) -> Result:
    """All that a request says of names."""
    naming = given
    if given.references:
        from cyplugin.workflow import references  # this loads pooch

        naming = references.supplied(given)
    result = relabel(result, naming.id_map, naming.map_label)
    joining = {key: getattr(naming, key) for key in ("id_map", "id_column", "set_columns")}
    terms = {"ontology": naming.ontology, "fdr": naming.fdr, "background": naming.term_background}
    for field, topic in (("known", KNOWN), ("annotations", TERMS)):
        if (source := getattr(naming, field)) is not None:
            try:
                if field == "known":
                    result = annotate(result, source, **joining)
                else:
                    result = enrich(result, source, **terms, **joining)
            except NoMatchError:
                # A small network may well have no subunit of a known complex.
                if not (given.references and references.is_supplied(given, field)):
                    raise
                result = result.told(topic, "The reference data has none of these proteins.")
    return references.cited(result, given) if given.references else result


def annotate(
    result: Result,
    known: SetsLike,
    *,
    id_map: str | Path | None = None,
    id_column: str | None = None,
    set_columns: Sequence[str | int] | None = None,
) -> Result:
    """Match each cluster to the known complex that it resembles most (`Cluster.known`)."""
    result = relabel(result, id_map)
    network = _network_of(result)
    sets = locate_sets(
        known, network, "the known complexes", id_column=id_column, columns=set_columns
    )
    clusters = with_known(network, result.clusters, sets)
    if id_map is not None:
        strays = {name for c in clusters if c.known for name in c.known.missing} - {*network.labels}
        symbols = open_id_map(id_map).readable(sorted(strays))
        clusters = [_with_names(cluster, symbols) for cluster in clusters]
    matched = sum(cluster.known is not None for cluster in clusters)
    return replace(result, clusters=clusters).told(
        KNOWN,
        f"{matched:,} of {len(clusters):,} clusters match one. {sets.note}",
        methods=f"Clusters were named after the complex of {sets.source.name} with the highest "
        "overlap score, if that was at least 0.2.",
    )


def enrich(
    result: Result,
    annotations: SetsLike,
    *,
    ontology: str | Path | None = None,
    fdr: float = 0.05,
    max_terms: int = 10,
    background: str | Path | Iterable[Hashable] | None = None,
    id_map: str | Path | None = None,
    id_column: str | None = None,
    set_columns: Sequence[str | int] | None = None,
) -> Result:
    """Find each cluster's enriched terms (`Cluster.terms`).

    `ontology` is the OBO file for GO terms. `background` lists the proteins that could have been
    found, by default the network's.
    """
    if not 0 < fdr <= 1 or max_terms < 1:
        raise InputError("fdr must be above 0 and at most 1, and max_terms at least 1.")
    result = relabel(result, id_map)
    network = _network_of(result)
    sets = locate_sets(
        annotations,
        network,
        "the annotations",
        id_column=id_column,
        columns=set_columns,
        ontology=ontology,
    )
    carriers, annotated = sets.matrix, sets.join.proteins(sets.join.positions)
    universe, notes = "the network", [sets.note]
    if background is not None:
        listed = read_proteins(background, network)
        beyond, inside = _located_beyond(listed.missing, sets, id_map), set(listed.positions)
        carriers = sparse.hstack([carriers, beyond.matrix], "csr")
        annotated = [position for position in annotated if position in inside]
        annotated += [len(network) + p for p in beyond.join.proteins(beyond.join.positions)]
        universe = listed.name
        notes.append(
            f"The background is {listed.name}: {len(inside):,} proteins of the network and "
            f"{len(listed.missing):,} others. It leaves out {len(network) - len(inside):,}."
        )
    clusters = with_terms(network, result.clusters, sets.sets, carriers, annotated, fdr, max_terms)
    enriched = sum(bool(cluster.terms) for cluster in clusters)
    warning = [CIRCULAR] * _is_circular(result, sets)
    finding = f"{enriched:,} of {len(clusters):,} clusters have a term at FDR {fdr:g}."
    if warning:
        finding = f"{enriched:,} of {len(clusters):,} clusters are described by a term (circular)."
    methods = (
        f"Terms of {sets.source.name} were tested in each cluster against the annotated proteins "
        f"of {universe} (hypergeometric test, Benjamini-Hochberg FDR of {fdr:g})."
    )
    caveats = (*(line for line in result.caveats if line != CIRCULAR), *warning)
    return replace(result, clusters=clusters, caveats=caveats).told(
        TERMS,
        " ".join([finding, *notes]),
        methods=methods,
    )


def clear_names(result: Result) -> Result:
    """Without its known complexes and terms, and so without titles."""
    clusters = [replace(cluster, known=None, terms=()) for cluster in result.clusters]
    caveats = tuple(line for line in result.caveats if line != CIRCULAR)
    return replace(result, clusters=clusters, caveats=caveats).told(KNOWN).told(TERMS)


def relabel(result: Result, id_map: str | Path | None, label: str | None = None) -> Result:
    """With the map's identifiers in its network, and the map's names in its clusters."""
    if id_map is None:
        return result
    before = _network_of(result)
    network = open_id_map(id_map).apply(before, label)
    if network is before:
        return result
    names = dict(zip(before.labels, network.labels, strict=True))
    clusters = translate(
        result.clusters, lambda node: [(node, network.labels[network.index[node]])]
    )
    clusters = [_with_names(cluster, names) for cluster in clusters]
    said = replace(result, clusters=clusters, network=network)
    return said.told("Identifiers", network.summary.notes[-1])


def _network_of(result: Result) -> Network:
    if result.network is None:
        raise InputError("This needs the network in which the clusters were found.")
    return result.network


def _with_names(cluster: Cluster, names: dict[str, str]) -> Cluster:
    if cluster.known is None:
        return cluster
    missing, candidates = (
        tuple(names.get(name, name) for name in some)
        for some in (cluster.known.missing, cluster.known.candidates)
    )
    return replace(cluster, known=replace(cluster.known, missing=missing, candidates=candidates))


def _located_beyond(names: list[str], sets: LocatedSets, id_map: str | Path | None) -> LocatedSets:
    """The members that the network lacks, found among these other proteins."""
    nothing = np.zeros(0, int)
    others = EdgeTable(names, nothing, nothing).simplify()
    if id_map is not None:
        with suppress(InputError):  # They may all be contaminants.
            others = open_id_map(id_map).apply(others)
    unplaced = [name for name in sets.source.members if name not in sets.join.positions]
    join = best_join(others, unplaced, synonyms=sets.source.synonyms, any_case=True)
    return LocatedSets(sets.source, join)


def _is_circular(result: Result, sets: LocatedSets) -> bool:
    evidence = [line for line in result.notes if line.startswith(f"{EVIDENCE}: ")]
    evidence += [each.text for each in result.statements if each.topic == EVIDENCE]
    from_go = any(
        each.id.startswith(("GO:", "GOBP_", "GOMF_")) or "(GO:" in each.id for each in sets.sets
    )
    return any(from_go or sets.source.name in line for line in evidence)

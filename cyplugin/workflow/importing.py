"""Reads exported clusters back, and puts them onto a network."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cyplugin.analysis.drift import measured, remeasured
from cyplugin.core.document import from_document, is_document
from cyplugin.core.errors import EmptyFileError, InputError
from cyplugin.core.identifiers import join_identifiers
from cyplugin.core.network import Network
from cyplugin.core.result import IMPORTED, NAME_PREFIXES, Cluster, Kind, Result
from cyplugin.core.sets import ProteinSet, ProteinSets
from cyplugin.core.summary import InputSummary
from cyplugin.core.translation import by_label, translate
from cyplugin.export.options import DRAWN
from cyplugin.formats.json_files import load_json
from cyplugin.formats.sets import read_sets


def read_result(
    path: str | Path,
    network: Network | None = None,
    *,
    set_columns: Sequence[str | int] | None = None,
) -> Result:
    """Open a result `.json` whole, or take the clusters of any other file of sets.

    `network` shows which column of a table holds the proteins, and `set_columns` settles it.
    """
    path = Path(path)
    if path.suffix.lower() == ".json" and is_document(data := load_json(path)):
        return from_document(data, path.name)
    if path.suffix.lower().lstrip(".") in DRAWN:
        raise InputError(f"{path.name} cannot be read as clusters; export .json or .tsv instead.")
    found = read_clusters(path, network, set_columns)
    sets = found.sets
    names = [each.id for each in sets]
    if len(set(names)) < len(names) or not all(map(_kind_of, names)):
        names = [f"C{number}" for number in range(1, len(sets) + 1)]
    clusters = [_cluster(name, each) for name, each in zip(names, sets, strict=True)]
    return Result(IMPORTED, {}, clusters, InputSummary(name=path.name), notes=tuple(found.notes))


def read_clusters(
    path: str | Path, network: Network | None = None, columns: Sequence[str | int] | None = None
) -> ProteinSets:
    """As `read_sets`, but a method may well have found nothing."""
    try:
        return read_sets(path, network, columns=columns)
    except EmptyFileError:
        return ProteinSets([], name=Path(path).name)


def place_on(result: Result, network: Network, id_column: str | None = None) -> Result:
    """Join a result to a network by name. Proteins that are not there are left out."""
    clusters = by_label(result.clusters)
    names = [name for cluster in clusters for name in (*cluster.labels, *cluster.partner_labels)]
    notes = result.notes
    if names:
        join = join_identifiers(
            network, names, "the clusters", column=id_column, exact=True, any_case=True
        )
        found = {
            name: [(network.nodes[position], network.labels[position]) for position in positions]
            for name, positions in join.positions.items()
        }
        clusters = translate(map(_without_repeats, clusters), lambda name: found.get(str(name), ()))
        notes = (*notes, join.describe("the clusters"))
    placed = replace(result, clusters=clusters, network=network, notes=notes, theta=None, psi=None)
    if result.method == IMPORTED:
        clusters = [measured(cluster, network, as_score=True) for cluster in clusters]
        return replace(placed, clusters=clusters, input=network.summary)
    whole = sum(map(len, clusters)) == sum(map(len, result.clusters))
    if whole and network.summary.fingerprint == result.input.fingerprint:
        return placed
    return remeasured(placed, network, "These clusters were placed on another network.")


def _kind_of(name: str) -> Kind | None:
    """The kind that one of our own cluster names, such as U3, stands for."""
    kinds = {prefix: kind for kind, prefix in NAME_PREFIXES.items()}
    return kinds.get(name[:1]) if name[1:].isdecimal() else None


def _cluster(name: str, source: ProteinSet) -> Cluster:
    members = source.members
    kind = _kind_of(name) or "complex"
    return Cluster(name, kind, members, members, (1.0,) * len(members), score=0.0, density=0.0)


def _without_repeats(cluster: Cluster) -> Cluster:
    """Namesakes appear twice in a file, and each name already stands for all who bear it."""
    strengths = dict(zip(cluster.members, cluster.strengths, strict=True))
    return replace(cluster, members=tuple(strengths), strengths=tuple(strengths.values()))

"""A result as JSON data: the format of `.json` exports and of a run's provenance column."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, make_dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from cyplugin.core.errors import InputError
from cyplugin.core.parameters import describe_problem
from cyplugin.core.result import Cluster, ComplexCluster, Result, SpeciesComplex
from cyplugin.core.summary import InputSummary, Statement

FORMAT = "cyplugin-result"
FORMAT_VERSION = 2
READABLE_VERSIONS = (1, 2)  # version 2 only adds keys, which have defaults

if TYPE_CHECKING:
    ClusterDocument = Cluster
else:
    # A cluster without its labels, which are the stored identifiers or come from the network.
    _TYPES = get_type_hints(Cluster) | dict.fromkeys(("members", "partners"), tuple[str | int, ...])
    ClusterDocument = make_dataclass(
        "ClusterDocument",
        [
            (each.name, _TYPES[each.name], field(default=each.default))
            for each in fields(Cluster)
            if not each.name.endswith("labels")
        ],
    )


@dataclass
class ResultDocument:
    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    format: str
    format_version: int
    version: str
    method: str
    parameters: dict[str, Any]
    input: InputSummary
    clusters: list[ClusterDocument]
    notes: tuple[str, ...] = ()
    objective: float | None = None
    species: str | None = None
    complex_clusters: list[ComplexCluster] = field(default_factory=list)
    uses_weights: bool = True
    statements: tuple[Statement, ...] = ()
    caveats: tuple[str, ...] = ()


def to_document(result: Result, clusters: Sequence[Cluster]) -> ResultDocument:
    """`clusters` are the result's, translated to the identifiers that should be stored."""
    stored = ClusterDocument.__dataclass_fields__
    return ResultDocument(
        format=FORMAT,
        format_version=FORMAT_VERSION,
        version=result.version,
        method=result.method,
        parameters=result.parameters,
        input=result.input,
        clusters=[
            ClusterDocument(**{name: getattr(cluster, name) for name in stored})
            for cluster in clusters
        ],
        notes=result.notes,
        objective=None if result.objective is None else float(result.objective),
        species=result.species,
        complex_clusters=result.complex_clusters,
        uses_weights=result.uses_weights,
        statements=result.statements,
        caveats=result.caveats,
    )


def is_document(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def from_document(data: Any, source: str) -> Result:
    """Rebuild a result, with the stored identifiers as both members and labels."""
    if not is_document(data):
        raise InputError(f"{source} is not a cyplugin result.")
    if data.get("format_version") not in READABLE_VERSIONS:
        raise InputError(f"{source} was written by a later cyplugin; upgrade to open it.")
    try:
        document = _adapter().validate_python(data)
    except ValidationError as error:
        raise InputError(f"{source} is damaged. {describe_problem(error)}") from None
    if not _is_consistent(document):
        raise InputError(f"{source} is damaged: its clusters contradict themselves.")
    if document.format_version == 1:  # which did not say; only this setting ignored confidences
        document.uses_weights = document.parameters.get("growth") != "density"
    return Result(
        method=document.method,
        parameters=document.parameters,
        clusters=[
            Cluster(
                **vars(cluster),
                labels=tuple(map(str, cluster.members)),
                partner_labels=tuple(map(str, cluster.partners)),
            )
            for cluster in document.clusters
        ],
        input=document.input,
        notes=document.notes,
        version=document.version,
        species=document.species,
        complex_clusters=document.complex_clusters,
        objective=document.objective,
        uses_weights=document.uses_weights,
        statements=document.statements,
        caveats=document.caveats,
    )


@cache
def _adapter() -> TypeAdapter[ResultDocument]:
    return TypeAdapter(ResultDocument)


def _is_consistent(document: ResultDocument) -> bool:
    def whole(cluster: ClusterDocument) -> bool:
        edges = cluster.origin.predicted_edges if cluster.origin else ()
        ends = {end for edge in (*edges, *cluster.background_edges) for end in edge[:2]}
        return (
            len(cluster.strengths) == len(cluster.members)
            and len(cluster.member_support) in (0, len(cluster.members))
            and ends <= set(cluster.members)
        )

    def in_range(part: SpeciesComplex, source: SpeciesComplex) -> bool:
        ends = [end for edge in (*part.edges, *part.predicted_edges) for end in edge[:2]]
        return (
            bool(part.labels)
            and all(0 <= end < len(part.labels) for end in ends)
            and all(
                0 <= here < len(part.labels) and 0 <= there < len(source.labels)
                for here, there in part.orthologs
            )
        )

    return (
        len({cluster.name for cluster in document.clusters}) == len(document.clusters)
        and all(map(whole, document.clusters))
        and all(
            in_range(part, group.source)
            for group in document.complex_clusters
            for part in (group.source, *group.counterparts)
        )
    )

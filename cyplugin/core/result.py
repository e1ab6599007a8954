"""What a method finds. All but `Result` are plain data, and are stored in JSON as they stand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from cyplugin.core.errors import NotFoundError
from cyplugin.core.summary import InputSummary, Node, Statement
from cyplugin.core.titles import title_of
from cyplugin.core.version import __version__

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

    from cyplugin.core.network import Network

Kind: TypeAlias = Literal["complex", "orthology", "non-cohesive"]
NAME_PREFIXES: dict[Kind, str] = {"complex": "C", "orthology": "O", "non-cohesive": "U"}
IMPORTED = "imported"  # the method of clusters that came from a plain list


@dataclass(frozen=True)
class Origin:
    """Where an orthology complex comes from."""

    species: str
    cluster: str  # the source complex's name in that species' result
    predicted_edges: tuple[tuple[Node, Node, float], ...]  # both ends, and the edge's NECC
    sparse: bool


@dataclass(frozen=True)
class KnownMatch:
    """The known complex that a cluster resembles most."""

    id: str
    name: str
    overlap_score: float
    shared: int
    missing: tuple[str, ...]  # known subunits that the cluster lacks
    candidates: tuple[str, ...]  # members that are not known subunits


@dataclass(frozen=True)
class Term:
    """An annotation that is enriched in a cluster."""

    id: str
    name: str
    hits: int
    size: int  # proteins of the background that carry it
    p_value: float
    fdr: float


@dataclass(frozen=True)
class Catch:
    """How much of a cluster one bait pulled down."""

    bait: str
    caught: int  # members; a bait that is one counts itself


@dataclass(frozen=True)
class Measurement:
    """The user's values over a cluster's members."""

    mean: float | None
    measured: int
    p_value: float | None
    fdr: float | None


@dataclass(frozen=True)
class Cluster:
    """A complex or functional unit. Members come strongest first."""

    name: str
    kind: Kind
    members: tuple[Node, ...]
    labels: tuple[str, ...]  # the members' readable names
    strengths: tuple[float, ...]  # of membership, from 0 to 1
    score: float
    density: float  # the share of member pairs that interact
    partners: tuple[Node, ...] = ()  # whom a non-cohesive unit binds
    partner_labels: tuple[str, ...] = ()
    origin: Origin | None = None
    known: KnownMatch | None = None
    terms: tuple[Term, ...] = ()  # best first
    q_value: float | None = None
    support: float | None = None  # under resampling, from 0 to 1
    member_support: tuple[float, ...] = ()  # one for each member, or none
    parent: str | None = None  # another cluster's name
    relation: Literal["part", "variant"] | None = None  # to the parent
    baits: tuple[Catch, ...] = ()  # the largest catch first
    background_edges: tuple[tuple[Node, Node], ...] = ()  # between members; not in the network
    measurement: Measurement | None = None

    def __len__(self) -> int:
        return len(self.members)

    def but(self, **changes: Any) -> Cluster:
        """As `dataclasses.replace`, which takes ten times as long over so many fields."""
        changed = object.__new__(Cluster)
        vars(changed).update(vars(self), **changes)
        return changed

    def plot(self, *, color_by: str | Mapping[Any, float] | None = None) -> Figure:
        """The members, their interactions and any baits or partners, as a matplotlib figure."""
        return _in_notebook("plot_cluster")(self, getattr(self, "_network", None), color_by)

    @property
    def title(self) -> str:
        """What the cluster is, by its known complex or else its best term; may be empty."""
        return title_of(self)


@dataclass(frozen=True)
class SpeciesComplex:
    """One species' part of a complex cluster. Edges are positions in `labels`."""

    species: str
    cluster: str | None  # its name in that species' result; None if filtered out as redundant
    labels: tuple[str, ...]
    edges: tuple[tuple[int, int], ...]
    predicted_edges: tuple[tuple[int, int, float], ...] = ()
    orthologs: tuple[tuple[int, int], ...] = ()  # (position here, position in the source complex)


@dataclass(frozen=True)
class ComplexCluster:
    """A complex with its counterparts in other species, whole enough to draw without networks."""

    name: str
    source: SpeciesComplex
    counterparts: tuple[SpeciesComplex, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Ranked clusters, with what is needed to describe and repeat the run."""

    method: str
    parameters: dict[str, Any]
    clusters: list[Cluster]
    input: InputSummary
    network: Network | None = None  # None for a result read from a file
    notes: tuple[str, ...] = ()  # sentences for the summary
    version: str = __version__
    species: str | None = None
    complex_clusters: list[ComplexCluster] = field(default_factory=list)
    objective: float | None = None  # RSRGM only, like the two factors
    theta: Any = None  # proteins × units, scipy sparse, rows in the order of `nodes`
    psi: Any = None  # units × proteins
    uses_weights: bool = True  # whether the method, with these parameters, heeds confidences
    statements: tuple[Statement, ...] = ()  # for the methods paragraph
    caveats: tuple[str, ...] = ()  # what no longer holds for the network; every output shows them

    def __post_init__(self) -> None:
        for cluster in self.clusters if self.network is not None else ():
            vars(cluster)["_network"] = self.network  # for `plot`; no part of its value

    def __repr__(self) -> str:
        return f"<Result of {self.method} on {self.input.name!r}: {len(self.clusters)} clusters>"

    @property
    def nodes(self) -> list[Node]:
        return self.network.nodes if self.network is not None else []

    def to_frame(self) -> DataFrame:
        """The results table, with a row for each cluster."""
        return _in_notebook("cluster_frame")(self)

    def memberships(self) -> DataFrame:
        """A row for each member of each cluster."""
        return _in_notebook("member_frame")(self)

    def plot(
        self,
        clusters: int | str | Sequence[str] | None = None,
        *,
        color_by: str | Mapping[Any, float] | None = None,
    ) -> Figure:
        """The map, as a matplotlib figure: of so many of the best `clusters`, or of those named.

        `color_by` is a numeric node column, or maps proteins to numbers.
        """
        return _in_notebook("plot_result")(self, clusters, color_by)

    def _repr_html_(self) -> str:
        return _in_notebook("result_html")(self)

    def told(
        self, topic: str, note: str = "", *, methods: str = "", citations: tuple[str, ...] = ()
    ) -> Result:
        """With a step's line for the summary and its prose, in place of any earlier on `topic`."""
        notes = [line for line in self.notes if not line.startswith(f"{topic}: ")]
        statements = [each for each in self.statements if each.topic != topic]
        notes += [f"{topic}: {note}"] * bool(note)
        statements += [Statement(topic, methods, citations)] * bool(methods)
        return replace(self, notes=tuple(notes), statements=tuple(statements))

    def cluster(self, name: str) -> Cluster:
        for cluster in self.clusters:
            if cluster.name == name:
                return cluster
        raise NotFoundError(f"This result has no cluster {name!r}.")


@dataclass(frozen=True, eq=False)
class CrossSpeciesResult:
    """A result for each species, and the complex clusters that join them."""

    results: dict[str, Result]
    complex_clusters: list[ComplexCluster]
    joined: dict[str, float]  # the share of each species' ortholog ids found in its network

    def __getitem__(self, species: str) -> Result:
        return self.results[species]


def _in_notebook(function: str) -> Any:
    """Found by name, since the core imports nothing from outside itself."""
    return resolve_name(f"cyplugin.export.notebooks:{function}")

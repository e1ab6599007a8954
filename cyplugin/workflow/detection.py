"""The methods as the library offers them.

A network is a file, a pandas DataFrame of edges, a networkx graph, a scipy sparse matrix or a
`Network`. `progress` is called with the fraction done and a message; setting the `cancel` event
raises `CancelledError`. The keywords repeat the declared parameters, and a test holds them equal.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, Literal

from cyplugin.core.keywords import checks_keywords, keywords_of
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs, SequenceScores
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.result import CrossSpeciesResult, Result
from cyplugin.core.summary import Node
from cyplugin.formats.networks import as_network
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.workflow.pipeline import across_species, analyse
from cyplugin.workflow.request import Request

if TYPE_CHECKING:
    from cyplugin.methods.isorank.alignment import Alignment


def detect(
    network: Any,
    method: str = "neocomplex",
    *,
    weight: str | int | None = "auto",
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    label_column: str | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | int | None = None,
    organism: str | int | None = None,
    header: bool | None = None,
    genetic: bool = False,
    background: Any = None,
    evidence: Any = None,
    references: str | None = None,
    known: Any = None,
    annotations: Any = None,
    ontology: str | Path | None = None,
    fdr: float = 0.05,
    term_background: Any = None,
    id_map: str | Path | None = None,
    map_label: str | None = None,
    set_columns: Sequence[str | int] | None = None,
    id_column: str | None = None,
    measurements: Any = None,
    measure: str | None = None,
    species: str | None = None,
    others: Mapping[str, Any] = {},
    orthologs: Orthologs | str | Path | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> Result:
    """Read, cluster and name in one call, with the options of the command `cyplugin detect`.

    `parameters` are the method's; see `neocomplex` and `rsrgm`. With a `background`, `network` may
    also be a list of proteins, or a mapping from proteins to fold changes.
    """
    request = Request.of_keywords(keywords_of(locals(), "network"))
    return analyse(network, request, Progress(progress, cancel))[0]


@checks_keywords
def neocomplex(
    network: Any,
    *,
    stringency: float = 0.25,
    min_size: int = 3,
    max_size: int = 2000,
    max_overlap: float = 0.5,
    growth: Literal["adaptive", "density"] = "adaptive",
    min_density: float = 0.25,
    max_q: float | None = None,
    support: bool | Literal["auto"] = False,
    seed: int = 0,
    weight: str | int | None = "auto",
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    background: Any = None,
    evidence: Any = None,
    ontology: str | Path | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> Result:
    """Find overlapping complexes by growing each protein's neighbourhood along high-NECC edges.

    After Ma, Chen, Berger and Liao (Bioinformatics, 2017). `growth="density"` is their rule; the
    default is ours. docs/neocomplex.md explains the parameters.

    >>> import networkx
    >>> [len(cluster) for cluster in neocomplex(networkx.barbell_graph(5, 0)).clusters]
    [5, 5]
    """
    return detect(method="neocomplex", **locals())


@checks_keywords
def rsrgm(
    network: Any,
    *,
    max_units: int | None = None,
    sparsity: float = 2.0,
    smoothness: float = 0.5,
    threshold: float = 0.3,
    min_size: int = 3,
    solver: Literal["search", "restarts"] = "search",
    restarts: int = 50,
    iterations: int | None = None,
    max_q: float | None = None,
    support: bool | Literal["auto"] = False,
    seed: int = 0,
    weight: str | int | None = "auto",
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    background: Any = None,
    evidence: Any = None,
    ontology: str | Path | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> Result:
    """Find complexes and non-cohesive units by factorising the network into theta × psi.

    After Zhang, Dai, Ou-Yang and Wu (PLoS ONE, 2012). `solver="restarts"` is their protocol; the
    default is our search. docs/rsrgm.md explains the parameters.
    """
    return detect(method="rsrgm", **locals())


@checks_keywords
def grow(
    network: Any,
    seeds: Iterable[Node],
    *,
    stringency: float = 0.25,
    min_size: int = 3,
    max_size: int = 2000,
    max_overlap: float = 0.5,
    growth: Literal["adaptive", "density"] = "adaptive",
    min_density: float = 0.25,
    max_q: float | None = None,
    support: bool | Literal["auto"] = False,
    seed: int = 0,
    weight: str | int | None = "auto",
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    background: Any = None,
    evidence: Any = None,
    ontology: str | Path | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> Result:
    """Grow complexes around these proteins, with NEOComplex's parameters."""
    request = Request.of_keywords(keywords_of(locals(), "network", "seeds") | {"grow": True})
    return analyse(network, request, Progress(progress, cancel), seeds=list(seeds))[0]


@checks_keywords
def cross_species(
    networks: Mapping[str, Any],
    orthologs: Orthologs | str | Path,
    *,
    stringency: float = 0.25,
    min_size: int = 3,
    max_size: int = 2000,
    max_overlap: float = 0.5,
    growth: Literal["adaptive", "density"] = "adaptive",
    min_density: float = 0.25,
    max_q: float | None = None,
    support: bool | Literal["auto"] = False,
    seed: int = 0,
    weight: str | int | None = "auto",
    min_weight: float | None = None,
    id_column: str | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> CrossSpeciesResult:
    """NEOComplex over two or more species; `networks` maps each species' name to its network."""
    request = Request.of_keywords(keywords_of(locals(), "networks", "orthologs"))
    opened = _opened(networks, weight=weight, min_weight=min_weight)
    return across_species(opened, orthologs, request, Progress(progress, cancel))


@checks_keywords
def align(
    networks: Mapping[str, Any],
    scores: Sequence[SequenceScores | str | Path] | Path,
    *,
    alpha: float = 0.2,
    iterations: int = 3,
    beta: float = 0.9,
    max_pairs: int = 1_000_000,
    progress: Listener | None = None,
    cancel: Event | None = None,
) -> "Alignment":
    """Align networks with IsoRankN. The alignment's `orthologs` suit `cross_species`."""
    checked = AlignmentParameters.check(keywords_of(locals(), "networks", "scores"))
    from cyplugin.formats.similarity import read_similarity
    from cyplugin.methods.isorank.alignment import align_networks

    scores = [scores] if isinstance(scores, str | Path) else scores
    tables = [s if isinstance(s, SequenceScores) else read_similarity(s) for s in scores]
    return align_networks(_opened(networks), tables, checked, Progress(progress, cancel))


def necc(network: Any) -> Mapping[tuple[Node, Node], float]:
    """The NECC of every edge `(u, v)`, which ignores weights."""
    from cyplugin.methods.necc import necc_by_pair

    return necc_by_pair(as_network(network, weight=None))


def _opened(networks: Mapping[str, Any], **reading: Any) -> dict[str, Network]:
    return {species: as_network(network, **reading) for species, network in networks.items()}

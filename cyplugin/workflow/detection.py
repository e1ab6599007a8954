"""The methods as the library offers them.

Each takes a `Network`, a networkx graph or a scipy sparse matrix. `progress` is called with the
fraction done and a message; setting the `cancel` event raises `CancelledError`.
"""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from cyplugin.core.graphs import as_network
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs, SequenceScores
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.result import CrossSpeciesResult, Result
from cyplugin.core.summary import Node
from cyplugin.methods.catalogue import DEFAULT_METHOD
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.workflow.pipeline import across_species, analyse
from cyplugin.workflow.request import Request

if TYPE_CHECKING:
    from cyplugin.methods.isorank.alignment import Alignment


def neocomplex(
    network: Any,
    *,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> Result:
    """Find overlapping complexes by growing each protein's neighbourhood along high-NECC edges.

    After Ma, Chen, Berger and Liao (Bioinformatics, 2017). `growth="density"` is their rule; the
    default is ours. docs/neocomplex.md lists the parameters.

    >>> import networkx
    >>> [len(cluster) for cluster in neocomplex(networkx.barbell_graph(5, 0)).clusters]
    [5, 5]
    """
    return detect(network, "neocomplex", progress=progress, cancel=cancel, **parameters)


def rsrgm(
    network: Any,
    *,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> Result:
    """Find complexes and non-cohesive units by factorising the network into theta × psi.

    After Zhang, Dai, Ou-Yang and Wu (PLoS ONE, 2012). `solver="restarts"` is their protocol; the
    default is our search. docs/rsrgm.md lists the parameters.
    """
    return detect(network, "rsrgm", progress=progress, cancel=cancel, **parameters)


def detect(
    network: Any,
    method: str = DEFAULT_METHOD,
    *,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **options: Any,
) -> Result:
    """All that `cyplugin detect` does: read, cluster and name."""
    request = Request.of_keywords({"method": method, **options})
    return analyse(network, request, Progress(progress, cancel))[0]


def grow(
    network: Any,
    seeds: Iterable[Node],
    *,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> Result:
    """Grow one complex around these proteins, with NEOComplex's parameters."""
    request = Request.of_keywords({"grow": True, **parameters})
    return analyse(network, request, Progress(progress, cancel), seeds=list(seeds))[0]


def cross_species(
    networks: Mapping[str, Any],
    orthologs: Orthologs | str | Path,
    *,
    id_column: str | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> CrossSpeciesResult:
    """NEOComplex over two or more species; `networks` maps each species' name to its network."""
    request = Request.of_keywords({"id_column": id_column, **parameters})
    linked = request.model_copy(update={"orthologs": orthologs})
    return across_species(_species(networks), linked, Progress(progress, cancel))


def align(
    networks: Mapping[str, Any],
    scores: Sequence[SequenceScores | str | Path] | Path,
    *,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> "Alignment":
    """Align networks with IsoRankN. The alignment's `orthologs` suit `cross_species`."""
    from cyplugin.formats.similarity import read_similarity
    from cyplugin.methods.isorank.alignment import align_networks

    checked, steps = AlignmentParameters.check(parameters), Progress(progress, cancel)
    scores = [scores] if isinstance(scores, str | Path) else scores
    tables = [s if isinstance(s, SequenceScores) else read_similarity(s) for s in scores]
    return align_networks(_species(networks), tables, checked, steps)


def _species(networks: Mapping[str, Any]) -> dict[str, Network]:
    return {species: as_network(network) for species, network in networks.items()}

"""The methods as the library offers them.

Each takes a `Network`, a networkx graph or a scipy sparse matrix. `progress` is called with the
fraction done and a message; setting the `cancel` event raises `CancelledError`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any

from cyplugin.core.cross_species_parameters import AlignmentParameters
from cyplugin.core.errors import InputError
from cyplugin.core.graphs import as_network
from cyplugin.core.neocomplex_parameters import NeoComplexParameters
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs, SequenceScores
from cyplugin.core.progress import Listener, Progress
from cyplugin.core.result import CrossSpeciesResult, Node, Result
from cyplugin.methods.catalogue import check_parameters
from cyplugin.methods.dispatch import find_clusters

if TYPE_CHECKING:
    from cyplugin.methods.isorank import Alignment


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
    return detect(network, "neocomplex", parameters, Progress(progress, cancel))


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
    return detect(network, "rsrgm", parameters, Progress(progress, cancel))


def detect(network: Any, method: str, parameters: Mapping[str, Any], progress: Progress) -> Result:
    checked = check_parameters(method, parameters)
    result = find_clusters(as_network(network), checked, progress)
    idle = [
        f"{name} had no effect; it needs {setting}."
        for name, setting in checked.unheeded().items()
        if getattr(checked, name) != type(checked).model_fields[name].default
    ]
    return replace(result, notes=(*result.notes, *idle))


def grow(
    network: Any,
    seeds: Iterable[Node],
    *,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> Result:
    """Grow one complex around these proteins, with NEOComplex's parameters."""
    from cyplugin.methods.neocomplex import grow_complex

    network, wanted = as_network(network), list(dict.fromkeys(seeds))
    for seed in wanted:
        if seed not in network.index:
            raise InputError(f"The seed {seed!r} is not in the network.")
    checked, steps = NeoComplexParameters.check(parameters), Progress(progress, cancel)
    result = grow_complex(network, network.positions(wanted), checked, steps)
    names = sorted(network.labels[position] for position in network.positions(wanted))
    listed = ", ".join(names) if len(names) <= 20 else f"{len(names):,} chosen proteins"
    return replace(result, notes=(f"Only the complex around {listed} was grown.", *result.notes))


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
    from cyplugin.formats.orthologs import read_orthologs
    from cyplugin.methods.cross_species import find_across_species

    checked, steps = NeoComplexParameters.check(parameters), Progress(progress, cancel)
    if not isinstance(orthologs, Orthologs):
        orthologs = read_orthologs(orthologs)
    return find_across_species(_species(networks), orthologs, checked, steps, id_column)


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
    from cyplugin.methods.isorank import align_networks

    checked, steps = AlignmentParameters.check(parameters), Progress(progress, cancel)
    scores = [scores] if isinstance(scores, str | Path) else scores
    tables = [s if isinstance(s, SequenceScores) else read_similarity(s) for s in scores]
    return align_networks(_species(networks), tables, checked, steps)


def check_cross_species(method: str, species: str | None, others: Any, orthologs: Any) -> None:
    """Asking for half of a cross-species run is an error."""
    if species is None and not others and orthologs is None:
        return
    if not (species and others and orthologs is not None):
        raise InputError(
            "A cross-species run needs this network's species, at least one other species' "
            "network, and an ortholog file."
        )
    if method != "neocomplex":
        raise InputError("Only the neocomplex method works across species.")
    if species in others:
        raise InputError(f"The species {species!r} is given twice.")


def _species(networks: Mapping[str, Any]) -> dict[str, Network]:
    return {species: as_network(network) for species, network in networks.items()}

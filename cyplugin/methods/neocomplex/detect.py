"""NEOComplex for one species: weight the interactions, grow from every protein, drop repeats.

After Ma, Chen, Berger and Liao, Bioinformatics 2017. `growth_density` is the paper's growth rule
and `growth_adaptive`, the default, is ours; docs/neocomplex.md lists the departures.
"""

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import Result
from cyplugin.core.text import counted
from cyplugin.methods.clusters import name_clusters
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.neocomplex import growth_adaptive, growth_density
from cyplugin.methods.neocomplex.growth import SMALLEST_COMPLEX, Candidates, Grown
from cyplugin.methods.neocomplex.pairs import find_pairs
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters

GROWTH_RULES = {"adaptive": growth_adaptive, "density": growth_density}
CONTACTS_NOTE = (
    "this network closes few triangles, as a two-hybrid screen does, so chains of proteins with "
    "few other partners count too. They are weaker evidence: take those with q above 0.003 "
    "as leads."
)
CONTACTS_METHODS = (
    "As the network closes few triangles, interactions between proteins with few other partners "
    "counted as evidence by themselves."
)
PAIRS_METHODS = (
    "Two proteins outside every larger cluster were taken for a dimer if each was the other's best "
    "partner and they had few others."
)


def find_complexes(
    network: Network, parameters: NeoComplexParameters, progress: Progress = SILENT
) -> Result:
    """The network's complexes, best first."""
    grown = grow_everywhere(network, parameters, progress.part(0, 0.95))
    return _result(network, parameters, grown, progress)


def grow_everywhere(
    network: Network, parameters: NeoComplexParameters, progress: Progress = SILENT
) -> Grown:
    """The complexes of `find_complexes`, as positions in the network."""
    with explaining_compilation(progress):
        grown = GROWTH_RULES[parameters.growth].grow_everywhere(network, parameters, progress)
    if parameters.min_size >= SMALLEST_COMPLEX:
        return grown
    used = grown.used
    weights = used.weights if parameters.growth == "adaptive" else np.ones(len(used.weights))
    pairs = find_pairs(used, weights, grown.clusters.members, parameters.stringency)
    return grown._replace(clusters=Candidates.join([grown.clusters, pairs]))


def grow_complex(
    network: Network,
    seeds: IntArray,
    parameters: NeoComplexParameters,
    progress: Progress = SILENT,
) -> Result:
    """The complex around the proteins at positions `seeds`; several if they are not tied."""
    chosen = np.unique(seeds).astype(np.int32)
    if not len(chosen):
        raise InputError("Select at least one protein to grow a complex around.")
    if chosen[0] < 0 or chosen[-1] >= len(network):
        raise InputError(f"Seeds must be positions among the network's {len(network)} proteins.")
    with explaining_compilation(progress):
        rule = GROWTH_RULES[parameters.growth]
        grown = rule.grow_around(network, chosen, parameters, progress.part(0, 0.95))
    clusters = grown.clusters.where(grown.clusters.sizes >= parameters.min_size)
    result = _result(network, parameters, grown._replace(clusters=clusters), progress)
    notes = []
    if len(clusters.sizes) > 1:
        notes.append("they are not all tied to each other, so each group was grown by itself.")
    if left := sorted(network.labels[seed] for seed in np.setdiff1d(chosen, clusters.members)):
        whom = ", ".join(left) if len(left) <= 10 else counted(len(left), "protein")
        notes.append(
            f"no complex of {parameters.min_size} or more was found around {whom}; a protein needs "
            "partners that also bind each other."
        )
    return result.told("Seeds", " Also, ".join(notes))


def told_how(result: Result, grown: Grown) -> Result:
    """With a word on whatever the growth rule did that the input's summary does not show."""
    assert result.network is not None
    edges, used = result.network.edge_count, grown.used.edge_count
    if used < edges:
        dropped = f"{edges - used:,} of the {counted(edges, 'interaction')}"
        why = "as far less confident than others of the same protein"
        result = result.told(
            "Doubtful edges",
            f"set aside {dropped}, {why}; {used:,} were used.",
            methods=f"Of the {edges:,} interactions, {used:,} were used for clustering, and the "
            f"others were set aside {why}.",
        )
    if grown.by_contacts:
        result = result.told("Direct contacts", CONTACTS_NOTE, methods=CONTACTS_METHODS)
    if (grown.clusters.sizes < SMALLEST_COMPLEX).any():
        result = result.told("Dimers", methods=PAIRS_METHODS)
    return result


def _result(
    network: Network, parameters: NeoComplexParameters, grown: Grown, progress: Progress
) -> Result:
    with explaining_compilation(progress.part(0.95, 1)):
        clusters = name_clusters(network, grown.clusters.ranked(), progress)
    progress.report(1.0, "Ranking complexes")
    result = Result("neocomplex", parameters.model_dump(), clusters, network.summary, network)
    return told_how(result, grown)

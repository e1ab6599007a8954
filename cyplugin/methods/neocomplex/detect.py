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
from cyplugin.methods.clusters import DIGITS, Found, name_clusters
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.neocomplex import growth_adaptive, growth_density
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters
from cyplugin.methods.redundancy import distinct

GROWTH_RULES = {"adaptive": growth_adaptive, "density": growth_density}


def find_complexes(
    network: Network, parameters: NeoComplexParameters, progress: Progress = SILENT
) -> Result:
    """The network's complexes, best first."""
    ranked = rank_complexes(network, parameters, progress.part(0, 0.95))
    return _result(network, parameters, ranked, progress)


def rank_complexes(
    network: Network, parameters: NeoComplexParameters, progress: Progress = SILENT
) -> list[Found]:
    """The complexes of `find_complexes`, as positions in the network."""
    with explaining_compilation(progress):
        rule = GROWTH_RULES[parameters.growth]
        grown = rule.grow_everywhere(network, parameters, progress.part(0, 0.9))
        progress.check()
        # Rounded, so that equals tie however their sums were ordered; then the larger wins.
        order = np.lexsort((-grown.sizes, -grown.cohesions.round(DIGITS)))
        tightest = grown.take(order[grown.sizes[order] >= parameters.min_size])
        progress.check()
        kept = distinct(
            tightest.starts, tightest.members, parameters.max_overlap, progress.part(0.9, 1)
        )
    return tightest.take(np.flatnonzero(kept)).ranked()


def grow_complex(
    network: Network,
    seeds: IntArray,
    parameters: NeoComplexParameters,
    progress: Progress = SILENT,
) -> Result:
    """One cluster around the proteins at positions `seeds`, which it keeps whatever its size."""
    chosen = np.unique(seeds).astype(np.int32)
    if not len(chosen):
        raise InputError("Select at least one protein to grow a complex around.")
    if chosen[0] < 0 or chosen[-1] >= len(network):
        raise InputError(f"Seeds must be positions among the network's {len(network)} proteins.")
    with explaining_compilation(progress):
        rule = GROWTH_RULES[parameters.growth]
        grown = rule.grow_around(network, chosen, parameters, progress.part(0, 0.95))
    alone = grown.sizes[0] == len(chosen)
    notes = ("No other protein is tied closely enough to the selection.",) if alone else ()
    return _result(network, parameters, grown.ranked(), progress, notes)


def _result(
    network: Network,
    parameters: NeoComplexParameters,
    ranked: list[Found],
    progress: Progress,
    notes: tuple[str, ...] = (),
) -> Result:
    with explaining_compilation(progress.part(0.95, 1)):
        clusters = name_clusters(network, ranked, progress)
    progress.report(1.0, "Ranking complexes")
    return Result("neocomplex", parameters.model_dump(), clusters, network.summary, network, notes)

"""NEOComplex over several species (Ma, Chen, Berger and Liao, Bioinformatics 2017).

Each species' own complexes are carried to the others, where their orthologs form counterparts.
With s the score of a complex in its own species, and t the support of a counterpart,

    the complex scores              sqrt(s (s + the sum of its counterparts' t))
    an orthology complex scores     sqrt(s t) × the share of the complex that it holds

So a complex that no other species confirms keeps its score, and none is lost.
docs/cross-species.md lists the departures from the paper.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations, permutations
from math import comb, sqrt
from statistics import median

import numpy as np
from scipy import sparse

from cyplugin.core import limits
from cyplugin.core.errors import LimitError
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import NAME_PREFIXES, ComplexCluster, CrossSpeciesResult, Result
from cyplugin.methods.clusters import DIGITS, Found, flatten, name_clusters
from cyplugin.methods.kernels import explaining_compilation
from cyplugin.methods.necc import measure_triangles
from cyplugin.methods.neocomplex.detect import grow_everywhere, told_how
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters
from cyplugin.methods.orthology import parts
from cyplugin.methods.orthology.joining import JoinedGroups, join_orthologs
from cyplugin.methods.orthology.projection import Counterpart, project
from cyplugin.methods.redundancy import distinct

# The lowest score of an orthology complex is about the stringency's share of the median among the
# species' own: a network that shows its complexes clearly has less need of predictions.
STRINGENCY_FACTOR, USUAL_SCORE = 1.1, 0.1
DENSITY_SHARE = 0.3  # under the paper's rule, as a share of min_density

# (source species, target species) -> the source's proteins × their orthologs in the target
Links = dict[tuple[str, str], sparse.csr_array]


@dataclass(eq=False)
class _Complex:
    """One of a species' own complexes, and what the other species make of it."""

    species: str
    found: Found
    support: float = 0.0
    counterparts: dict[str, Counterpart] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)  # in each result that lists it

    def score_in(self, species: str) -> float:
        own = self.found.score
        if species == self.species:
            return round(sqrt(own * (own + self.support)), DIGITS)
        return self.score_of(self.counterparts[species])

    def score_of(self, counterpart: Counterpart) -> float:
        conserved = min(len(counterpart.members) / len(self.found.members), 1)
        return round(sqrt(self.found.score * counterpart.support) * conserved, DIGITS)


def find_across_species(
    networks: Mapping[str, Network],
    orthologs: Orthologs,
    parameters: NeoComplexParameters,
    progress: Progress = SILENT,
    id_column: str | None = None,
) -> CrossSpeciesResult:
    """Each species' own complexes, ranked together with those that the others reveal in it."""
    progress.report(0, "Matching the orthologs to the networks")
    joined = join_orthologs(networks, orthologs, id_column)
    _refuse_huge_families(joined.values())
    links = {
        (a, b): (joined[a].groups @ joined[b].groups.T).sorted_indices()
        for a, b in permutations(joined, 2)
    }
    with explaining_compilation(progress):
        grown = {
            name: grow_everywhere(networks[name], parameters, part)
            for name, part in zip(joined, _steps(progress.part(0.1, 0.6), len(joined)), strict=True)
        }
        complexes = [
            _Complex(name, found) for name in grown for found in grown[name].clusters.ranked()
        ]
        _refuse_too_many_pairs(complexes, links)
        for name, part in zip(joined, _steps(progress.part(0.6, 0.9), len(joined)), strict=True):
            _add_counterparts(complexes, name, networks[name], links, parameters, part)
        progress.report(0.9, "Ranking complexes")
        complexes.sort(key=lambda one: -one.score_in(one.species))
        listed = {name: _list(complexes, name, parameters.max_overlap) for name in joined}
        clusters = {
            name: name_clusters(network, [_found(one, name, network) for one in listed[name]])
            for name, network in networks.items()
        }
    conserved = (one for one in complexes if one.counterparts)
    joint = [_join(f"X{n}", one, networks, links) for n, one in enumerate(conserved, 1)]
    results = {
        name: Result(
            method="neocomplex",
            parameters=parameters.model_dump(),
            clusters=clusters[name],
            input=network.summary,
            network=network,
            notes=(*orthologs.notes, joined[name].note),
            species=name,
            complex_clusters=[
                one for one in joint if name in {p.species for p in (one.source, *one.counterparts)}
            ],
        )
        for name, network in networks.items()
    }
    results = {name: told_how(result, grown[name]) for name, result in results.items()}
    progress.report(1, "Ranking complexes")
    return CrossSpeciesResult(results, joint, {name: joined[name].share for name in networks})


def _steps(progress: Progress, count: int) -> list[Progress]:
    return [progress.part(step / count, (step + 1) / count) for step in range(count)]


def _refuse_huge_families(sides: Iterable[JoinedGroups]) -> None:
    sizes = [side.groups.sum(axis=0) for side in sides]
    pairs = sum(int(a @ b) for a, b in combinations(sizes, 2))
    if pairs > limits.MAX_ORTHOLOG_PAIRS:
        raise LimitError(
            f"The ortholog groups link {pairs:,} pairs of proteins, and the limit is "
            f"{limits.MAX_ORTHOLOG_PAIRS:,}; use finer groups."
        )


def _refuse_too_many_pairs(complexes: list[_Complex], links: Links) -> None:
    pairs = 0
    for (source, _), matrix in links.items():
        linked = np.diff(matrix.indptr) > 0
        sent = (one.found.members for one in complexes if one.species == source)
        pairs += sum(comb(np.count_nonzero(linked[members]), 2) for members in sent)
    if pairs > limits.MAX_ORTHOLOG_PAIRS:
        raise LimitError(
            f"These complexes are too large to carry to other species ({pairs:,} protein pairs; "
            f"the limit is {limits.MAX_ORTHOLOG_PAIRS:,}); lower max_size, or raise stringency "
            "or min_density."
        )


def _lowest_score(own: list[float], parameters: NeoComplexParameters) -> float:
    if parameters.growth == "density":
        return DENSITY_SHARE * parameters.min_density
    return STRINGENCY_FACTOR * parameters.stringency * median([USUAL_SCORE, *own])


def _add_counterparts(
    complexes: list[_Complex],
    target: str,
    network: Network,
    links: Links,
    parameters: NeoComplexParameters,
    progress: Progress,
) -> None:
    triangles = measure_triangles(network, progress.part(0, 0.5))
    progress.report(0.5, f"Carrying complexes to {target}")
    lowest = _lowest_score([c.found.score for c in complexes if c.species == target], parameters)
    for source in (a for a, b in links if b == target):
        sent = [one for one in complexes if one.species == source]
        members = [one.found.members for one in sent]
        for number, counterpart in project(
            members, links[source, target], network, triangles, parameters.max_size, progress
        ):
            one = sent[number]
            one.support += counterpart.support
            strong = one.score_of(counterpart) >= lowest
            if strong and len(counterpart.members) >= parameters.min_size:
                one.counterparts[target] = counterpart


def _list(complexes: list[_Complex], species: str, max_overlap: float) -> list[_Complex]:
    """Rank and name what a species' result lists: all its own, and the counterparts that are new.

    Several species often send variants of one complex, so the limit between these is stricter.
    """
    own = [one for one in complexes if one.species == species]
    sent = [one for one in complexes if species in one.counterparts]
    sent.sort(key=lambda one: -one.score_in(species))
    for rivals, limit in ((own, max_overlap), ([], max_overlap**2)):
        groups = [one.found.members for one in rivals]
        groups += [one.counterparts[species].members for one in sent]
        kept = distinct(*flatten(groups), limit)[len(rivals) :]
        sent = [sent[place] for place in np.flatnonzero(kept)]
    for prefix, ranked in ((NAME_PREFIXES["complex"], own), (NAME_PREFIXES["orthology"], sent)):
        for number, one in enumerate(ranked, 1):
            one.names[species] = f"{prefix}{number}"
    return sorted(own + sent, key=lambda one: -one.score_in(species))


def _found(one: _Complex, species: str, network: Network) -> Found:
    if species == one.species:
        return one.found._replace(score=one.score_in(species))
    counterpart = one.counterparts[species]
    return Found(
        counterpart.members,
        counterpart.ties / counterpart.ties.max(),
        one.score_in(species),
        "orthology",
        origin=parts.origin(one.species, one.names[one.species], network, counterpart),
    )


def _join(
    name: str, one: _Complex, networks: Mapping[str, Network], links: Links
) -> ComplexCluster:
    home, members = one.species, one.found.members
    counterparts = (
        parts.counterpart_part(
            away, one.names.get(away), networks[away], counterpart, members, links[home, away]
        )
        for away, counterpart in one.counterparts.items()
    )
    source = parts.source_part(home, one.names[home], networks[home], members)
    return ComplexCluster(name, source, tuple(counterparts))

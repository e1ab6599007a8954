"""NEOComplex over several species."""

from collections.abc import Mapping
from itertools import permutations

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.neocomplex_parameters import NeoComplexParameters
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import ComplexCluster, CrossSpeciesResult, Origin, Result, SpeciesComplex
from cyplugin.methods.clusters import Found, name_clusters
from cyplugin.methods.necc import measure_triangles, pair_necc
from cyplugin.methods.neocomplex import rank_complexes
from cyplugin.methods.orthology.joining import join_orthologs
from cyplugin.methods.orthology.projection import project
from cyplugin.methods.redundancy import drop_redundant


def find_across_species(
    networks: Mapping[str, Network],
    orthologs: Orthologs,
    parameters: NeoComplexParameters,
    progress: Progress = SILENT,
    id_column: str | None = None,
) -> CrossSpeciesResult:
    """Each species' own complexes, and those that the other species reveal in it."""
    joined = join_orthologs(networks, orthologs, id_column)
    own = {
        name: rank_complexes(networks[name], parameters, progress.part(0.1, 0.1)) for name in joined
    }
    triangles = {name: measure_triangles(networks[name]) for name in joined}
    links = {(a, b): joined[a].groups @ joined[b].groups.T for a, b in permutations(joined, 2)}

    def predicted(name: str, members: IntArray) -> list[tuple[int, int, float]]:
        first, second = np.triu_indices(len(members), 1)
        necc = pair_necc(networks[name], members[first], members[second], triangles[name])
        new = (necc > 0) & (networks[name].slots(members[first], members[second]) < 0)
        return list(zip(first[new].tolist(), second[new].tolist(), necc[new].tolist(), strict=True))

    sent: dict[str, list[Found]] = {name: [] for name in joined}
    for (a, b), matrix in links.items():
        for one in project(own[a], matrix, networks[b], triangles[b]):
            if parameters.min_size <= len(one.members):
                nodes = [networks[b].nodes[p] for p in one.members]
                edges = tuple((nodes[i], nodes[j], w) for i, j, w in predicted(b, one.members))
                origin = Origin(a, f"C{one.source + 1}", edges, one.sparse)
                sent[b].append(
                    Found(one.members, one.strengths, one.score, "orthology", (), origin)
                )
    clusters = {}
    for name in joined:
        ranked = own[name] + sorted(sent[name], key=lambda one: -one.score)
        kept = sorted(drop_redundant(ranked, parameters.max_overlap), key=lambda one: -one.score)
        clusters[name] = name_clusters(networks[name], kept)

    def part(name: str, cluster: str | None, members: IntArray, **more: object) -> SpeciesComplex:
        first, second, _ = networks[name].edges_among(members)
        labels = tuple(networks[name].labels[p] for p in members)
        edges = tuple(zip(first.tolist(), second.tolist(), strict=True))
        return SpeciesComplex(name, cluster, labels, edges, **more)  # type: ignore[arg-type]

    names = {(b, c.origin): c.name for b in joined for c in clusters[b]}
    counterparts: dict[tuple[str, int], list[SpeciesComplex]] = {}
    for b in joined:
        for found in sent[b]:
            assert found.origin
            a, rank = found.origin.species, int(found.origin.cluster[1:]) - 1
            there, here = links[a, b][own[a][rank].members][:, found.members].nonzero()
            counterparts.setdefault((a, rank), []).append(
                part(
                    b,
                    names.get((b, found.origin)),
                    found.members,
                    predicted_edges=tuple(predicted(b, found.members)),
                    orthologs=tuple(sorted(zip(here.tolist(), there.tolist(), strict=True))),
                )
            )
    order = sorted(counterparts, key=lambda key: (-own[key[0]][key[1]].score, key))
    joint = [
        ComplexCluster(
            f"X{number}",
            part(a, f"C{rank + 1}", own[a][rank].members),
            tuple(counterparts[a, rank]),
        )
        for number, (a, rank) in enumerate(order, 1)
    ]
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
    return CrossSpeciesResult(results, joint, {name: joined[name].share for name in networks})

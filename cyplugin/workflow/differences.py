"""The complexes of two conditions, and which of them changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from cyplugin.analysis.changes import MAX_Q, changes_of
from cyplugin.analysis.conditions import Conditions, join_conditions
from cyplugin.core.differences import BOTH, Difference
from cyplugin.core.errors import InputError
from cyplugin.core.keywords import keywords_of
from cyplugin.core.progress import SILENT, Listener, Progress
from cyplugin.core.result import NAME_PREFIXES, Cluster, Kind, Result
from cyplugin.core.translation import translate
from cyplugin.formats.networks import open_network
from cyplugin.methods.clusters import DIGITS, densities, flatten
from cyplugin.methods.confidence.screening import TOPIC as CHANCE
from cyplugin.methods.redundancy import distinct
from cyplugin.workflow.measuring import Measuring, measure_result
from cyplugin.workflow.naming import identify, name_result
from cyplugin.workflow.pipeline import Opener, analyse
from cyplugin.workflow.request import Request

# A complex of one condition is listed unless it overlaps a listed one by more than this.
MAX_OVERLAP = 0.4
METHODS = (
    "Complexes were sought in each of the two conditions and in their union. Among the proteins "
    "that both conditions measured, each complex and each subunit was tested for keeping fewer of "
    "either condition's interactions than is usual between the two (beta-binomial test), and a "
    f"complex was called changed at a Benjamini-Hochberg q-value of {MAX_Q} or less."
)


def diff(
    first: Any,
    second: Any,
    method: str = "neocomplex",
    *,
    weight: str | int | None = "auto",
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    label_column: str | None = None,
    background: Any = None,
    known: Any = None,
    annotations: Any = None,
    ontology: str | Path | None = None,
    id_map: str | Path | None = None,
    id_column: str | None = None,
    progress: Listener | None = None,
    cancel: Event | None = None,
    **parameters: Any,
) -> Difference:
    """List the complexes of two networks, each as same, gained, lost, rewired or not measured.

    `parameters` are the method's, and the other options of `detect`; all apply to both networks.
    """
    request = Request.of_keywords(keywords_of(locals(), "first", "second"))
    return analyse_conditions(first, second, request, Progress(progress, cancel))


def analyse_conditions(
    first: Any,
    second: Any,
    request: Request,
    progress: Progress = SILENT,
    opener: Opener = open_network,
) -> Difference:
    """`opener` turns each source into a `Network`, as for `analyse`."""
    if request.species or request.grow:
        raise InputError("Conditions are compared whole and within one species.")
    networks = []
    for number, source in enumerate((first, second)):
        progress.report(number / 10, "Reading the two conditions")
        networks.append(identify(opener(source, request), request))
    conditions = join_conditions(*networks)

    def as_it_is(source: Any, reading: Any) -> Any:
        return source if source in (conditions.joint, *networks) else opener(source, reading)

    later = ("known", "annotations", "ontology", *Measuring.model_fields)
    unnamed = request.model_copy(update=dict.fromkeys(later))
    result, *sides = (
        analyse(network, unnamed, progress.part(start, start + 0.2), opener=as_it_is)[0]
        for network, start in zip((conditions.joint, *networks), (0.2, 0.4, 0.6), strict=True)
    )
    progress.report(0.8, "Testing for changes")
    result = name_result(replace(result, clusters=_one_list(result, sides, conditions)), request)
    result = measure_result(result, request, request.id_column)
    changes = changes_of(conditions, result.clusters)
    shared = int((conditions.protein_sides == BOTH).sum())
    result = (
        replace(result, clusters=[each.cluster for each in changes])
        .told(CHANCE)
        .told(
            "Conditions",
            f"both saw {shared:,} of the {len(conditions.joint):,} proteins, and only those count "
            "towards a change.",
            methods=METHODS,
        )
    )
    progress.report(1.0, "Finishing")
    return Difference(
        changes,
        result,
        networks[0],
        networks[1],
        conditions.protein_sides,
        conditions.edge_sides,
        *conditions.positions,
    )


def _one_list(result: Result, sides: Sequence[Result], conditions: Conditions) -> list[Cluster]:
    """The union's clusters, and then those of either condition that the union hides."""
    joint, offered = conditions.joint, []
    for side, positions in zip(sides, conditions.positions, strict=True):
        proteins = {
            node: [(joint.nodes[position], joint.labels[position])]
            for node, position in zip(side.nodes, positions.tolist(), strict=True)
        }
        offered += translate(side.clusters, proteins.__getitem__)
    offered.sort(key=lambda cluster: -cluster.score)
    own = len(result.clusters)
    starts, members = flatten([joint.positions(c.members) for c in (*result.clusters, *offered)])
    new = distinct(starts, members, MAX_OVERLAP)[own:]
    density = densities(joint, starts, members).round(DIGITS)[own:].tolist()
    clusters = list(result.clusters)
    seen: Counter[Kind] = Counter(cluster.kind for cluster in clusters)
    for cluster, is_new, share in zip(offered, new, density, strict=True):
        if is_new:
            seen[cluster.kind] += 1
            name = f"{NAME_PREFIXES[cluster.kind]}{seen[cluster.kind]}"
            clusters.append(replace(cluster, name=name, density=share, parent=None, relation=None))
    return clusters

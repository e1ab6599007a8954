"""The complexes of two conditions, and which of them changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np

from cyplugin.analysis.changes import MAX_Q, changes_of
from cyplugin.analysis.conditions import Conditions, join_conditions
from cyplugin.analysis.drift import measured
from cyplugin.core.arrays import IntArray
from cyplugin.core.differences import BOTH, CHANGED, Difference
from cyplugin.core.errors import InputError
from cyplugin.core.keywords import keywords_of
from cyplugin.core.progress import SILENT, Listener, Progress
from cyplugin.core.reading import GeneListError
from cyplugin.core.result import NAME_PREFIXES, Kind, Result
from cyplugin.core.translation import translate
from cyplugin.figures.partners import network_of
from cyplugin.formats.networks import open_network
from cyplugin.methods.clusters import Found, flatten, name_clusters
from cyplugin.methods.confidence.screening import TOPIC as CHANCE
from cyplugin.methods.nesting import with_parents
from cyplugin.methods.redundancy import distinct
from cyplugin.workflow.measuring import Measuring, measure_result
from cyplugin.workflow.naming import identify, name_result
from cyplugin.workflow.pipeline import Opener, analyse
from cyplugin.workflow.request import Request
from cyplugin.workflow.sets import locate_sets

# A complex of one condition is listed unless it overlaps a listed one by more than this.
MAX_OVERLAP = 0.4
POOR_AGREEMENT = 0.25
SMALLEST_KNOWN = 4
PROCEDURE = (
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
        try:
            networks.append(identify(opener(source, request), request))
        except GeneListError:
            raise InputError(
                "Conditions are compared by their interactions, and a list of proteins has none; "
                "to see which complexes are rich in hits, use detect with --measurements."
            ) from None
    conditions = join_conditions(*networks)

    def as_it_is(source: Any, reading: Any) -> Any:
        return source if source in (conditions.joint, *networks) else opener(source, reading)

    later = (
        "known",
        "annotations",
        *Measuring.model_fields,
        *["ontology"] * (not request.evidence),
    )
    plain = request.model_copy(update=dict.fromkeys(later))
    alone = plain.model_copy(update={"parameters": {**request.parameters, "support": False}})
    result = analyse(conditions.joint, plain, progress.part(0.2, 0.4), opener=as_it_is)[0]
    for network, positions, start in zip(networks, conditions.positions, (0.4, 0.55), strict=True):
        side = analyse(network, alone, progress.part(start, start + 0.15), opener=as_it_is)[0]
        result = _joined(result, side, positions)
    progress.report(0.7, "Testing for changes")
    result = with_parents(_with_changed_known(result, conditions, request))
    result = measure_result(name_result(result, request), request, request.id_column)
    changes = changes_of(conditions, result.clusters)
    shared = int((conditions.protein_sides == BOTH).sum())
    result = (
        replace(result, clusters=[each.cluster for each in changes])
        .told(CHANCE)
        .told(
            "Conditions",
            f"both saw {shared:,} of the {len(conditions.joint):,} proteins, and only those count "
            f"towards a change. {_agreement(conditions)}",
            methods=PROCEDURE,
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


def _agreement(conditions: Conditions) -> str:
    have = conditions.confidences > 0
    share = have.all(axis=0).sum() / max(have.sum(axis=1).min(), 1)
    doubt = ", so little that hardly any change can stand out" * bool(share < POOR_AGREEMENT)
    return f"Among them, {share:.0%} of the sparser one's interactions are in both{doubt}."


def _with_changed_known(result: Result, conditions: Conditions, request: Request) -> Result:
    """A known complex that breaks inside a larger cluster would otherwise be outweighed."""
    if request.references:
        from cyplugin.workflow.references import supplied

        request = supplied(request, "known")
    if request.known is None:
        return result
    joint, everyone = conditions.joint, np.arange(len(conditions.joint))
    located = locate_sets(
        request.known,
        joint,
        "the known complexes",
        id_column=request.id_column,
        columns=request.set_columns,
    )
    sets = [np.array(each, np.int32) for each in located.positions if len(each) >= SMALLEST_KNOWN]
    known = name_clusters(joint, [Found(each, np.ones(len(each)), 0.0) for each in sets])
    wider = _joined(result, replace(result, clusters=known), everyone).clusters
    added = {cluster.name for cluster in wider[len(result.clusters) :]}
    changed = [each.cluster for each in changes_of(conditions, wider) if each.change in CHANGED]
    return _joined(
        result, replace(result, clusters=[c for c in changed if c.name in added]), everyone
    )


def _joined(result: Result, other: Result, positions: IntArray) -> Result:
    """With those clusters of `other` that it does not have; `positions` place their proteins."""
    joint = network_of(result)
    proteins = {
        node: [(joint.nodes[position], joint.labels[position])]
        for node, position in zip(other.nodes, positions.tolist(), strict=True)
    }
    offered, clusters = translate(other.clusters, proteins.__getitem__), list(result.clusters)
    starts, members = flatten([joint.positions(c.members) for c in (*clusters, *offered)])
    new = distinct(starts, members, MAX_OVERLAP)[len(clusters) :]
    seen: Counter[Kind] = Counter(cluster.kind for cluster in clusters)
    for cluster in compress(offered, new):
        seen[cluster.kind] += 1
        name = f"{NAME_PREFIXES[cluster.kind]}{seen[cluster.kind]}"
        clusters.append(replace(measured(cluster, joint, as_score=False), name=name))
    unfolded = [replace(cluster, parent=None, relation=None) for cluster in clusters]
    return replace(result, clusters=unfolded)

"""Shared function as evidence for an interaction. Importing this loads no numpy."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pydantic import Field

from cyplugin.core.errors import InputError
from cyplugin.core.parameters import File, Parameters
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import Result
from cyplugin.core.text import counted

if TYPE_CHECKING:
    from cyplugin.core.network import Network
    from cyplugin.workflow.request import Request

TOPIC = "Evidence"
# Cellular components name the complexes themselves. Of these codes, IPI rests on an interaction,
# ND on nothing, and the others on statements that may well have come from one.
ASPECTS, LEFT_OUT_CODES = "FP", ("IPI", "ND", "IC", "NAS", "TAS")
GO_CITATION = (
    "The Gene Ontology Consortium (2023). The Gene Ontology knowledgebase in 2023. "
    "Genetics 224, iyad031."
)


class Evidence(Parameters):
    evidence: File = Field(
        None,
        title="Function as evidence",
        description="A GAF file. Interactions between proteins of like function count for more, "
        "so clusters of one function rank higher.",
    )


def with_evidence(
    network: Network, request: Request, progress: Progress = SILENT
) -> tuple[Network, Callable[[Result], Result]]:
    """The network to cluster, and what makes its result say how it was weighed."""
    if request.evidence is None:
        return network, lambda result: result
    if not request.chosen_method.uses_weights(request.settings.model_dump()):
        raise InputError("Evidence weighs the edges, but these settings ignore all weights.")
    from cyplugin.formats.annotations import read_ontology
    from cyplugin.methods.kernels import explaining_compilation
    from cyplugin.methods.shared_function import weigh_by_function
    from cyplugin.workflow.sets import locate_sets

    progress.report(0.0, "Reading the annotations")
    direct = locate_sets(
        request.evidence,
        network,
        "the evidence",
        id_column=request.id_column,
        aspects=ASPECTS,
        without_evidence=LEFT_OUT_CODES,
    )
    carriers, source = [direct.matrix], direct.source.name
    if ontology := _ontology_file(request):
        # Inherited terms relate proteins whose own terms differ, and own terms are the sharper.
        terms = read_ontology(ontology)
        inherited = replace(direct.source, sets=terms.propagate(direct.sets, []))
        carriers.append(replace(direct, source=inherited).matrix)
        source += f" and the terms above them in {terms.name}"
    progress.report(0.8, "Weighing the interactions by function")
    with explaining_compilation(progress.part(0.8, 1)):
        weighed, judged = weigh_by_function(network, carriers)
    if not judged:
        raise InputError(
            f"No interaction has a process or function term of {direct.source.name} at both ends, "
            f"once the evidence codes {', '.join(LEFT_OUT_CODES)} are left out."
        )
    return weighed, partial(_told, source, judged, network.edge_count)


def _ontology_file(request: Request) -> File:
    if request.ontology or not request.references:
        return request.ontology
    from cyplugin.workflow.references import supplied

    return supplied(request, "ontology").ontology


def _told(source: str, judged: int, edges: int, result: Result) -> Result:
    return result.told(
        TOPIC,
        f"weighed {judged:,} of {counted(edges, 'interaction')} by the function that their ends "
        f"share, from the terms in {source}. Enrichment in such terms is then no support for a "
        "cluster.",
        methods="Each interaction's confidence, and through it each cluster's score, was weighted "
        "by the similarity of its two proteins' biological-process and molecular-function terms "
        f"(from {source}). Cellular-component terms and the evidence codes "
        f"{', '.join(LEFT_OUT_CODES)} were left out.",
        citations=(GO_CITATION,),
    )

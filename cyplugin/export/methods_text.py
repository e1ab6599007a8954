"""A methods paragraph for a paper, with its citations."""

from cyplugin.core.result import Result
from cyplugin.core.text import counted, describe_findings
from cyplugin.methods.catalogue import METHODS

FDR_CITATION = (
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and "
    "powerful approach to multiple testing. Journal of the Royal Statistical Society B."
)


def methods_paragraph(result: Result) -> str:
    source = result.input
    graph = f"{counted(source.proteins, 'protein')} and {counted(source.edges, 'interaction')}"
    sentences = [f"The network {source.name!r} was treated as an undirected graph of {graph}."]
    if source.loops or source.merged:
        sentences.append("Self-interactions were dropped and repeated interactions merged.")
    if source.weight_column:
        cut = "" if source.min_weight is None else f", with a cut-off of {source.min_weight:g}"
        sentences.append(f"Confidences were taken from {source.weight_column!r}{cut}.")
    sentences += [*source.notes, _method_sentence(result)]
    groups = result.complex_clusters
    species = {part.species for group in groups for part in (group.source, *group.counterparts)}
    if others := sorted(species - {result.species}):
        sentences.append(
            f"Complexes of {' and '.join(others)} were carried over to {result.species} through "
            "orthologs, with unobserved interactions predicted from shared neighbours."
        )
    sentences.append(describe_findings(result).replace("Found", "This gave", 1))
    if any(cluster.known for cluster in result.clusters):
        sentences.append("Clusters were matched to known complexes at an overlap score of 0.2.")
    if any(cluster.terms for cluster in result.clusters):
        sentences.append(
            "Enrichment was tested with the hypergeometric distribution against the network's "
            "annotated proteins, and corrected within each cluster (Benjamini and Hochberg, 1995)."
        )
    return " ".join([*sentences, *result.notes])


def citations(result: Result) -> list[str]:
    method = [METHODS[result.method].citation] if result.method in METHODS else []
    return method + [FDR_CITATION] * any(cluster.terms for cluster in result.clusters)


def _method_sentence(result: Result) -> str:
    if result.method not in METHODS:
        return f"Clusters were imported into cyplugin {result.version}."
    method = METHODS[result.method]
    idle = method.parameters.model_construct(**result.parameters).unheeded()
    settings = ", ".join(f"{k} = {v}" for k, v in result.parameters.items() if k not in idle)
    ours = f", using {departure}" if (departure := method.departure(result.parameters)) else ""
    return (
        f"Clusters were detected with {method.title} ({method.short_citation}) "
        f"as implemented in cyplugin {result.version}{ours} ({settings})."
    )

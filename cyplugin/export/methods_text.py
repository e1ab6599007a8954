"""A methods paragraph for a paper, with its citations."""

from cyplugin.core.result import Result
from cyplugin.core.text import counted, describe_findings
from cyplugin.methods.catalogue import PARAMETERS, TITLES

CITATIONS = {
    "neocomplex": "Ma C-Y, Chen Y-PP, Berger B, Liao C-S (2017). Identification of protein "
    "complexes by integrating multiple alignment of protein interaction networks. Bioinformatics.",
    "rsrgm": "Zhang X-F, Dai D-Q, Ou-Yang L, Wu M-Y (2012). Exploring overlapping functional "
    "units with various structure in protein interaction networks. PLoS ONE.",
}
SHORT_CITATIONS = {"neocomplex": "Ma et al., 2017", "rsrgm": "Zhang et al., 2012"}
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
    method = [CITATIONS[result.method]] if result.method in CITATIONS else []
    return method + [FDR_CITATION] * any(cluster.terms for cluster in result.clusters)


def _method_sentence(result: Result) -> str:
    if result.method not in TITLES:
        return f"Clusters were imported into cyplugin {result.version}."
    idle = PARAMETERS[result.method].model_construct(**result.parameters).unheeded()
    settings = ", ".join(f"{k} = {v}" for k, v in result.parameters.items() if k not in idle)
    ours = ""
    if result.parameters.get("growth") == "adaptive":
        ours = ", using cyplugin's adaptive growth rule in place of the paper's fixed density"
    elif result.parameters.get("solver") == "search":
        ours = ", using cyplugin's search in place of the paper's random restarts"
    return (
        f"Clusters were detected with {TITLES[result.method]} ({SHORT_CITATIONS[result.method]}) "
        f"as implemented in cyplugin {result.version}{ours} ({settings})."
    )

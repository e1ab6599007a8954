"""A methods paragraph that can be pasted into a paper, with its citations."""

from typing import Any

from cyplugin.core.result import Result
from cyplugin.core.summary import Statement
from cyplugin.core.text import counted, describe_findings
from cyplugin.methods.catalogue import METHODS

FDR_CITATION = (
    "Benjamini Y, Hochberg Y (1995). Controlling the false discovery rate: a practical and "
    "powerful approach to multiple testing. Journal of the Royal Statistical Society B."
)


def methods_paragraph(result: Result) -> str:
    return " ".join(statement.text for statement in _statements(result))


def citations(result: Result) -> list[str]:
    return list(dict.fromkeys(each for said in _statements(result) for each in said.citations))


def _statements(result: Result) -> list[Statement]:
    told = {statement.topic for statement in (*result.input.statements, *result.statements)}
    findings = describe_findings(result).replace("Found", "This gave", 1)
    return [
        _network(result),
        *_weights(result),
        *(each for each in result.input.statements if each.topic != "Weights"),
        _method(result),
        *(each for each in _evident(result) if each.topic not in told),
        *result.statements,
        Statement("Findings", findings if result.clusters else "No clusters were found."),
        *(Statement("Caveat", caveat) for caveat in result.caveats),
    ]


def _network(result: Result) -> Statement:
    source = result.input
    graph = f"{counted(source.proteins, 'protein')} and {counted(source.edges, 'interaction')}"
    steps = ["self-interactions were dropped"] * bool(source.loops)
    steps += ["repeated interactions were merged"] * bool(source.merged)
    after = f", after {' and '.join(steps)}" * bool(steps)
    text = f"The network “{source.name}” was treated as an undirected graph of {graph}{after}."
    return Statement("Network", text if source.proteins else f"The source was “{source.name}”.")


def _weights(result: Result) -> list[Statement]:
    source, sentences = result.input, []
    if not source.weight_column:
        return []
    column = f"“{source.weight_column}”"
    if source.min_weight is not None:
        sentences.append(f"Interactions with {column} below {source.min_weight:g} were left out.")
    told = [each for each in source.statements if each.topic == "Weights"]
    if not result.uses_weights:
        sentences.append("The clustering did not weigh interactions by their confidence.")
        told = told if source.min_weight is not None else []
    elif not told:
        sentences.append(f"Confidences were taken from {column}.")
    return [*told, *(Statement("Weights", text) for text in sentences)]


def _method(result: Result) -> Statement:
    if result.method not in METHODS:
        return Statement("Method", f"Clusters were imported into cyplugin {result.version}.")
    method = METHODS[result.method]
    idle = method.parameters.model_construct(**result.parameters).unheeded()
    off = [name for name, field in method.parameters.model_fields.items() if field.default is False]
    settings = ", ".join(
        f"{name} = {_spelled(value)}"
        for name, value in result.parameters.items()
        if name not in (*idle, "support")
        and value is not None
        and not (value is False and name in off)
    )
    ours = f", using {departure}" if (departure := method.departure(result.parameters)) else ""
    text = (
        f"Clusters were detected with {method.title} ({method.short_citation}) "
        f"as implemented in cyplugin {result.version}{ours} ({settings})."
    )
    return Statement("Method", text, (method.citation,))


def _spelled(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _evident(result: Result) -> list[Statement]:
    """Steps that the clusters bear witness to. Results of format version 1 hold no statements."""
    groups, found = result.complex_clusters, []
    species = {part.species for group in groups for part in (group.source, *group.counterparts)}
    if others := sorted(species - {result.species}):
        text = (
            f"Complexes of {' and '.join(others)} were carried over to {result.species} through "
            "orthologs, with unobserved interactions predicted from shared neighbours."
        )
        found.append(Statement("Orthologs", text))
    if any(cluster.known for cluster in result.clusters):
        text = "Clusters were matched to known complexes at an overlap score of at least 0.2."
        found.append(Statement("Known complexes", text))
    if any(cluster.terms for cluster in result.clusters):
        text = (
            "Enrichment was tested with the hypergeometric distribution against the network's "
            "annotated proteins, and corrected within each cluster (Benjamini and Hochberg, 1995)."
        )
        found.append(Statement("Enrichment", text, (FDR_CITATION,)))
    return found

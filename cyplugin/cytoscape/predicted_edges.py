"""Adds the edges that orthology predicts to the user's network, and takes them out again."""

from cyplugin.core.result import Result
from cyplugin.cytoscape.columns import PREDICTED_PREFIX, column
from cyplugin.cytoscape.records import Artefact, Record


def add_predicted_edges(record: Record, result: Result) -> int:
    """Returns how many edges the result predicts."""
    source, interaction = record.source, PREDICTED_PREFIX + record.name
    predicted = {
        frozenset((first, second)): (first, second, necc)
        for cluster in result.clusters
        if cluster.origin
        for first, second, necc in cluster.origin.predicted_edges
    }.values()
    if predicted and not source.elements("edges", column="interaction", query=interaction):
        record.announce(Artefact("predicted edges", interaction))
        body = [
            {"source": first, "target": second, "directed": False, "interaction": interaction}
            for first, second, _ in predicted
        ]
        made = source.rest.post(f"{source.path}/edges", body)
        rows = [
            {"SUID": edge["SUID"], column(record.name, "necc"): necc}
            for edge, (*_, necc) in zip(made, predicted, strict=True)
        ]
        source.write_rows("edge", rows)
    return len(predicted)


def delete_predicted_edges(record: Record, artefact: Artefact) -> None:
    source = record.source
    edges = source.elements("edges", column="interaction", query=artefact.name)
    if edges:  # without a list, the command deletes the user's selection
        listed = ",".join(f"SUID:{edge}" for edge in edges)
        source.rest.command(
            "network", "delete", expect="edges", network=source.reference, edgeList=listed
        )

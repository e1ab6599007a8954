"""The results table, as the TSV export, the overview network and the panel all show it."""

from typing import Any

from cyplugin.core.result import Cluster

Row = dict[str, Any]


def cluster_row(cluster: Cluster) -> Row:
    """A cluster's line in the results table; what does not apply to it is None."""
    known, origin = cluster.known, cluster.origin
    term = cluster.terms[0] if cluster.terms else None
    return {
        "cluster": cluster.name,
        "kind": cluster.kind,
        "size": len(cluster),
        "density": cluster.density,
        "score": cluster.score,
        "name": cluster.title,
        "members": list(cluster.labels),
        "binds": list(cluster.partner_labels) or None,
        "known_complex": known and known.name,
        "overlap_score": known and known.overlap_score,
        "missing": known and list(known.missing),
        "candidates": known and list(known.candidates),
        "term": term and term.name,
        "fdr": term and term.fdr,
        "source_species": origin and origin.species,
        "source_cluster": origin and origin.cluster,
        "predicted_edges": origin and len(origin.predicted_edges),
        "sparse": origin and origin.sparse,
    }

"""Groups proteins by their IsoRank scores (Liao, Lu, Baym, Singh and Berger, 2009)."""

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import IntArray
from cyplugin.core.progress import Progress


def group_proteins(
    graph: sparse.csr_array, species: IntArray, beta: float, progress: Progress
) -> list[IntArray]:
    """Disjoint groups in a symmetric graph of scores; `species` numbers each protein's species."""
    edges = graph.tocoo()
    best = np.zeros((len(species), species.max() + 1))
    np.maximum.at(best, (edges.row, species[edges.col]), edges.data)
    near = edges.data >= beta * best[edges.row, species[edges.col]]
    stars = sparse.csr_array((edges.data[near], (edges.row[near], edges.col[near])), graph.shape)
    stars = stars.minimum(stars.T)
    free = np.ones(len(species), bool)
    groups = []
    progress.report(0, "Grouping orthologs")
    for centre in np.argsort(-stars.sum(axis=1), kind="stable"):
        leaves = stars.indices[stars.indptr[centre] : stars.indptr[centre + 1]]
        if free[centre] and free[leaves].any():
            groups.append(np.sort([centre, *leaves[free[leaves]]]))
            free[groups[-1]] = False
    return groups

"""Hypergeometric enrichment of annotations in clusters."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from cyplugin.analysis.overlaps import overlaps
from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.result import Cluster, Term
from cyplugin.core.sets import ProteinSet, incidence

MIN_HITS = 2  # one protein does not make a theme


def with_terms(
    network: Network,
    clusters: Sequence[Cluster],
    annotations: Sequence[ProteinSet],
    carriers: sparse.csr_array,
    background: Sequence[int],
    max_fdr: float,
    max_terms: int,
) -> list[Cluster]:
    """Give each cluster its significant terms, against the `background` proteins.

    `carriers` are terms × proteins, with any that the network lacks after its own.
    Benjamini-Hochberg runs within each cluster, over every term that at least two proteins of the
    background carry, whether or not the cluster has it.
    """
    columns = np.array(background, int)
    in_term = carriers[:, columns].astype(np.int64)
    tested = np.flatnonzero(np.diff(in_term.indptr) >= MIN_HITS)
    in_cluster = incidence([cluster.members for cluster in clusters], network.index)
    in_cluster.resize(len(clusters), carriers.shape[1])
    in_cluster, in_term = in_cluster[:, columns].astype(np.int64), in_term[tested]
    pairs = overlaps(in_cluster, in_term)
    sizes = in_term.sum(axis=1)[pairs.second]
    p_values = upper_tail(pairs.shared, len(background), sizes, in_cluster.sum(axis=1)[pairs.first])

    order = np.lexsort((pairs.second, sizes, p_values, pairs.first))
    terms = defaultdict(list)
    for rows in np.split(order, np.flatnonzero(np.diff(pairs.first[order])) + 1):
        adjusted = p_values[rows] * len(tested) / np.arange(1, len(rows) + 1)
        fdr = np.minimum(np.minimum.accumulate(adjusted[::-1])[::-1], 1.0)
        for rank in np.flatnonzero((fdr <= max_fdr) & (pairs.shared[rows] >= MIN_HITS))[:max_terms]:
            row = rows[rank]
            term = annotations[tested[pairs.second[row]]]
            hits, size = int(pairs.shared[row]), int(sizes[row])
            terms[pairs.first[row]].append(
                Term(term.id, term.name, hits, size, float(p_values[row]), float(fdr[rank]))
            )
    return [replace(cluster, terms=tuple(terms[i])) for i, cluster in enumerate(clusters)]


def upper_tail(hits: IntArray, total: int, marked: IntArray, drawn: IntArray) -> FloatArray:
    """P(X >= hits). scipy.stats agrees, but takes a second to import and is slow on many pairs."""
    log_factorial = gammaln(np.arange(total + 1) + 1)

    def log_choose(n: IntArray | int, k: IntArray) -> FloatArray:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    tail = np.zeros(len(hits))
    rows, count = np.arange(len(hits)), hits
    while len(rows):
        ways = log_choose(marked[rows], count) + log_choose(
            total - marked[rows], drawn[rows] - count
        )
        tail[rows] += np.exp(ways - log_choose(total, drawn[rows]))
        more = count < np.minimum(marked[rows], drawn[rows])
        rows, count = rows[more], count[more] + 1
    return np.minimum(tail, 1.0)

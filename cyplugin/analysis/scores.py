"""Scores of predicted clusters against reference complexes; docs/evaluation.md defines them."""

from collections.abc import Collection, Hashable, Iterable
from math import sqrt

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, min_weight_full_bipartite_matching

from cyplugin.analysis.overlaps import MATCH_DENOMINATOR, memberships, overlaps
from cyplugin.analysis.protocols import apply_protocol
from cyplugin.core.arrays import FloatArray, IntArray

PAIRS_PER_BATCH = 3_000


def evaluate_sets(
    clusters: Iterable[Iterable[Hashable]],
    references: Iterable[Iterable[Hashable]],
    proteins: Collection[Hashable],
    protocol: str = "standard",
) -> dict[str, float]:
    """Every score of `clusters`, found in a network of `proteins`. A share of nothing is 0."""
    predicted, known = apply_protocol(clusters, references, proteins, protocol)
    n, m = len(known), len(predicted)
    in_known, in_predicted = memberships(known, predicted)
    known_sizes, sizes = in_known.sum(axis=1), in_predicted.sum(axis=1)

    # Only the pairs that share a protein: reference i, cluster j.
    pairs = overlaps(in_known, in_predicted)
    i, j, shared = pairs.first, pairs.second, pairs.shared
    overlap, matches = pairs.scores, pairs.matches
    above = MATCH_DENOMINATOR * shared**2 > pairs.products

    def both_ways(values: FloatArray) -> float:
        return _harmonic(
            _share(_best(values, j, m) @ sizes, sizes.sum()),
            _share(_best(values, i, n) @ known_sizes, known_sizes.sum()),
        )

    precision = _share(len(np.unique(j[matches])), m)
    recall = _share(len(np.unique(i[matches])), n)
    paired = _heaviest_matching(i[matches], j[matches], np.ones(matches.sum()))
    sn = _share(_best(shared, i, n).sum(), known_sizes.sum())
    best_shared = _best(shared, j, m).sum()
    ppv = _share(best_shared, shared.sum())
    known_counts, counts = in_known.sum(axis=0), in_predicted.sum(axis=0)
    shared_in_both = ((known_counts > 1) & (counts > 1)).sum()
    shared_precision = _share(shared_in_both, (counts > 1).sum())
    shared_recall = _share(shared_in_both, (known_counts > 1).sum())
    return {
        "clusters": m,
        "references": n,
        "precision": precision,
        "recall": recall,
        "f": _harmonic(precision, recall),
        "one_to_one_f": _share(2 * paired, n + m),
        "jaccard": both_ways(shared / (known_sizes[i] + sizes[j] - shared)),
        "pr": both_ways(overlap),
        "mmr": _share(_heaviest_matching(i[above], j[above], overlap[above]), n),
        "sn": sn,
        "ppv": ppv,
        "acc": sqrt(sn * ppv),
        "ppv_overlap": _share(best_shared, counts[known_counts > 0].sum()),
        "shared_precision": shared_precision,
        "shared_recall": shared_recall,
        "shared_f": _harmonic(shared_precision, shared_recall),
    }


def _best(values: FloatArray | IntArray, owners: IntArray, count: int) -> FloatArray:
    best = np.zeros(count)
    np.maximum.at(best, owners, values.astype(float))
    return best


def _heaviest_matching(rows: IntArray, columns: IntArray, weights: FloatArray) -> float:
    """The solver's time grows with the square of its input, so it gets a few components a time."""
    if not len(weights):
        return 0.0
    nodes = rows.max() + columns.max() + 2
    links = sparse.coo_array((weights, (rows, columns + rows.max() + 1)), shape=(nodes, nodes))
    component = connected_components(links, directed=False)[1][rows]
    batch = (np.bincount(component).cumsum() // PAIRS_PER_BATCH)[component]
    order = np.argsort(batch, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(batch[order])) + 1)
    return sum(_solve(rows[part], columns[part], weights[part]) for part in parts)


def _solve(rows: IntArray, columns: IntArray, weights: FloatArray) -> float:
    rows, columns = (np.unique(ends, return_inverse=True)[1] for ends in (rows, columns))
    # The solver must match every row and takes no zeros: give each row a spare column of weight
    # 1, and add 1 to the real pairs.
    count = rows.max() + 1
    graph = sparse.hstack(
        [sparse.coo_array((weights + 1, (rows, columns))), sparse.eye_array(count)], format="csr"
    )
    return float((graph[min_weight_full_bipartite_matching(graph, maximize=True)] - 1).sum())


def _share(part: float, whole: float) -> float:
    return float(part / whole) if whole else 0.0


def _harmonic(first: float, second: float) -> float:
    return _share(2 * first * second, first + second)

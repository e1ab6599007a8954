"""Turns the graphs that callers hold into a `Network`."""

import sys
from typing import Any

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable, Network, choose_weight_column
from cyplugin.core.reading import AUTO_WEIGHT


def as_network(graph: Any, *, weight: str | None = AUTO_WEIGHT) -> Network:
    """Accept a `Network`, a networkx graph or a square scipy sparse matrix.

    Directions are ignored. `weight` names a networkx edge attribute.
    """
    if isinstance(graph, Network):
        return graph
    # A caller who holds such an object has imported its library; others need not wait for it.
    networkx, sparse = sys.modules.get("networkx"), sys.modules.get("scipy.sparse")
    if networkx and isinstance(graph, networkx.Graph):
        return networkx_table(graph, weight).simplify()
    if sparse and sparse.issparse(graph):
        return _matrix_table(graph).simplify()
    raise InputError(
        "Expected a cyplugin Network, a networkx graph or a scipy sparse matrix, "
        f"not {type(graph).__name__}; open files with cyplugin.read_network."
    )


def networkx_table(graph: Any, weight: str | None) -> EdgeTable:
    index = {node: position for position, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    attributes = sorted({key for *_, data in edges for key in data if isinstance(key, str)})
    column = choose_weight_column(attributes, weight)
    try:
        weights = np.array([data.get(column) for *_, data in edges], float) if column else None
    except (TypeError, ValueError) as error:
        raise InputError(f"The edge attribute {column!r} must hold numbers: {error}.") from error
    return EdgeTable(
        nodes=list(index),
        sources=np.array([index[edge[0]] for edge in edges], dtype=np.int64),
        targets=np.array([index[edge[1]] for edge in edges], dtype=np.int64),
        weights=weights,
        weight_column=column,
        name=str(graph.name) or "network",
    )


def _matrix_table(matrix: Any) -> EdgeTable:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"An adjacency matrix must be square, not of shape {matrix.shape}.")
    entries = matrix.tocsr().astype(float)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    # The two halves of a symmetric matrix are one edge, not a repeat.
    if (entries != entries.T).nnz == 0:
        entries = sys.modules["scipy.sparse"].triu(entries)
    entries = entries.tocoo()
    weights = None if (entries.data == 1).all() else entries.data
    return EdgeTable(range(matrix.shape[0]), entries.row, entries.col, weights)

"""The interactions in the graphs that callers hold."""

import sys
from typing import Any

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.interactions import Interactions, LazyColumns


def graph_interactions(graph: Any) -> Interactions:
    """Of a networkx graph or a square scipy sparse matrix."""
    # A caller who holds such an object has imported its library; others need not wait for it.
    networkx, sparse = sys.modules.get("networkx"), sys.modules.get("scipy.sparse")
    if networkx and isinstance(graph, networkx.Graph):
        return _from_networkx(graph)
    if sparse and sparse.issparse(graph):
        return _from_matrix(graph)
    raise InputError(
        "Expected a file, a cyplugin Network, a pandas DataFrame of edges, a networkx graph or a "
        f"scipy sparse matrix, not {type(graph).__name__}."
    )


def attribute_columns(records: list[dict[str, Any]]) -> LazyColumns:
    """The columns of nodes or edges that each have their own attributes."""
    titles = sorted(key for key in set().union(*records) if isinstance(key, str))
    return LazyColumns(titles, lambda title: [record.get(title) for record in records])


def _from_networkx(graph: Any) -> Interactions:
    index = {node: position for position, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    return Interactions(
        nodes=list(index),
        sources=np.array([index[edge[0]] for edge in edges], dtype=np.int64),
        targets=np.array([index[edge[1]] for edge in edges], dtype=np.int64),
        edge_columns=attribute_columns([edge[2] for edge in edges]),
        node_columns=attribute_columns([data for _, data in graph.nodes(data=True)]),
        name=str(graph.name) or "network",
        directed=graph.is_directed(),
    )


def _from_matrix(matrix: Any) -> Interactions:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"An adjacency matrix must be square, not of shape {matrix.shape}.")
    entries = matrix.tocsr().astype(float)
    entries.sum_duplicates()
    entries.eliminate_zeros()
    # The two halves of a symmetric matrix are one edge, not a repeat.
    if (entries != entries.T).nnz == 0:
        entries = sys.modules["scipy.sparse"].triu(entries)
    entries = entries.tocoo()
    columns = {} if (entries.data == 1).all() else {"weight": entries.data}
    return Interactions(range(matrix.shape[0]), entries.row, entries.col, columns)

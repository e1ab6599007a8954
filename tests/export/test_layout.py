"""The cluster layout."""

import networkx as nx
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

import cyplugin
from cyplugin.figures.layout import cluster_layout
from tests.support import CLIQUE_EDGES


def test_a_shared_protein_lies_between_its_complexes():
    result = cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES))
    place = dict(zip(result.nodes, cluster_layout(result.network, result.clusters), strict=True))
    left, right = (np.mean([place[name] for name in side], axis=0) for side in ("abcd", "fghi"))
    assert np.linalg.norm(place["e"] - (left + right) / 2) < np.linalg.norm(left - right) / 10


@settings(max_examples=12)
@given(st.integers(1, 12), st.integers(2, 12), st.floats(0, 0.3))
def test_no_two_proteins_overlap(count, size, rewired):
    result = cyplugin.neocomplex(nx.relaxed_caveman_graph(count, size, rewired, seed=1))
    assert pdist(cluster_layout(result.network, result.clusters)).min() > 44

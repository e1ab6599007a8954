"""Weights, filters and pull-downs mean one thing, whatever the source."""

import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import cyplugin
from cyplugin.core.errors import InputError
from cyplugin.formats.networks import as_network
from tests.formats.samples import edges_of, tabbed

PAIRS = [("A", "B"), ("B", "C"), ("C", "D"), ("D", "E")]


@pytest.fixture(params=["table", "frame", "networkx", "graphml", "cyjs"])
def read(request, write):
    """Reads pairs with the given edge columns through one kind of source."""

    def read(columns, pairs=PAIRS, **options):
        frame = pd.DataFrame(pairs, columns=["from", "to"]).assign(**columns)
        graph = nx.DiGraph()
        for row, pair in enumerate(pairs):
            cells = {title: column[row] for title, column in columns.items()}
            graph.add_edge(*pair, **{k: v for k, v in cells.items() if v is not None})
        sources = {
            "table": lambda: write(frame.to_csv(sep="\t", index=False)),
            "frame": lambda: frame,
            "networkx": lambda: graph,
            "graphml": lambda: write("\n".join(nx.generate_graphml(graph))),
            "cyjs": lambda: write(json.dumps(nx.cytoscape_data(graph))),
        }
        return as_network(sources[request.param](), **options)

    return read


def weights(network):
    return [round(weight, 3) for _, weight in sorted(edges_of(network).items())]


@pytest.mark.parametrize("title", ["score", "weight", "Confidence", "pInt", "pearson_r"])
def test_a_confidence_is_used_unasked(read, title):
    assert weights(read({title: [0.9, 0.5, None, 0.1]})) == [0.9, 0.5, 0.5, 0.1]
    assert weights(read({title: [0.9, 0.5, None, 0.1]}, weight=None)) == [1] * 4


def test_numbers_in_text_are_read_or_refused(read):
    assert weights(read({"score": ["0,5", "1,250", "NA", "2"]})) == [0.5, 1.25, 1.25, 2]
    assert weights(read({"score": ["12,500", "1,250,000", "3", "2"]})) == [12500, 1250000, 3, 2]
    with pytest.raises(InputError, match=r"A - B, '12,500', could be 12.500 or 12500"):
        read({"score": ["12,500", "900", "3", "2"]})


def test_a_column_of_letters_is_passed_over_unless_it_is_asked_for(read):
    network = read({"confidence": list("ABAB")})
    assert network.summary.weight_column is None
    assert "'confidence'" in network.summary.notes[-1]
    with pytest.raises(InputError, match="is not a number"):
        read({"confidence": list("ABAB")}, weight="confidence")


@pytest.mark.parametrize("title", ["pvalue", "adj.P.Val", "FDR", "e-value", "fisher_p", "qval"])
def test_p_values_are_turned_round(read, title):
    columns = {title: [1e-8, 0.01, 0.1, 1.0]}
    assert read(columns).summary.weight_column is None
    assert weights(read(columns, weight=title)) == [8, 2, 1, 0]
    with pytest.raises(InputError, match="--where"):
        read(columns, weight=title, min_weight=0.05)


def test_logarithms_are_turned_only_if_they_need_it(read):
    assert weights(read({"-log10(p)": [8, 2, 1, 3]}, weight="-log10(p)")) == [8, 2, 1, 3]
    assert weights(read({"logP": [-8, -2, -1, -3]}, weight="logP")) == [8, 2, 1, 3]


def test_e_values_are_known_by_their_size(read):
    assert weights(read({"weight": [1e-80, 1e-30, 1e-9, 0.1]})) == [80, 30, 9, 1]
    assert weights(read({"weight": [1e-80, 1e-30, 0.9, 1.0]})) == [0, 0, 0.9, 1]


def test_distances_are_refused_by_name(read):
    columns = {"distance": [1, 2, 3, 9]}
    with pytest.raises(InputError, match="In 'distance' small values are the good ones"):
        read(columns, weight="distance")
    assert read(columns, where="distance<3").edge_count == 2


def test_signed_correlations_need_a_cut_off(read):
    columns = {"correlation": [0.9, -0.8, 0.2, 0.6]}
    assert weights(read(columns, min_weight=0.5)) == [0.9, 0.6]
    assert weights(read(columns, where="correlation>0")) == [0.9, 0.2, 0.6]
    with pytest.raises(InputError, match=r"B - C.*negative.*--min-weight"):
        read(columns)


def test_counts_become_ranks_but_are_cut_and_shown_in_their_own_units(read):
    pairs = [(f"P{i}", f"P{i + 1}") for i in range(40)]
    network = read({"weight": [2**i for i in range(40)]}, pairs, min_weight=1000)
    assert (network.edge_count, network.shown_weights.min()) == (30, 1024)
    assert 0.6 < network.weights.min() < network.weights.max() < 1
    assert (np.argsort(network.weights) == np.argsort(network.shown_weights)).all()
    assert "ranks" in network.summary.statements[-1].text


def test_conditions_apply_together_to_any_column(read):
    columns = {"n": [1, 2, None, 4], "cell line": ["HeLa", "HeLa", "HeLa", "HEK"]}
    network = read(columns, where=["N >= 2", "cell line==hela"])
    assert (sorted(network.labels), network.edge_count) == (["B", "C"], 1)
    assert network.summary.choice().where == ("n>=2", "cell line==hela")
    assert read(columns, where="n!=2").edge_count == 3
    faults = {"m>1": "no column 'm'", "n>9": "No edge", "n>1 and n<3": "not one condition"}
    for where, words in (faults | {"n>many": "not a number"}).items():
        with pytest.raises(InputError, match=words):
            read(columns, where=where)


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize(
    "titles",
    [
        ("combined_score", "experimental"),
        ("combined_score", "experimentally_determined_interaction"),
        ("stringdb::score", "stringdb::experiments"),
    ],
)
def test_string_is_weighted_by_its_experiments(read, titles, unit):
    scores = ([0.9, 0.8, 0.7, 0.4], [0.5, 0, None, 0.25])
    columns = {t: [s and s * unit for s in each] for t, each in zip(titles, scores, strict=True)}
    network = read(columns)
    assert edges_of(network) == {("A", "B"): 0.5, ("D", "E"): 0.25}
    assert "experimental evidence" in network.summary.statements[0].text
    assert read(columns, where=f"{titles[0]}>=0.7").edge_count == 1
    combined = read({titles[0]: columns[titles[0]]}, min_weight=0.7 * unit)
    assert weights(combined) == [0.9, 0.8, 0.7]
    assert "physical subnetwork" in combined.summary.notes[-1]


def test_transferred_experiments_count_as_in_string(read):
    columns = {"experiments": [500, 0, 300, 0], "experiments_transferred": [500, 200, 0, 0]}
    assert weights(read(columns | {"combined_score": [900] * 4})) == [0.739, 0.2, 0.3]


SAINT_PAIRS = [("Rb1_HeLa", "P1"), ("Rb1_HeLa", "P2"), ("CDK4", "P3"), ("CDK4", "P4")]
SAINT = {
    "PreyGene": ["CDK4", "E2F1", "RB1", "KRT1"],
    "AvgSpec": [7, 3, 9, 50],
    "SaintScore": [0.9, 0.8, 1.0, 0.1],
    "BFDR": [0.01, 0.05, 0.0, 0.6],
}


def test_pull_downs_are_cut_at_the_usual_bfdr_and_joined_by_gene(read):
    network = read(SAINT, SAINT_PAIRS)
    found, labels = network.pull_downs, np.array(network.labels)
    assert (sorted(labels), network.edge_count) == (["CDK4", "E2F1", "RB1"], 2)
    assert sorted(labels[found.is_bait]) == ["CDK4", "RB1"]
    caught = set(zip(labels[found.baits], labels[found.preys], found.counts, strict=True))
    assert caught == {("RB1", "CDK4", 7), ("RB1", "E2F1", 3), ("CDK4", "RB1", 9)}
    assert [each.topic for each in network.summary.statements] == ["Pull-downs", "Filters"]


@pytest.mark.parametrize(
    ("options", "pairs"),
    [
        ({"where": "BFDR<=1"}, 4),
        ({"where": "SaintScore>0.05"}, 4),
        ({"where": "AvgSpec>5"}, 2),
        ({"min_weight": 0.85}, 2),
    ],
)
def test_only_a_condition_on_a_score_replaces_the_usual_cut(read, options, pairs):
    network = read(SAINT, SAINT_PAIRS, **options)
    assert len(network.pull_downs.baits) == pairs
    again = read(SAINT, SAINT_PAIRS, **network.summary.choice().changed())
    assert again.summary.fingerprint == network.summary.fingerprint


def test_a_subnetwork_keeps_what_is_known_of_its_proteins(write):
    rows = [["Bait", "Prey", "UniProt"], ["V", "A", "P1"], ["V", "B", "P2"], ["W", "B", "P2"]]
    network = cyplugin.read_network(write(tabbed(*rows)))
    part = network.subnetwork(network.positions(["V", "B"]))
    assert (part.labels, part.aliases["UniProt"]) == (["B", "V"], ["P2", None])
    assert (part.pull_downs.baits.tolist(), part.pull_downs.preys.tolist()) == ([1], [0])
    assert part.summary.notes == network.summary.notes


def test_node_columns_give_labels_aliases_and_measurements():
    graph = nx.path_graph(3)
    for node, (symbol, change) in enumerate([("AAA", "1.5"), ("NA", None), ("CCC", -2)]):
        graph.nodes[node].update(symbol=symbol, logFC=change, uniprot=f"P{node}", kind="protein")
    network = as_network(graph)
    assert (network.nodes, network.labels) == ([0, 1, 2], ["AAA", "1", "CCC"])
    assert set(network.aliases) == {"symbol", "uniprot"}
    np.testing.assert_equal(dict(network.measurements), {"logFC": np.array([1.5, np.nan, -2])})
    assert as_network(graph, label_column="UniProt").labels == ["P0", "P1", "P2"]
    assert as_network(network, label_column="UniProt").labels == ["P0", "P1", "P2"]


def test_a_network_that_is_already_read_can_lose_weights_or_edges(read):
    network = read({"weight": [0.9, 0.5, 0.4, 0.1]})
    assert as_network(network) is network
    assert weights(as_network(network, min_weight=0.5)) == [0.9, 0.5]
    assert weights(as_network(network, weight=None)) == [1] * 4
    with pytest.raises(InputError, match="already read"):
        as_network(network, where="weight>0")


def test_edges_from_elsewhere_stay_and_are_no_pull_downs(read):
    network = read({"BFDR": [0.01, 0.5, None, None]})
    assert list(edges_of(network)) == [("A", "B"), ("C", "D"), ("D", "E")]
    assert (len(network.pull_downs.baits), network.summary.where) == (1, ("BFDR<=0.05 or blank",))
    assert read({"BFDR": [0.01, 0.5, None, None]}, where=network.summary.where).edge_count == 3
    assert read({"BFDR": [None] * 4, "SaintScore": [None] * 4}).pull_downs is None


def test_counts_are_known_by_their_title_too(read):
    pairs, values = [(f"P{i}", f"P{i + 1}") for i in range(40)], list(range(1, 41))
    assert read({"score": values}, pairs).weights.max() == 40
    assert read({"AvgSpec": values}, pairs, weight="AvgSpec").weights.min() > 0.6

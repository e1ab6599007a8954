"""Reading networks."""

import pytest

import cyplugin
from cyplugin.core.errors import CytoscapeError, InputError, NotFoundError
from cyplugin.mock import MockCytoscape
from tests.support import CLIQUE_EDGES, CLIQUES, Plain, clique, labels

TRIANGLE = [("a", "b"), ("b", "c"), ("a", "c")]


def weights(network):
    sources, targets, slots = network.edges()
    return {
        network.labels[u] + network.labels[v]: network.weights[slot]
        for u, v, slot in zip(sources, targets, slots, strict=True)
    }


def test_numeric_names_survive_even_one_equal_to_a_suid(mock_cytoscape, cytoscape):
    names = ["7157", "007", "1E5", "NA", "x"]
    plain = Plain(mock_cytoscape, mock_cytoscape.add_network("n", clique(names)))
    first, last = plain.suids(["7157", "x"])
    plain.call("PUT", "tables/defaultnode", {"data": [{"SUID": last, "name": str(first)}]})
    assert labels(cytoscape.run()) == [sorted([*names[:4], str(first)])]


def test_ends_come_from_the_topology_not_from_edge_names_or_columns(mock_cytoscape, cytoscape):
    edges = [("XBP1(S)", "b (pp) c"), ("b (pp) c", "d")]
    columns = {"source": ["d", "d"], "target": ["d", None], "id": [1, 1]}
    plain = Plain(mock_cytoscape, mock_cytoscape.add_network("n", edges, edge_columns=columns))
    rows = [{"SUID": suid, "name": "d (pp) XBP1(S)"} for suid in plain.call("GET", "edges")]
    plain.call("PUT", "tables/defaultedge", {"data": rows})
    assert set(weights(cytoscape.pull())) == {"XBP1(S)b (pp) c", "db (pp) c"}


def test_namesakes_stay_apart_and_keep_their_clusters_after_reopening(mock_cytoscape, cytoscape):
    edges = clique("abcx") + clique("defgy")
    plain = Plain(mock_cytoscape, mock_cytoscape.add_network("n", edges))
    twins = plain.suids("xy")
    plain.call("PUT", "tables/defaultnode", {"data": [{"SUID": s, "name": "twin"} for s in twins]})
    before = cytoscape.run()
    assert labels(before) == [[*"abc", "twin"], [*"defg", "twin"]]
    held = [row["neocomplex::clusters"] for row in plain.rows("node") if row["name"] == "twin"]
    assert sorted(held) == [["C1"], ["C2"]]
    assert labels(cytoscape.push(before, network="n")) == labels(before)
    mock_cytoscape.reopen_session()
    assert cytoscape.run(name="again").input.fingerprint == before.input.fingerprint


def test_blank_weights_get_the_median_and_shift_nothing(mock_cytoscape, cytoscape):
    columns = {"w": [0.2, None, 0.8, 0.3]}
    mock_cytoscape.add_network("n", [*TRIANGLE, ("c", "d")], edge_columns=columns)
    network = cytoscape.pull(weight="w")
    assert weights(network) == {"ab": 0.2, "bc": 0.3, "ac": 0.8, "cd": 0.3}
    assert network.summary.missing_weights == 1


def test_a_text_weight_column_is_converted_or_refused_by_name(mock_cytoscape, cytoscape):
    columns = {"text": ["0.5", " 0,25", "NA"], "words": ["0.5", "high", "1"], "low": [1, -2, 3]}
    mock_cytoscape.add_network("n", TRIANGLE, edge_columns=columns)
    assert weights(cytoscape.pull(weight="text")) == {"ab": 0.5, "bc": 0.25, "ac": 0.375}
    with pytest.raises(InputError, match=r"'words' of the edge b - c, 'high'"):
        cytoscape.pull(weight="words")
    with pytest.raises(InputError, match=r"'low' of the edge b - c, '-2'"):
        cytoscape.pull(weight="low")
    with pytest.raises(InputError, match=r"no edge column 'nope'.*text"):
        cytoscape.pull(weight="nope")


def test_strings_score_and_symbols_are_used_unasked(mock_cytoscape, cytoscape):
    mock_cytoscape.add_network(
        "STRING",
        clique(["9606.1", "9606.2", "9606.3"]),
        node_columns={"display name": ["A", "B", "C"]},
        edge_columns={"stringdb::score": [0.9, 0.8, 0.7], "stringdb score": [5.0, 5.0, 5.0]},
    )
    assert weights(cytoscape.pull()) == {"AB": 0.9, "AC": 0.8, "BC": 0.7}
    assert "weighted by 'stringdb::score'" in cytoscape.run().describe()[0]
    assert cytoscape.pull(weight=None).summary.weight_column is None


def test_loops_and_parallel_edges_are_counted_and_merged(mock_cytoscape, cytoscape):
    edges = [*TRIANGLE, ("b", "a"), ("c", "c")]
    mock_cytoscape.add_network("n", edges, edge_columns={"weight": [0.1, 0.2, 0.3, 0.9, 1.0]})
    network = cytoscape.pull(min_weight=0.25)
    assert weights(network) == {"ab": 0.9, "ac": 0.3}
    summary = network.summary
    assert (summary.loops, summary.merged, summary.below_min_weight) == (1, 1, 1)


def test_a_selection_is_clustered_alone(cliques, cytoscape):
    with pytest.raises(InputError, match="No node is selected"):
        cytoscape.run(selection=True)
    cliques.select("abcd")
    assert labels(cytoscape.run(selection=True)) == [list("abcd")]
    assert cliques.by_name("neocomplex::count")["e"] is None
    cliques.select("z")
    assert labels(cytoscape.repeat("neocomplex")) == [list("abcd")]


def test_growing_starts_from_the_selection_and_can_be_repeated(cliques, cytoscape):
    with pytest.raises(InputError, match="select some"):
        cytoscape.run(grow=True)
    cliques.select("ab")
    assert labels(cytoscape.run(grow=True)) == CLIQUES[:1]
    cliques.select("g")
    assert labels(cytoscape.repeat("grown")) == CLIQUES[:1]


@pytest.mark.parametrize("mode", ["None", "Compound Node"])
def test_group_nodes_are_no_proteins_and_a_collapsed_group_stops_the_run(mode):
    with MockCytoscape(group_mode=mode) as mock:
        plain = Plain(mock, mock.add_network("n", CLIQUE_EDGES))
        group = plain.group('my "own" group', "abc")
        cytoscape = cyplugin.Cytoscape(mock.url)
        assert cytoscape.run(groups=2).input.proteins == 11
        assert cytoscape.run(groups=2).input.proteins == 11
        assert [each["collapsed"] for each in plain.call("GET", "groups")] == [False] * 3
        cytoscape.remove("neocomplex")
        assert [each["SUID"] for each in plain.call("GET", "groups")] == [group]
        plain.call("GET", f"groups/{group}/collapse")
        with pytest.raises(CytoscapeError, match="collapsed group"):
            cytoscape.run()


def test_networks_are_found_by_name_or_suid(mock_cytoscape, cytoscape):
    with pytest.raises(NotFoundError, match="No network is open"):
        cytoscape.pull()
    first = mock_cytoscape.add_network("twin", TRIANGLE)
    mock_cytoscape.add_network("twin", TRIANGLE)
    numeric = mock_cytoscape.add_network(str(first), TRIANGLE)
    assert cytoscape.pull(first).suid == first
    assert cytoscape.pull(str(first)).suid == numeric
    assert cytoscape.pull(str(numeric)).suid == numeric
    with pytest.raises(InputError, match=f"Several networks.*SUID {first}"):
        cytoscape.pull("twin")
    with pytest.raises(NotFoundError, match="No network 'other' is open"):
        cytoscape.pull("other")


@pytest.mark.parametrize("method", ["neocomplex", "rsrgm"])
def test_empty_and_triangle_free_networks(mock_cytoscape, cytoscape, method):
    mock_cytoscape.add_network("empty", [])
    with pytest.raises(InputError, match="'empty' is empty"):
        cytoscape.run(method)
    plain = Plain(mock_cytoscape, mock_cytoscape.add_network("pairs", ["ab", "cd"], nodes="e"))
    run = cytoscape.run(method, layout=True, overview=True, groups=3)
    assert "Found no clusters" in run.describe()[1]
    assert [row[f"{method}::necc"] for row in plain.rows("edge")] == [0.0, 0.0]


def test_a_column_that_no_address_can_name_is_read_all_the_same(mock_cytoscape, cytoscape):
    mock_cytoscape.add_network("n", TRIANGLE, edge_columns={"H/L %": [0.2, None, 0.8]})
    assert weights(cytoscape.pull(weight="H/L %")) == {"ab": 0.2, "bc": 0.5, "ac": 0.8}

"""Maps, pull-downs, hit lists, measurements and two conditions in Cytoscape."""

import inspect

import pytest

import cyplugin
from cyplugin.core.errors import CypluginError, InputError
from cyplugin.core.options import Extras
from cyplugin.cytoscape import extras
from cyplugin.workflow.request import Request
from cyplugin.workflow.revising import Revision
from tests.cytoscape.support import annotation, opened
from tests.support import CLIQUES, EXAMPLES, Plain, labels

ALPHA, PULL_DOWNS = EXAMPLES / "synthetic_alpha.tsv", EXAMPLES / "synthetic_pull_downs.tsv"


@pytest.mark.parametrize(
    ("method", "models"),
    [("run", [Request, Extras]), ("add", [Revision, Extras]), ("push", [Extras])],
)
def test_a_method_spells_out_what_is_declared(method, models):
    spelled = inspect.signature(getattr(cyplugin.Cytoscape, method)).parameters
    assert {key for model in models for key in model.model_fields} - {"push"} <= set(spelled)


def test_the_map_outlines_and_names_the_chosen_clusters(cliques, cytoscape):
    cytoscape.run(layout=True, clusters=["C2"])
    drawn = annotation(cliques, "list")
    assert {"C1", "C2"} & {each.get("text") for each in drawn} == {"C2"}
    [outline] = [each for each in drawn if each["canvas"] == "background"]
    left, top, width, height = (float(outline[key]) for key in ("x", "y", "width", "height"))
    inside = {
        node
        for node, (x, y) in cliques.view["positions"].items()
        if 0 < x - left < width and 0 < y - top < height
    }
    assert inside == set(cytoscape.load("neocomplex").cluster("C2").members)


def test_chosen_clusters_open_as_one_network_that_follows_the_fill(cliques, cytoscape):
    cliques.add_column("node", "FC", "Double", zip(cliques.suids("ab"), [-1, 3], strict=True))
    cytoscape.run(color_by="FC")
    cytoscape.add("neocomplex", subnetworks=["C1", "C2"])
    made = opened(cliques, cytoscape)
    assert sorted(made.by_name("name")) == list("abcdefghi")
    fill = made.root("GET", f"styles/{made.view['style']}/mappings/NODE_FILL_COLOR")
    assert fill["mappingColumn"] == "FC"
    cytoscape.add("neocomplex", subnetworks=2, separate=True)
    parts = [Plain(cliques.mock, suid) for suid in cytoscape.networks() if suid > made.suid]
    assert sorted(part.by_name("neocomplex::primary")["e"] for part in parts) == ["C1", "C2"]
    assert not any("Ring" in (part.by_name("neocomplex::chart")["e"] or "") for part in parts)
    assert cliques.by_name("neocomplex::count")["e"] == 2


def test_pull_downs_give_the_same_from_cytoscape_as_from_their_file(mock_cytoscape, cytoscape):
    plain = Plain(mock_cytoscape, mock_cytoscape.load(PULL_DOWNS))
    before, edges = mock_cytoscape.snapshot(), plain.call("GET", "edges")
    run = cytoscape.run(background=ALPHA, subnetworks=1)
    assert labels(run) == labels(cyplugin.detect(PULL_DOWNS, background=ALPHA))
    assert plain.call("GET", "edges") == edges
    assert any("bait" in (row.get("neocomplex::role") or "") for row in plain.rows("node"))
    assert any(row.get("neocomplex::baits") for row in plain.rows("node"))
    cytoscape.add("neocomplex", background_edges=True)
    pairs = {frozenset(edge) for cluster in run.clusters for edge in cluster.background_edges}
    assert len(plain.call("GET", "edges")) == len(edges) + len(pairs) > len(edges)
    again = cytoscape.load("neocomplex")
    assert (again.clusters, again.caveats) == (run.clusters, run.caveats)
    with pytest.raises(InputError, match="background"):
        cytoscape.repeat("neocomplex")
    cytoscape.remove("neocomplex")
    assert mock_cytoscape.snapshot() == before


def test_a_hit_list_opens_as_a_new_network_with_its_values(mock_cytoscape, cytoscape):
    hits = EXAMPLES / "synthetic_hits.tsv"
    found = cyplugin.detect(hits, background=ALPHA)
    run = cytoscape.run(file=hits, background=ALPHA, color_by="logFC", measure="logFC")
    plain = Plain(mock_cytoscape, run.info.network)
    assert labels(run) == labels(cytoscape.load(run.name)) == labels(found)
    assert plain.by_name("logFC") == dict(
        zip(found.network.labels, found.network.measurements["logFC"], strict=True)
    )
    best = run.clusters[0]
    assert plain.by_name("neocomplex::mean")[best.labels[0]] == best.measurement.mean
    assert cytoscape.load(run.name).caveats == ()


def test_a_file_that_cannot_be_stored_leaves_no_network(cliques, cytoscape):
    with pytest.raises(CypluginError, match="no numeric node column"):
        cytoscape.run(file=ALPHA, color_by="missing")
    assert list(cytoscape.networks()) == [cliques.suid]


def test_support_and_measurements_can_be_added_later(cliques, cytoscape):
    cliques.add_column("node", "FC", "Double", zip(cliques.suids("ab"), [1, 3], strict=True))
    before = cliques.mock.snapshot()
    cytoscape.run()
    added = cytoscape.add("neocomplex", support=True, measure="FC")
    assert cytoscape.load("neocomplex").clusters == added.clusters
    assert labels(added) == CLIQUES and all(cluster.support for cluster in added.clusters)
    assert cliques.by_name("neocomplex::mean")["c"] == 2
    assert 0 < cliques.by_name("neocomplex::support")["c"] <= 1
    assert cytoscape.remove("neocomplex") == []
    assert cliques.mock.snapshot() == before


def test_a_difference_opens_coloured_by_change(mock_cytoscape, cytoscape):
    suids = [mock_cytoscape.load(path) for path in (ALPHA, EXAMPLES / "synthetic_treated.tsv")]
    before = mock_cytoscape.snapshot()["networks"]
    difference = cytoscape.diff(*suids)
    run = cytoscape.push_difference(difference)
    joint = Plain(mock_cytoscape, run.info.network)
    lost = difference.changed[0]
    assert joint.by_name("change")[lost.cluster.labels[0]] == lost.change == "lost"
    assert "Lost" in [each.get("text") for each in annotation(joint, "list")]
    after = mock_cytoscape.snapshot()["networks"]
    assert len(after) == 4
    for suid in suids:
        assert after[suid]["views"] == before[suid]["views"]
        assert after[suid]["tables"]["node"] == before[suid]["tables"]["node"]


def test_a_network_too_large_for_a_map_stays_as_it_is(cliques, cytoscape, monkeypatch):
    monkeypatch.setattr(extras, "MOST_ELSEWHERE", 10)
    before = cliques.view["positions"]
    for run in (cytoscape.run(layout=True), cytoscape.repeat("neocomplex")):
        assert any("its map opens as a subnetwork" in note for note in run.messages)
    assert (cliques.view["positions"], annotation(cliques, "list")) == (before, [])
    assert "C1" in [each.get("text") for each in annotation(opened(cliques, cytoscape), "list")]

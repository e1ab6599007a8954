"""Cross-species runs in Cytoscape."""

import threading

import pytest

import cyplugin
from cyplugin.core.errors import InputError
from tests.cytoscape.support import kept, set_cell
from tests.support import EXAMPLES, Plain


def run_across(cytoscape, **options):
    others = {"beta": "synthetic_beta", "gamma": EXAMPLES / "synthetic_gamma.tsv"}
    orthologs = EXAMPLES / "synthetic_orthologs.tsv"
    return cytoscape.run(species="alpha", others=others, orthologs=orthologs, **options)


def draco(run):
    return next(cluster for cluster in run.clusters if "Draco2" in cluster.labels)


def test_each_open_species_gets_its_run(mock_cytoscape, cytoscape, species):
    run = run_across(cytoscape)
    found = draco(run)
    assert found.kind == "orthology"
    assert [len(cytoscape.runs(species[name])) for name in ("alpha", "beta", "gamma")] == [1, 1, 0]
    assert sorted(run.others) == ["beta", "gamma"]
    alpha = Plain(mock_cytoscape, species["alpha"])
    shapes = alpha.root("GET", f"styles/{alpha.view['style']}/mappings/NODE_SHAPE")["map"]
    assert {"key": found.name, "value": "HEXAGON"} in shapes
    assert alpha.call("GET", "edges/count")["count"] == run.input.edges


def test_predicted_edges_are_marked_ignored_and_removed(mock_cytoscape, cytoscape, species):
    alpha = Plain(mock_cytoscape, species["alpha"])
    before = mock_cytoscape.snapshot()["networks"][alpha.suid]
    run = run_across(cytoscape)
    for _ in range(2):
        cytoscape.add("neocomplex", predicted_edges=True)
    added = [row for row in alpha.rows("edge") if "predicted" in row["interaction"]]
    pairs = {frozenset(e[:2]) for c in run.clusters if c.origin for e in c.origin.predicted_edges}
    assert len(added) == len(pairs) > 0
    assert all(row["neocomplex::necc"] > 0 for row in added)
    assert cytoscape.pull().summary.fingerprint == run.input.fingerprint
    cytoscape.remove("neocomplex")
    assert mock_cytoscape.snapshot()["networks"][alpha.suid] == before


def test_a_complex_opens_beside_its_counterparts_after_reopening(
    mock_cytoscape, cytoscape, species
):
    name = draco(run_across(cytoscape)).name
    mock_cytoscape.reopen_session()
    earlier = set(cytoscape.networks())
    cytoscape.add("neocomplex", network="synthetic_alpha", side_by_side=[name])
    [made] = set(cytoscape.networks()) - earlier
    drawn = Plain(mock_cytoscape, made)
    kinds = {row["interaction"] for row in drawn.rows("edge")}
    assert kinds == {"observed", "predicted", "orthology"}
    assert {"Draco2", "DRACO2", "draco2"} <= set(drawn.by_name("species"))
    lines = drawn.root("GET", f"styles/{drawn.view['style']}/mappings/EDGE_LINE_TYPE")["map"]
    assert {"key": "predicted", "value": "LONG_DASH"} in lines


def test_half_a_cross_species_request_is_refused(cytoscape, species):
    with pytest.raises(InputError, match="ortholog file"):
        cytoscape.run(species="alpha", others={"beta": species["beta"]})
    with pytest.raises(InputError, match="network of its own"):
        cytoscape.run(species="alpha", others={"beta": species["alpha"]}, orthologs="unread.tsv")


def test_another_species_own_run_is_never_replaced(cytoscape, species):
    own = cytoscape.run(network=species["beta"]).info
    for _ in range(2):
        run_across(cytoscape, network=species["alpha"])
    first, counterpart = cytoscape.runs(species["beta"])
    assert (first.date, counterpart.name, counterpart.species) == (own.date, "neocomplex 2", "beta")


def test_a_cancel_between_two_species_lets_both_be_stored(mock_cytoscape, species):
    cancel = threading.Event()
    path = f"/{species['beta']}/tables/defaultnode$"
    mock_cytoscape.inject("call", method="PUT", path=path, callback=cancel.set)
    run = run_across(cyplugin.Cytoscape(mock_cytoscape.url, cancel=cancel))
    assert cancel.is_set() and run.others["beta"].name == "neocomplex"


def test_a_predicted_edge_that_was_written_on_is_kept(mock_cytoscape, cytoscape, species):
    alpha = Plain(mock_cytoscape, species["alpha"])
    edges = set(alpha.call("GET", "edges"))
    run_across(cytoscape, predicted_edges=True)
    mine = max(alpha.call("GET", "edges"))
    set_cell(alpha, "edge", mine, "notes", "confirmed by Y2H")
    red = min(set(alpha.call("GET", "edges")) - edges)
    look = [{"visualProperty": "EDGE_STROKE_UNSELECTED_PAINT", "value": "#FF0000"}]
    alpha.call("PUT", f"views/{alpha.call('GET', 'views')[0]}/edges/{red}?bypass=true", look)
    assert kept(cytoscape.remove("neocomplex")) == ["Kept 2 predicted edges that you worked on."]
    assert set(alpha.call("GET", "edges")) == edges | {mine, red}

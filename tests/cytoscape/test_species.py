"""Cross-species runs in Cytoscape."""

import pytest

from cyplugin.core.errors import InputError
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

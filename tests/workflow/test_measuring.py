"""The user's measurements, by complex."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import cyplugin
from cyplugin import measure
from cyplugin.analysis.shifts import measure_groups


@pytest.fixture(scope="module")
def result():
    graph = nx.relabel_nodes(nx.caveman_graph(20, 5), "p{}".format)
    nx.set_node_attributes(
        graph, {f"p{n}": 9.0 if n < 5 else n % 5 - 2.0 for n in range(100)}, "fc"
    )
    return cyplugin.neocomplex(graph)


def of(result, protein):
    return next(c.measurement for c in result.clusters if protein in c.members)


def test_a_node_column_gives_means_and_finds_the_shifted_complex(result):
    measured = measure(result, column="fc")
    assert (of(measured, "p0").mean, of(measured, "p0").measured) == (9, 5)
    assert [c.measurement.mean for c in measured.clusters if c.measurement.fdr < 0.05] == [9]
    assert "1 of 20 clusters are shifted in 'fc'" in measured.notes[-1]


def test_blanks_are_not_zeros(result):
    measured = measure(result, {"p0": 2.0, "p1": 4.0, "p2": None, "p5": -1.0, "p10": 0.5})
    assert (of(measured, "p0").mean, of(measured, "p0").measured) == (3, 2)
    assert (of(measured, "p5").mean, of(measured, "p5").fdr) == (-1, None)
    assert (of(measured, "p50").mean, of(measured, "p50").measured) == (None, 0)


HITS = ["p0", "p1", "p2", "p3", "p50", "p60"]


@pytest.mark.parametrize(
    "values", [HITS, dict.fromkeys(HITS, True), {f"p{n}": f"p{n}" in HITS for n in range(100)}]
)
def test_hits_are_tested_hypergeometrically_however_they_are_given(result, values):
    found = of(measure(result, values), "p0")
    p_value = stats.hypergeom.sf(3, 100, 6, 5)
    assert (found.mean, found.measured) == (pytest.approx(0.8), 5)
    assert (found.p_value, found.fdr) == pytest.approx((p_value, 20 * p_value), rel=0.01)


def test_a_table_with_several_columns_needs_a_choice(result, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("gene,logFC,length\n" + "".join(f"p{n},{n / 10},7\n" for n in range(100)))
    with pytest.raises(cyplugin.InputError, match=r"choose one .* logFC, length"):
        measure(result, path)
    with pytest.raises(cyplugin.InputError, match="no column of numbers called 'fold'"):
        measure(result, path, column="fold")
    measured = measure(result, path, column="logFC")
    assert of(measured, "p0").mean == pytest.approx(0.2) and of(measured, "p0").fdr < 0.001
    assert of(measured, "p99").fdr < 0.001 < 0.5 < of(measured, "p50").fdr
    assert "logFC" in measured.network.measurements
    assert of(measure(result, path, column="length"), "p0").fdr == 1


def test_one_outlier_does_not_shift_a_complex():
    values = np.r_[1e9, np.linspace(-1, 1, 999)]
    [found] = measure_groups(values, [np.array([0, 400, 500, 600])])
    assert found.p_value > 0.05


@pytest.mark.parametrize("values", [np.arange(16.0) ** 2, np.r_[np.zeros(13), 2.0, 3.0, 5.0]])
def test_no_more_groups_pass_than_the_p_value_allows(values):
    groups = [np.array(group) for group in combinations(range(16), 4)]
    p_values = np.array([each.p_value for each in measure_groups(values, groups)])
    assert p_values.min() < 0.02
    for level in (0.005, 0.02, 0.1):
        assert (p_values <= level).mean() <= 1.1 * level

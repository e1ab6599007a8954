"""Matching the clusters of two runs."""

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cyplugin
from cyplugin.analysis.comparison import Listed, compare_clusters
from tests.support import clique


def compared(*runs):
    return compare_clusters(
        *(
            [Listed(f"C{n}", "", {p: p for p in members}) for n, members in enumerate(run, 1)]
            for run in runs
        )
    )


def test_files_are_paired_one_to_one(tmp_path):
    (tmp_path / "a.txt").write_text("a\tb\tc\td\nx\ty\tz\n")
    (tmp_path / "b.txt").write_text("a\tb\tq\na\tb\tc\n")
    comparison = cyplugin.compare(tmp_path / "a.txt", tmp_path / "b.txt")
    assert [(p.first, p.second, p.overlap_score) for p in comparison.shared] == [("C1", "C2", 0.75)]
    assert (comparison.only_first, comparison.only_second) == (["C2"], ["C1"])
    lost, extra, changed = comparison.rows
    assert (changed.common, changed.only_first, changed.only_second) == (list("abc"), ["d"], [])
    assert changed.explanation.startswith("3 of the 4 in the first, and of the 3 in the second")
    assert lost.only_first == list("xyz") and "nearest in the first is C1" in extra.explanation


def test_splits_and_merges_are_told_from_losses_and_come_first():
    comparison = compared(
        ["123", "abcdefghijkl", "mno", "pqr", "uvw"], ["123", "abcdefghi", "jkl", "mnopqrs"]
    )
    assert [(row.relation, row.first, row.second) for row in comparison.rows] == [
        ("split", ["C2"], ["C2", "C3"]),
        ("merged", ["C3", "C4"], ["C4"]),
        ("only in first", ["C5"], []),
        ("identical", ["C1"], ["C1"]),
    ]
    assert comparison.rows[1].only_second == ["s"]
    assert (comparison.only_first, comparison.only_second) == (["C5"], [])


def test_two_variants_are_no_split():
    relations = [row.relation for row in compared(["abcdef"], ["abcde", "bcdef"]).rows]
    assert relations == ["only in second", "changed"]


runs = st.lists(st.sets(st.sampled_from("abcdefghij"), min_size=2), max_size=6)


@given(runs, runs)
def test_every_cluster_stands_in_one_row(first, second):
    rows = compared(first, second).rows
    for run, side in ((first, "first"), (second, "second")):
        names = sorted(name for row in rows for name in getattr(row, side))
        assert names == [f"C{number + 1}" for number in range(len(run))]


def test_rows_carry_the_names_of_known_complexes():
    result = cyplugin.neocomplex(nx.Graph(clique("abcd")))
    [row] = cyplugin.compare(result, cyplugin.annotate(result, {"mine": "abcd"})).rows
    assert (row.relation, row.title) == ("identical", "mine")


def test_runs_with_no_protein_in_common_are_refused():
    first, second = (cyplugin.neocomplex(nx.Graph(clique(names))) for names in ("abc", "xyz"))
    with pytest.raises(cyplugin.InputError, match="no protein in common: the first has 'a'"):
        cyplugin.compare(first, second)


def test_separate_clusters_of_one_network_are_not_refused(tmp_path):
    network = nx.Graph(clique("abc") + clique("xyz"))
    for seed in "ax":
        cyplugin.write_result(cyplugin.grow(network, [seed]), tmp_path / f"{seed}.json")
    comparison = cyplugin.compare(tmp_path / "a.json", tmp_path / "x.json")
    assert comparison.only_first == comparison.only_second == ["C1"]

"""Two conditions."""

from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import cyplugin
from cyplugin import diff
from cyplugin.analysis.retention import _lower_tail
from tests.support import clique


def subunits(letter, count=8):
    return [f"{letter}{number}" for number in range(count)]


def study(complexes, proteins=()):
    """Every protein also has a partner outside, so that it is seen without its complex."""
    graph = nx.Graph([edge for members in complexes for edge in clique(members)])
    graph.add_edges_from((protein, f"by {protein}") for protein in (*graph, *proteins))
    return graph


def sample(graph, share, seed):
    draws = np.random.default_rng(seed).random(len(graph.edges))
    return nx.Graph(
        [e for e, draw in zip(graph.edges(data=True), draws, strict=True) if draw < share]
    )


def by_letter(difference):
    return {min(each.cluster.labels)[0]: each for each in difference.changes}


@pytest.mark.parametrize("steady", ["s", "stuvwxyzSTUVWXYZ"])
@pytest.mark.parametrize("method", ["neocomplex", "rsrgm"])
def test_each_kind_of_change(steady, method):
    same, core = [subunits(letter) for letter in steady], subunits("r")
    first = study([*same, subunits("l"), subunits("n"), [*core, "rold"]], [*subunits("g"), "rnew"])
    second = study([*same, subunits("g"), [*core, "rnew"]], [*subunits("l"), "rold"])
    difference = diff(first, second, method)
    found = by_letter(difference)
    assert {letter: each.change for letter, each in found.items()} == {
        **dict.fromkeys(steady, "same"),
        **{"l": "lost", "g": "gained", "r": "rewired", "n": "not measured"},
    }
    assert (found["r"].gained, found["r"].lost) == (("rnew",), ("rold",))
    assert sorted(found["l"].lost) == subunits("l") and sorted(found["g"].gained) == subunits("g")
    assert (found["n"].lost, found["n"].q_value) == ((), None)
    assert difference.changes[:3] == difference.changed
    assert all(each.q_value <= 0.05 for each in difference.changed)


def test_a_lone_complex_can_be_lost():
    [lost] = diff(study([subunits("a")]), study([], subunits("a"))).changes
    assert lost.change == "lost"


def test_a_subunit_that_one_study_never_saw_is_not_lost():
    others = [subunits(letter) for letter in "bcd"]
    found = by_letter(diff(study([subunits("a"), *others]), study([subunits("a", 6), *others])))
    assert (found["a"].change, found["a"].lost) == ("same", ())
    assert sorted(found["a"].unseen) == ["a6", "a7"]


def test_a_complex_that_shrinks_to_its_core_is_rewired():
    others = [subunits(letter) for letter in "bcd"]
    second = study([subunits("a", 5), *others], subunits("a", 10))
    found = by_letter(diff(study([subunits("a", 10), *others]), second))["a"]
    assert (found.change, sorted(found.lost)) == ("rewired", subunits("a", 10)[5:])


@pytest.mark.parametrize("count", [4, 40])
@pytest.mark.parametrize("share", [0.9, 0.3])
def test_a_study_that_is_sparser_throughout_is_no_change(count, share):
    whole = study([subunits(f"c{n}_", 6 + n % 9) for n in range(count)])
    difference = diff(sample(whole, 0.9, 1), sample(whole, share, 2))
    assert len(difference.changes) >= count and not difference.changed


def test_confidences_count_where_all_pairs_are_listed():
    def matrix(letters, unit):
        graph = nx.Graph()
        noise = np.random.default_rng(len(letters))
        for a, b in combinations([p for letter in "abcdefghijkl" for p in subunits(letter)], 2):
            level = 0.8 * (a[0] == b[0] and a[0] in letters) + 0.1 * noise.random()
            graph.add_edge(a, b, weight=unit * level)
        return graph

    found = diff(matrix("abcdefghijkl", 1), matrix("abcdeghijkl", 0.6)).changed
    assert [(min(each.cluster.labels), each.change) for each in found] == [("f0", "lost")]


def test_scores_that_are_lower_throughout_are_no_change():
    same = [subunits(letter) for letter in "abc"]
    first, second = study([*same, subunits("x")]), study(same, subunits("x"))
    nx.set_edge_attributes(first, 0.9, "weight")
    nx.set_edge_attributes(second, 0.2, "weight")
    assert [each.change for each in diff(first, second).changes] == ["lost", "same", "same", "same"]


def test_pull_downs_are_compared_by_the_baits_that_both_used():
    def table(baits, without=()):
        rows = [
            (bait, prey, 10, 0.0)
            for bait in baits
            for prey in [*subunits(bait[0]), *subunits("z", 2)]
            if prey != bait and (bait[0] not in without or prey[0] == "z")
        ]
        rows += [("keeper", prey, 10, 0.0) for letter in "abcd" for prey in subunits(letter)]
        return pd.DataFrame(rows, columns=["Bait", "Prey", "AvgSpec", "BFDR"])

    every = [bait for letter in "abcd" for bait in subunits(letter, 4)]
    background = nx.Graph([edge for letter in "abcd" for edge in clique(subunits(letter))])
    fewer = [bait for bait in every if bait not in ("a1", "a2", "a3")]
    assert not diff(table(every), table(fewer), background=background).changed
    changed = diff(table(every), table(every, without="b"), background=background).changed
    assert {min(each.cluster.labels)[0] for each in changed} == {"b"}


def test_swapping_the_conditions_swaps_gained_and_lost():
    same = [subunits(letter) for letter in "abc"]
    graphs = study([*same, subunits("x")]), study(same, subunits("x"))
    [lost], [gained] = diff(*graphs).changed, diff(*graphs[::-1]).changed
    assert (lost.change, gained.change, lost.q_value) == ("lost", "gained", gained.q_value)
    assert sorted(lost.lost) == sorted(gained.gained)


def test_the_table_has_names_members_and_changes(tmp_path):
    same = [subunits(letter) for letter in "abc"]
    known = {"the lost one": subunits("x")}
    difference = diff(study([*same, subunits("x")]), study(same, subunits("x")), known=known)
    cyplugin.write_difference(difference, tmp_path / "diff.tsv")
    table = pd.read_csv(tmp_path / "diff.tsv", sep="\t")
    assert list(table) == ["cluster", "name", "members", "change", "q_value", "gained", "lost"]
    assert (
        list(table["change"])
        == ["lost", "same", "same", "same"]
        == list(difference.to_frame()["change"])
    )
    assert table["name"][0] == "the lost one"
    assert sorted(table["lost"][0].split("; ")) == subunits("x")


def test_conditions_with_nothing_to_compare():
    assert diff(nx.path_graph(3), nx.path_graph(4)).changes == []
    with pytest.raises(cyplugin.InputError, match="matches"):
        diff(nx.Graph(clique("abc")), nx.Graph(clique("xyz")))


@given(st.integers(1, 200), st.floats(0.1, 500), st.floats(0.1, 500))
def test_the_lower_tail_equals_scipys(had, alpha, beta):
    kept = np.arange(int(had * alpha / (alpha + beta) - 0.5))
    ours = _lower_tail(kept, *(np.full(len(kept), value) for value in (had, alpha, beta)))
    assert ours == pytest.approx(stats.betabinom.cdf(kept, had, alpha, beta), rel=1e-6)


def test_a_known_complex_that_breaks_inside_a_larger_cluster_is_listed():
    steady, large = [subunits(letter) for letter in "stuvwxyzSTUVWXYZ"], subunits("L", 24)
    first = study([*steady, large])
    second = nx.restricted_view(first, [], clique(large[:6]))
    changed = diff(first, second, known={"Inner": large[:6]}).changed
    assert {each.cluster.title: each.change for each in changed} == {"Inner": "lost", "": "rewired"}


def test_changes_stand_out_even_if_a_third_of_the_complexes_break():
    complexes = [subunits(f"c{number}.", 6 + number % 9) for number in range(60)]
    whole = study(complexes)
    inner = sample(nx.Graph([edge for each in complexes[:20] for edge in clique(each)]), 0.8, 3)
    broken = nx.restricted_view(whole, [], inner.edges)
    changed = diff(sample(whole, 0.9, 1), sample(broken, 0.9, 2)).changed
    found = {int(each.cluster.labels[0][1:].partition(".")[0]) for each in changed}
    assert found <= set(range(20)) and len(found) >= 16


def test_measurements_reach_the_table_and_a_background_the_summary():
    first, second = study([subunits("a"), subunits("b")]), study([subunits("a")], subunits("b"))
    values = dict.fromkeys(subunits("a"), 2.0) | dict.fromkeys(subunits("b"), -1.0)
    difference = diff(first, second, measurements=values, background=first)
    assert {row["mean"] for row in difference.rows()} == {2.0, -1.0}
    assert any(line.startswith("Background") for line in difference.describe())

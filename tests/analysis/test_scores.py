import shutil
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from benchmarks.suite import MCL, Suite
from cyplugin.analysis.protocols import apply_protocol
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.core.errors import InputError
from tests.support import shared

LETTERS = "abcdefghijklmnopqrstuvwxyz"
sets = st.lists(
    st.frozensets(st.integers(0, 15), min_size=3, max_size=8), min_size=1, max_size=7, unique=True
)


def harmonic(first, second):
    return 2 * first * second / (first + second) if first + second else 0


def test_known_answer():
    scores = evaluate_sets(["abcx", "defg", "xyz"], ["abcd", "cdef", "ghi"], LETTERS)
    exact = {"f": 2 / 3, "one_to_one_f": 2 / 3, "sn": 7 / 11, "ppv": 2 / 3, "ppv_overlap": 6 / 7}
    expected = exact | {"mmr": 3 / 8, "acc": 0.651, "jaccard": 0.458, "pr": 0.420, "clusters": 3}
    assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=5e-4)


def test_shared_proteins():
    scores = evaluate_sets(["abc", "cde", "efg", "gxy"], ["abcd", "cdef"], LETTERS)
    assert (scores["shared_precision"], scores["shared_recall"]) == (1 / 3, 1 / 2)
    assert scores["shared_f"] == pytest.approx(0.4)


def test_an_overlap_of_exactly_a_fifth_matches_but_is_not_in_mmr():
    scores = evaluate_sets(["abwx"], ["abcde"], LETTERS)
    assert (scores["f"], scores["mmr"]) == (1, 0)


def test_near_duplicates_lower_only_the_one_to_one_f():
    scores = evaluate_sets(["abcd", "abcx", "abcy"], ["abcd"], LETTERS)
    assert (scores["f"], scores["one_to_one_f"]) == (1, 0.5)


@pytest.mark.parametrize("protocol", ["standard", "known-only"])
@pytest.mark.parametrize(("clusters", "references"), [([], []), ([], ["abc"]), (["abc"], [])])
def test_nothing_to_compare_scores_zero(clusters, references, protocol):
    scores = evaluate_sets(clusters, references, LETTERS, protocol)
    assert {value for key, value in scores.items() if key not in ("clusters", "references")} == {0}


def test_the_standard_protocol():
    references = ["abc123", "abc", "def1234", "gh", range(101), range(100)]
    clusters, kept = apply_protocol(
        ["ab", "aab", "xyz"], references, [*LETTERS, *range(101)], "standard"
    )
    assert clusters == [set("xyz")]
    assert kept == [set("abc"), set(range(100))]


def test_the_known_only_protocol():
    references = ["abc", "abc", "def1234", "gh"]
    clusters, kept = apply_protocol(["abdx", "abg"], references, LETTERS, "known-only")
    assert clusters == [set("abd")]
    assert kept == [set("abc"), set("abc"), set("def")]


def test_an_unknown_protocol_lists_the_choices():
    with pytest.raises(InputError, match="standard, known-only"):
        evaluate_sets([], [], [], "strict")


@given(sets, sets)
def test_equals_the_dense_version(clusters, references):
    n, m = len(references), len(clusters)
    shared = np.reshape([len(r & p) for r, p in product(references, clusters)], (n, m))
    known_sizes, sizes = (np.array(list(map(len, side))) for side in (references, clusters))
    overlap = shared**2 / np.outer(known_sizes, sizes)
    jaccard = shared / (known_sizes[:, None] + sizes - shared)
    matches = overlap >= 0.2

    def heaviest(weights):
        return weights[linear_sum_assignment(weights, maximize=True)].sum()

    expected = {
        "f": harmonic(matches.any(axis=0).mean(), matches.any(axis=1).mean()),
        "one_to_one_f": 2 * heaviest(matches) / (n + m),
        "mmr": heaviest(overlap * (overlap > 0.2)) / n,
        "jaccard": harmonic(
            np.average(jaccard.max(axis=0), weights=sizes),
            np.average(jaccard.max(axis=1), weights=known_sizes),
        ),
        "sn": shared.max(axis=1).sum() / known_sizes.sum(),
        "ppv": shared.max(axis=0).sum() / max(shared.sum(), 1),
    }
    scores = evaluate_sets(iter(clusters), iter(references), range(16))
    assert {key: scores[key] for key in expected} == pytest.approx(expected)


@pytest.mark.skipif(not shutil.which("mcl"), reason="needs the mcl program")
@pytest.mark.parametrize("name", ["collins", "krogan-core", "dip"])
def test_mcl_gets_its_recorded_scores(name):
    suite = Suite(shared("data"))
    scores = suite.score(MCL, next(one for one in suite.benchmarks if one.name == name))
    row = next(row for row in suite.recorded if (row["benchmark"], row["method"]) == (name, "mcl"))
    expected = {key: float(row[key]) for key in row if key in scores}
    assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=6e-4)

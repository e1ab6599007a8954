import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cyplugin.core.progress import Progress
from cyplugin.methods import redundancy
from cyplugin.methods.clusters import flatten
from tests.methods.neocomplex_support import overlap


def kept(groups, limit, progress=None):
    starts, members = flatten([np.array(list(group)) for group in groups])
    survivors = redundancy.distinct(starts, members, limit, progress or Progress())
    return [group for group, survives in zip(groups, survivors, strict=True) if survives]


def test_an_overlap_at_the_limit_stays():
    groups = [{0, 1, 2, 3}, {2, 3, 4, 5}]
    assert kept(groups, 0.25) == groups
    assert kept(groups, 0.24) == groups[:1]


def test_a_dropped_cluster_drops_no_other():
    assert kept([{0, 1, 2, 3}, {1, 2, 3, 4}, {2, 3, 4, 5}], 0.5) == [{0, 1, 2, 3}, {2, 3, 4, 5}]


@given(st.lists(st.sets(st.integers(0, 9), min_size=1), max_size=20), st.sampled_from([0, 0.3, 1]))
def test_equals_the_pairwise_version(groups, limit):
    expected = []
    for group in groups:
        if group not in expected and all(overlap(group, other) <= limit for other in expected):
            expected.append(group)
    assert kept(groups, limit) == expected


def test_long_work_pauses_to_report_and_goes_on():
    groups = [set(range(start, start + 1000)) for start in range(400)]
    reports = []
    assert kept(groups, 1, Progress(lambda fraction, _: reports.append(fraction))) == groups
    assert len(set(reports)) > 2

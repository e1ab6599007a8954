"""Parts and wholes."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest

import cyplugin
from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import InputSummary
from cyplugin.methods.nesting import with_parents
from tests.support import shared


def relations(*groups, kinds=()):
    clusters = [
        Cluster(group, kind, tuple(group), tuple(group), (1.0,) * len(group), 1.0, 1.0)
        for group, kind in zip(groups, kinds or ["complex"] * len(groups), strict=True)
    ]
    nested = with_parents(Result("rsrgm", {}, clusters, InputSummary())).clusters
    assert [one.name for one in nested] == list(groups)
    return {one.name: (one.relation, one.parent) for one in nested if one.parent}


def test_what_lies_inside_a_larger_cluster_is_its_part_whatever_their_ranks():
    whole = "abcdefghij"
    assert relations("abc", whole, "defx", "ijx") == dict.fromkeys(["abc", "defx"], ("part", whole))


def test_variants_fold_under_the_best_of_them_and_do_not_chain():
    assert relations("abc", "bcd", "cde") == {"bcd": ("variant", "abc")}


def test_a_looser_cluster_does_not_hide_the_better_one_that_it_is_built_on():
    whole, loose = "abcdefghi", "abcdefghiuvwxyz"
    assert relations(whole, loose, "abc") == {loose: ("variant", whole), "abc": ("part", whole)}


def test_complexes_that_share_subunits_stay_apart():
    assert relations("abcdef", "defghi", "aghijkl") == {}


def test_a_unit_holds_no_complex():
    assert relations("abcdefgh", "abc", kinds=["non-cohesive", "complex"]) == {}


@pytest.mark.parametrize("between", [0.6, 0.75])
def test_an_assembly_offers_its_modules(between):
    modules = [frozenset(range(0, 8)), frozenset(range(8, 18)), frozenset(range(18, 30))]
    random, graph = np.random.default_rng(0), nx.Graph()
    for pair in combinations(range(30), 2):
        together = any(module.issuperset(pair) for module in modules)
        graph.add_edge(*pair, weight=(0.95 if together else between) + random.uniform(-0.04, 0.04))
    clusters = {frozenset(one.members): one for one in cyplugin.neocomplex(graph, max_q=1).clusters}
    whole = clusters.pop(frozenset(range(30)))
    assert set(clusters) == set(modules)
    assert {(one.relation, one.parent) for one in clusters.values()} == {("part", whole.name)}


def test_the_proteasome_offers_its_lid_base_and_core():
    result = cyplugin.neocomplex(shared("data/human/biogrid_3.4.164.tsv.gz"))

    def closest(subunits):
        def overlap(cluster):
            return len(subunits & set(cluster.members)) ** 2 / (len(subunits) * len(cluster))

        best = max(result.clusters, key=overlap)
        assert overlap(best) >= 0.5
        return best

    lid = closest({f"PSMD{n}" for n in (3, 6, 7, 8, 11, 12, 13, 14)})
    base = closest({"PSMD1", "PSMD2", "PSMD4", *(f"PSMC{n}" for n in range(1, 7))})
    core = closest({f"PSM{ring}{n}" for ring in "AB" for n in range(1, 8)})
    assert lid.relation == base.relation == core.relation == "part"
    assert lid.parent == base.parent == core.parent

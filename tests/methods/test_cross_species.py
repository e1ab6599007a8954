import random
from functools import cache
from itertools import combinations
from threading import Event

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cyplugin
from cyplugin import as_network
from cyplugin.analysis.scores import evaluate_sets
from cyplugin.core.errors import CancelledError, InputError
from cyplugin.core.progress import Progress
from cyplugin.formats.networks import read_network
from cyplugin.formats.orthologs import read_orthologs
from cyplugin.formats.sets import read_sets
from cyplugin.methods.cross_species import find_across_species
from cyplugin.methods.neocomplex.detect import find_complexes
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters
from tests.methods.species_support import clique, network, orthologs
from tests.support import EXAMPLES, shared

DEFAULTS = NeoComplexParameters()
DENSE = network(clique("A B C D E"))
ONE_TO_ONE = [f"human:{name} fly:{name.lower()}" for name in "ABCDE"]


def run(fly, groups=ONE_TO_ONE, human=DENSE, **parameters):
    networks = {"human": human, "fly": network(fly)}
    return find_across_species(networks, orthologs(*groups), NeoComplexParameters(**parameters))


def members(result, kind="orthology"):
    return [" ".join(sorted(c.members)) for c in result.clusters if c.kind == kind]


def test_a_dense_complex_reveals_its_sparse_counterpart():
    found = run("a-b c-hub d-hub a-hub e-far")
    (cluster,) = found["fly"].clusters
    assert (cluster.name, cluster.kind, sorted(cluster.members)) == ("O1", "orthology", [*"abcd"])
    origin = cluster.origin
    assert (origin.species, origin.cluster, origin.sparse) == ("human", "C1", True)
    # Each pair shares the hub, which is all that one of them has, and no edge is in a triangle.
    assert origin.predicted_edges == tuple((*pair, 0.333333) for pair in ("ac", "ad", "cd"))
    assert found["fly"].species == "fly" and found["fly"].method == "neocomplex"
    assert found.joined == {"human": 1, "fly": 1}
    assert any("5 of 5 identifiers" in note for note in found["fly"].notes)


def test_a_complex_cluster_can_be_drawn_on_its_own():
    found = run("a-b-c d e")
    (joint,) = found.complex_clusters
    assert found["fly"].complex_clusters == found["human"].complex_clusters == [joint]
    source, (part,) = joint.source, joint.counterparts
    assert (joint.name, source.species, source.cluster, len(source.edges)) == (
        "X1",
        "human",
        "C1",
        10,
    )
    assert (part.cluster, part.labels, part.edges) == ("O1", ("a", "b", "c"), ((0, 1), (1, 2)))
    assert part.predicted_edges == ((0, 2, 0.333333),)
    assert [part.labels[i] + source.labels[j] for i, j in part.orthologs] == ["aA", "bB", "cC"]


@pytest.mark.parametrize(
    ("fly", "sparse"), [("a-b-c-d-e", True), ("a-b-c-d-e-a", False), ("a-b-c", False)]
)
def test_sparse_means_no_more_edges_than_a_tree_and_at_most_half_the_pairs(fly, sparse):
    assert run(fly)["fly"].clusters[0].origin.sparse is sparse


def test_orthologs_with_nothing_in_common_are_no_complex():
    found = run("a-v b-w c-x d-y e-z")
    assert found["fly"].clusters == found.complex_clusters == []
    assert found["human"].clusters == find_complexes(DENSE, DEFAULTS).clusters


def test_hubs_that_merely_share_a_partner_are_left_out_unless_stringency_is_lowered():
    fly = " ".join(
        f"{name}-x " + " ".join(f"{name}-{name}{n}" for n in range(30)) for name in "abc"
    )
    assert members(run(fly)["fly"]) == []
    assert members(run(fly, stringency=0.01)["fly"]) == ["a b c"]


def test_a_counterpart_that_the_species_found_itself_is_listed_once_and_confirms_it():
    human = network(clique("A B C D E") + clique("0 1 2 3 4"))
    assert members(find_complexes(human, DEFAULTS), "complex") == ["0 1 2 3 4", "A B C D E"]
    found = run(clique("a b c d e"), human=human)
    assert members(found["human"], "complex") == ["A B C D E", "0 1 2 3 4"]
    assert members(found["human"]) == members(found["fly"]) == []
    assert [joint.counterparts[0].cluster for joint in found.complex_clusters] == [None, None]


def test_a_large_family_sends_only_the_paralogue_that_fits():
    family = [f"k{n}" for n in range(200)]
    fly = "a-b-c-d a-k77 c-k77 " + " ".join(f"{name}-kinase" for name in family)
    groups = [*ONE_TO_ONE[:4], "human:E " + " ".join(f"fly:{name}" for name in family)]
    assert members(run(fly, groups)["fly"]) == ["a b c d k77"]


def test_a_shared_partner_chooses_between_paralogues_without_interactions():
    groups = [*ONE_TO_ONE[:2], "human:C fly:c1 fly:c2 fly:c3"]
    assert members(run("a-b a-hub c2-hub c1-x c3-y", groups)["fly"]) == ["a b c2"]


def test_a_complex_of_paralogues_keeps_them_all():
    group = " ".join(ONE_TO_ONE) + " fly:stray"
    assert members(run("a-b-c-d-e stray-x", [group])["fly"]) == ["a b c d e"]


def test_equal_paralogues_both_join_within_the_size_limits():
    fly, groups = "a-b-c-d-e d-e2", [*ONE_TO_ONE, "human:E fly:e2"]
    assert members(run(fly, groups)["fly"]) == ["a b c d e e2"]
    assert members(run(fly, groups, max_size=5)["fly"]) == ["a b c d e"]
    assert members(run("a-b-c", min_size=4)["fly"]) == []


def test_a_network_without_interactions_gets_nothing():
    assert run("a b c d e")["fly"].clusters == []


def test_complexes_too_large_to_carry_are_refused(monkeypatch):
    monkeypatch.setattr("cyplugin.core.limits.MAX_ORTHOLOG_PAIRS", 9)
    with pytest.raises(InputError, match="10 protein pairs"):
        run("a-b-c-d-e")


def random_species(seed):
    """Planted complexes, thinned differently in species that use the same identifiers."""
    rng = random.Random(seed)
    planted = [rng.sample(range(60), rng.randint(3, 8)) for _ in range(8)]
    edges = [edge for group in planted for edge in combinations(group, 2)]
    graphs, renamed = {}, {}
    for name, kept in (("x", 0.95), ("y", 0.6), ("z", 0.3)):
        graph = nx.gnm_random_graph(60, 25, rng.randrange(10**6))
        graph.add_edges_from(edge for edge in edges if rng.random() < kept)
        renamed[name] = dict(enumerate(rng.sample(range(60), 60)))
        graphs[name] = nx.relabel_nodes(graph, renamed[name])
    families = [[n, rng.randrange(60)] if rng.random() < 0.2 else [n] for n in range(55)]
    groups = [[f"{s}:{renamed[s][n]}" for s in graphs for n in family] for family in families]
    return graphs, groups


def detect(graphs, groups, parameters=DEFAULTS):
    networks = {name: as_network(graph) for name, graph in graphs.items()}
    return find_across_species(networks, orthologs(*map(" ".join, groups)), parameters)


def slow_necc(graph, u, v):
    def ecc(a, b):
        return len(set(graph[a]) & set(graph[b])) / max(min(len(graph[a]), len(graph[b])) - 1, 1)

    common = set(graph[u]) & set(graph[v])
    own = len(common) / max(min(len(graph[u]), len(graph[v])), 1)
    return (own + sum(ecc(u, z) + ecc(z, v) for z in common)) / (2 * len(common) + 1)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from(["adaptive", "density"]))
def test_results_keep_their_promises(seed, growth):
    graphs, groups = random_species(seed)
    parameters = NeoComplexParameters(growth=growth)
    found = detect(graphs, groups, parameters)
    linked = {(a, b) for group in groups for a in group for b in group}
    for name, result in found.results.items():
        graph, scores = graphs[name], [cluster.score for cluster in result.clusters]
        assert scores == sorted(scores, reverse=True)
        alone = find_complexes(result.network, parameters).clusters
        assert {c.members for c in result.clusters if not c.origin} == {c.members for c in alone}
        for a, b in combinations(result.clusters, 2):
            limit = 0.25 if a.origin and b.origin else 0.5
            assert len({*a.members} & {*b.members}) ** 2 <= limit * len(a) * len(b)
        for cluster in (cluster for cluster in result.clusters if cluster.origin):
            home = cluster.origin.species
            source = found[home].cluster(cluster.origin.cluster)
            assert source.kind == "complex" and home != name
            for v in cluster.members:
                assert any((f"{home}:{u}", f"{name}:{v}") in linked for u in source.members)
            absent = (p for p in combinations(sorted(cluster.members), 2) if not graph.has_edge(*p))
            expected = {pair: necc for pair in absent if (necc := slow_necc(graph, *pair))}
            predicted = {(u, v): necc for u, v, necc in cluster.origin.predicted_edges}
            assert predicted == pytest.approx(expected, abs=1e-6)
            edges = [*predicted, *graph.subgraph(cluster.members).edges]
            assert {end for edge in edges for end in edge} == set(cluster.members)
    assert found.complex_clusters
    for joint in found.complex_clusters:
        for part in (joint.source, *joint.counterparts):
            assert joint in found[part.species].complex_clusters
            if part.cluster:
                assert set(part.labels) == set(found[part.species].cluster(part.cluster).labels)


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_species_and_rows_does_not_matter(seed):
    graphs, groups = random_species(seed)
    rng = random.Random(seed)
    shuffled = [rng.sample(group, len(group)) for group in rng.sample(groups, len(groups))]
    first, second = detect(graphs, groups), detect(dict(reversed(graphs.items())), shuffled)
    assert first.complex_clusters == second.complex_clusters
    assert all(first[name].clusters == second[name].clusters for name in graphs)


def test_progress_ends_at_one_and_cancelling_stops():
    seen, cancel = [], Event()
    arguments = {"human": DENSE, "fly": network("a-b-c")}, orthologs(*ONE_TO_ONE), DEFAULTS
    find_across_species(*arguments, Progress(lambda fraction, _: seen.append(fraction)))
    assert seen[0] == 0 and seen[-1] == max(seen) == 1
    with pytest.raises(CancelledError):
        find_across_species(*arguments, Progress(lambda *_: cancel.set(), cancel))


@cache
def real_scores():
    """For each species: the scores of its own complexes, of those carried over, and of both."""
    references = {"human": "corum", "yeast": "cyc2008", "fly": "go"}
    networks = {s: read_network(shared(f"data/{s}/biogrid_3.4.164.tsv.gz")) for s in references}
    groups = read_orthologs(shared("data/cross/orthologs_inparanoid.tsv"))
    found, scores = find_across_species(networks, groups, DEFAULTS), {}
    for name in references:
        known = read_sets(shared(f"data/{name}/complexes_{references[name]}.tsv")).sets
        scores[name] = [
            evaluate_sets(
                [cluster.members for cluster in found[name].clusters if cluster.kind in kinds],
                [one.members for one in known],
                networks[name].nodes,
            )
            for kinds in (["complex"], ["orthology"], ["complex", "orthology"])
        ]
    return scores


@pytest.mark.parametrize(("name", "least_f"), [("human", 0.33), ("yeast", 0.55), ("fly", 0.48)])
def test_orthology_helps_each_real_species(name, least_f):
    alone, sent, both = real_scores()[name]
    assert both["f"] > max(alone["f"], least_f)
    assert both["recall"] > alone["recall"]
    assert sent["precision"] >= 0.35


SHORT = pytest.mark.xfail(strict=True, reason="human gains 0.04; see docs/benchmarks.md")


@pytest.mark.parametrize("name", [pytest.param("human", marks=SHORT), "yeast", "fly"])
def test_orthology_adds_five_points_of_recall(name):
    alone, _, both = real_scores()[name]
    assert both["recall"] >= alone["recall"] + 0.05


@pytest.mark.parametrize("growth", ["adaptive", "density"])
def test_every_species_says_whether_its_confidences_counted(growth):
    networks = {name: EXAMPLES / f"synthetic_{name}.tsv" for name in ("alpha", "beta")}
    found = cyplugin.cross_species(networks, EXAMPLES / "synthetic_orthologs.tsv", growth=growth)
    assert {each.uses_weights for each in found.results.values()} == {growth == "adaptive"}

"""Q-values against chance, and support under resampling."""

from itertools import combinations
from math import lgamma
from threading import Event

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import cyplugin
from benchmarks.decoys import planted, shuffled
from cyplugin import resample
from cyplugin.core.significance import benjamini_hochberg
from cyplugin.methods.confidence import chance
from cyplugin.methods.confidence.parameters import Confidence
from tests.support import EXAMPLES, clique

METHODS = ["neocomplex", "rsrgm"]


def weighted(graph, low):
    draws = np.random.default_rng(0).uniform(low, 1, len(graph.edges))
    nx.set_edge_attributes(graph, dict(zip(graph.edges, draws, strict=True)), "weight")
    return graph


@pytest.fixture(scope="module")
def noisy():
    return planted(proteins=600, complexes=30, noise_degree=6, seed=1)


def test_benjamini_hochberg_equals_scipys():
    p_values = np.random.default_rng(0).random(50) ** 3
    assert benjamini_hochberg(p_values) == pytest.approx(stats.false_discovery_control(p_values))


def test_log_factorials():
    numbers = np.array([0, 1, 2, 5, 100, 10**9])
    exact = [lgamma(n + 1) for n in numbers]
    assert chance._log_factorial(numbers) == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("degree", [4, 6])
def test_the_count_of_triangles_is_that_of_a_random_regular_graph(degree):
    graph = nx.random_regular_graph(degree, 400, seed=0)
    network = cyplugin.as_network(graph)
    triangle = network.positions(next(each for each in nx.find_cliques(graph) if len(each) == 3))
    [expected] = chance.expected_by_chance(network, [triangle], [triangle[:0]])
    assert expected == pytest.approx((degree - 1) ** 3 / 6, rel=0.03)


@pytest.mark.parametrize("method", METHODS)
def test_planted_complexes_pass_and_shuffling_leaves_nothing(noisy, method):
    network, complexes = noisy
    result = cyplugin.detect(network, method)
    assert all(0 < cluster.q_value <= 0.05 for cluster in result.clusters)
    assert cyplugin.evaluate(result, complexes)["recall"] > 0.6
    assert len(cyplugin.detect(shuffled(network), method).clusters) <= len(result.clusters) / 20


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "graph",
    [
        nx.gnp_random_graph(400, 0.01, seed=1),
        nx.gnp_random_graph(80, 0.4, seed=1),
        nx.barabasi_albert_graph(300, 4, seed=1),
        weighted(nx.gnp_random_graph(100, 0.2, seed=1), 0.1),
        weighted(nx.complete_graph(60), 0),
    ],
    ids=["sparse", "dense", "hubs", "weighted", "matrix"],
)
def test_random_networks_give_nothing(graph, method):
    assert cyplugin.detect(graph, method).clusters == []


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "graph",
    [
        *map(nx.complete_graph, (3, 9, 60)),
        weighted(nx.complete_graph(12), 0.4),
        nx.lollipop_graph(10, 10),
    ],
    ids=["3", "9", "60", "weighted", "tailed"],
)
def test_a_lone_clique_is_found(graph, method):
    best = cyplugin.detect(graph, method).clusters[0]
    assert len(best) >= min(len(graph), 10) and best.q_value < 0.001


def test_many_small_complexes_vouch_for_each_other():
    assert len(cyplugin.neocomplex(nx.ring_of_cliques(10, 3)).clusters) == 10


def test_shared_partners_count_as_evidence():
    graph = nx.random_regular_graph(8, 300, seed=0)
    graph.add_edges_from(["ab", "bc", "xy", "yz"])
    graph.add_edges_from((member, 10 * n) for n in range(6) for member in "abc")
    graph.add_edges_from(
        (member, 10 * n + k) for n in range(6) for k, member in enumerate("xyz", 1)
    )
    network = cyplugin.as_network(graph)
    paths = [network.positions(list(names)) for names in ("abc", "xyz")]
    sharing, apart = chance.expected_by_chance(network, paths, [path[:0] for path in paths])
    assert sharing < 0.05 and apart > 1


def test_confidences_tell_complexes_where_all_pairs_are_listed():
    graph = weighted(nx.complete_graph(60), 0.01)
    for a, b, edge in graph.edges(data=True):
        edge["weight"] = 0.9 if a // 6 == b // 6 else edge["weight"] / 5
    assert [len(cluster) for cluster in cyplugin.neocomplex(graph).clusters] == [6] * 10


@pytest.mark.parametrize("species", ["alpha", "beta", "gamma"])
def test_the_examples_keep_their_complexes_and_their_unit(species):
    path = EXAMPLES / f"synthetic_{species}.tsv"
    reference = EXAMPLES / "synthetic_complexes.gmt"
    some, every = (cyplugin.evaluate(cyplugin.detect(path, max_q=q), reference) for q in (None, 1))
    assert some["recall"] == every["recall"]
    units = [c for c in cyplugin.rsrgm(path).clusters if c.kind == "non-cohesive"]
    assert sorted(units[0].partner_labels)[0].casefold() == "sol1"


def test_those_that_fail_are_counted_and_can_be_shown(noisy):
    some, every = (cyplugin.rsrgm(noisy[0], max_q=q) for q in (None, 1))
    passing = [c for c in every.clusters if c.q_value <= 0.05]
    assert [(c.members, c.q_value) for c in some.clusters] == [
        (c.members, c.q_value) for c in passing
    ]
    failed = len(every.clusters) - len(passing)
    assert failed and f"Chance: {failed} more clusters did not pass" in " ".join(some.notes)
    names = [c.name for c in some.clusters if c.kind == "complex"]
    assert names == [f"C{number + 1}" for number in range(len(names))]


@pytest.mark.parametrize(
    "protocol", [{"growth": "density"}, {"method": "rsrgm", "solver": "restarts", "restarts": 1}]
)
def test_the_papers_protocols_are_filtered_only_when_asked(protocol):
    graph = nx.gnp_random_graph(40, 0.25, seed=1)
    assert max(c.q_value for c in cyplugin.detect(graph, **protocol).clusters) > 0.05
    assert cyplugin.detect(graph, max_q=0.05, **protocol).clusters == []


def test_a_grown_cluster_stays_with_its_q_value(noisy):
    network, complexes = noisy
    [real] = cyplugin.grow(network, max(complexes, key=len)[:2], support=True).clusters
    assert real.q_value < 1e-6 and real.support > 0.7
    grown = cyplugin.grow(nx.gnp_random_graph(60, 0.2, seed=1), [0])
    assert grown.clusters[0].q_value > 0.05 and "could well arise at random" in grown.notes[-1]


def test_an_orthology_complex_is_no_surer_than_its_source():
    networks = {name: EXAMPLES / f"synthetic_{name}.tsv" for name in ("alpha", "beta", "gamma")}
    across = cyplugin.cross_species(networks, EXAMPLES / "synthetic_orthologs.tsv", max_q=0.002)
    carried = [c for result in across.results.values() for c in result.clusters if c.origin]
    assert carried
    for cluster in carried:
        source = across[cluster.origin.species].cluster(cluster.origin.cluster)
        assert source.q_value <= cluster.q_value <= 0.002
    for joint in across.complex_clusters:
        for part in (joint.source, *joint.counterparts):
            if part.cluster:
                assert set(across[part.species].cluster(part.cluster).labels) == set(part.labels)


def test_complexes_are_not_carried_into_a_random_network(tmp_path):
    networks = {"real": nx.caveman_graph(10, 6), "random": nx.gnp_random_graph(60, 0.5, seed=1)}
    networks = {name: nx.relabel_nodes(g, f"{name}{{}}".format) for name, g in networks.items()}
    (tmp_path / "pairs.tsv").write_text("".join(f"real{n}\trandom{n}\n" for n in range(60)))
    some, every = (
        cyplugin.cross_species(networks, tmp_path / "pairs.tsv", max_q=q)["random"].clusters
        for q in (None, 1)
    )
    assert any(cluster.origin for cluster in every) and not some


def test_support_tells_a_core_from_a_doubtful_subunit():
    graph = nx.Graph(clique("abcdefgh") + [("x", core) for core in "abcde"])
    cluster = cyplugin.neocomplex(graph, support=True).clusters[0]
    support = dict(zip(cluster.members, cluster.member_support, strict=True))
    assert support.pop("x") < min(support.values()) and cluster.support > 0.8


@pytest.mark.parametrize("method", METHODS)
def test_one_seed_gives_one_support_during_the_run_or_after_it(method):
    path = EXAMPLES / "synthetic_alpha.tsv"
    during = cyplugin.detect(path, method, support=True, seed=3)
    assert resample(cyplugin.detect(path, method, seed=3)).clusters == during.clusters
    assert resample(during, seed=4).clusters != during.clusters


def test_resampling_ranks_the_candidate_subunits(noisy):
    network, complexes = noisy
    cut = [members[: len(members) * 2 // 3] for members in complexes]
    result = resample(cyplugin.annotate(cyplugin.neocomplex(network), cut))
    for cluster in (c for c in result.clusters if c.known):
        shares = [cluster.member_support[cluster.labels.index(p)] for p in cluster.known.candidates]
        assert shares == sorted(shares, reverse=True)


def test_auto_resamples_only_where_that_is_quick():
    small, settings = nx.caveman_graph(3, 5), Confidence(support="auto")
    assert cyplugin.neocomplex(small, support="auto").clusters[0].support > 0.7
    assert not settings.wants_support(1_000_000)


@pytest.mark.filterwarnings("ignore:.* tasks")
def test_resampling_can_be_cancelled_and_needs_the_run_s_own_network(tmp_path):
    result, cancel = cyplugin.neocomplex(nx.Graph(combinations("abcde", 2))), Event()
    with pytest.raises(cyplugin.CancelledError):
        resample(result, progress=lambda *_: cancel.set(), cancel=cancel)
    cyplugin.write_result(result, tmp_path / "run.json")
    with pytest.raises(cyplugin.InputError, match="needs the network"):
        resample(cyplugin.read_result(tmp_path / "run.json"))

import random
from threading import Event

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from cyplugin import as_network
from cyplugin.core.errors import CancelledError, InputError
from cyplugin.core.orthologs import SequenceScores
from cyplugin.core.progress import Progress
from cyplugin.methods.isorank.alignment import align_networks
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.methods.isorank.scores import isorank_scores
from cyplugin.methods.isorank.stars import MAX_LEAVES, group_proteins
from tests.methods.species_support import network

DEFAULTS = AlignmentParameters()
NETWORKS = {"human": network("A-B-C"), "fly": network("a-b-c"), "yeast": network("x-y-z")}


def scores(rows, name="hits.tsv", **more):
    first, second, values = zip(*(row.split() for row in rows.split(",")), strict=True)
    return SequenceScores(first, second, np.array(values, float), name=name, **more)


def groups(networks, *tables, parameters=DEFAULTS):
    found = align_networks(networks, tables, parameters).orthologs.groups
    return sorted(" ".join(f"{species}:{name}" for species, name in group) for group in found)


def pick(*species):
    return {name: NETWORKS[name] for name in species}


def random_case(seed):
    rng = np.random.default_rng(seed)
    graphs = [nx.gnp_random_graph(int(size), 0.2, seed) for size in rng.integers(2, 25, 2)]
    shape = len(graphs[0]), len(graphs[1])
    hits = rng.uniform(20, 900, shape) * (rng.random(shape) < 0.15)
    hits[0, 0] = 50
    return graphs, hits


def dense_isorank(graphs, hits, alpha, iterations):
    best = np.sqrt(np.outer(hits.max(axis=1), hits.max(axis=0)))
    prior = np.divide(hits, best, out=np.zeros_like(hits), where=hits > 0)
    prior /= prior.sum()
    first, second = (a / np.maximum(a.sum(axis=0), 1) for a in map(nx.to_numpy_array, graphs))
    ranks = prior
    for _ in range(iterations):
        ranks = alpha * first @ ranks @ second.T + (1 - alpha) * prior
    return ranks


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from([0, 0.2, 0.9]), st.integers(0, 4))
def test_scores_equal_the_dense_formula(seed, alpha, iterations):
    graphs, hits = random_case(seed)
    rows, columns = hits.nonzero()
    table = SequenceScores([f"a{i}" for i in rows], [f"b{j}" for j in columns], hits[rows, columns])
    networks = {
        name: as_network(nx.relabel_nodes(graph, {n: f"{name}{n}" for n in graph}))
        for name, graph in zip("ab", graphs, strict=True)
    }
    parameters = AlignmentParameters(alpha=alpha, iterations=iterations)
    found = np.zeros_like(hits)
    for _, first, _, second, score in align_networks(networks, [table], parameters).scores():
        found[int(first[1:]), int(second[1:])] = score
    np.testing.assert_allclose(found, dense_isorank(graphs, hits, alpha, iterations), atol=1e-15)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("per_row", [0, 3])
def test_pruning_keeps_every_hit_and_the_best_other_pairs_of_each_row(seed, per_row):
    graphs, hits = random_case(seed)
    pair, alike = [as_network(graph) for graph in graphs], sparse.csr_array(hits)
    whole, cut = (
        isorank_scores(*pair, alike, AlignmentParameters(iterations=1, max_pairs=limit)).toarray()
        for limit in (hits.size, per_row * len(hits))
    )
    assert (cut[hits > 0] > 0).all()
    np.testing.assert_array_equal(cut[cut > 0], whole[cut > 0])
    others = np.where(hits > 0, 0, whole)
    floor = -np.sort(-np.pad(others, [(0, 0), (0, per_row + 1)]))[:, [per_row]]
    np.testing.assert_array_equal((cut > 0) & (hits == 0), others > floor)


def test_three_species_form_one_group_and_weak_hits_stay_out():
    found = groups(
        NETWORKS, scores("A a 300, B b 200, A b 40"), scores("x A 250, y B 180"), scores("a x 90")
    )
    assert found == ["fly:a human:A yeast:x", "fly:b human:B yeast:y"]


def test_interactions_choose_between_equal_sequences():
    networks = {"fly": network("p-q r-s"), "human": network("P-Q R-S")}
    table = scores("P p 100, P r 100, R p 100, R r 100, Q q 100, S s 100")
    assert groups(networks, table) == [f"fly:{n} human:{n.upper()}" for n in "pqrs"]
    blind = groups(networks, table, parameters=AlignmentParameters(alpha=0))
    assert "fly:p fly:r human:P human:R" in blind


def test_a_star_is_cut_where_it_touches_another_family():
    tight = [(0, 2), (0, 3), (1, 2), (1, 3), (4, 6), (4, 7), (5, 6), (5, 7), (8, 6), (8, 7)]
    graph = nx.Graph()
    graph.add_nodes_from(range(9))
    graph.add_weighted_edges_from([*((a, b, 1.0) for a, b in tight), (0, 6, 0.2)])
    species = np.array([0, 0, 1, 1, 0, 0, 1, 1, 0])
    found = group_proteins(nx.to_scipy_sparse_array(graph), species, 0.1)
    assert found == [[0, 1, 2, 3], [4, 5, 6, 7, 8]]


def test_a_large_family_does_not_become_one_group():
    names = [f"k{n}" for n in range(60)]
    networks = {"fly": network(" ".join(names)), "human": network(" ".join(names).upper())}
    table = scores(",".join(f"{a} {b.upper()} 100" for a in names for b in names))
    assert max(len(group.split()) for group in groups(networks, table)) <= 2 * MAX_LEAVES


def test_how_the_hits_are_split_into_files_does_not_matter():
    expected = ["fly:a human:A yeast:x", "fly:b human:B"]
    separate = scores("A a 300, B b 200, A b 40"), scores("x A 250"), scores("A A 900, A B 800")
    assert groups(NETWORKS, *separate) == expected
    assert groups(NETWORKS, scores("b A 40"), scores("A a 300, b B 200"), separate[1]) == expected
    everything = scores("A A 900, A B 800, a A 300, A a 290, B b 200, A b 40, x A 250, W a 999")
    assert groups(NETWORKS, everything) == expected


def test_similarities_are_not_drowned_by_bit_scores():
    found = groups(pick("human", "fly"), scores("A a 300, A b 40"), scores("B b 0.8, A b 0.01"))
    assert found == ["fly:a human:A", "fly:b human:B"]


def test_the_order_of_rows_files_and_species_does_not_matter():
    rng = random.Random(0)
    networks = {
        name: as_network(nx.relabel_nodes(nx.gnm_random_graph(30, 70, seed), f"{name}{{}}".format))
        for seed, name in enumerate("abc")
    }
    files = [
        [f"{a}{rng.randrange(30)} {b}{rng.randrange(30)} {rng.choice([50, 90])}" for _ in range(60)]
        for a, b in ("ab", "cb", "ac")
    ]
    first = align_networks(networks, [scores(",".join(rows)) for rows in files], DEFAULTS)
    shuffled = [scores(",".join(rng.sample(rows, len(rows)))) for rows in reversed(files)]
    second = align_networks(dict(reversed(networks.items())), shuffled, DEFAULTS)
    assert first.orthologs.groups == second.orthologs.groups
    assert list(first.scores()) == list(second.scores())
    members = [member for group in first.orthologs.groups for member in group]
    assert len(members) == len(set(members)) > 30


def test_the_file_name_settles_identifiers_that_two_species_share():
    networks = {"human": network("1-2-3"), "fly": network("1-2-3")}
    assert groups(networks, scores("1 3 80", "Human-Fly.evals")) == ["fly:3 human:1"]
    assert groups(networks, scores("1 3 80", "fly_vs_human.tsv")) == ["fly:1 human:3"]
    within = scores("2 3 500", "fly-fly.evals")
    assert groups(networks, within, scores("1 1 80", "fly-human.evals")) == ["fly:1 human:1"]
    with pytest.raises(InputError, match=r"fly-human\.evals"):
        groups(networks, scores("1 3 80"))


@pytest.mark.parametrize("name", ["hits.tsv", "human-yeast.tsv", "yeast-human.tsv"])
def test_the_rest_of_a_column_settles_a_namesake(name):
    networks = {"human": network("A B C CDC42"), "yeast": network("x y z CDC42")}
    table = scores("A x 90, B y 90, CDC42 z 90, C CDC42 90", name)
    assert {"human:CDC42 yeast:z", "human:C yeast:CDC42"} < set(groups(networks, table))


def test_fasta_identifiers_join_through_their_synonyms():
    table = scores("sp|A|X_HUMAN a 80", synonyms={"sp|A|X_HUMAN": ["A", "X_HUMAN"]})
    assert groups(pick("human", "fly"), table) == ["fly:a human:A"]


@pytest.mark.parametrize(
    ("species", "tables", "message"),
    [
        (["human"], ["A a 80"], "at least two species"),
        (["human", "fly"], [], "at least one file"),
        (["human", "fly"], ["A FBgn1 80"], "'FBgn1' where the network has 'a'"),
        (["human", "fly", "yeast"], ["A a 80", "x y 80"], "joins 'yeast' to another"),
        (["human", "fly"], ["A a 0"], "joins 'fly' to another"),
    ],
)
def test_unusable_input_is_explained(species, tables, message):
    with pytest.raises(InputError, match=message):
        groups(pick(*species), *map(scores, tables))


def test_progress_rises_and_cancelling_stops():
    seen, cancel = [], Event()
    arguments = pick("human", "fly"), [scores("A a 80")], DEFAULTS
    align_networks(*arguments, Progress(lambda fraction, _: seen.append(round(fraction, 9))))
    assert len(seen) > 3 and seen[-1] == max(seen) == 1
    with pytest.raises(CancelledError):
        align_networks(*arguments, Progress(lambda *_: cancel.set(), cancel))

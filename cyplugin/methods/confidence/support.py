"""How well clusters, and their members, come back when some interactions are left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.core.result import Result
from cyplugin.methods.clusters import flatten
from cyplugin.methods.confidence.parameters import RESAMPLES
from cyplugin.methods.kernels import explaining_compilation, kernel, thread_count
from cyplugin.methods.parallel import run_tasks

TOPIC = "Support"
FOLDS = 5  # each resample leaves out one
FEWEST_SHARED = 2
DIGITS = 3
# (a thinned network, a seed, progress) -> what the method finds in it
Rerun = Callable[[Network, int, Progress], Result]


def with_support(result: Result, rerun: Rerun, seed: int, progress: Progress) -> Result:
    """In each resample, a cluster's heir is the one with the largest Jaccard index to it.

    A cluster's support is the mean of that index, and a member's the share of heirs that have it.
    Orthology complexes get none, since this network alone does not give them.
    """
    network = result.network
    assert network is not None
    own = [cluster for cluster in result.clusters if not cluster.origin]
    if not own:
        return result
    starts, members = flatten([network.positions(cluster.members) for cluster in own])
    tasks = [
        partial(_resample, network, kept, rerun, seed + number)
        for number, kept in enumerate(_kept_slots(network, seed), 1)
    ]
    likeness, heirs, returns = np.zeros(len(own)), np.zeros(len(own)), np.zeros(len(members))
    with explaining_compilation(progress):
        for again in run_tasks(tasks, thread_count(), progress, "Leaving interactions out"):
            holders = _holders(*again, len(network))
            _find_heirs(starts, members, again[0], *holders, likeness, heirs, returns)
    likeness /= RESAMPLES
    returns /= np.repeat(np.maximum(heirs, 1), np.diff(starts))
    shares = np.split(returns.round(DIGITS), starts[1:-1])
    supported = {
        cluster.name: replace(cluster, support=support, member_support=tuple(share.tolist()))
        for cluster, support, share in zip(
            own, likeness.round(DIGITS).tolist(), shares, strict=True
        )
    }
    runs = f"{RESAMPLES} runs, each without {1 / FOLDS:.0%} of the interactions"
    return replace(result, clusters=[supported.get(c.name, c) for c in result.clusters]).told(
        TOPIC,
        f"the median is {np.median(likeness):.2f}, over {runs}.",
        methods=f"Support was measured over {runs}: for a cluster, as its mean Jaccard index with "
        "the most similar cluster of each run, and for a member, as the share of those clusters "
        "that held it.",
    )


def _kept_slots(network: Network, seed: int) -> Iterator[BoolArray]:
    """For each resample. Every interaction is left out equally often, which steadies the shares."""
    low, high, slots = network.edges()
    edge_of_slot = np.empty(len(network.indices), np.int64)
    edge_of_slot[slots] = edge_of_slot[network.slots(high, low)] = np.arange(len(slots))
    random = np.random.default_rng(seed)
    for _ in range(RESAMPLES // FOLDS):
        folds = (random.permutation(len(slots)) % FOLDS)[edge_of_slot]
        yield from (folds != fold for fold in range(FOLDS))


def _resample(
    network: Network, kept: BoolArray, rerun: Rerun, seed: int, progress: Progress
) -> tuple[IntArray, IntArray]:
    thinned = replace(
        network,
        nodes=list(range(len(network))),  # so that the members that are found need no looking up
        indptr=np.concatenate([[0], kept.cumsum()])[network.indptr],
        indices=network.indices[kept],
        weights=network.weights[kept],
        given_weights=None,
    )
    clusters = rerun(thinned, seed, progress).clusters
    return flatten([np.array(cluster.members, np.int32) for cluster in clusters])


def _holders(starts: IntArray, members: IntArray, proteins: int) -> tuple[IntArray, IntArray]:
    """The groups of each protein, laid out as `flatten` does."""
    groups = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
    firsts = np.concatenate([[0], np.bincount(members, minlength=proteins).cumsum()])
    return firsts, groups[np.argsort(members, kind="stable")]


@kernel()
def _find_heirs(
    starts: IntArray,
    members: IntArray,
    their_starts: IntArray,
    firsts: IntArray,
    holders: IntArray,
    likeness: FloatArray,
    heirs: FloatArray,
    returns: FloatArray,
) -> None:
    shared = np.zeros(len(their_starts), np.int64)
    for group in range(len(likeness)):
        own = members[starts[group] : starts[group + 1]]
        for protein in own:
            for held in range(firsts[protein], firsts[protein + 1]):
                shared[holders[held]] += 1
        heir, best = -1, 0.0
        for protein in own:
            for held in range(firsts[protein], firsts[protein + 1]):
                other = holders[held]
                if shared[other] >= FEWEST_SHARED:
                    union = len(own) + their_starts[other + 1] - their_starts[other] - shared[other]
                    if shared[other] / union > best:
                        heir, best = other, shared[other] / union
                shared[other] = 0
        likeness[group] += best
        heirs[group] += heir >= 0
        for place in range(len(own)):
            for held in range(firsts[own[place]], firsts[own[place] + 1]):
                returns[starts[group] + place] += holders[held] == heir

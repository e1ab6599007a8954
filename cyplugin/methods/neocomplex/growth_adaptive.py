"""Our growth rule: a core that finds its own boundary, and the proteins attached to it.

It walks the interactions of high affinity. Each protein proposes two cores:

- a grown one: add the neighbour that most raises `inner / (inner + outer) * density^(1/4)`, where
  inner and outer are the affinities inside the core and across its edge, until none raises it;
- its neighbourhood: the partners with at least half of its best affinity, as far as they hang
  together without it. These find the variants and parts of complexes that growth runs over.

A protein is attached if it is tied to the core at least half as strongly as the average member. The
cohesion is the core's density times the core's share of the cluster: many attachments mean that the
core is only a piece of something.
"""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces, kernel
from cyplugin.methods.neocomplex.affinity import (
    measure_affinities,
    strong_slots,
    without_background,
)
from cyplugin.methods.neocomplex.fans import join_fans
from cyplugin.methods.neocomplex.growth import SMALLEST_COMPLEX, Candidates, Graph, subgraph
from cyplugin.methods.neocomplex.parameters import NeoComplexParameters

DENSITY_POWER = 0.25
ATTACHMENT_SHARE = 0.5
NEIGHBOURHOOD_SHARE = 0.5
NEIGHBOURHOOD_HANDICAP = 0.75  # on the cohesion: of two like clusters, the grown one is kept
COHESION_SHARE = 2 / 3  # the lowest cohesion, as a share of the lowest affinity
# The members of a core this large would all grow it again, at a cost that is cubic in its size.
LARGE_CORE = 100
# Each piece of the seeds grows a large core anew, so they are few, and pause to hear a cancel.
PIECES = 16
STEPS_PER_PAUSE = 20_000_000


class _Rule(NamedTuple):
    degrees: IntArray  # in the whole network
    max_size: int
    density_power: float
    attachment_share: float
    neighbourhood_share: float
    neighbourhood_handicap: float


def grow_everywhere(
    network: Network, parameters: NeoComplexParameters, progress: Progress
) -> Candidates:
    """The clusters of all seeds that are cohesive enough."""
    network = without_background(network)
    affinities = measure_affinities(network, progress.part(0, 0.5))
    floor = parameters.stringency * affinities.typical
    graph = subgraph(network, affinities.values, strong_slots(network, affinities, floor))
    rule, degrees = _rule(network, parameters), np.diff(graph.indptr)

    def work(seed: int, stop: int) -> Candidates:
        settled, scratch = degrees == 0, _scratch(network)
        room = Candidates.room_for(2**12, 2**15 + 4 * rule.max_size)
        parts: list[Candidates] = []
        while seed < stop or not parts:
            progress.check()
            room.cohesions[:] = 0
            seed = _propose(graph, rule, seed, stop, settled, room, *scratch)
            parts.append(room.take(np.flatnonzero(room.cohesions > COHESION_SHARE * floor)))
        return Candidates.join(parts)

    piece_cost = (degrees.sum() + 1) / PIECES
    parts = in_pieces(work, degrees, piece_cost, progress.part(0.5, 1), "Growing complexes")
    return join_fans(Candidates.join(parts), rule.max_size)


def grow_around(
    network: Network, seeds: IntArray, parameters: NeoComplexParameters, progress: Progress
) -> Candidates:
    """The one grown cluster whose core starts from `seeds`."""
    network = without_background(network)
    affinities = measure_affinities(network, progress)
    # The caller vouches for these proteins, so their ties count even if weak for this network.
    best = affinities.best[seeds]
    floor = parameters.stringency * best[best > 0].min(initial=affinities.typical)
    graph = subgraph(network, affinities.values, np.flatnonzero(affinities.values > floor))
    rule = _rule(network, parameters, len(seeds))
    room = Candidates.room_for(1, rule.max_size)
    room.members[: len(seeds)] = seeds
    room.sizes[0], room.cohesions[0], _, _ = _complete(
        graph, rule, room.members, room.links, len(seeds), rule.max_size, *_scratch(network)
    )
    return room.take(np.arange(1))


def _rule(network: Network, parameters: NeoComplexParameters, seeds: int = 1) -> _Rule:
    return _Rule(
        np.diff(network.indptr),
        max(min(parameters.max_size, len(network)), seeds),
        DENSITY_POWER,
        ATTACHMENT_SHARE,
        NEIGHBOURHOOD_SHARE,
        NEIGHBOURHOOD_HANDICAP,
    )


def _scratch(network: Network) -> tuple[FloatArray, BoolArray, IntArray]:
    """Each protein's link to the core, whether it is in the core, and a list of the linked ones."""
    return np.zeros(len(network)), np.zeros(len(network), bool), np.empty(len(network), np.uint32)


@kernel()
def _propose(
    graph: Graph,
    rule: _Rule,
    seed: int,
    stop: int,
    settled: BoolArray,
    room: Candidates,
    link: FloatArray,
    inside: BoolArray,
    frontier: IntArray,
) -> int:
    """Write the clusters of seeds until room or time runs out; returns the next seed."""
    sizes, cohesions, members, links = room
    count = used = steps = 0
    while (
        seed < stop
        and steps < STEPS_PER_PAUSE
        and count + 2 <= len(sizes)
        and used + 2 * rule.max_size <= len(members)
    ):
        for grown in range(0 if settled[seed] else 2):
            cluster = members[used:]
            cluster[0] = seed
            given = 1 if grown else _neighbourhood(graph, rule, cluster, inside)
            limit = rule.max_size if grown else given
            size, cohesion, core, cost = _complete(
                graph, rule, cluster, links[used:], given, limit, link, inside, frontier
            )
            steps += cost
            if grown and core >= LARGE_CORE:
                for place in range(core):
                    settled[cluster[place]] = True
            if core >= SMALLEST_COMPLEX:
                sizes[count] = size
                cohesions[count] = cohesion if grown else cohesion * rule.neighbourhood_handicap
                count += 1
                used += size
        seed += 1
    return seed


@kernel()
def _neighbourhood(graph: Graph, rule: _Rule, cluster: IntArray, waiting: BoolArray) -> int:
    """Follow the seed in `cluster` with its close partners; returns the size."""
    indptr, indices, weights, _ = graph
    first, last = indptr[cluster[0]], indptr[cluster[0] + 1]
    best = first
    for slot in range(first, last):
        if weights[slot] > weights[best]:
            best = slot
    for slot in range(first, last):
        close = weights[slot] >= rule.neighbourhood_share * weights[best]
        waiting[indices[slot]] = close and slot != best
    cluster[1] = indices[best]
    size, place = 2, 1
    while place < size:
        for slot in range(indptr[cluster[place]], indptr[cluster[place] + 1]):
            if waiting[indices[slot]] and size < rule.max_size:
                waiting[indices[slot]] = False
                cluster[size] = indices[slot]
                size += 1
        place += 1
    for slot in range(first, last):
        waiting[indices[slot]] = False
    return size


@kernel()
def _complete(
    graph: Graph,
    rule: _Rule,
    cluster: IntArray,
    links: FloatArray,
    given: int,
    limit: int,
    link: FloatArray,
    inside: BoolArray,
    frontier: IntArray,
) -> tuple[int, float, int, int]:
    """Grow the `given` proteins in `cluster` to a core of at most `limit`, and attach others.

    Returns the cluster's size and cohesion, the core's size, and the steps taken.
    """
    indptr, indices, weights, totals = graph
    size = reached = steps = 0
    inner = volume = density = 0.0
    while True:
        protein = cluster[size]
        size += 1
        inside[protein] = True
        inner += link[protein]
        volume += totals[protein]
        for slot in range(indptr[protein], indptr[protein + 1]):
            if link[indices[slot]] == 0:
                frontier[reached] = indices[slot]
                reached += 1
            link[indices[slot]] += weights[slot]
        steps += reached
        density = 2 * inner / (size * (size - 1)) if size > 1 else 0.0
        if size < given:
            continue
        if size == limit or not reached:
            break
        # Qualities are divided by the factor that all neighbours share, (2 / pairs)^power.
        power, chosen, best = rule.density_power, -1, 0.0
        if size >= SMALLEST_COMPLEX:
            best = inner / (volume - inner) * (inner * (size + 1) / (size - 1)) ** power
        level = inner**power
        for place in range(reached):
            other = frontier[place]
            within = inner + link[other]
            total = volume + totals[other] - within
            # A bound on the power, which is slow, rules out nearly every neighbour.
            if within * level * (inner + power * link[other]) >= best * total * inner:
                quality = within / total * within**power
                if quality > best and not inside[other]:
                    chosen, best = other, quality
        if chosen < 0:
            break
        cluster[size] = chosen

    core = size
    size = _attach(graph, rule, cluster, core, inner, link, inside, frontier[:reached])
    for place in range(size):
        links[place] = link[cluster[place]]
        inside[cluster[place]] = False
    for place in range(reached):
        link[frontier[place]] = 0.0
    return size, density * core / size, core, steps


@kernel()
def _attach(
    graph: Graph,
    rule: _Rule,
    cluster: IntArray,
    core: int,
    inner: float,
    link: FloatArray,
    inside: BoolArray,
    frontier: IntArray,
) -> int:
    """Follow the core in `cluster` with its attachments; returns the size."""
    private = 0
    for place in range(core):
        protein = cluster[place]
        all_inside = link[protein] > graph.totals[protein] * (1 - 1e-9)
        private += all_inside and rule.degrees[protein] < core
    # A core whose members mostly have no partner elsewhere is no piece of its neighbour.
    if 2 * private >= core or core == rule.max_size:
        return core
    size, needed = core, rule.attachment_share * 2 * inner / core
    for other in frontier:
        if link[other] < needed or inside[other]:
            continue
        if size < rule.max_size:
            cluster[size] = other
            size += 1
            continue
        weakest = core
        for place in range(core, size):
            if link[cluster[place]] < link[cluster[weakest]]:
                weakest = place
        if link[other] > link[cluster[weakest]]:
            cluster[weakest] = other
    return size

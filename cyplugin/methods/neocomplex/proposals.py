"""The clusters that the adaptive rule considers. Each protein proposes three:

- a grown one: add the neighbour that most raises `inner / (inner + outer) * density^0.42`, where
  inner and outer are the affinities inside the core and across its edge, until none raises it;
  then attach the proteins that are tied to this core nearly as its members are;
- its circle: the partners with nearly its best affinity, as far as they hang together without it;
- itself and its best partner, with the proteins that are tied closely to both.

The last two are local: they find the parts and variants of complexes, which growth runs over.
A cluster's cohesion is `density^(1/3) * devotion^(2/3)`. Its density is the mean affinity of its
pairs, and its devotion the mean share of a member's affinities that lie inside it.
"""

from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import Progress
from cyplugin.methods.kernels import in_pieces, kernel
from cyplugin.methods.neocomplex.confidences import by_row
from cyplugin.methods.neocomplex.growth import SMALLEST_COMPLEX, Candidates, Graph

DENSITY_POWER = 0.42
ATTACHMENT_SHARE = 0.73
CLOSE_SHARE = 0.76
DEVOTION_POWER = 2 / 3
GROWN, CIRCLE, COUPLE = range(3)
# The members of a core this large would all grow it again, at a cost that is cubic in its size.
LARGE_CORE = 30
# Each piece of the seeds grows a large core anew, so they are few, and pause to hear a cancel.
PIECES = 6
STEPS_PER_PAUSE = 20_000_000


class Rule(NamedTuple):
    degrees: IntArray  # in the whole network
    totals: FloatArray  # of each protein's affinities, the weak ones included
    max_size: int
    density_power: float
    attachment_share: float
    close_share: float
    devotion_power: float

    @classmethod
    def of(cls, network: Network, affinities: FloatArray, max_size: int) -> "Rule":
        degrees, totals = np.diff(network.indptr), by_row(np.add, network, affinities)
        constants = DENSITY_POWER, ATTACHMENT_SHARE, CLOSE_SHARE, DEVOTION_POWER
        return cls(degrees, totals, min(max_size, len(network)), *constants)


def propose(graph: Graph, rule: Rule, progress: Progress) -> tuple[Candidates, Candidates]:
    """The grown clusters and the local ones."""
    degrees = np.diff(graph.indptr)

    def work(seed: int, stop: int) -> list[tuple[Candidates, Candidates]]:
        settled, scratch = degrees == 0, _scratch(graph)
        room = Candidates.room_for(2**12, 2**15 + 6 * rule.max_size)
        kinds = np.zeros(len(room.sizes), np.int8)
        parts: list[tuple[Candidates, Candidates]] = []
        while seed < stop or not parts:
            progress.check()
            room.sizes[:] = 0
            seed = _propose(graph, rule, seed, stop, settled, room, kinds, *scratch)
            filled, grown = room.sizes > 0, kinds == GROWN
            parts.append((room.where(filled & grown), room.where(filled & ~grown)))
        return parts

    pieces = in_pieces(work, degrees, (degrees.sum() + 1) / PIECES, progress, "Growing complexes")
    grown, local = zip(*(part for piece in pieces for part in piece), strict=True)
    return Candidates.join(grown), Candidates.join(local)


def complete(graph: Graph, rule: Rule, core: IntArray, grow: bool) -> Candidates:
    """The cluster that grows from `core`, or else `core` as it stands."""
    rule = rule._replace(max_size=max(rule.max_size, len(core)))
    room = Candidates.room_for(1, rule.max_size)
    room.members[: len(core)] = core
    size, cohesion, _, _ = _complete(
        graph,
        rule,
        room.members,
        room.links,
        len(core),
        GROWN if grow else CIRCLE,
        *_scratch(graph),
    )
    return Candidates.of(room.members[:size], room.links[:size], cohesion)


def _scratch(graph: Graph) -> tuple[FloatArray, BoolArray, IntArray]:
    """Each protein's link to the core, whether it is in the core, and a list of the linked ones."""
    proteins = len(graph.totals)
    return np.zeros(proteins), np.zeros(proteins, bool), np.empty(proteins, np.uint32)


@kernel()
def _propose(
    graph: Graph,
    rule: Rule,
    seed: int,
    stop: int,
    settled: BoolArray,
    room: Candidates,
    kinds: IntArray,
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
        and count + 3 <= len(sizes)
        and used + 3 * rule.max_size <= len(members)
    ):
        for kind in range(0 if settled[seed] else 3):
            cluster = members[used:]
            cluster[0] = seed
            given = 1 if kind == GROWN else _close_partners(graph, rule, cluster, kind, inside)
            size, cohesion, core, cost = _complete(
                graph, rule, cluster, links[used:], given, kind, link, inside, frontier
            )
            steps += cost
            if kind == GROWN and core >= LARGE_CORE:
                for place in range(core):
                    settled[cluster[place]] = True
            if size >= SMALLEST_COMPLEX:
                sizes[count], cohesions[count], kinds[count] = size, cohesion, kind
                count += 1
                used += size
        seed += 1
    return seed


@kernel()
def _close_partners(
    graph: Graph, rule: Rule, cluster: IntArray, kind: int, waiting: BoolArray
) -> int:
    """Follow the seed in `cluster` with its best partner, or its circle; returns the size."""
    indptr, indices, weights, _ = graph
    first, last = indptr[cluster[0]], indptr[cluster[0] + 1]
    best = first
    for slot in range(first, last):
        if weights[slot] > weights[best]:
            best = slot
    cluster[1] = indices[best]
    if kind == COUPLE:
        return 2
    for slot in range(first, last):
        close = weights[slot] >= rule.close_share * weights[best]
        waiting[indices[slot]] = close and slot != best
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
    rule: Rule,
    cluster: IntArray,
    links: FloatArray,
    given: int,
    kind: int,
    link: FloatArray,
    inside: BoolArray,
    frontier: IntArray,
) -> tuple[int, float, int, int]:
    """Make a core of the `given` proteins in `cluster`, and attach others, as befits the kind.

    Returns the cluster's size and cohesion, the core's size, and the steps taken.
    """
    indptr, indices, weights, totals = graph
    size = reached = steps = 0
    inner = volume = 0.0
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
        if size < given:
            continue
        if kind != GROWN or size == rule.max_size or not reached:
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
                quality = 0.0 if inside[other] else within / total * within**power
                if quality > best:
                    chosen, best = other, quality
        if chosen < 0:
            break
        cluster[size] = chosen

    core = size
    if kind != CIRCLE:
        share = rule.attachment_share if kind == GROWN else rule.close_share
        needed = share * 2 * inner / core
        size = _attach(graph, rule, cluster, core, needed, link, inside, frontier[:reached])
    for place in range(core, size):
        inside[cluster[place]] = True
    for protein in cluster[core:size]:
        for slot in range(indptr[protein], indptr[protein + 1]):
            if inside[indices[slot]]:
                link[indices[slot]] += weights[slot]
    density = devotion = 0.0
    for place in range(size):
        links[place] = link[cluster[place]]
        inside[cluster[place]] = False
        if links[place]:
            density += links[place] / (size * (size - 1))
            share = links[place] / rule.totals[cluster[place]]
            if size == rule.max_size:  # it is no fault of a member that its partners had no room
                ties = indptr[cluster[place] + 1] - indptr[cluster[place]]
                share = min(share * max(ties / (size - 1), 1.0), 1.0)
            devotion += share / size
    for place in range(reached):
        link[frontier[place]] = 0.0
    power = rule.devotion_power
    return size, density ** (1 - power) * devotion**power, core, steps


@kernel()
def _attach(
    graph: Graph,
    rule: Rule,
    cluster: IntArray,
    core: int,
    needed: float,
    link: FloatArray,
    inside: BoolArray,
    frontier: IntArray,
) -> int:
    """Follow the core in `cluster` with those whose link is as `needed`; returns the size."""
    private = 0
    for place in range(core):
        protein = cluster[place]
        all_inside = link[protein] > graph.totals[protein] * (1 - 1e-9)
        private += all_inside and rule.degrees[protein] < core
    # A core whose members mostly have no partner elsewhere is no piece of its neighbour.
    if 2 * private >= core or core == rule.max_size:
        return core
    size = core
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

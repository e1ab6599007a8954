"""Networks whose truth is known: shuffled ones, and noise with planted complexes."""

from itertools import combinations

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.network import EdgeTable, Network

SWAP_ROUNDS = 20


def shuffled(network: Network, seed: int = 0) -> Network:
    """The same degrees and the same confidences, on edges whose ends are swapped at random."""
    random = np.random.default_rng(seed)
    low, high, slots = network.edges()
    ends, half = np.array([low, high], np.int64), len(slots) // 2

    def keys(first: IntArray, second: IntArray) -> IntArray:
        return np.minimum(first, second) * len(network) + np.maximum(first, second)

    for _ in range(SWAP_ROUNDS):
        ends = random.permutation(random.permuted(ends, axis=0), axis=1)
        sources, targets = ends[0, : 2 * half], np.roll(ends[1, : 2 * half], half)
        every = np.concatenate([keys(sources, targets), keys(*ends)])
        _, which, copies = np.unique(every, return_inverse=True, return_counts=True)
        free = (copies[which[: 2 * half]] == 1) & (sources != targets)
        swapped = np.flatnonzero(free & np.roll(free, half))
        ends[1, swapped] = targets[swapped]
    weights = random.permutation(network.weights[slots]) if network.summary.weight_column else None
    return EdgeTable(network.nodes, ends[0], ends[1], weights).simplify(as_they_are=True)


def planted(
    proteins: int, complexes: int, noise_degree: float, seed: int = 0
) -> tuple[Network, list[list[str]]]:
    """Complexes of 3 to 12, with four in five of their pairs linked, in noise that has hubs."""
    random = np.random.default_rng(seed)
    stickiness = random.lognormal(size=proteins)
    count = int(noise_degree * proteins / 2)
    edges = random.choice(proteins, (count, 2), p=stickiness / stickiness.sum()).tolist()
    sizes = random.integers(3, 13, complexes)
    groups = np.split(random.permutation(proteins), sizes.cumsum())[:-1]
    edges += [pair for group in groups for pair in combinations(group, 2) if random.random() < 0.8]
    names = [f"P{number}" for number in range(proteins)]
    network = EdgeTable(names, *np.array(edges).T).simplify()
    return network, [[names[member] for member in group] for group in groups]

"""Turns the index arrays that a method found into named `Cluster`s."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.network import Network
from cyplugin.core.progress import SILENT, Progress
from cyplugin.core.result import NAME_PREFIXES, Cluster, Kind, Origin
from cyplugin.methods.kernels import kernel

DIGITS = 6
BATCH = 250  # clusters named between two chances to cancel


class Found(NamedTuple):
    """A cluster as positions in its network."""

    members: IntArray
    strengths: FloatArray  # from 0 to 1
    score: float
    kind: Kind = "complex"
    partners: Sequence[int] = ()
    origin: Origin | None = None


def name_clusters(
    network: Network, ranked: Sequence[Found], progress: Progress = SILENT
) -> list[Cluster]:
    """Number each kind in the given order (C1, C2, U1, ...), with members strongest first."""
    seen: Counter[Kind] = Counter()
    clusters = []
    for start in range(0, len(ranked), BATCH):
        progress.check()
        clusters += _name_batch(network, ranked[start : start + BATCH], seen)
    return clusters


def _name_batch(network: Network, ranked: Sequence[Found], seen: Counter[Kind]) -> list[Cluster]:
    starts, members = flatten([found.members for found in ranked])
    strengths = np.concatenate([found.strengths for found in ranked]).astype(float).round(DIGITS)
    order = np.lexsort((members, -strengths, np.repeat(np.arange(len(ranked)), np.diff(starts))))
    positions, values = members[order].tolist(), strengths[order].tolist()
    nodes = [network.nodes[position] for position in positions]
    labels = [network.labels[position] for position in positions]
    density = densities(network, starts, members).round(DIGITS).tolist()
    bounds = starts.tolist()
    clusters = []
    for number, found in enumerate(ranked):
        seen[found.kind] += 1
        span = slice(bounds[number], bounds[number + 1])
        clusters.append(
            Cluster(
                name=f"{NAME_PREFIXES[found.kind]}{seen[found.kind]}",
                kind=found.kind,
                members=tuple(nodes[span]),
                labels=tuple(labels[span]),
                strengths=tuple(values[span]),
                score=round(float(found.score), DIGITS),
                density=density[number],
                partners=tuple(network.nodes[position] for position in found.partners),
                partner_labels=tuple(network.labels[position] for position in found.partners),
                origin=found.origin,
            )
        )
    return clusters


def flatten(groups: Sequence[IntArray]) -> tuple[IntArray, IntArray]:
    """Groups as kernels take them: where each starts, and all members end to end."""
    starts = np.cumsum([0, *map(len, groups)], dtype=np.int64)
    return starts, np.concatenate([np.empty(0, np.int32), *groups]).astype(np.int32)


def densities(network: Network, starts: IntArray, members: IntArray) -> FloatArray:
    """The share of each group's pairs that interact; 0 for fewer than two members."""
    links = np.zeros(len(starts) - 1)
    owner = np.full(len(network), -1)
    _count_inner_links(network.indptr, network.indices, starts, members, owner, links)
    sizes = np.diff(starts)
    return links / np.maximum(sizes * (sizes - 1), 1)


@kernel()
def _count_inner_links(
    indptr: IntArray,
    indices: IntArray,
    starts: IntArray,
    members: IntArray,
    owner: IntArray,
    links: FloatArray,
) -> None:
    for group in range(len(links)):
        for place in range(starts[group], starts[group + 1]):
            owner[members[place]] = group
        for place in range(starts[group], starts[group + 1]):
            for slot in range(indptr[members[place]], indptr[members[place] + 1]):
                links[group] += owner[indices[slot]] == group

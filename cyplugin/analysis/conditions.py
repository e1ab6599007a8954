"""Lays the networks of two conditions over each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.differences import BOTH, FIRST, SECOND
from cyplugin.core.identifiers import pair_proteins
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.pull_downs import PullDowns
from cyplugin.core.summary import Node

FULL_CONFIDENCE_QUANTILE = 0.9


@dataclass(frozen=True, eq=False)
class Conditions:
    """Arrays follow the joint network, and pairs hold the first condition and then the second."""

    joint: Network
    positions: tuple[IntArray, IntArray]  # of each condition's proteins
    confidences: FloatArray  # 2 × slots, up to 1; 0 where a condition lacks the interaction
    protein_sides: IntArray
    comparable: BoolArray  # the slots that both studies could have seen

    @property
    def edge_sides(self) -> IntArray:
        return FIRST * (self.confidences[0] > 0) + SECOND * (self.confidences[1] > 0)


def join_conditions(first: Network, second: Network) -> Conditions:
    places = _places(first, second)
    added = np.flatnonzero(places >= len(first)).tolist()
    size = len(first) + len(added)
    both = ((first, np.arange(len(first))), (second, places))
    weighted = bool(first.summary.weight_column and second.summary.weight_column)
    sources, targets, weights = [], [], []
    for network, place in both:
        low, high, slots = network.edges()
        sources.append(place[low])
        targets.append(place[high])
        weights.append(_on_one_scale(network.weights[slots]) if weighted else np.ones(len(slots)))

    def joined(ours: Sequence[Any] | None, theirs: Sequence[Any] | None) -> list[Any]:
        ours = [None] * len(first) if ours is None else ours
        return [*ours, *(None if theirs is None else theirs[i] for i in added)]

    nodes = [*first.nodes, *(_unused(second.nodes[i], first) for i in added)]
    joint = EdgeTable(
        nodes,
        np.concatenate(sources),
        np.concatenate(targets),
        np.concatenate(weights) if weighted else None,
        first.summary.weight_column,
        names=joined(first.labels, second.labels),
        aliases={
            title: joined(first.aliases.get(title), second.aliases.get(title))
            for title in {**first.aliases, **second.aliases}
        },
        measurements={
            title: np.array(
                joined(first.measurements.get(title), second.measurements.get(title)), float
            )
            for title in {**first.measurements, **second.measurements}
        },
        pull_downs=_all_pull_downs(first, second, places, size),
        name=f"{first.summary.name} and {second.summary.name}",
    ).simplify(as_they_are=True)

    order = joint.positions(nodes)
    confidences = np.zeros((2, len(joint.indices)))
    sides, baits = np.zeros(size, np.int8), np.zeros(size, np.int8)
    for number, (network, place) in enumerate(both):
        low, high = order[sources[number]], order[targets[number]]
        for slots in (joint.slots(low, high), joint.slots(high, low)):
            confidences[number, slots] = weights[number]
        sides[order[place]] += (FIRST, SECOND)[number]
        baits[order[place[network.pull_downs.is_bait] if network.pull_downs else place]] += 1
    # A pull-down sees an interaction only if one of its ends was a bait.
    comparable = (sides[joint.rows] == BOTH) & (sides[joint.indices] == BOTH)
    comparable &= (baits[joint.rows] == 2) | (baits[joint.indices] == 2)
    return Conditions(joint, (order[: len(first)], order[places]), confidences, sides, comparable)


def _places(first: Network, second: Network) -> IntArray:
    """Each protein of `second` as its position in `first`, or else as one after those."""
    places = pair_proteins(second, first).positions.astype(np.int64)
    _, earliest = np.unique(places, return_index=True)
    places[~np.isin(np.arange(len(places)), earliest)] = -1  # namesakes stay apart
    places[places < 0] = len(first) + np.arange(np.count_nonzero(places < 0))
    return places


def _unused(node: Node, first: Network) -> Node:
    while node in first.index:
        node = f"{node} (second)"
    return node


def _on_one_scale(weights: FloatArray) -> FloatArray:
    """So that a study whose scores are lower throughout has lost nothing."""
    full = np.quantile(weights, FULL_CONFIDENCE_QUANTILE) if len(weights) else 0
    return (weights / (full or 1)).clip(1e-9, 1).round(9)


def _all_pull_downs(
    first: Network, second: Network, places: IntArray, size: int
) -> PullDowns | None:
    if not (first.pull_downs and second.pull_downs):
        return None
    parts = (
        first.pull_downs.moved(np.arange(len(first)), size),
        second.pull_downs.moved(places, size),
    )
    counts = [part.counts for part in parts if part.counts is not None]
    return PullDowns(
        np.concatenate([part.baits for part in parts]),
        np.concatenate([part.preys for part in parts]),
        np.concatenate(counts) if len(counts) == 2 else None,
        parts[0].is_bait | parts[1].is_bait,
    )

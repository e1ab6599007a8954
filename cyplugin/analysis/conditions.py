"""Lays the networks of two conditions over each other."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.differences import BOTH, FIRST, SECOND
from cyplugin.core.identifiers import pair_proteins
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.pull_downs import PullDowns
from cyplugin.core.summary import Node
from cyplugin.methods.neocomplex.confidences import FULL_CONFIDENCE_QUANTILE


@dataclass(frozen=True, eq=False)
class Conditions:
    """Arrays follow the joint network, and pairs hold the first condition and then the second."""

    joint: Network
    positions: tuple[IntArray, IntArray]  # of each condition's proteins
    protein_sides: IntArray
    edge_sides: IntArray
    # 2 × slots, on one scale; 0 where a condition lacks an edge, or the other could not see it.
    confidences: FloatArray


def join_conditions(first: Network, second: Network) -> Conditions:
    places = _places(first, second)
    added = np.flatnonzero(places >= len(first)).tolist()
    size = len(first) + len(added)
    both = ((first, np.arange(len(first))), (second, places))
    weighted = bool(first.summary.weight_column and second.summary.weight_column)
    sources, targets, weights, given = [], [], [], []
    for network, place in both:
        low, high, slots = network.edges()
        sources.append(place[low])
        targets.append(place[high])
        weights.append(_on_one_scale(network.weights[slots]))
        given.append(network.shown_weights[slots].clip(min=1e-100) if weighted else 1.0)

    def joined(ours: Any, theirs: Any) -> list[Any]:
        """A value for each protein, from two columns of which either may be None."""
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
                joined(first.measurements.get(title), second.measurements.get(title)), np.float64
            )
            for title in {**first.measurements, **second.measurements}
        },
        pull_downs=_all_pull_downs(first, second, places, size),
        name=f"{first.summary.name} and {second.summary.name}",
    ).simplify(as_they_are=True)

    order = joint.positions(nodes)
    positions = order[: len(first)], order[places]
    confidences = np.zeros((2, len(joint.indices)))
    protein_sides, baits = np.zeros(size, np.int8), np.zeros(size, np.int8)
    for number, (network, place) in enumerate(zip((first, second), positions, strict=True)):
        slots = _both_slots(joint, order[sources[number]], order[targets[number]])
        confidences[number, slots] = given[number]
        protein_sides[place] += (FIRST, SECOND)[number]
        baits[place[network.pull_downs.is_bait] if network.pull_downs else place] += 1
    edge_sides = FIRST * (confidences[0] > 0) + SECOND * (confidences[1] > 0)
    if (edge_sides == BOTH).any():  # a study whose scores are lower throughout has lost nothing
        ours, theirs = confidences[:, edge_sides == BOTH]
        confidences[1] /= np.median(theirs / ours)
    confidences /= confidences.sum() / max(np.count_nonzero(confidences), 1) or 1
    confidences *= (protein_sides[joint.rows] == BOTH) & (protein_sides[joint.indices] == BOTH)
    near_a_bait = (baits[joint.rows] == 2) | (baits[joint.indices] == 2)
    for own, network, place in zip(confidences, (first, second), positions, strict=True):
        seeable = near_a_bait
        if catches := network.pull_downs:  # only what was caught by a bait of both studies
            catches = catches.only(baits[place[catches.baits]] == 2)
            slots = _both_slots(joint, place[catches.baits], place[catches.preys])
            seeable = np.isin(np.arange(len(own)), slots)
        own *= seeable
    return Conditions(joint, positions, protein_sides, edge_sides, confidences)


def _both_slots(network: Network, sources: IntArray, targets: IntArray) -> IntArray:
    return np.array([network.slots(sources, targets), network.slots(targets, sources)])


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
    full = np.quantile(weights, FULL_CONFIDENCE_QUANTILE) if len(weights) else 0
    return (weights / (full or 1)).round(9)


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

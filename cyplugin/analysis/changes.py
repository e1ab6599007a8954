"""Tells which complexes changed between two conditions, and how."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cyplugin.analysis.conditions import Conditions
from cyplugin.analysis.retention import Interactions, loss_p_values
from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.differences import BOTH, CHANGED, MEANINGS, Change, ComplexChange
from cyplugin.core.result import Cluster
from cyplugin.core.significance import benjamini_hochberg, rounded
from cyplugin.methods.clusters import flatten

MAX_Q = 0.05
WHOLE_SHARE = 0.8
BROKEN_P = 0.001  # the members of such a complex set no standard for other subunits
KEPT_CONFIDENCE = 0.4  # an interaction that falls below this share of its confidence is not kept
# As shares of the links that the other condition leads one to expect.
COMPLEX_GONE, SUBUNIT_GONE, CORE_STANDS = 0.5, 0.25, 0.6


class _Links(NamedTuple):
    """The comparable interactions inside clusters, whose members stand end to end."""

    clusters: IntArray
    ends: IntArray  # 2 × interactions: places among the members
    slots: IntArray


def changes_of(conditions: Conditions, clusters: Sequence[Cluster]) -> list[ComplexChange]:
    """What changed first, the surest at the top; the rest keep their order."""
    if not clusters:
        return []
    starts, members = flatten([conditions.joint.positions(c.members) for c in clusters])
    links = _inner_links(conditions, clusters, starts)
    seen = conditions.protein_sides[members] == BOTH
    sizes, in_both = np.diff(starts), np.add.reduceat(seen, starts[:-1])
    bounds = np.searchsorted(links.clusters, np.arange(len(clusters) + 1))
    measured = (2 * in_both >= sizes) & (in_both >= np.minimum(sizes, 3)) & (np.diff(bounds) > 0)

    tests = [_losses(conditions, side, links, len(clusters), len(members)) for side in (0, 1)]
    of_wholes, of_members = (np.array(each) for each in zip(*tests, strict=True))
    of_any_member = np.minimum.reduceat(of_members.min(axis=0), starts[:-1]) * in_both
    # Two tests, both ways, share the error rate.
    p_values = 2 * np.minimum(
        of_wholes.min(axis=0) / WHOLE_SHARE, of_any_member / (1 - WHOLE_SHARE)
    )
    q_values = np.ones(len(clusters))
    q_values[measured] = benjamini_hochberg(p_values[measured])

    strengths = conditions.confidences[:, links.slots]
    usual = _usual_strengths(conditions, links, q_values > MAX_Q)
    changes = []
    for number, cluster in enumerate(clusters):
        span, inner = slice(*starts[number : number + 2]), slice(*bounds[number : number + 2])
        change: Change = "same" if measured[number] else "not measured"
        leaving = np.zeros((2, len(cluster)), bool)
        if q_values[number] <= MAX_Q:
            ends, levels = links.ends[:, inner] - span.start, strengths[:, inner] / usual[:, None]
            change, leaving = _kind_of_change(ends, levels, of_members[:, span] <= MAX_Q)
        lost, gained, unseen = (
            tuple(cluster.labels[place] for place in np.flatnonzero(chosen))
            for chosen in (*leaving, ~seen[span])
        )
        q_value = rounded(q_values[number]) if measured[number] else None
        first, second = np.count_nonzero(strengths[:, inner], axis=1).tolist()
        changes.append(ComplexChange(cluster, change, q_value, gained, lost, unseen, first, second))
    rank = {change: place for place, change in enumerate(MEANINGS)}
    return sorted(
        changes, key=lambda one: (one.q_value or 0) if one.change in CHANGED else rank[one.change]
    )


def _inner_links(conditions: Conditions, clusters: Sequence[Cluster], starts: IntArray) -> _Links:
    """The members' links to a non-cohesive unit's partners, and to baits, count as its own."""
    joint, parts = conditions.joint, []
    comparable = conditions.confidences.max(axis=0) > 0
    baits = np.flatnonzero(joint.pull_downs.is_bait) if joint.pull_downs else None
    for number, cluster in enumerate(clusters):
        whole = joint.positions([*dict.fromkeys((*cluster.members, *cluster.partners))])
        if baits is not None:
            near = np.concatenate(
                [joint.indices[slice(*joint.indptr[p : p + 2])] for p in whole[: len(cluster)]]
            )
            near, catches = np.unique(near, return_counts=True)
            whole = np.r_[whole, np.setdiff1d(np.intersect1d(near[catches > 1], baits), whole)]
        first, second, slots = joint.edges_among(whole)
        second = np.where(second < len(cluster), second, first)
        part = [np.full(len(slots), number), first + starts[number], second + starts[number], slots]
        parts.append(np.array(part)[:, comparable[slots] & (first < len(cluster))])
    rows = np.concatenate(parts, axis=1)
    return _Links(rows[0], rows[1:3], rows[3])


def _losses(
    conditions: Conditions, side: int, links: _Links, clusters: int, members: int
) -> tuple[FloatArray, FloatArray]:
    """P-values for each cluster's, and each member's, loss of the interactions of this side."""
    own, other, joint = (
        conditions.confidences[side],
        conditions.confidences[1 - side],
        conditions.joint,
    )
    slots = np.flatnonzero((own > 0) & (joint.rows < joint.indices))
    edges = Interactions(own[slots], other[slots] >= KEPT_CONFIDENCE * own[slots])
    present = own[links.slots] > 0
    low, high = np.sort([joint.rows[links.slots[present]], joint.indices[links.slots[present]]], 0)
    places = np.searchsorted(slots, joint.slots(low, high))
    first, second = links.ends[:, present]
    two_ends = first != second
    of_wholes = loss_p_values(edges, links.clusters[present], places, clusters)
    broken: BoolArray = np.zeros(members, bool)
    broken[links.ends[:, of_wholes[links.clusters] <= BROKEN_P]] = True
    ends, places = np.r_[first, second[two_ends]], np.r_[places, places[two_ends]]
    return of_wholes, loss_p_values(edges, ends, places, members, broken)


def _usual_strengths(conditions: Conditions, links: _Links, unchanged: BoolArray) -> FloatArray:
    """How much of the interactions that did not change each study sees."""
    steady = conditions.confidences.max(axis=0) > 0
    steady[links.slots[~unchanged[links.clusters]]] = False
    inside = links.slots[unchanged[links.clusters]]
    return conditions.confidences[:, inside if len(inside) else steady].sum(axis=1) + 1


def _kind_of_change(
    ends: IntArray, levels: FloatArray, doubted: BoolArray
) -> tuple[Change, BoolArray]:
    """The change, and the members that only the first, and only the second, condition has."""
    size = doubted.shape[1]
    ties = np.array([np.bincount(ends.ravel(), np.tile(level, 2), size) for level in levels])
    leaving = doubted & (ties[::-1] <= SUBUNIT_GONE * ties)
    gone: tuple[Change, Change] = ("lost", "gained")
    for side, change in enumerate(gone):
        before, after = levels[side], levels[1 - side]
        core = (ties[side] > 0) & (ties[1 - side] > SUBUNIT_GONE * ties[side] / 2)
        within = core[ends].all(axis=0)
        core_stands = (
            core.sum() >= max(3, np.count_nonzero(ties[side]) / 3)
            and after[within].sum() >= CORE_STANDS * before[within].sum()
            and np.count_nonzero(after[within]) >= core.sum()
        )
        if after.sum() < COMPLEX_GONE * before.sum() and not core_stands:
            leaving[side] = ties[side] > 0
            return change, leaving
    return "rewired", leaving

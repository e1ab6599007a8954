"""Folds the parts and variants of a complex under it, for any method's clusters."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain

from cyplugin.core.result import NAME_PREFIXES, Cluster, Kind, Result
from cyplugin.core.summary import Node
from cyplugin.core.text import counted

PART_INSIDE, PART_SIZE = 0.75, 2 / 3
# (a cluster's size, another's, and the proteins that they share) -> whether it folds under that
Fits = Callable[[int, int, int], bool]


def with_parents(result: Result) -> Result:
    """Give each cluster the one, if any, of which it is a variant or a part.

    Variants fold under the best of them first, so that a loose cluster cannot hide a sharper one.
    A parent has no parent itself, so that variants cannot drift away from it in a chain.
    """
    clusters = list(result.clusters)
    sizes = [len(cluster.members) for cluster in clusters]
    uses = Counter(chain.from_iterable(cluster.members for cluster in clusters))
    shared = {member for member, count in uses.items() if count > 1}
    touching = [one for one, each in enumerate(clusters) if not shared.isdisjoint(each.members)]
    alike = _fold(clusters, touching, _is_variant)
    heads = sorted(set(touching) - alike.keys(), key=lambda one: (-sizes[one], one))
    inside = _fold(clusters, heads, _is_part)
    parents = {one: inside.get(head, head) for one, head in alike.items()} | inside
    for one, parent in parents.items():
        small = sizes[one] <= PART_SIZE * sizes[parent]
        clusters[one] = clusters[one].but(
            parent=clusters[parent].name, relation="part" if small else "variant"
        )
    relations = Counter(str(clusters[one].relation) for one in parents)
    kinds = " and ".join(counted(relations[kind], kind) for kind in sorted(relations))
    note = f"{kinds} fold{'s' * (len(parents) == 1)} under a parent." if parents else ""
    return replace(result, clusters=clusters).told("Parts and variants", note)


def _is_variant(size: int, other: int, shared: int) -> bool:
    return 2 * shared > max(size, other)


def _is_part(size: int, other: int, shared: int) -> bool:
    return shared >= PART_INSIDE * size


def _fold(clusters: Sequence[Cluster], order: Iterable[int], fits: Fits) -> dict[int, int]:
    """For each cluster that fits an earlier unfolded one, that with the highest overlap score."""
    # By kind: a unit holds no complex, and a prediction does not hide what was observed.
    by_kind: dict[Kind, dict[Node, list[int]]] = {kind: {} for kind in NAME_PREFIXES}
    folded = {}
    for one in order:
        members, holders = clusters[one].members, by_kind[clusters[one].kind]
        held = chain.from_iterable(filter(None, map(holders.get, members)))
        choices = []
        for other, shared in Counter(held).items():
            if shared > 1 and fits(len(members), size := len(clusters[other].members), shared):
                choices.append((shared**2 / size, -other))
        if choices:
            folded[one] = -max(choices)[1]
        else:
            for member in members:
                holders.setdefault(member, []).append(one)
    return folded

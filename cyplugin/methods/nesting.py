"""Folds the parts and variants of a complex under it, for any method's clusters."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import chain
from typing import Literal

from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import Node
from cyplugin.core.text import counted

PART_INSIDE = 0.75
PART_SIZE = 2 / 3


def with_parents(result: Result) -> Result:
    """Give each cluster the larger one, if any, of which it is a part or a variant.

    Of several, that is the one with the highest overlap score. A parent has no parent itself, so
    variants cannot drift away from it in a chain.
    """
    clusters = list(result.clusters)
    holders: defaultdict[tuple[str, Node], list[int]] = defaultdict(list)
    relations: Counter[str] = Counter()
    for place in sorted(range(len(clusters)), key=lambda place: -len(clusters[place].members)):
        cluster = clusters[place]
        # A unit holds no complex, and a prediction does not hide what was observed.
        keys = [(cluster.kind, member) for member in cluster.members]
        shared = Counter(chain.from_iterable(holders[key] for key in keys))
        choices = [
            (count**2 / len(clusters[other]), -other, relation)
            for other, count in shared.items()
            if 2 * count > len(keys) and (relation := _relation(cluster, clusters[other], count))
        ]
        if choices:
            _, other, relation = max(choices)
            clusters[place] = replace(cluster, parent=clusters[-other].name, relation=relation)
            relations[relation] += 1
        else:
            for key in keys:
                holders[key].append(place)
    kinds = " and ".join(counted(relations[kind], kind) for kind in sorted(relations))
    note = f"{kinds} of larger clusters name them as parent." if relations else ""
    return replace(result, clusters=clusters).told("Parts and variants", note)


def _relation(cluster: Cluster, larger: Cluster, shared: int) -> Literal["part", "variant"] | None:
    size = len(cluster)
    if shared >= PART_INSIDE * size and size <= PART_SIZE * len(larger):
        return "part"
    return "variant" if 2 * shared > len(larger) else None

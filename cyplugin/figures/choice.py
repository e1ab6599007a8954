"""Which clusters a picture shows, and the sentence that says so."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from cyplugin.core.result import Cluster, Result
from cyplugin.core.summary import Node
from cyplugin.core.text import counted

# So many of the best clusters, these by name, or as many as can be read.
Show: TypeAlias = int | Sequence[str] | None
READABLE_CLUSTERS, READABLE_PROTEINS = 170, 1000
FEW = 12  # clusters, which can be followed by eye however they overlap
REPEATED = 0.6  # the share of members beyond which one cluster repeats another
NESTED_SIZE = 2 / 3  # of a part to its whole, at most
LARGEST_KNOT = 5  # members under two other outlines; the three RNA polymerases share as many


def shown_clusters(result: Result, show: Show) -> list[Cluster]:
    if isinstance(show, int):
        return result.clusters[:show]
    if show is not None:
        return [result.cluster(name) for name in dict.fromkeys(show)]
    shown: list[Cluster] = []
    holders: dict[Node, list[Cluster]] = {}
    for cluster in in_turn(result.clusters):
        held = [holders.get(node, []) for node in cluster.members]
        if (
            cluster.relation == "variant"
            if len(result.clusters) <= FEW
            else _repeats(cluster, held)
        ):
            continue
        full = len(holders) + held.count([]) > READABLE_PROTEINS or len(shown) == READABLE_CLUSTERS
        if shown and full:
            break
        shown.append(cluster)
        for node in cluster.members:
            holders.setdefault(node, []).append(cluster)
    names = {cluster.name for cluster in shown}
    return [cluster for cluster in result.clusters if cluster.name in names]


def _repeats(cluster: Cluster, held: list[list[Cluster]]) -> bool:
    """Whether it would add little but lines, given the shown clusters that hold each member.

    A part or a whole is worth its outline if it has a name of its own and lies on no third.
    """
    others = {each.name: each for holders in held for each in holders}
    shared = Counter(each.name for holders in held for each in holders)
    sizes = {name: sorted((len(cluster), len(each))) for name, each in others.items()}
    nested = [name for name, count in shared.items() if count > REPEATED * sizes[name][0]]
    knotted = sum(len(holders) > 1 for holders in held)
    if not nested:
        return sum(map(bool, held)) > REPEATED * len(cluster) or knotted > LARGEST_KNOT
    return (
        cluster.title in ("", *(each.title for each in others.values()))
        or any(sizes[name][0] > NESTED_SIZE * sizes[name][1] for name in nested)
        or knotted > len(cluster) / 4
    )


def in_turn(clusters: Sequence[Cluster]) -> list[Cluster]:
    """The best of every kind first, each kind by its share, since ranks hold only within one."""
    totals, seen = Counter(cluster.kind for cluster in clusters), Counter[str]()
    turns = []
    for cluster in clusters:
        turns.append(seen[cluster.kind] / totals[cluster.kind])
        seen[cluster.kind] += 1
    return [clusters[n] for n in sorted(range(len(clusters)), key=turns.__getitem__)]


def caption(result: Result, shown: Sequence[Cluster], show: Show) -> str:
    total = len(result.clusters)
    if len(shown) == total:
        return f"{'All ' * (total > 1)}{counted(total, 'cluster')} of {result.input.name}."
    whole = f"{counted(total, 'cluster')} of {result.input.name}"
    if not (show is None or isinstance(show, int)):
        return f"{len(shown):,} chosen of the {whole}."
    names = {cluster.name for cluster in shown}
    turns = [cluster.name in names for cluster in in_turn(result.clusters)]
    skipped = show is None and not all(turns[: len(shown)])
    without = ", without those that mostly repeat others" * skipped
    return f"The best {len(shown):,} of the {whole}{without}."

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
DEEPEST = 3  # outlines over one another; more cannot be followed by eye


def shown_clusters(result: Result, show: Show) -> list[Cluster]:
    if isinstance(show, int):
        return result.clusters[:show]
    if show is not None:
        return [result.cluster(name) for name in dict.fromkeys(show)]
    shown: list[Cluster] = []
    depth: Counter[Node] = Counter()
    for cluster in in_turn(result.clusters):
        depths = [depth.get(node, 0) for node in cluster.members]
        if cluster.relation == "variant" or sum(d >= DEEPEST for d in depths) > len(cluster) / 4:
            continue
        full = len(depth) + depths.count(0) > READABLE_PROTEINS or len(shown) == READABLE_CLUSTERS
        if shown and full:
            break
        shown.append(cluster)
        depth.update(cluster.members)
    names = {cluster.name for cluster in shown}
    return [cluster for cluster in result.clusters if cluster.name in names]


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
    return f"The best {len(shown):,} of the {whole}{', leaving out near-copies' * skipped}."

"""What became of one run's clusters in another."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from cyplugin.analysis.overlaps import memberships, overlaps

Relation: TypeAlias = Literal[
    "split", "merged", "only in first", "only in second", "changed", "identical"
]
LEGEND = (
    "The overlap score is the share of one cluster that is in the other, times the share of the "
    "other that is in it: 1 for the same proteins. Clusters are paired down to 0.2."
)
# Of a piece, this share lies in the whole and in no other piece; of the whole, in its pieces.
MOST = 2 / 3
FEWEST_SHARED = 2


class Listed(NamedTuple):
    """A cluster to compare."""

    name: str
    title: str
    proteins: Mapping[Hashable, str]  # labels, by keys that mean the same in both runs


@dataclass(frozen=True)
class SharedCluster:
    first: str
    second: str
    shared: int
    first_size: int
    second_size: int
    overlap_score: float


@dataclass(frozen=True)
class ComparedClusters:
    """Clusters of the two runs that belong together. Proteins are given by their labels."""

    relation: Relation
    first: list[str]
    second: list[str]
    title: str
    common: list[str]
    only_first: list[str]
    only_second: list[str]
    overlap_score: float | None  # the pieces of a split or a merge count as one
    explanation: str


@dataclass(frozen=True)
class Comparison:
    rows: list[ComparedClusters]  # every cluster once, with what changed first
    shared: list[SharedCluster]  # the pairs, most alike first
    only_first: list[str]
    only_second: list[str]
    legend: str = LEGEND

    @property
    def identical(self) -> int:
        return sum(row.relation == "identical" for row in self.rows)

    def describe(self) -> str:
        counts = Counter(row.relation for row in self.rows)
        return (
            f"{len(self.shared):,} shared ({self.identical:,} identical), "
            f"{counts['split']:,} split, {counts['merged']:,} merged, "
            f"{len(self.only_first):,} only in the first, "
            f"{len(self.only_second):,} only in the second."
        )


def compare_clusters(first: Sequence[Listed], second: Sequence[Listed]) -> Comparison:
    """Find splits and merges, and pair the rest one to one, most alike first."""
    pairs = overlaps(*memberships([c.proteins for c in first], [c.proteins for c in second]))
    order = np.lexsort((pairs.second, pairs.first, -pairs.scores))
    order = order[pairs.shared[order] >= FEWEST_SHARED]
    ours, theirs = pairs.first[order].tolist(), pairs.second[order].tolist()
    runs, free = (first, second), (dict(enumerate(first)), dict(enumerate(second)))
    # Each cluster's most similar one in the other run.
    nearest = tuple(
        dict(zip(a[::-1], b[::-1], strict=True)) for a, b in ((ours, theirs), (theirs, ours))
    )
    matches = pairs.best_matches_first()
    rows, shared = [], []

    def pair(lowest: float) -> None:
        for i, j, count, score in matches:
            if score >= lowest and i in free[0] and j in free[1]:
                a, b = free[0].pop(i), free[1].pop(j)
                rows.append(_row("identical" if score == 1 else "changed", [a], [b]))
                sizes = len(a.proteins), len(b.proteins)
                shared.append(SharedCluster(a.name, b.name, count, *sizes, score))

    pair(1)
    rows += [_row("split", [whole], parts) for whole, parts in _divided(*free, nearest[1])]
    rows += [_row("merged", parts, [whole]) for whole, parts in _divided(*free[::-1], nearest[0])]
    pair(0)
    for side in (0, 1):
        for number, cluster in free[side].items():
            near = runs[1 - side][nearest[side][number]] if number in nearest[side] else None
            rows.append(_lone_row(cluster, side, near))
    rank = {relation: place for place, relation in enumerate(get_args(Relation))}
    rows.sort(key=lambda row: (rank[row.relation], row.overlap_score or 0))
    only_first, only_second = ([cluster.name for cluster in left.values()] for left in free)
    return Comparison(rows, shared, only_first, only_second)


def _divided(
    wholes: dict[int, Listed], pieces: dict[int, Listed], nearest_whole: Mapping[int, int]
) -> Iterator[tuple[Listed, list[Listed]]]:
    """Each whole that falls into two or more pieces; both are taken out of their dicts."""
    claims = defaultdict(list)
    for number in sorted(pieces, key=lambda number: -len(pieces[number].proteins)):
        if nearest_whole.get(number) in wholes:
            claims[nearest_whole[number]].append(number)
    for whole, numbers in sorted(claims.items()):
        left, chosen = set(wholes[whole].proteins), []
        for number in numbers:
            if len(left & pieces[number].proteins.keys()) >= MOST * len(pieces[number].proteins):
                left -= pieces[number].proteins.keys()
                chosen.append(number)
        if len(chosen) > 1 and len(left) <= (1 - MOST) * len(wholes[whole].proteins):
            yield wholes.pop(whole), [pieces.pop(number) for number in chosen]


def _row(relation: Relation, first: list[Listed], second: list[Listed]) -> ComparedClusters:
    ours, theirs = (
        {key: label for cluster in side for key, label in cluster.proteins.items()}
        for side in (first, second)
    )
    common = [label for key, label in ours.items() if key in theirs]
    count = len(common)
    explanation = (
        f"The same {count} proteins."
        if relation == "identical"
        else f"{count} of the {len(ours)} in the first, and of the {len(theirs)} in the second, "
        "are shared."
    )
    return ComparedClusters(
        relation,
        [cluster.name for cluster in first],
        [cluster.name for cluster in second],
        " / ".join(dict.fromkeys(c.title for c in (*first, *second) if c.title)),
        common,
        [label for key, label in ours.items() if key not in theirs],
        [label for key, label in theirs.items() if key not in ours],
        round(count**2 / (len(ours) * len(theirs)), 6),
        explanation,
    )


def _lone_row(cluster: Listed, side: int, near: Listed | None) -> ComparedClusters:
    other = ("second", "first")[side]
    explanation = f"No cluster of the {other} has two of its proteins."
    if near:
        count = len(cluster.proteins.keys() & near.proteins.keys())
        explanation = (
            f"The nearest in the {other} is {near.name}, which has {count} of its "
            f"{len(cluster.proteins)} proteins among {len(near.proteins)}."
        )
    names, labels = [cluster.name], list(cluster.proteins.values())
    if side:
        return ComparedClusters(
            "only in second", [], names, cluster.title, [], [], labels, None, explanation
        )
    return ComparedClusters(
        "only in first", names, [], cluster.title, [], labels, [], None, explanation
    )

"""Which clusters two runs share."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass

from cyplugin.analysis.overlaps import memberships, overlaps


@dataclass(frozen=True)
class SharedCluster:
    first: str
    second: str
    shared: int
    first_size: int
    second_size: int
    overlap_score: float


@dataclass(frozen=True)
class Comparison:
    shared: list[SharedCluster]  # most alike first
    only_first: list[str]
    only_second: list[str]

    @property
    def identical(self) -> int:
        return sum(pair.shared == pair.first_size == pair.second_size for pair in self.shared)

    def describe(self) -> str:
        return (
            f"{len(self.shared):,} shared ({self.identical:,} identical), "
            f"{len(self.only_first):,} only in the first, "
            f"{len(self.only_second):,} only in the second."
        )


def compare_clusters(
    first: Mapping[str, Collection[Hashable]], second: Mapping[str, Collection[Hashable]]
) -> Comparison:
    """Pair clusters one to one, most alike first, down to an overlap score of 0.2."""
    our_sets, their_sets = ([set(members) for members in run.values()] for run in (first, second))
    ours, theirs = dict(enumerate(first)), dict(enumerate(second))
    pairs = [
        SharedCluster(
            ours.pop(i), theirs.pop(j), shared, len(our_sets[i]), len(their_sets[j]), score
        )
        for i, j, shared, score in overlaps(*memberships(our_sets, their_sets)).best_matches_first()
        if i in ours and j in theirs
    ]
    return Comparison(pairs, list(ours.values()), list(theirs.values()))

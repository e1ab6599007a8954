"""Which reference complexes, and which parts of the clusters, take part in an evaluation."""

from collections.abc import Collection, Hashable, Iterable

from cyplugin.core.errors import InputError

PROTOCOLS = ("standard", "known-only")
MIN_SIZE = 3
MAX_REFERENCE_SIZE = 100


def apply_protocol(
    clusters: Iterable[Iterable[Hashable]],
    references: Iterable[Iterable[Hashable]],
    proteins: Collection[Hashable],
    protocol: str,
) -> tuple[list[frozenset[Hashable]], list[frozenset[Hashable]]]:
    """The clusters and the references to score, given the network's `proteins`."""
    if protocol not in PROTOCOLS:
        raise InputError(f"Unknown protocol {protocol!r}; choose from: {', '.join(PROTOCOLS)}.")
    present = frozenset(proteins)
    predicted = [frozenset(cluster) for cluster in clusters]
    whole = [frozenset(reference) for reference in references]
    parts = [reference & present for reference in whole]
    if protocol == "standard":
        usable = (
            part
            for part, reference in zip(parts, whole, strict=True)
            if MIN_SIZE <= len(part) <= MAX_REFERENCE_SIZE and 2 * len(part) >= len(reference)
        )
        known = list(dict.fromkeys(usable))
    else:
        known = [part for part in parts if len(part) >= MIN_SIZE]
        annotated = frozenset().union(*known)
        predicted = [cluster & annotated for cluster in predicted]
    return [cluster for cluster in predicted if len(cluster) >= MIN_SIZE], known

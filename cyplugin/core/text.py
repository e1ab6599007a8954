"""Small pieces of wording that several fronts share."""

from collections import Counter
from collections.abc import Collection

from cyplugin.core.result import Kind, Result
from cyplugin.core.summary import InputSummary

KIND_NOUNS: dict[Kind, tuple[str, str]] = {
    "complex": ("complex", "complexes"),
    "orthology": ("orthology complex", "orthology complexes"),
    "non-cohesive": ("non-cohesive unit", "non-cohesive units"),
}


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def unused_name(wanted: str, taken: Collection[str]) -> str:
    """`wanted`, or else "wanted 2", "wanted 3" and so on. Case does not tell names apart."""
    folded = {name.casefold() for name in taken}
    names = [wanted, *(f"{wanted} {number}" for number in range(2, len(folded) + 2))]
    return next(name for name in names if name.casefold() not in folded)


def describe_input(summary: InputSummary, uses_weights: bool = True) -> list[str]:
    """Sentences that say which graph is really clustered."""
    weights = f"weighted by {summary.weight_column!r}" if summary.weight_column else "unweighted"
    if summary.weight_column and not uses_weights:
        weights = f"unweighted, as these settings ignore {summary.weight_column!r}"
    size = f"{counted(summary.proteins, 'protein')}, {counted(summary.edges, 'interaction')}"
    lines = [f"{summary.name}: {size}, {weights}."]
    if summary.merged:
        lines.append(f"Merged {counted(summary.merged, 'repeated edge')}.")
    if summary.loops:
        lines.append(f"Dropped {counted(summary.loops, 'loop')}.")
    if summary.missing_weights:
        remedy = "got the median" if summary.weight_column else "left the network unweighted"
        lines.append(f"{counted(summary.missing_weights, 'missing weight')} {remedy}.")
    if summary.min_weight is not None:
        dropped = counted(summary.below_min_weight, "interaction")
        lines.append(f"Dropped {dropped} with a weight below {summary.min_weight:g}.")
    return [*lines, *summary.notes]


def describe_findings(result: Result) -> str:
    if not result.clusters:
        size = result.parameters.get("min_size", 0)
        group = f"{size} or more proteins" if size > 3 else "proteins"
        return f"Found no clusters: no group of {group} here is linked closely enough."
    kinds = Counter(cluster.kind for cluster in result.clusters)
    found = " and ".join(counted(count, *KIND_NOUNS[kind]) for kind, count in kinds.items())
    uses = Counter(member for cluster in result.clusters for member in cluster.members)
    shared = sum(count > 1 for count in uses.values())
    return f"Found {found}, covering {counted(len(uses), 'protein')} ({shared:,} shared)."


def describe_result(result: Result) -> list[str]:
    return [
        *describe_input(result.input, result.uses_weights),
        describe_findings(result),
        *result.notes,
        *result.caveats,
    ]

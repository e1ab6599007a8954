"""Joins the identifiers in a file to the proteins of a network."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from cyplugin.core.errors import InputError
from cyplugin.core.network import Network

LABEL_COLUMN = "name"


@dataclass(frozen=True)
class Join:
    """Which proteins each identifier names. Namesakes in the network all match."""

    column: str
    positions: dict[str, list[int]]  # only the identifiers that matched
    total: int

    @property
    def share(self) -> float:
        return len(self.positions) / self.total if self.total else 0.0

    def proteins(self, identifiers: Iterable[str]) -> list[int]:
        """The network positions of these identifiers, each once, in their order."""
        return list(dict.fromkeys(p for name in identifiers for p in self.positions.get(name, ())))

    def describe(self, source: str) -> str:
        return (
            f"{len(self.positions):,} of {self.total:,} identifiers in {source} "
            f"({self.share:.0%}) matched the network's {self.column!r} column."
        )


def best_join(
    network: Network,
    identifiers: Iterable[str],
    *,
    synonyms: Mapping[str, Sequence[str]] | None = None,
    column: str | None = None,
) -> Join:
    """Join through `column`, or else through the identifier column that matches most."""
    wanted = list(dict.fromkeys(identifiers))
    columns = _identifier_columns(network)
    if column is not None and column not in columns:
        raise InputError(
            f"There is no identifier column {column!r}; the choices are: {', '.join(columns)}."
        )
    spellings = _unambiguous_spellings(wanted, synonyms or {})
    joins = (
        Join(name, _match(columns[name], spellings), len(wanted))
        for name in ([column] if column else columns)
    )
    return max(joins, key=lambda join: len(join.positions))


def join_identifiers(
    network: Network,
    identifiers: Iterable[str],
    source: str,
    *,
    synonyms: Mapping[str, Sequence[str]] | None = None,
    column: str | None = None,
) -> Join:
    """As `best_join`, but nothing matching is an error that shows an identifier from each side."""
    wanted = list(identifiers)
    join = best_join(network, wanted, synonyms=synonyms, column=column)
    if not join.positions:
        theirs = repr(wanted[0]) if wanted else "none"
        values = _identifier_columns(network)[join.column]
        ours = next((repr(value) for value in values if value), "none")
        raise InputError(
            f"No identifier in {source} matches the network {network.summary.name!r}: it has "
            f"{theirs} where the network has {ours}; use one kind of identifier in both."
        )
    return join


def _identifier_columns(network: Network) -> dict[str, Sequence[str | None]]:
    label_column = "label" if LABEL_COLUMN in network.aliases else LABEL_COLUMN
    return {**network.aliases, label_column: network.labels}


def _unambiguous_spellings(
    wanted: list[str], synonyms: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """A synonym counts only if no other protein goes by it."""
    uses = Counter(wanted)
    uses.update(other for name in wanted for other in set(synonyms.get(name, ())))
    return {
        name: [name, *(other for other in synonyms.get(name, ()) if uses[other] == 1)]
        for name in wanted
    }


def _match(values: Sequence[str | None], spellings: dict[str, list[str]]) -> dict[str, list[int]]:
    where = defaultdict(list)
    for position, value in enumerate(values):
        if value:
            where[value].append(position)
    matched = {}
    for name, candidates in spellings.items():
        for spelling in candidates:
            if spelling in where:
                matched[name] = where[spelling]
                break
    return matched

"""Joins identifiers to the proteins of a network, as a biologist would."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np

from cyplugin.core.arrays import IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.network import Network

LABEL_COLUMN = "name"
# An organism's own data covers most of its networks. Another's namesakes, such as CDC42, cover
# about a tenth.
MIN_GENOME_SHARE = 1 / 3
MAX_NAMESAKES = 30  # a part of a name that more proteins have is a tag, and names none of them
MAX_GROUP = 4
_UNIPROT = r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}"
_VERSIONED = r"ENS[A-Z]*\d+|[NXY][MP]_\d+"
# A database or species in front: sp|, uniprotkb:, 9606. A number after HGNC: is no Entrez id.
_PREFIX = re.compile(
    r"\*|[a-z]{2,4}\||(?i:entrez[\w /]*|ncbigene|geneid):|[A-Za-z][\w/-]+:(?=\D)|\d+\.(?=[A-Za-z])"
)
_DECORATION = re.compile(r"[-.|:=*/ ]")
_KEYED = re.compile(r"^\w+=(?=\D)")  # as PANTHER writes UniProtKB=P25788
# An isoform, chain or version behind, or the ".0" that a number gets in pandas.
_SUFFIXED = re.compile(rf"({_UNIPROT})[-.](?:\d+|PRO_\d+)|({_VERSIONED})\.\d+|(\d+)\.0")
_OPAQUE = re.compile(rf"{_UNIPROT}|{_VERSIONED}|\d+|(FBgn|WBGene)\d+|Y[A-P][LR]\d{{3}}[CW](-.)?")


class NoMatchError(InputError):
    """A file and a network have no protein in common."""


def plain_forms(identifier: str) -> list[str]:
    """Each protein of a group such as `IXL;MED29`, without database, isoform or version."""
    if identifier.isalnum():
        return [identifier]
    if not _DECORATION.search(identifier):
        return list(filter(None, identifier.split(";")))
    forms = []
    for entry in map(str.strip, identifier.replace("///", ";").split(";")):
        if entry.isalnum():
            forms.append(entry)
            continue
        prefix = _PREFIX.match(entry)
        for part in filter(None, entry[prefix.end() if prefix else 0 :].split("|")):
            part = _KEYED.sub("", part)
            suffixed = _SUFFIXED.fullmatch(part)
            forms.append(suffixed[suffixed.lastindex or 0] if suffixed else part)
    return forms


def is_opaque(identifier: str) -> bool:
    """Whether it is a database's key rather than a name that people read."""
    return any(_OPAQUE.fullmatch(form) for form in plain_forms(identifier)[:1])


class _Column:
    """One identifier column, indexed from the strictest spelling to the loosest."""

    def __init__(self, values: Sequence[str | None]) -> None:
        self.values = values
        self.exact: dict[str, list[int]] = {}
        for position, value in enumerate(values):
            if value:
                self.exact.setdefault(value, []).append(position)

    @cached_property
    def is_lists(self) -> bool:
        """Whether it lists many synonyms for each protein, rather than a name or a small group."""
        return sum(value.count(";") for value in self.exact) > MAX_GROUP * len(self.exact)

    @cached_property
    def plain(self) -> dict[str, list[int]]:
        forms = [(plain_forms(value), where) for value, where in self.exact.items()]
        index = {form: where for some, where in forms for form in some}
        if len(index) < sum(len(some) for some, _ in forms):
            shared: defaultdict[str, list[int]] = defaultdict(list)
            for form, where in ((f, w) for some, w in forms for f in some if index[f] is not w):
                shared[form] += where
            for form, where in shared.items():
                index[form] = sorted({*where, *index[form]})
                if len(index[form]) > MAX_NAMESAKES:
                    del index[form]
        return index

    @cached_property
    def folded(self) -> dict[str, list[int]]:
        """Without the names that only case tells apart, as it does the fly's dl and Dl."""
        if self.is_lists:
            return {}
        uses = Counter(map(str.casefold, self.plain))
        return {f.casefold(): where for f, where in self.plain.items() if uses[f.casefold()] == 1}


class Directory:
    """Looks proteins up by any of their identifier columns."""

    def __init__(self, columns: Mapping[str, Sequence[str | None]]) -> None:
        self.columns = {title: _Column(values) for title, values in columns.items()}
        self.size = max(map(len, columns.values()))

    def naming_columns(self) -> list[_Column]:
        """The columns by which these proteins can be looked up elsewhere; the labels come first."""
        first, *rest = self.columns.values()
        return [first, *(column for column in rest if not column.is_lists)]

    def __contains__(self, name: str) -> bool:
        """Whether a protein is spelled exactly so."""
        return any(name in column.exact for column in self.columns.values())

    def find(self, name: str, any_case: bool = True) -> list[int]:
        for column in self.columns.values():
            if name in column.exact:
                return column.exact[name]
        forms = plain_forms(name)
        for column in self.columns.values():
            for form in forms:
                if found := column.plain.get(form):
                    return found
                if any_case and (found := column.folded.get(form.casefold())):
                    return found
        return []


_directories: WeakKeyDictionary[Network, Directory] = WeakKeyDictionary()


def directory_of(network: Network) -> Directory:
    if network not in _directories:
        label = "label" if LABEL_COLUMN in network.aliases else LABEL_COLUMN
        _directories[network] = Directory({label: network.labels, **network.aliases})
    return _directories[network]


@dataclass(frozen=True)
class Join:
    """Which proteins each identifier names. Namesakes in the network all match."""

    column: str
    positions: dict[str, list[int]]  # only the identifiers that matched
    total: int
    size: int = 0  # of the network
    other_case: int = 0  # identifiers that matched only in another letter case

    @property
    def share(self) -> float:
        """Of the identifiers."""
        return len(self.positions) / self.total if self.total else 0.0

    @cached_property
    def covered(self) -> int:
        return len(set(chain.from_iterable(self.positions.values())))

    @property
    def coverage(self) -> float:
        """Of the network."""
        return self.covered / self.size if self.size else 0.0

    def proteins(self, identifiers: Iterable[str]) -> list[int]:
        """The network positions of these identifiers, each once, in their order."""
        matched = filter(None, map(self.positions.get, identifiers))
        return list(dict.fromkeys(chain.from_iterable(matched)))

    def describe(self, source: str) -> str:
        case = f" ({self.other_case:,} in another letter case)" * bool(self.other_case)
        return (
            f"{len(self.positions):,} of {self.total:,} identifiers in {source} matched the "
            f"{self.column!r} column{case}, covering {self.coverage:.0%} of the network "
            f"({self.covered:,} of {self.size:,} proteins)."
        )


def best_join(
    network: Network | Directory,
    identifiers: Iterable[str],
    *,
    synonyms: Mapping[str, Sequence[str]] | None = None,
    column: str | None = None,
    exact: bool = False,
    any_case: bool = False,
) -> Join:
    """Join through `column`, or else through the column that matches most and then the others.

    With `exact`, a name that the network has stands for that protein alone, without its isoforms.
    `any_case` is for identifiers of the network's own species: case tells others' symbols apart.
    """
    wanted = list(dict.fromkeys(identifiers))
    directory = network if isinstance(network, Directory) else directory_of(network)
    columns = directory.columns
    if column is not None and column not in columns:
        raise InputError(
            f"There is no identifier column {column!r}; the choices are: {', '.join(columns)}."
        )
    own = {name: plain_forms(name) for name in wanted}
    others = _unambiguous_synonyms(wanted, synonyms or {})
    forms = set(chain(*own.values(), *others.values()))
    lower = set(map(str.casefold, chain(*own.values()))) if any_case else set()

    def merit(title: str) -> tuple[int, int]:
        strict = len(columns[title].plain.keys() & forms)
        return max(strict, len(columns[title].folded.keys() & lower) if lower else 0), strict

    best, *rest = [column] if column else sorted(columns, key=merit, reverse=True)
    positions, folded = _match(columns[best], own, others, exact, any_case)
    claimed = set(chain.from_iterable(positions.values()))
    for title in rest:
        # A number means something else in every column, and an old name may be several proteins'.
        left = {n: some for n, some in own.items() if n not in positions and not n.isdigit()}
        for name, found in _match(columns[title], left, others, exact, any_case)[0].items():
            if len(found) == 1 and found[0] not in claimed:
                positions[name] = found
                claimed.update(found)
    return Join(best, positions, len(wanted), directory.size, folded)


def join_identifiers(
    network: Network,
    identifiers: Iterable[str],
    source: str,
    *,
    synonyms: Mapping[str, Sequence[str]] | None = None,
    column: str | None = None,
    exact: bool = False,
    any_case: bool = False,
) -> Join:
    """As `best_join`, but it is an error if nothing matches."""
    wanted = list(dict.fromkeys(identifiers))
    join = best_join(
        network, wanted, synonyms=synonyms, column=column, exact=exact, any_case=any_case
    )
    if not join.positions:
        raise no_match(network, wanted[0] if wanted else "", source, join.column)
    return join


def no_match(network: Network, example: str, source: str, column: str | None = None) -> InputError:
    values = directory_of(network).columns[column].values if column else network.labels
    return NoMatchError(
        f"No identifier in {source} matches the network {network.summary.name!r}: it has "
        f"{example!r:.60} where the network has {next(filter(None, values), '')!r}; check the "
        "organism, or join the two with a table of synonyms (--id-map)."
    )


@dataclass(frozen=True, eq=False)
class Pairing:
    positions: IntArray  # each protein's position in the other network, or -1
    note: str


def pair_proteins(network: Network, other: Network) -> Pairing:
    """Find one network's proteins in another, through whichever of their columns agree most."""
    offers = []
    for column in directory_of(network).naming_columns():
        found = best_join(other, column.exact, exact=True, any_case=True).positions
        offers.append(np.array([found.get(v or "", [-1])[0] for v in column.values], np.int32))
    positions, *rest = sorted(offers, key=lambda offer: -np.count_nonzero(offer >= 0))
    for offer in rest:
        free = (positions < 0) & ~np.isin(offer, positions)
        positions[free] = offer[free]
    shared, name = np.count_nonzero(positions >= 0), repr(other.summary.name)
    if not shared:
        raise no_match(network, next(iter(other.labels), ""), name)
    note = f"{name} has {shared:,} of the {len(network):,} proteins ({shared / len(network):.0%})."
    return Pairing(positions, note)


def _unambiguous_synonyms(
    wanted: list[str], synonyms: Mapping[str, Sequence[str]]
) -> dict[str, list[str]]:
    """A synonym counts only if no other protein goes by it."""
    forms = {
        name: dict.fromkeys(form for other in synonyms[name] for form in plain_forms(other))
        for name in wanted
        if name in synonyms
    }
    uses = Counter(chain(wanted, *forms.values()))
    return {name: [form for form in some if uses[form] == 1] for name, some in forms.items()}


def _match(
    column: _Column,
    own: dict[str, list[str]],
    others: dict[str, list[str]],
    exact: bool,
    any_case: bool,
) -> tuple[dict[str, list[int]], int]:
    """What each name stands for, and how many needed another case. Stricter spellings go first."""

    def named(forms: Iterable[str], index: dict[str, list[int]]) -> list[int]:
        return [position for form in forms for position in index.get(form, ())]

    matched, plain = {}, column.plain
    for name, forms in own.items():
        found = column.exact.get(name)
        if not (found and exact):
            looser = plain.get(forms[0]) if len(forms) == 1 else named(forms, plain)
            if looser and looser is not found:
                found = list(dict.fromkeys([*(found or ()), *looser]))
        if found:
            matched[name] = found
    # Most names of a large file are in no column of a small network.
    spelled = column.folded if any_case else {}
    left = [
        name
        for name, forms in own.items()
        if name not in matched
        and (others.get(name) or len(forms) != 1 or forms[0].casefold() in spelled)
    ]
    claimed = set(chain.from_iterable(matched.values()))
    folded = 0
    for name in left:
        found = named(others.get(name, ()), column.plain)
        if not (strict := bool(found)) and any_case:
            found = named(map(str.casefold, own[name]), column.folded)
        if found := [position for position in dict.fromkeys(found) if position not in claimed]:
            matched[name], folded = found, folded + (not strict)
    return matched, folded

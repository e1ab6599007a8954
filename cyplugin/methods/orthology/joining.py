"""Finds the members of ortholog groups in the networks."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from scipy import sparse

from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import Join, best_join, no_match
from cyplugin.core.network import Network
from cyplugin.core.orthologs import Orthologs
from cyplugin.methods.orthology.names import organism, words

# The groups that each identifier is in.
Places: TypeAlias = dict[str, list[int]]


@dataclass(frozen=True)
class JoinedGroups:
    """One species' side of the ortholog groups."""

    groups: sparse.csr_array  # proteins × groups, boolean
    share: float
    note: str


def check_species(networks: Mapping[str, Network]) -> list[str]:
    """The species, in the order that breaks ties."""
    if len(networks) < 2:
        raise InputError(f"Give the networks of at least two species, not {len(networks)}.")
    return sorted(networks)


def join_orthologs(
    networks: Mapping[str, Network], orthologs: Orthologs, id_column: str | None = None
) -> dict[str, JoinedGroups]:
    """Each species' proteins in each group. Species that have no network are ignored."""
    species = check_species(networks)
    labelled, unlabelled = _places(orthologs)
    # Networks from files lack the columns of those from Cytoscape, and then use their best one.
    having = [name for name in species if id_column in networks[name].aliases] or species
    columns = {name: id_column if name in having else None for name in species}
    joins = _join_labels(networks, labelled, orthologs, columns)
    loose = {
        name: best_join(
            networks[name], unlabelled, synonyms=orthologs.synonyms, column=columns[name]
        )
        for name in species
        if name not in joins and unlabelled
    }
    settled = _settle(unlabelled, loose)
    found = {}
    for name in species:
        warning = ""
        if name in joins:
            label, join = joins[name]
            if _other_species(name, label):
                warning = (
                    f" The network given as {name!r} has the identifiers of {label!r}, and was "
                    "joined as that: the species' names seem to be swapped."
                )
            places, source = labelled[label], f"{orthologs.name} under {label!r}"
        elif name in loose and loose[name].positions:
            # With no labels, what another network claims is not this one's to match.
            others = {i for other in loose if other != name for i in loose[other].positions}
            own = loose[name]
            join = replace(own, total=own.total - len(others - set(own.positions)))
            places, source = settled[name], orthologs.name
        else:
            taken = {label for label, _ in joins.values()}
            spare = {label: labelled[label] for label in labelled if label not in taken}
            claimed = {i for other in loose.values() for i in other.positions}
            strays = sorted(unlabelled, key=lambda i: (i in claimed, i))
            raise _nothing_joins(name, networks[name], spare, strays, orthologs, columns[name])
        matrix = _matrix(join, places, (len(networks[name]), len(orthologs.groups)))
        found[name] = JoinedGroups(matrix, join.share, join.describe(source) + warning)
    _require_links(found, orthologs, bool(loose))
    return found


def _places(orthologs: Orthologs) -> tuple[dict[str, Places], Places]:
    """Labels that differ only in case are one label."""
    given: defaultdict[str | None, Places] = defaultdict(lambda: defaultdict(list))
    for number, group in enumerate(orthologs.groups):
        for label, identifier in group:
            given[label][identifier].append(number)
    labelled: dict[str, Places] = {}
    spellings: dict[str, str] = {}
    for label in sorted(filter(None, given)):
        merged = labelled.setdefault(spellings.setdefault(label.casefold(), label), given[label])
        if merged is not given[label]:
            for identifier, groups in given[label].items():
                merged[identifier] += groups
    return labelled, given[None]


def _join_labels(
    networks: Mapping[str, Network],
    labelled: dict[str, Places],
    orthologs: Orthologs,
    columns: Mapping[str, str | None],
) -> dict[str, tuple[str, Join]]:
    """Pair networks with labels one to one, by their identifiers; names settle close calls."""
    offers = {
        (name, label): best_join(
            networks[name],
            identifiers,
            synonyms=orthologs.synonyms,
            column=columns[name],
            any_case=_same_species(name, label),
        )
        for name in sorted(networks)
        for label, identifiers in labelled.items()
    }
    # Letter case is all that tells a human symbol from a mouse's.
    counts = {pair: len(join.positions) - join.other_case for pair, join in offers.items()}
    most: Counter[str] = Counter()
    for (name, label), join in list(offers.items()):
        own = [
            n for (one, other), n in counts.items() if one == name and _same_species(name, other)
        ]
        needed = max(min(join.total, join.size) / 2, 2 * max(own, default=join.total), 2)
        swapped = counts[name, label] > needed
        if _other_species(name, label) and not swapped:
            del offers[name, label]
        else:
            most[name] = max(most[name], counts[name, label])

    def merit(pair: tuple[str, str]) -> tuple[int, int, int]:
        name, label = pair
        # A letter is a name only by chance: InParanoid calls its two species A and B.
        patience = 2 if len(label) == 1 else 10
        named = _same_species(name, label) and patience * counts[pair] > most[name]
        return (
            named + (named and words(name) == words(label)),
            counts[pair],
            len(offers[pair].positions),
        )

    chosen: dict[str, tuple[str, Join]] = {}
    for name, label in sorted(offers, key=merit, reverse=True):
        if (
            offers[name, label].positions
            and name not in chosen
            and label not in dict(chosen.values())
        ):
            chosen[name] = label, offers[name, label]
    return chosen


def _same_species(name: str, label: str) -> bool:
    return words(name) == words(label) or organism(name) == organism(label) is not None


def _other_species(name: str, label: str) -> bool:
    """Whether shared identifiers can only be namesakes, as yeast's and our CDC42 are."""
    return len({organism(name), organism(label), None}) == 3


def _settle(places: Places, joins: dict[str, Join]) -> dict[str, Places]:
    """Give identifiers without a label to species.

    One that is in several networks goes to those that its group would otherwise lack; where that
    leaves several identifiers for several species, they cannot be told apart and are left out.
    """
    settled: dict[str, Places] = {name: defaultdict(list) for name in joins}
    present: defaultdict[int, set[str]] = defaultdict(set)
    doubtful = defaultdict(list)
    for identifier, groups in places.items():
        owners = {name for name, join in joins.items() if identifier in join.positions}
        for group in groups:
            if len(owners) > 1:
                doubtful[group].append((identifier, owners))
            elif owners:
                present[group] |= owners
                settled[min(owners)][identifier].append(group)
    for group, members in doubtful.items():
        for identifier, owners in members:
            lacking = owners - present[group]
            if len(lacking) == 1 or len(members) == 1:
                for name in lacking:
                    settled[name][identifier].append(group)
    return settled


def _matrix(join: Join, places: Places, shape: tuple[int, int]) -> sparse.csr_array:
    cells = [
        (protein, group)
        for identifier, proteins in join.positions.items()
        for protein in proteins
        for group in places.get(identifier, ())
    ]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(rows), bool), (rows, columns)), shape=shape)


def _nothing_joins(
    name: str,
    network: Network,
    spare: dict[str, Places],
    strays: list[str],
    orthologs: Orthologs,
    id_column: str | None,
) -> InputError:
    """Show an identifier of the label that was most likely meant."""
    labels = [label for label in spare if not _other_species(name, label)]
    labels.sort(key=lambda label: not _same_species(name, label))
    examples = sorted(spare[labels[0]]) if labels else strays
    if examples and not best_join(network, examples[:1], column=id_column).positions:
        return InputError(f"{name}: {no_match(network, examples[0], orthologs.name, id_column)}")
    listed = sorted({(label or "", i) for group in orthologs.groups for label, i in group})[::-1]
    examples = [f"{label!r} (such as {i!r})" for label, i in sorted(dict(listed).items())[:5]]
    return InputError(
        f"No species in {orthologs.name} is left for {name!r}, whose network has "
        f"{next(iter(network.labels), 'no proteins')!r}: it has {', '.join(examples) or 'none'}."
    )


def _require_links(found: dict[str, JoinedGroups], orthologs: Orthologs, unlabelled: bool) -> None:
    species_in_group = sum(one.groups.sum(axis=0) > 0 for one in found.values())
    if np.max(species_in_group) < 2:
        advice = "; say each identifier's species in a group/species/id table" * unlabelled
        raise InputError(
            f"No group in {orthologs.name} links proteins of two of the networks{advice}."
        )

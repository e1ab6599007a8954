"""Sorts sequence scores by the two species that they join."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TypeAlias

import numpy as np
from scipy import sparse

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.identifiers import best_join, join_identifiers
from cyplugin.core.network import Network
from cyplugin.core.orthologs import SequenceScores
from cyplugin.core.progress import Progress
from cyplugin.methods.orthology.names import species_in

# Two species in sorted order, and a matrix with the first one's proteins as rows.
PairScores: TypeAlias = dict[tuple[str, str], sparse.csr_array]
Hits: TypeAlias = tuple[IntArray, IntArray, FloatArray]

# The columns are taken against the order of the file's name if that joins this many times more.
SWAP_EVIDENCE = 4


def sequence_similarity(
    networks: Mapping[str, Network], tables: Sequence[SequenceScores], progress: Progress
) -> tuple[PairScores, list[str]]:
    """Each score over sqrt(best(u) × best(v)), so that mutual best hits have 1; and notes."""
    if not tables:
        raise InputError("Give at least one file of sequence scores.")
    hits: defaultdict[tuple[str, str, bool], list[Hits]] = defaultdict(list)
    notes = []
    for number, table in enumerate(tables):
        progress.report(number / len(tables), f"Matching {table.name} to the networks")
        found, note = _hits(networks, table)
        for pair, some in found.items():
            # Similarities from 0 to 1 and bit scores can be compared only once they are scaled.
            hits[*pair, bool(table.scores.max() <= 1)].append(some)
        notes += [*table.notes, note]
    similarity: PairScores = {}
    for (first, second, _), parts in sorted(hits.items()):
        scaled = _relative_to_best(parts, (len(networks[first]), len(networks[second])))
        similarity[first, second] = scaled.maximum(similarity.get((first, second), scaled))
    for name in sorted(networks):
        if not any(name in pair for pair in similarity):
            _refuse(name, networks, tables)
    return similarity, notes


def _hits(
    networks: Mapping[str, Network], table: SequenceScores
) -> tuple[dict[tuple[str, str], Hits], str]:
    """The rows of one file that join proteins of two species."""
    numbers = {name: n for n, name in enumerate(dict.fromkeys([*table.first, *table.second]))}
    columns = [np.array([numbers[i] for i in ids], np.int64) for ids in (table.first, table.second)]
    proteins = {
        name: _proteins(networks[name], numbers, table.synonyms) for name in sorted(networks)
    }
    owners = _owners(
        {name: np.diff(matrix.indptr) > 0 for name, matrix in proteins.items()}, columns, table
    )
    found, counts = {}, []
    for first, second in combinations(proteins, 2):
        parts = []
        for left, right in ((0, 1), (1, 0)):
            kept = owners[left][first][columns[left]] & owners[right][second][columns[right]]
            rows = np.flatnonzero(kept & (table.scores > 0))
            # An identifier stands for all its namesakes in a network.
            place, here = proteins[first][columns[left][rows]].nonzero()
            again, there = proteins[second][columns[right][rows[place]]].nonzero()
            parts.append((here[again], there, table.scores[rows[place[again]]]))
        here, there, scores = map(np.concatenate, zip(*parts, strict=True))
        if len(scores):
            found[first, second] = here, there, scores
            counts.append(f"{len(scores):,} join {first} to {second}")
    used = ", ".join(counts) or "none joins the networks of two species"
    return found, f"Of the {len(table.scores):,} scores in {table.name}, {used}."


def _proteins(
    network: Network, numbers: dict[str, int], synonyms: Mapping[str, Sequence[str]]
) -> sparse.csr_array:
    """Identifiers × the proteins that they name."""
    join = best_join(network, numbers, synonyms=synonyms)
    cells = [(numbers[name], p) for name, positions in join.positions.items() for p in positions]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    return sparse.csr_array(
        (np.ones(len(rows), bool), (rows, columns)), shape=(len(numbers), len(network))
    )


def _owners(
    known: dict[str, BoolArray], columns: list[IntArray], table: SequenceScores
) -> list[dict[str, BoolArray]]:
    """For each column, which identifiers belong to each species."""
    covered = [
        {
            name: mask & (np.bincount(column, minlength=len(mask)) > 0)
            for name, mask in known.items()
        }
        for column in columns
    ]
    named = species_in(table.name, known)
    if len(named) != 2:
        return [_column_owners(column, None, table) for column in covered]
    straight, swapped = (
        covered[0][a].sum() * covered[1][b].sum() for a, b in (named, reversed(named))
    )
    if swapped > SWAP_EVIDENCE * straight:
        named.reverse()
    return [_column_owners(*both, table) for both in zip(covered, named, strict=True)]


def _column_owners(
    covered: dict[str, BoolArray], named: str | None, table: SequenceScores
) -> dict[str, BoolArray]:
    """A species is in a column unless its identifiers there are mostly another's namesakes.

    An identifier that two species in one column share is left out.
    """
    ranked = sorted(covered, key=lambda name: (name != named, -covered[name].sum()))
    best, runner_up = (covered[name] for name in ranked[:2])
    if named is None and best.any() and (best == runner_up).all():
        raise InputError(
            f"The identifiers in {table.name} fit {ranked[0]!r} and {ranked[1]!r} alike; put the "
            f"species of its two columns in the file's name, as in {ranked[0]}-{ranked[1]}.evals."
        )
    claims = np.zeros(len(best), int)
    present = set()
    for name in ranked:
        shared = np.count_nonzero(claims[covered[name]])
        if 2 * shared <= min(covered[name].sum(), np.count_nonzero(claims)):
            claims += covered[name]
            present.add(name)
    return {name: mask & (claims == 1) & (name in present) for name, mask in covered.items()}


def _relative_to_best(parts: list[Hits], shape: tuple[int, int]) -> sparse.csr_array:
    rows, columns, scores = map(np.concatenate, zip(*parts, strict=True))
    keys, cells = np.unique(rows.astype(np.int64) * shape[1] + columns, return_inverse=True)
    scores = _largest(scores, cells)
    rows, columns = np.divmod(keys, shape[1])
    scale = np.sqrt(_largest(scores, rows)[rows]) * np.sqrt(_largest(scores, columns)[columns])
    return sparse.csr_array((scores / scale, (rows, columns)), shape=shape)


def _largest(values: FloatArray, owners: IntArray) -> FloatArray:
    largest = np.zeros(owners.max() + 1)
    np.maximum.at(largest, owners, values.astype(float))
    return largest


def _refuse(name: str, networks: Mapping[str, Network], tables: Sequence[SequenceScores]) -> None:
    """Say why a species has no scores, blaming a network that no identifier joins first."""
    identifiers = {i for table in tables for ids in (table.first, table.second) for i in ids}
    synonyms = {i: others for table in tables for i, others in table.synonyms.items()}
    claimed = {
        i
        for network in networks.values()
        for i in best_join(network, identifiers, synonyms=synonyms).positions
    }
    strays_first = sorted(identifiers, key=lambda i: (i in claimed, i))
    for species in sorted(networks):
        try:
            join_identifiers(networks[species], strays_first, "the scores", synonyms=synonyms)
        except InputError as error:
            raise InputError(f"{species}: {error}") from None
    raise InputError(
        f"No sequence score joins {name!r} to another species; add a search of its proteins "
        "against those of another network."
    )

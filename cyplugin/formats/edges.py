"""Gathers the rows of a table into an `EdgeTable`."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable
from cyplugin.formats.numbers import read_numbers
from cyplugin.formats.organisms import ALL_ORGANISMS, choose_organism, organism_key
from cyplugin.formats.tables import Table

ORGANISM = "organism"
ID_COLUMN = "id"
# What a spreadsheet makes of SEPT2 or MARCH1.
_DATE = re.compile(r"^(?:\d\d?-(?:Mar|Sep|Oct|Dec)|\d{4}-\d\d-\d\d(?: 00:00:00)?)$", re.MULTILINE)


@dataclass(frozen=True)
class EdgeOptions:
    """The options of `read_edge_table`."""

    weight: str | int | None
    columns: Sequence[str | int] | None
    organism: str | int | None
    header: bool | None
    genetic: bool


class EdgeCollector:
    def __init__(self, table: Table, weight_column: str | None) -> None:
        self.table, self.weight_column = table, weight_column
        self.notes = list(table.notes)
        self.positions: defaultdict[str, int] = defaultdict(count().__next__)
        self.attributes: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._ends: tuple[list[IntArray], list[IntArray]] = ([], [])
        self._weights: list[FloatArray] = []

    def add(
        self, lines: Sequence[int], sources: list[str], targets: list[str], weights: list[str]
    ) -> None:
        for parts, names in zip(self._ends, (sources, targets), strict=True):
            parts.append(np.fromiter(map(self.positions.__getitem__, names), np.int32, len(names)))
        if "" in self.positions:
            rows = zip(lines, sources, targets, strict=True)
            line = next(line for line, source, target in rows if not (source and target))
            raise self.table.error(line, "an interaction needs the names of two proteins")
        if self.weight_column is not None:
            self._weights.append(read_numbers(self.table, lines, weights, "weight"))

    def describe(self, column: str, ids: Sequence[str], values: Sequence[str]) -> None:
        """Record another identifier, or the `ORGANISM`, of some proteins."""
        given = zip(ids, values, strict=True)
        self.attributes[column].update(pair for pair in given if pair[1] not in ("", "-"))

    def finish(
        self, options: EdgeOptions, *, label_column: str | None = None, id_column: str = ID_COLUMN
    ) -> EdgeTable:
        if not self.positions:
            raise InputError(" ".join([f"{self.table.name} has no interactions.", *self.notes]))
        ids = list(self.positions)
        sources, targets = (
            np.concatenate(parts or [np.zeros(0, np.int32)]) for parts in self._ends
        )
        weights = np.concatenate(self._weights) if self._weights else None
        if weights is not None and np.isnan(weights).all():
            weights = self.weight_column = None
        taxa = self.attributes.pop(ORGANISM, {})
        if taxa and (kept := self._one_organism(ids, taxa, sources, targets, options)) is not None:
            used, ends = np.unique([sources[kept], targets[kept]], return_inverse=True)
            sources, targets = ends.reshape(2, -1)
            ids = [ids[position] for position in used.tolist()]
            weights = weights[kept] if weights is not None else None
        labels = self.attributes.pop(label_column or "", {})
        aliases = {
            key: list(map(known.get, ids)) for key, known in self.attributes.items() if known
        }
        edges = EdgeTable(ids, sources, targets, weights, self.weight_column, aliases=aliases)
        if labels:
            self.notes.append(f"Named the proteins by {label_column!r}.")
            edges = readable(replace(edges, names=[labels.get(key, key) for key in ids]), id_column)
        if dates := _DATE.findall("\n".join(edges.names or ids)):
            self.notes.append(f"A spreadsheet has turned names into dates, such as {min(dates)!r}.")
        return replace(edges, name=self.table.stem, notes=self.notes)

    def _one_organism(
        self,
        ids: list[str],
        taxa: Mapping[str, str],
        sources: IntArray,
        targets: IntArray,
        options: EdgeOptions,
    ) -> BoolArray | None:
        """Which edges to keep, or None for all."""
        known = [organism_key(taxa.get(key, "")) for key in ids]
        codes = {key: code for code, key in enumerate(dict.fromkeys(known))}
        species = np.array([codes[key] for key in known], np.int32)
        within = species[sources] == species[targets]
        if options.organism is None and 2 * within.sum() < len(within):
            self.notes.append("Kept every organism, as most interactions join two of them.")
            return None
        tally = np.bincount(species[sources[within]], minlength=len(codes))
        counts = Counter({key: int(tally[code]) for key, code in codes.items() if tally[code]})
        if not counts and organism_key(options.organism or "") != ALL_ORGANISMS:
            raise InputError(f"{self.table.name} has no interaction within one organism.")
        chosen = choose_organism(counts, options.organism, self.table.name)
        if chosen is None or counts[chosen] == len(within):
            return None
        self.notes.append(
            f"Kept the {counts[chosen]:,} interactions within the organism {chosen}, "
            f"and left out {len(within) - counts[chosen]:,} with others."
        )
        return np.asarray(within & (species[sources] == codes[chosen]))


def readable(edges: EdgeTable, id_column: str = ID_COLUMN) -> EdgeTable:
    """Let names stand for the nodes; namesakes are told apart as "name (id)"."""
    ids = [str(node) for node in edges.nodes]
    names = edges.labels or edges.names or ids
    uses = Counter(names)
    taken, nodes = set(names), []
    for name, key in zip(names, ids, strict=True):
        node = name
        while uses[name] > 1 and node in taken:
            node = f"{node} ({key})"
        taken.add(node)
        nodes.append(node)
    aliases = {id_column: ids, **edges.aliases} if id_column and nodes != ids else edges.aliases
    return replace(edges, nodes=nodes, aliases=aliases)

"""Interactions as they were read (`EdgeTable`), and the simple graph made of them (`Network`)."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property

import numpy as np

from cyplugin.core.arrays import BoolArray, FloatArray, IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.ordering import canonical_order
from cyplugin.core.pull_downs import PullDowns
from cyplugin.core.summary import InputSummary, Node, Statement
from cyplugin.core.weights import as_confidences

RANKED = "The values of {!r} are amounts, not confidences, so their ranks were used."


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """An undirected simple graph in CSR form.

    Proteins stand in an order that depends only on their names and links, so that breaking ties
    by index gives one result whatever the order of the input. Each edge fills two slots.
    """

    nodes: list[Node]  # the caller's identifiers; SUIDs for a network from Cytoscape
    labels: list[str]
    indptr: IntArray  # int64
    indices: IntArray  # int32, ascending within a row
    weights: FloatArray  # float64 confidences; ones when unweighted
    aliases: Mapping[str, Sequence[str | None]]  # identifier column -> a value per protein
    summary: InputSummary
    _: KW_ONLY
    measurements: Mapping[str, FloatArray] = field(default_factory=dict)  # NaN where blank
    pull_downs: PullDowns | None = None
    given_weights: FloatArray | None = None  # if `weights` are their ranks

    def __len__(self) -> int:
        return len(self.nodes)

    def __repr__(self) -> str:
        return f"<Network {self.summary.name!r}: {len(self)} proteins, {self.edge_count} edges>"

    @property
    def edge_count(self) -> int:
        return len(self.indices) // 2

    @property
    def shown_weights(self) -> FloatArray:
        """The weights in the user's units, which are those of `min_weight`."""
        return self.weights if self.given_weights is None else self.given_weights

    @cached_property
    def index(self) -> dict[Node, int]:
        return {node: position for position, node in enumerate(self.nodes)}

    @cached_property
    def rows(self) -> IntArray:
        """The protein whose row each slot is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.indptr))

    @cached_property
    def _keys(self) -> IntArray:
        return self.rows.astype(np.int64) * len(self) + self.indices

    def edges(self) -> tuple[IntArray, IntArray, IntArray]:
        """Each edge once: its lower end, its higher end and its slot."""
        slots = np.flatnonzero(self.rows < self.indices)
        return self.rows[slots], self.indices[slots], slots

    def slots(self, sources: IntArray, targets: IntArray) -> IntArray:
        """The slot of each pair, or -1 where there is no edge."""
        wanted = sources.astype(np.int64) * len(self) + targets
        if not self.edge_count:
            return np.full(len(wanted), -1)
        found = np.minimum(np.searchsorted(self._keys, wanted), len(self._keys) - 1)
        return np.where(self._keys[found] == wanted, found, -1)

    def edges_among(self, members: IntArray) -> tuple[IntArray, IntArray, IntArray]:
        """The edges inside a cluster: both ends as positions in `members`, and their slots."""
        starts = self.indptr[members]
        degrees = self.indptr[np.asarray(members) + 1] - starts
        first = np.repeat(np.arange(len(members)), degrees)
        slots = np.arange(len(first)) + (starts - degrees.cumsum() + degrees)[first]
        by_protein = np.argsort(members)
        found = np.searchsorted(members, self.indices[slots], sorter=by_protein)
        second = by_protein[np.minimum(found, len(members) - 1)]
        inside = np.flatnonzero((first < second) & (members[second] == self.indices[slots]))
        inside = inside[np.argsort(first[inside] * len(members) + second[inside])]
        return first[inside], second[inside], slots[inside]

    def positions(self, nodes: Sequence[Node]) -> IntArray:
        return np.array([self.index[node] for node in nodes], dtype=np.int32)

    def subnetwork(self, positions: IntArray, kept_edges: BoolArray | None = None) -> Network:
        """These proteins and the edges among them; `kept_edges` is a mask over `edges()`."""
        sources, targets, slots = self.edges()
        if kept_edges is not None:
            sources, targets, slots = sources[kept_edges], targets[kept_edges], slots[kept_edges]
        keepers = np.full(len(self), -1)
        keepers[positions] = positions
        whole = EdgeTable(
            self.nodes,
            sources,
            targets,
            self.weights[slots] if self.summary.weight_column else None,
            self.summary.weight_column,
            names=self.labels,
            aliases=self.aliases,
            measurements=self.measurements,
            pull_downs=self.pull_downs,
        )
        part = whole.among(keepers).simplify(as_they_are=True)
        size = {key: getattr(part.summary, key) for key in ("proteins", "edges", "fingerprint")}
        given = self.given_weights
        if given is not None:
            here = self.positions(part.nodes)
            given = given[self.slots(here[part.rows], here[part.indices])]
        return replace(part, summary=replace(self.summary, **size), given_weights=given)


@dataclass(eq=False)
class EdgeTable:
    """Interactions in the order of their source, loops and repeats included."""

    nodes: Sequence[Node]
    sources: IntArray  # positions in `nodes`
    targets: IntArray
    weights: FloatArray | None = None  # NaN where blank
    weight_column: str | None = None
    names: Sequence[str] | None = None  # what survives reopening; by default `str(node)`
    labels: Sequence[str] | None = None  # what people read; by default the names
    aliases: Mapping[str, Sequence[str | None]] = field(default_factory=dict)
    name: str = "network"
    notes: Sequence[str] = ()  # the choices that the reader made, as sentences
    statements: Sequence[Statement] = ()
    measurements: Mapping[str, FloatArray] = field(default_factory=dict)
    pull_downs: PullDowns | None = None
    min_weight: float | None = None
    where: tuple[str, ...] = ()

    def among(self, keepers: IntArray) -> EdgeTable:
        """Each node becomes its keeper, or goes with its edges if that is -1."""
        picks = np.unique(keepers[keepers >= 0])
        place = np.where(keepers >= 0, np.searchsorted(picks, keepers), -1)
        sources, targets = place[self.sources], place[self.targets]
        rows, kept = (sources >= 0) & (targets >= 0), picks.tolist()
        return replace(
            self,
            nodes=[self.nodes[i] for i in kept],
            sources=sources[rows],
            targets=targets[rows],
            weights=None if self.weights is None else self.weights[rows],
            names=self.names and [self.names[i] for i in kept],
            labels=self.labels and [self.labels[i] for i in kept],
            aliases={key: [values[i] for i in kept] for key, values in self.aliases.items()},
            measurements={key: values[picks] for key, values in self.measurements.items()},
            pull_downs=self.pull_downs and self.pull_downs.moved(place, len(picks)),
        )

    def simplify(self, min_weight: float | None = None, *, as_they_are: bool = False) -> Network:
        """Drop loops and edges below `min_weight`, and merge repeats to their largest weight.

        An edge with no weight gets the median of the others, which neither favours nor hides it.
        Counts and the like become ranks, unless they are wanted `as_they_are`.
        """
        min_weight = self.min_weight if min_weight is None else min_weight
        size = len(self.nodes)
        low, high, weights, loops = self._merged_edges()
        merged = len(self.sources) - loops - len(low)
        blank = np.isnan(weights)
        weighted = self.weights is not None and not blank.all()
        if min_weight is not None and not weighted:
            raise InputError("A weight cut-off needs a weight column that holds numbers.")
        if blank.any():
            weights[blank] = np.median(weights[~blank]) if weighted else 1.0
        distinct = len(low)
        if min_weight is not None:
            kept = weights >= min_weight
            low, high, weights = low[kept], high[kept], weights[kept]

        names = self.names if self.names is not None else [str(node) for node in self.nodes]
        order = canonical_order(names, low, high, weights)
        rank = np.empty(size, np.int64)
        rank[order] = np.arange(size)
        low, high = rank.take(low), rank.take(high)
        degrees = np.bincount(low, minlength=size) + np.bincount(high, minlength=size)
        indptr = np.concatenate([[0], degrees.cumsum()])
        keys = np.concatenate([low, high]) * size
        keys[: len(low)] += high
        keys[len(low) :] += low
        keys, weights = _sorted(keys, np.concatenate([weights, weights]) if weighted else None)
        keys -= np.repeat(np.arange(size) * size, degrees)
        indices = keys.astype(np.int32)

        picks = order.tolist()
        digest = hashlib.sha256("\0".join([names[i] for i in picks]).encode(errors="replace"))
        for part in (indptr, indices, weights):
            digest.update(part.data)
        labels = self.labels if self.labels is not None else names
        column = self.weight_column or "weight"
        ranks = as_confidences(weights, column) if weighted and not as_they_are else None
        ranked = [] if ranks is None else [RANKED.format(column)]
        network = Network(
            nodes=[self.nodes[i] for i in picks],
            labels=[labels[i] for i in picks],
            indptr=indptr,
            indices=indices,
            weights=weights if ranks is None else ranks,
            given_weights=None if ranks is None else weights,
            aliases={key: [values[i] for i in picks] for key, values in self.aliases.items()},
            measurements={key: values[order] for key, values in self.measurements.items()},
            pull_downs=self.pull_downs and self.pull_downs.moved(rank, size),
            summary=InputSummary(
                name=self.name,
                proteins=size,
                edges=len(low),
                loops=loops,
                merged=merged,
                weight_column=column if weighted else None,
                missing_weights=int(blank.sum()) if self.weights is not None else 0,
                min_weight=min_weight,
                below_min_weight=distinct - len(low),
                fingerprint=digest.hexdigest()[:16],
                notes=(*self.notes, *ranked),
                statements=(*self.statements, *(Statement("Weights", text) for text in ranked)),
                where=self.where,
            ),
        )
        if (pairs := network.pull_downs) and min_weight is not None:
            kept = network.slots(pairs.baits, pairs.preys) >= 0
            return replace(network, pull_downs=pairs.only(kept))
        return network

    def _merged_edges(self) -> tuple[IntArray, IntArray, FloatArray, int]:
        size = max(len(self.nodes), 1)
        keys = np.minimum(self.sources, self.targets, dtype=np.int64)
        keys *= size
        keys += np.maximum(self.sources, self.targets)
        given = None if self.weights is None else np.asarray(self.weights, np.float64)
        if not (proper := self.sources != self.targets).all():
            keys, given = keys[proper], None if given is None else given[proper]
        keys, weights = _sorted(keys, given)
        if not (first := np.diff(keys, prepend=-1) > 0).all():
            keys, weights = keys[first], np.fmax.reduceat(weights, np.flatnonzero(first))
        low = keys // size
        return low, keys - low * size, weights, len(proper) - int(proper.sum())


def _sorted(keys: IntArray, weights: FloatArray | None) -> tuple[IntArray, FloatArray]:
    """The keys in order, with their weights or ones. numpy sorts values far faster than rows."""
    bits = len(keys).bit_length()
    if weights is None:
        keys.sort()
        return keys, np.ones(len(keys))
    if keys.max(initial=0) >> (63 - bits):
        order = np.argsort(keys)
        return keys[order], weights[order]
    packed = np.sort((keys << bits) | np.arange(len(keys)))
    return packed >> bits, weights.take(packed & (2**bits - 1))

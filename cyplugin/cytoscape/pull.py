"""Reads an open network, a column at a time, into a `Network` whose nodes are SUIDs."""

import hashlib
import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress
from typing import Any, cast

import numpy as np

from cyplugin.core.arrays import BoolArray, IntArray
from cyplugin.core.building import trace_network
from cyplugin.core.errors import CytoscapeError, InputError
from cyplugin.core.interactions import Interactions, LazyColumns
from cyplugin.core.network import Network
from cyplugin.core.proteins import read_labels
from cyplugin.core.reading import EdgeChoice
from cyplugin.core.text import counted
from cyplugin.core.weights import weight_candidates
from cyplugin.cytoscape.client import is_addressable
from cyplugin.cytoscape.columns import EDGE_MARKS, users_columns
from cyplugin.cytoscape.ends import Ends, read_ends
from cyplugin.cytoscape.networks import OpenNetwork
from cyplugin.cytoscape.records import digest
from cyplugin.cytoscape.transport import read_json

NUMERIC = ("Double", "Integer", "Long")
COPIES = ("shared name", "shared interaction")


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PulledNetwork(Network):
    """A network that knows which of Cytoscape's edges each of its own stands for."""

    suid: int
    edge_suids: IntArray  # parallel edges each have an entry
    edge_slots: IntArray
    partial: bool  # only some of the open network's proteins
    names: dict[int, str]  # of all the nodes that were read, even those that a filter left out
    label_column: str
    ends: Ends
    edge_columns: list[str]  # those that were read

    @property
    def suids(self) -> list[int]:
        return cast("list[int]", self.nodes)


@dataclass(frozen=True)
class NetworkColumns:
    """What a form can offer."""

    weights: list[str]
    default_weight: str | None
    numeric_node_columns: list[str]
    identifiers: list[str]
    edge_columns: list[str]

    @classmethod
    def of(cls, source: OpenNetwork) -> "NetworkColumns":
        nodes, edges = source.columns("node"), source.columns("edge")
        of_nodes = users_columns(nodes, nodes)
        of_edges = [name for name in users_columns(edges, nodes) if name not in COPIES]
        weights = [  # numbers are often imported as text
            name
            for name in of_edges
            if edges[name] not in ("List", "Boolean") and name not in ("name", "interaction")
        ]
        return cls(
            weights,
            next(iter(weight_candidates(weights)), None),
            [name for name in of_nodes if nodes[name] in NUMERIC],
            [name for name in of_nodes if nodes[name] in ("String", "Integer", "Long")],
            of_edges,
        )


class EdgeColumns:
    """Single columns of the edge table, which cost a fiftieth of the whole network."""

    def __init__(self, source: OpenNetwork) -> None:
        self.source = source
        self.suids = np.array(source.elements("edges"), np.int64)
        self._replies: dict[str, bytes] = {}

    def cells(self, title: str) -> list[Any]:
        """In the order of `suids`."""
        cells = self._unordered(title)
        if len(cells) != self._places[1]:
            raise self._changed()
        return [cells[place] for place in self._places[0]]

    def digest(self, title: str) -> str:
        return hashlib.sha256(self._reply(title)).hexdigest()

    def mentions(self, title: str, text: str) -> bool:
        return text.encode() in self._reply(title)

    def _reply(self, title: str) -> bytes:
        if title not in self._replies:
            if not is_addressable(title):
                rows = self.source.rows("edge")
                cells = [rows.get(suid, {}).get(title) for suid in self._unordered("SUID")]
                self._replies[title] = json.dumps({"values": cells}).encode()
            else:
                path = f"{self.source.table_path('edge')}/columns/{title}"
                self._replies[title] = self.source.rest.read(path, b"".join)
        return self._replies[title]

    def _unordered(self, title: str) -> list[Any]:
        reply = read_json(iter([self._reply(title)]))
        if not isinstance(reply, dict):
            raise CytoscapeError(f"Cytoscape could not send the edge column {title!r}.")
        return reply["values"]

    @cached_property
    def _places(self) -> tuple[list[int], int]:
        """Each edge's place in a column, and a column's length; some rows belong to no edge."""
        rows = np.array(self._unordered("SUID"), np.int64)
        if not np.isin(self.suids, rows).all():
            raise self._changed()
        order = np.argsort(rows)
        return order[np.searchsorted(rows[order], self.suids)].tolist(), len(rows)

    def _changed(self) -> CytoscapeError:
        return CytoscapeError(f"{self.source.name!r} changed while it was read; try again.")


class Snapshot:
    """An open network's proteins and interactions, without group nodes and added edges."""

    def __init__(self, source: OpenNetwork) -> None:
        self.source = source
        self.rows = source.protein_rows()
        self.node_types = source.columns("node")
        self.node_titles = users_columns(self.node_types, self.node_types)
        edge_titles = users_columns(source.columns("edge"), self.node_types)
        self.edge_titles = [title for title in edge_titles if title not in COPIES]
        self.edges = EdgeColumns(source)

    def stamp(
        self, run_columns: Collection[str] = (), edge_columns: Collection[str] | None = None
    ) -> str:
        """Differs once anything that is read has changed: by default, with any edge column."""
        titles = [*self.node_titles, *run_columns]
        read = [t for t in self.edge_titles if edge_columns is None or t in edge_columns]
        return digest(
            self.source.name,
            self._state,
            {title: [row.get(title) for row in self.rows.values()] for title in titles},
            {title: self.edges.digest(title) for title in ("SUID", "interaction", *read)},
            self.edge_titles,
        )

    def network(self, choice: EdgeChoice, among: Collection[int] | None = None) -> PulledNetwork:
        """The graph of all the proteins, or of those `among`."""
        rows = {node: row for node, row in self.rows.items() if among is None or node in among}
        partial = len(rows) < len(self.rows)
        notes = [f"This is a selection from its {len(self.rows):,} proteins."] * partial
        nodes = np.array(sorted(rows), np.int64)
        observed, ignored = self._observed()
        kept = observed & np.isin(self._ends.pairs, nodes).all(axis=1)
        sources, targets = np.searchsorted(nodes, self._ends.pairs[kept].T)

        read = []

        def edge_cells(title: str) -> list[Any]:
            read.append(title)
            cells = self.edges.cells(title)
            return cells if kept.all() else list(compress(cells, kept.tolist()))

        suids = nodes.tolist()
        names = {node: rows[node].get("name") or "" for node in suids}
        columns = {title: [rows[node].get(title) for node in suids] for title in self.node_titles}
        if columns.get("shared name") == columns["name"]:
            del columns["shared name"]
        raw = Interactions(
            suids,
            sources,
            targets,
            LazyColumns(self.edge_titles, edge_cells),
            columns,
            names=list(names.values()),
            name=self.source.name,
            notes=[*notes, *ignored],
        )
        network, slots = trace_network(raw, choice)
        return PulledNetwork(
            **{each.name: getattr(network, each.name) for each in fields(Network)},
            suid=self.source.suid,
            edge_suids=self.edges.suids[kept][slots >= 0],
            edge_slots=slots[slots >= 0],
            partial=partial,
            names=names,
            label_column=read_labels(raw, choice.label_column)[1] or "name",
            ends=self._ends,
            edge_columns=read,
        )

    def network_like(
        self, choice: EdgeChoice, among: Collection[int] | None = None
    ) -> PulledNetwork:
        """As an earlier result read it, as far as those columns are still to be had."""
        unweighted = {"weight": None, "min_weight": None}
        for dropped in ({}, {"label_column": None}, unweighted):
            with suppress(InputError):
                return self.network(choice.model_copy(update=dropped), among)
        return self.network(EdgeChoice.check({"weight": None, "where": ()}), among)

    @cached_property
    def _state(self) -> str:
        names = [row.get("name") for row in self.rows.values()]
        return digest(list(self.rows), names, self.edges.suids, self.edges.digest("name"))

    @cached_property
    def _ends(self) -> Ends:
        return read_ends(self.source, list(self.rows), self.edges.suids, self._state)

    def _observed(self) -> tuple[BoolArray, list[str]]:
        """Which edges no run added, and notes on the others."""
        observed, notes = np.ones(len(self.edges.suids), bool), []
        for kind, mark in EDGE_MARKS.items():
            if self.edges.mentions("interaction", mark):
                cells = self.edges.cells("interaction")
                added = np.array([(cell or "").startswith(mark) for cell in cells], bool)
                observed &= ~added
                ignored = counted(int(added.sum()), kind.removesuffix("s"))
                notes += [f"Ignored {ignored} that an earlier run added."] * bool(added.any())
        return observed, notes

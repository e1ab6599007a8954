"""Reads an open network into a `Network` whose nodes are SUIDs."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cyplugin.core.arrays import FloatArray, IntArray
from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable, Network, choose_weight_column
from cyplugin.core.reading import AUTO_WEIGHT
from cyplugin.core.summary import InputSummary
from cyplugin.core.text import counted
from cyplugin.cytoscape.columns import PREDICTED_PREFIX, run_prefixes
from cyplugin.cytoscape.networks import OpenNetwork, Table

DISPLAY_NAME = "display name"  # where stringApp keeps gene symbols
BLANKS = ("", "-", "na", "n/a", "nan", "null", "none")


@dataclass(frozen=True, eq=False, repr=False)
class PulledNetwork(Network):
    """A network that knows which of Cytoscape's edges each of its own stands for."""

    suid: int
    edge_suids: IntArray  # parallel edges each have an entry
    edge_slots: IntArray
    partial: bool  # only some of the open network's proteins


class Elements:
    """The nodes or edges in the reply to `GET /networks/N`."""

    def __init__(self, source: OpenNetwork, table: Table, data: list[dict[str, Any]]) -> None:
        self.source, self.table, self.data = source, table, data
        self.columns = source.columns(table)
        self._keys = Counter(map(_rewritten, self.columns))
        self._rows: dict[int, dict[str, Any]] | None = None

    def values(self, column: str) -> list[Any]:
        key = _rewritten(column)
        if self._keys[key] == 1:
            return [element.get(key) for element in self.data]
        # Two columns share this key in the reply, so one has overwritten the other.
        self._rows = self._rows or self.source.rows(self.table)
        return [self._rows.get(element["SUID"], {}).get(column) for element in self.data]

    def keep(self, wanted: Sequence[bool]) -> None:
        self.data = [element for element, keep in zip(self.data, wanted, strict=True) if keep]


class Snapshot:
    """An open network's proteins and interactions, without group nodes and predicted edges."""

    def __init__(self, source: OpenNetwork) -> None:
        self.source = source
        groups = source.expanded_groups()
        reply = source.rest.get(source.path)["elements"]
        self.nodes = Elements(source, "node", [node["data"] for node in reply["nodes"]])
        self.edges = Elements(source, "edge", [edge["data"] for edge in reply["edges"]])
        self.nodes.keep([node["SUID"] not in groups for node in self.nodes.data])
        self.proteins = len(self.nodes.data)
        kinds = self.edges.values("interaction")
        predicted = {kind for kind in set(kinds) if kind and kind.startswith(PREDICTED_PREFIX)}
        self.notes = []
        if predicted:
            self.edges.keep([kind not in predicted for kind in kinds])
            ignored = counted(len(kinds) - len(self.edges.data), "predicted edge")
            self.notes.append(f"Ignored {ignored} that an earlier run added.")

    def keep_selection(self) -> None:
        self.nodes.keep([bool(selected) for selected in self.nodes.values("selected")])
        if not self.nodes.data:
            raise InputError(f"No node is selected in {self.source.name!r}; select some first.")

    def network(
        self, weight: str | None = AUTO_WEIGHT, min_weight: float | None = None
    ) -> PulledNetwork:
        """The graph of the nodes and edges that have been kept."""
        place = {node["id"]: position for position, node in enumerate(self.nodes.data)}
        sources = np.array([place.get(edge["source"], -1) for edge in self.edges.data], np.int64)
        targets = np.array([place.get(edge["target"], -1) for edge in self.edges.data], np.int64)
        inside = (sources >= 0) & (targets >= 0)
        if not inside.all():
            self.edges.keep(inside.tolist())
            sources, targets = sources[inside], targets[inside]

        names = [name or "" for name in self.nodes.values("name")]
        shown = self.nodes.values(label_column(self.nodes.columns))
        labels = [label or name or "unnamed" for label, name in zip(shown, names, strict=True)]
        column = choose_weight_column(weight_columns(self.edges.columns), weight)
        partial = len(names) < self.proteins
        scope = [f"This is a selection from its {self.proteins:,} proteins."] * partial
        suids = [node["SUID"] for node in self.nodes.data]

        def describe(row: int) -> str:
            return f"{labels[sources[row]]} - {labels[targets[row]]}"

        network = EdgeTable(
            nodes=suids,
            sources=sources,
            targets=targets,
            weights=self._weights(column, describe) if column else None,
            weight_column=column,
            names=names,
            labels=labels,
            aliases={"name": names, **self._other_identifiers()},
            name=self.source.name,
            notes=[*scope, *self.notes],
        ).simplify(min_weight)
        rank = network.positions(suids)
        slots = network.slots(rank[sources], rank[targets])
        edge_suids = np.array([edge["SUID"] for edge in self.edges.data], dtype=np.int64)
        fields = {name: getattr(network, name) for name in Network.__dataclass_fields__}
        return PulledNetwork(
            **fields,
            suid=self.source.suid,
            edge_suids=edge_suids[slots >= 0],
            edge_slots=slots[slots >= 0],
            partial=partial,
        )

    def network_like(self, earlier: InputSummary) -> PulledNetwork:
        """With the weights and cut-off that a result had, if they are still to be had."""
        try:
            return self.network(earlier.weight_column, earlier.min_weight)
        except InputError:
            return self.network(None)

    def _weights(self, column: str, describe: Callable[[int], str]) -> FloatArray:
        cells = self.edges.values(column)
        if self.edges.columns[column] != "String":
            return np.array(cells, dtype=float)  # also reads null, "NaN" and "Infinity"
        weights = np.full(len(cells), math.nan)
        for row, cell in enumerate(cells):
            if cell is None or cell.strip().lower() in BLANKS:
                continue
            try:
                weights[row] = float(cell.replace(",", "."))
            except ValueError:
                raise InputError(
                    f"The edge {describe(row)} has {cell!r:.40} in {column!r}, which is not a "
                    "number; correct it, or choose another weight column, or none."
                ) from None
        return weights

    def _other_identifiers(self) -> dict[str, list[str | None]]:
        """Columns in which most values differ; a count or a category must not join a file."""
        found = {}
        for column in identifier_columns(self.nodes.columns):
            values = [None if cell is None else str(cell) for cell in self.nodes.values(column)]
            filled = [value for value in values if value]
            if column != "name" and len(set(filled)) > len(filled) / 2:
                found[column] = values
        return found


def label_column(node_columns: dict[str, str]) -> str:
    return DISPLAY_NAME if node_columns.get(DISPLAY_NAME) == "String" else "name"


def identifier_columns(node_columns: dict[str, str]) -> list[str]:
    ours = run_prefixes(node_columns)
    return [
        column
        for column, kind in node_columns.items()
        if kind in ("String", "Integer", "Long")
        and column != "SUID"
        and not column.startswith(ours)
    ]


def weight_columns(edge_columns: dict[str, str]) -> list[str]:
    """The edge columns that could hold confidences; numbers are often imported as text."""
    built_in = ("SUID", "name", "shared name", "interaction", "shared interaction")
    return [
        column
        for column, kind in edge_columns.items()
        if kind not in ("List", "Boolean") and column not in built_in
    ]


def _rewritten(column: str) -> str:
    """The key under which the Cytoscape.js writer puts a column."""
    if column in ("id", "source", "target"):
        return f"{column}_original"
    return re.sub(r"^[^a-zA-Z_]+|[^a-zA-Z0-9_]+", "_", column)

"""What the graph formats have in common: nodes and edges that carry attributes."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable, choose_weight_column
from cyplugin.core.reading import AUTO_WEIGHT
from cyplugin.formats.numbers import is_missing, number_fault, parse_number

NAME_ATTRIBUTES = ("name", "shared name", "shared_name", "label")
# stringApp keeps the STRING id in "name". Cytoscape.js exports write spaces as underscores.
LABEL_ATTRIBUTES = ("display name", "display_name")


class Edge(NamedTuple):
    source: Any
    target: Any
    attributes: dict[str, Any]
    line: int | None = None


@dataclass
class GraphDocument:
    source_name: str
    title: str = ""
    nodes: dict[str | int, dict[str, Any]] = field(default_factory=dict)
    edges: list[Edge] = field(default_factory=list)
    edge_defaults: dict[str, Any] = field(default_factory=dict)

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.source_name}{f', line {line}' if line else ''}: {cause}.")

    def add_node(self, key: Any, attributes: dict[str, Any], line: int | None = None) -> None:
        if not _is_id(key):
            raise self.error("a node has no id", line)
        if key in self.nodes:
            raise self.error(f"two nodes have the id {key!r:.60}", line)
        self.nodes[key] = attributes

    def to_table(self, weight: str | None) -> EdgeTable:
        """The nodes keep the document's ids, and the edges its order."""
        positions = {key: position for position, key in enumerate(self.nodes)}
        ends = []
        for edge in self.edges:
            for key in edge[:2]:
                if not _is_id(key) or key not in positions:
                    raise self.error(f"an edge ends at {key!r:.60}, which is not a node", edge.line)
                ends.append(positions[key])
        sources, targets = np.array(ends, np.int64).reshape(-1, 2).T
        names = [_first(data, NAME_ATTRIBUTES) or str(key) for key, data in self.nodes.items()]
        shown = zip(self.nodes.values(), names, strict=True)
        labels = [_first(data, LABEL_ATTRIBUTES) or name for data, name in shown]
        column = self._weight_column(weight)
        weights = None
        if column is not None:
            named = dict(zip(self.nodes, labels, strict=True))
            weights = np.array([self._weight(edge, column, named) for edge in self.edges], float)
        return EdgeTable(
            nodes=list(self.nodes),
            sources=sources,
            targets=targets,
            weights=weights,
            weight_column=column,
            names=names,
            labels=labels,
            aliases=self._aliases(labels),
            name=self.title or "network",
        )

    def _weight_column(self, weight: str | None) -> str | None:
        columns = sorted(
            {key for edge in self.edges for key in edge.attributes}.union(self.edge_defaults)
        )
        column = choose_weight_column(columns, weight)
        if column is None and weight == AUTO_WEIGHT and "stringdb_score" in columns:
            return "stringdb_score"
        return column

    def _weight(self, edge: Edge, column: str, labels: dict[str | int, str]) -> float:
        cell = edge.attributes.get(column, self.edge_defaults.get(column))
        text = "" if cell is None else str(cell).strip()
        if is_missing(text) or text.lower() == "nan":  # NaN is how CX leaves a number blank.
            return math.nan
        value = parse_number(text)
        if value is None or number_fault(value):
            pair = f"{labels[edge.source]} - {labels[edge.target]}"
            cause = f"the {column!r} of the edge {pair}, {cell!r:.60}, {number_fault(value)}"
            raise self.error(cause, edge.line)
        return value

    def _aliases(self, labels: list[str]) -> dict[str, list[str | None]]:
        """Attributes whose values mostly differ, and so may be identifiers."""
        columns: dict[str, dict[int, str]] = {}
        for position, attributes in enumerate(self.nodes.values()):
            for key, value in attributes.items():
                if _is_id(value) and value != "":
                    columns.setdefault(key, {})[position] = str(value)
        aliases = {}
        for key, values in columns.items():
            distinct = set(values.values())
            fractions = all("." in value and parse_number(value) is not None for value in distinct)
            if 2 * len(distinct) > len(labels) and not fractions and key not in ("id", "SUID"):
                column = [values.get(position) for position in range(len(labels))]
                if key == "represents":  # NDEx writes "uniprot:P12345".
                    column = [value and value.rpartition(":")[2] for value in column]
                if column != labels:
                    aliases[key] = column
        return aliases


def _is_id(value: Any) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool)


def _first(attributes: dict[str, Any], keys: tuple[str, ...]) -> str:
    values = (str(attributes[key]).strip() for key in keys if _is_id(attributes.get(key)))
    return next(filter(None, values), "")

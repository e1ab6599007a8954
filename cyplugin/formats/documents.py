"""What the graph formats have in common: nodes and edges that carry attributes."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cyplugin.core.cells import as_text
from cyplugin.core.errors import InputError
from cyplugin.core.graphs import attribute_columns
from cyplugin.core.interactions import Interactions
from cyplugin.core.text import counted

Record = dict[str, Any]
NAME_ATTRIBUTES = ("name", "shared name", "shared_name", "label")


@dataclass
class GraphDocument:
    source_name: str
    kind: str
    title: str = ""
    directed: bool = True  # whether the ends of each edge stand as they were given
    nodes: dict[str | int, Record] = field(default_factory=dict)
    edges: list[tuple[Any, Any, Record, int | None]] = field(default_factory=list)
    edge_defaults: Record = field(default_factory=dict)
    groups: set[Any] = field(default_factory=set)  # nodes that stand for others

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.source_name}{f', line {line}' if line else ''}: {cause}.")

    def add_node(self, key: Any, attributes: Record, line: int | None = None) -> None:
        if not _is_id(key):
            raise self.error("a node has no id", line)
        if key in self.nodes:
            raise self.error(f"two nodes have the id {key!r:.60}", line)
        self.nodes[key] = attributes

    def add_edge(self, source: Any, target: Any, values: Record, line: int | None = None) -> None:
        self.edges.append((source, target, values, line))

    def interactions(self) -> Interactions:
        """The nodes keep the document's ids, and the edges its order, but groups are left out."""
        nodes = {
            key: values
            for key, values in self.nodes.items()
            if key not in self.groups and as_text(values.get("NumChildren")) in ("", "0")
        }
        if not nodes:
            raise InputError(f"{self.source_name} is empty: it has no nodes.")
        positions = {key: position for position, key in enumerate(nodes)}
        ends, records = [], []
        for source, target, values, line in self.edges:
            for key in (source, target):
                if not _is_id(key) or key not in self.nodes:
                    raise self.error(f"an edge ends at {key!r:.60}, which is not a node", line)
            if source in nodes and target in nodes:
                ends.append((positions[source], positions[target]))
                records.append(self.edge_defaults | values if self.edge_defaults else values)
        sources, targets = np.array(ends, np.int64).reshape(-1, 2).T
        groups = len(self.nodes) - len(nodes)
        left_out = f", and left out {counted(groups, 'group node')}" if groups else ""
        # Ids that are mere numbers would match Entrez ids by chance.
        numbered = all(str(key).lstrip("-").isdigit() for key in nodes)
        columns = dict(attribute_columns(list(nodes.values())))
        columns.pop("id", None)
        if "represents" in columns:  # NDEx writes "uniprot:P12345".
            columns["represents"] = [as_text(c).rpartition(":")[2] for c in columns["represents"]]
        return Interactions(
            list(nodes),
            sources,
            targets,
            attribute_columns(records),
            columns if numbered else {"id": list(nodes), **columns},
            names=[_name(values) or str(key) for key, values in nodes.items()],
            name=self.title or "network",
            notes=[f"Read {counted(len(ends), 'edge')} as {self.kind}{left_out}."],
            directed=self.directed,
            file=self.source_name,
        )


def _is_id(value: Any) -> bool:
    return isinstance(value, str | int) and not isinstance(value, bool)


def _name(values: Record) -> str:
    names = (str(values[key]).strip() for key in NAME_ATTRIBUTES if _is_id(values.get(key)))
    return next(filter(None, names), "")

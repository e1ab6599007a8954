"""Networks that arrive as a user's would: from a file, or from Python values."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cyplugin.core.errors import InputError
from cyplugin.mock.model.layouts import lay_out, spiral
from cyplugin.mock.model.networks import Network, NetworkCollection
from cyplugin.mock.model.session import Session
from cyplugin.mock.model.tables import Table
from cyplugin.mock.model.values import guessed

VIEW_THRESHOLD = 100_000
_TYPED_FORMATS = {".json", ".cyjs", ".cx", ".cx2"}
_TEXTS = ("name", "shared name", "interaction", "shared interaction")
Columns = Mapping[str, Iterable[Any]]


def import_pairs(
    session: Session,
    name: str,
    edges: Iterable[Sequence[Any]],
    nodes: Iterable[Any],
    node_columns: Columns,
    edge_columns: Columns,
    view: bool | None,
) -> Network:
    names = [str(node) for node in nodes]
    index = {name: position for position, name in reversed(list(enumerate(names)))}

    def position(node: Any) -> int:
        if str(node) not in index:
            index[str(node)] = len(names)
            names.append(str(node))
        return index[str(node)]

    ends = [(position(source), position(target)) for source, target in edges]
    return _build(session, name, names, ends, node_columns, edge_columns, view)


def import_file(session: Session, path: str | Path, view: bool | None) -> Network:
    """Every column keeps its title; those that hold the ends of edges are no columns."""
    from cyplugin.formats.networks import read_interactions

    raw = read_interactions(path)
    is_typed = not _TYPED_FORMATS.isdisjoint(map(str.lower, Path(path).suffixes))

    def typed(columns: Columns, left_out: Iterable[str]) -> Columns:
        unwanted = {"suid", "selected", *(title.lower() for title in left_out)}
        return {
            title: columns[title]
            if is_typed or title.lower() in _TEXTS
            else guessed(columns[title])
            for title in columns
            if title.lower() not in unwanted
        }

    ends = list(zip(raw.sources.tolist(), raw.targets.tolist(), strict=True))
    nodes, edges = typed(raw.node_columns, ["name"]), typed(raw.edge_columns, raw.ends)
    if "column 3" in (raw.weight_columns or ()):  # it has no title; a user would give it this one
        edges = {"weight" if title == "column 3" else title: edges[title] for title in edges}
    return _build(session, raw.name, raw.node_names, ends, nodes, edges, view)


def _build(
    session: Session,
    name: str,
    names: Sequence[str],
    ends: Sequence[tuple[int, int]],
    node_columns: Columns,
    edge_columns: Columns,
    view: bool | None,
) -> Network:
    node_cells = _checked(node_columns, len(names), "node")
    edge_cells = _checked(edge_columns, len(ends), "edge")
    network = session.new_network(name, NetworkCollection(session.suids, name))
    nodes = network.add_nodes(names)
    title = next((title for title in edge_cells if title.lower() == "interaction"), "")
    kinds = [str(kind or "interacts with") for kind in edge_cells.pop(title, [None] * len(ends))]
    edges = network.add_edges([(nodes[a], nodes[b]) for a, b in ends], kinds)
    _fill(network.tables["node"], nodes, node_cells)
    _fill(network.tables["edge"], edges, edge_cells)
    if view or (view is None and len(nodes) + len(edges) < VIEW_THRESHOLD):
        lay_out(session.add_view(network), spiral)
    return network


def _checked(columns: Columns, count: int, kind: str) -> dict[str, list[Any]]:
    lists = {name: [_plain(value) for value in values] for name, values in columns.items()}
    for name, values in lists.items():
        if len(values) != count:
            raise InputError(f"The column {name!r} has {len(values)} values for {count} {kind}s.")
    return lists


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _fill(table: Table, suids: Sequence[int], columns: Mapping[str, list[Any]]) -> None:
    for name, values in columns.items():
        lists = [value for value in values if isinstance(value, list)]
        items = [item for cell in lists for item in cell] if lists else values
        column = table.find(name) or table.create(name, _type_of(items), is_list=bool(lists))
        for suid, value in zip(suids, values, strict=True):
            table.set(column, suid, value)


def _type_of(values: Collection[Any]) -> str:
    types = set(map(type, values)) - {type(None)}
    if types == {bool}:
        return "Boolean"
    if types == {int}:
        return "Integer" if all(abs(value or 0) < 2**31 for value in values) else "Long"
    return "Double" if types and types <= {int, float} else "String"

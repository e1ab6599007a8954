"""Opens a network: a file of any supported format, or what the caller holds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cyplugin.core.building import build_network, reread
from cyplugin.core.errors import InputError
from cyplugin.core.graphs import graph_interactions
from cyplugin.core.interactions import Interactions
from cyplugin.core.keywords import keywords_of
from cyplugin.core.network import Network
from cyplugin.core.reading import AUTO_WEIGHT, Reading
from cyplugin.formats import databases, edge_lists, layouts, string_db
from cyplugin.formats.documents import GraphDocument
from cyplugin.formats.files import Source
from cyplugin.formats.sheets import has_titles, is_frame, read_from
from cyplugin.formats.tables import Table

_XML_START = r"<(?:\?xml|!DOCTYPE|!--|graph|html|gexf)"
_GML_START = r"(?:(?:#|Creator|Version)[^\n]*+\s++)*+graph\s*+\["
_UNREAD = {
    "a Pajek": r"(?i:\*(?:vertices|network)\s)",
    "a Graphviz DOT": r"(?:strict )?(?:di)?graph[^\n{]{0,99}\{",
    "a Matrix Market": "%%MatrixMarket",
    "a LEDA": r"LEDA\.GRAPH",
    "a FASTA": r">\S[^\n]*\n[A-Z]{20}",
}


def as_network(
    network: Any,
    *,
    weight: str | int | None = AUTO_WEIGHT,
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    label_column: str | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | int | None = None,
    organism: str | int | None = None,
    header: bool | None = None,
    genetic: bool = False,
) -> Network:
    """A simple graph from a file, a pandas DataFrame of edges, a networkx graph or a matrix.

    `weight` is "auto", "none" or None, or a column's title or 1-based number; `min_weight` is in
    that column's units. `where` has conditions such as "BFDR<=0.01". `label_column` names the
    proteins. The rest apply to files and frames: `columns` are the two ends; `sheet` is a
    workbook's sheet or a session's network; `organism` is a taxon id, a name such as "human", or
    "all"; `header` says whether there is one; `genetic` keeps genetic interactions.
    """
    return open_network(network, Reading.check(keywords_of(locals(), "network")))


def read_network(
    path: str | Path,
    *,
    weight: str | int | None = AUTO_WEIGHT,
    min_weight: float | None = None,
    where: str | Sequence[str] | None = None,
    label_column: str | None = None,
    columns: Sequence[str | int] | None = None,
    sheet: str | int | None = None,
    organism: str | int | None = None,
    header: bool | None = None,
    genetic: bool = False,
) -> Network:
    """Read a file as a simple graph. The options are those of `as_network`."""
    return as_network(path, **keywords_of(locals(), "path"))


def open_network(source: Any, reading: Reading) -> Network:
    if isinstance(source, Network):
        return reread(source, reading)
    if isinstance(source, str | Path) or is_frame(source):
        return build_network(read_interactions(source, reading), reading)
    return build_network(graph_interactions(source), reading)


def read_interactions(given: Any, reading: Reading | None = None) -> Interactions:
    """The edges and columns of a file or a frame, with no weight chosen."""
    reading = reading or Reading.check({})
    if is_frame(given):
        reading = reading.model_copy(update={"header": has_titles(given)})
    return read_from(given, partial(_read_source, reading=reading), reading.sheet)


def _read_source(source: Source, reading: Reading) -> Interactions:
    if graph := _read_document(source, reading):
        if reading.columns is not None:
            raise InputError(f"{source.name} is not a table, so its columns cannot be chosen.")
        return replace(graph.interactions(), name=graph.title or source.inner.stem)
    for name, start in _UNREAD.items():
        if source.looks_like(start):
            raise InputError(f"{source.name} is {name} file; save it as an edge list or GraphML.")
    return string_db.add_names(_read_table(Table(source), reading), source.path)


def _read_table(table: Table, reading: Reading) -> Interactions:
    raw = databases.read_database(table, reading)
    if raw is None and reading.columns is None:
        raw = layouts.read_layout(table, reading)
    return raw or edge_lists.read_edge_list(table, reading)


def _read_document(source: Source, reading: Reading) -> GraphDocument | None:
    """The graph in a session, JSON, XML or GML; their parsers load only when they are needed."""
    if source.packing == "session":
        from cyplugin.formats.xml_graphs import session_graph

        return session_graph(source, None if reading.sheet is None else str(reading.sheet))
    if source.is_json:
        from cyplugin.formats.json_files import parse_json
        from cyplugin.formats.json_graphs import json_graph

        return json_graph(parse_json(source.data, source.name), source.name)
    if source.looks_like(_XML_START, ".xml", ".graphml", ".xgmml"):
        from cyplugin.formats.xml_graphs import xml_graph

        return xml_graph(source)
    if source.looks_like(_GML_START, ".gml"):
        from cyplugin.formats.gml import gml_graph

        return gml_graph(source)
    return None

"""Opens a network file of any supported format."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable, Network
from cyplugin.core.reading import AUTO_WEIGHT
from cyplugin.formats import databases, edge_lists, string_db
from cyplugin.formats.documents import GraphDocument
from cyplugin.formats.edges import ID_COLUMN, EdgeOptions, readable
from cyplugin.formats.files import Source, open_source
from cyplugin.formats.tables import Table

_XML_START = rb"<(?:\?xml|!DOCTYPE|!--|graph|html)"
_GML_START = rb"(?:(?:#|Creator|Version)[^\n]*+\s++)*+graph\s*+\["


def read_edge_table(
    path: str | Path,
    *,
    weight: str | int | None = AUTO_WEIGHT,
    columns: Sequence[str | int] | None = None,
    organism: str | int | None = None,
    header: bool | None = None,
    genetic: bool = False,
) -> EdgeTable:
    """Read the interactions in a file, loops and repeats included.

    `weight` is "auto", "none" or None, or a column's title or 1-based number; `columns` are the
    two ends, likewise. `organism` is a taxon id, a name such as "human", or "all"; by default the
    commonest is kept. `header` says whether an edge list has one, where the guess is wrong.
    `genetic` keeps the genetic interactions of BioGRID and MITAB files.
    """
    if columns is not None and (isinstance(columns, str) or len(columns) != 2):
        raise InputError("Choose two columns for the ends of an interaction.")
    options = EdgeOptions(weight, columns, organism, header, genetic)
    source = open_source(path)
    if graph := _read_document(source):
        return _document_table(graph, source, options)
    table = Table(source)
    del source  # Its bytes take as much memory as the table's text.
    if titles := databases.biogrid_header(table):
        return databases.read_biogrid(table, titles, options)
    if titles := databases.mitab_header(table):
        return databases.read_mitab(table, titles, options)
    if columns is None and edge_lists.is_sif(table):
        return edge_lists.read_sif(table, options)
    return string_db.add_names(edge_lists.read_edge_list(table, options), Path(path))


def read_network(
    path: str | Path,
    *,
    weight: str | int | None = AUTO_WEIGHT,
    min_weight: float | None = None,
    where: Sequence[str] | None = None,
    label_column: str | None = None,
    sheet: str | int | None = None,
    columns: Sequence[str | int] | None = None,
    organism: str | int | None = None,
    header: bool | None = None,
    genetic: bool = False,
) -> Network:
    """Read a file as a simple graph, without the edges below `min_weight`.

    The other options are those of `read_edge_table`.
    """
    edges = read_edge_table(
        path, weight=weight, columns=columns, organism=organism, header=header, genetic=genetic
    )
    network = edges.simplify(min_weight)
    if network.summary.below_min_weight and not network.edge_count:
        largest = np.nanmax(np.asarray(edges.weights))
        raise InputError(
            f"No edge of {Path(path).name} reaches the weight {min_weight:g}; "
            f"the largest is {largest:g}."
        )
    return network


def _read_document(source: Source) -> GraphDocument | None:
    """The graph in a JSON, XML or GML file; their parsers load only when they are needed."""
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


def _document_table(graph: GraphDocument, source: Source, options: EdgeOptions) -> EdgeTable:
    if options.columns is not None:
        raise InputError(f"{source.name} is not a table, so its columns cannot be chosen.")
    if not graph.nodes:
        raise InputError(f"{source.name} is empty: it has no nodes.")
    edges = graph.to_table(None if options.weight is None else str(options.weight))
    # Ids that are mere numbers would match Entrez ids by chance.
    numbered = all(str(key).lstrip("-").isdigit() for key in graph.nodes)
    edges = readable(edges, "" if numbered else ID_COLUMN)
    return replace(edges, name=graph.title or source.inner.stem)

"""Routes about the service itself and the networks that are open in Cytoscape."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from pydantic import Field

from cyplugin.core.errors import CytoscapeUnavailableError
from cyplugin.core.network import choose_weight_column
from cyplugin.core.reading import AUTO_WEIGHT, EdgeChoice
from cyplugin.core.summary import InputSummary
from cyplugin.core.text import describe_input
from cyplugin.core.version import __version__
from cyplugin.cytoscape.columns import run_prefixes
from cyplugin.cytoscape.extras import numeric_columns
from cyplugin.cytoscape.networks import current_suid, open_networks
from cyplugin.cytoscape.pull import identifier_columns, weight_columns
from cyplugin.methods.catalogue import METHODS
from cyplugin.service.openapi import openapi_document
from cyplugin.service.routing import route
from cyplugin.service.state import service

HISTOGRAM_BARS = 20


class Scope(EdgeChoice):
    selection: bool = Field(False, description="Use only the selected nodes.")


@dataclass(frozen=True)
class Connection:
    connected: bool
    url: str
    version: str | None = None
    message: str | None = None


@dataclass(frozen=True)
class Health:
    status: str
    version: str
    cytoscape: Connection


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    description: str
    parameters: dict[str, Any]  # JSON Schema properties


@dataclass(frozen=True)
class NetworkEntry:
    suid: int
    name: str
    current: bool


@dataclass(frozen=True)
class NetworkColumns:
    weights: list[str]
    default_weight: str | None
    numeric_node_columns: list[str]
    identifiers: list[str]


@dataclass(frozen=True)
class Preview:
    input: InputSummary
    summary: list[str]
    weight_range: tuple[float, float] | None
    weight_histogram: list[int]


@route("GET", "/health")
def health() -> Health:
    """Whether the service is up, and whether Cytoscape answers."""
    rest = service().cytoscape.rest
    try:
        connection = Connection(True, rest.url, version=rest.version(seconds=2))
    except CytoscapeUnavailableError as error:
        connection = Connection(False, rest.url, message=str(error))
    return Health("ok", __version__, connection)


@route("GET", "/openapi.json")
@cache
def openapi() -> dict[str, Any]:
    """This description."""
    return openapi_document()


@route("GET", "/methods")
def methods() -> list[Method]:
    """The methods and their parameters."""
    return [
        Method(m.name, m.title, m.description, m.parameters.model_json_schema()["properties"])
        for m in METHODS.values()
    ]


@route("GET", "/networks")
def networks() -> list[NetworkEntry]:
    """The networks that are open in Cytoscape."""
    rest = service().cytoscape.rest
    rest.version()
    current = current_suid(rest)
    return [NetworkEntry(n.suid, n.name, n.suid == current) for n in open_networks(rest)]


@route("GET", "/networks/<int:network>/columns")
def columns(network: int) -> NetworkColumns:
    """The columns that can weight edges or colour nodes."""
    with service().cytoscape.using(network) as source:
        nodes, edges = source.columns("node"), source.columns("edge")
    ours = run_prefixes(nodes)
    weights = [name for name in weight_columns(edges) if not name.startswith(ours)]
    numeric = [name for name in numeric_columns(nodes) if not name.startswith(ours)]
    default = choose_weight_column(weights, AUTO_WEIGHT)
    return NetworkColumns(weights, default, numeric, identifier_columns(nodes))


@route("GET", "/networks/<int:network>/preview")
def preview(network: int, query: Scope) -> Preview:
    """The graph that a run with these settings would cluster."""
    graph = service().cytoscape.pull(network, **query.model_dump())
    span, bars = None, []
    if graph.summary.weight_column and graph.edge_count:
        weights = graph.weights[graph.edges()[2]]
        span = float(weights.min()), float(weights.max())
        bins = (weights - span[0]) / (span[1] - span[0] or 1) * HISTOGRAM_BARS
        bars = np.bincount(np.minimum(bins.astype(int), HISTOGRAM_BARS - 1)).tolist()
    return Preview(graph.summary, describe_input(graph.summary), span, bars)


@route("GET", "/networks/<int:network>/selection")
def selection(network: int) -> list[int]:
    """The SUIDs of the selected nodes."""
    with service().cytoscape.using(network) as source:
        return source.selection()

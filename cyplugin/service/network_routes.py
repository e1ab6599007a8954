"""Routes about the service itself and the networks that are open in Cytoscape."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from pydantic import Field

from cyplugin.core.errors import CytoscapeUnavailableError
from cyplugin.core.network import Network
from cyplugin.core.parameters import Parameters
from cyplugin.core.reading import EdgeChoice
from cyplugin.core.summary import InputSummary
from cyplugin.core.text import describe_input
from cyplugin.core.version import __version__
from cyplugin.cytoscape.client import SilentError
from cyplugin.cytoscape.networks import current_suid, open_networks
from cyplugin.cytoscape.pull import NetworkColumns, Snapshot
from cyplugin.cytoscape.records import read_records
from cyplugin.cytoscape.stored import run_stamp
from cyplugin.service.bodies import PreviewRequest
from cyplugin.service.openapi import openapi_document
from cyplugin.service.routing import route
from cyplugin.service.state import service
from cyplugin.workflow.pipeline import prepare
from cyplugin.workflow.runs import RunInfo

HISTOGRAM_BARS = 20


class Scope(EdgeChoice):
    selection: bool = Field(False, description="Use only the selected nodes.")


class Watched(Parameters):
    runs: str = Field("", description="The runs whose stamps are wanted, with commas between.")


@dataclass(frozen=True)
class Connection:
    connected: bool
    url: str
    version: str | None = None
    message: str | None = None
    busy: bool = False  # it is there, but did not answer at once


@dataclass(frozen=True)
class Health:
    status: str
    version: str
    cytoscape: Connection


@dataclass(frozen=True)
class NetworkEntry:
    suid: int
    name: str
    current: bool


@dataclass(frozen=True)
class NetworkState:
    stamp: str  # changes with the network's proteins, interactions and weights
    columns: NetworkColumns
    runs: list[RunInfo]
    run_stamps: dict[str, str]


@dataclass(frozen=True)
class Preview:
    input: InputSummary
    summary: list[str]
    weight_range: tuple[float, float] | None
    weight_histogram: list[int]

    @classmethod
    def of(cls, graph: Network) -> Self:
        span, bars = None, []
        if graph.summary.weight_column and graph.edge_count:
            weights = graph.shown_weights[graph.edges()[2]]
            span = float(weights.min()), float(weights.max())
            bins = (weights - span[0]) / (span[1] - span[0] or 1) * HISTOGRAM_BARS
            bars = np.bincount(np.minimum(bins.astype(int), HISTOGRAM_BARS - 1)).tolist()
        return cls(graph.summary, describe_input(graph.summary), span, bars)


@route("GET", "/health")
def health() -> Health:
    """Whether the service is up, and whether Cytoscape answers."""
    rest = service().cytoscape.rest
    try:
        connection = Connection(True, rest.url, version=rest.version(seconds=2))
    except CytoscapeUnavailableError as error:
        connection = Connection(False, rest.url, None, str(error), isinstance(error, SilentError))
    return Health("ok", __version__, connection)


@route("GET", "/openapi.json")
@cache
def openapi() -> dict[str, Any]:
    """This description."""
    return openapi_document()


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
    return service().cytoscape.columns(network)


@route("GET", "/networks/<int:network>/state")
def network_state(network: int, query: Watched) -> NetworkState:
    """All that a client needs to tell whether what it shows of a network still holds."""
    cytoscape = service().cytoscape
    with cytoscape.using(network) as source:
        runs, snapshot = cytoscape.runs(network), Snapshot(source)
        watched = [each for each in read_records(source) if each.name in query.runs.split(",")]
        stamps = {record.name: run_stamp(record, snapshot) for record in watched}
        return NetworkState(snapshot.stamp(), NetworkColumns.of(source), runs, stamps)


@route("GET", "/networks/<int:network>/preview")
def preview_network(network: int, query: Scope) -> Preview:
    """The graph that a run with these settings would cluster."""
    return preview(PreviewRequest.check({"network": network, **dict(query)}))


@route("POST", "/previews")
def preview(body: PreviewRequest) -> Preview:
    """The graph that a job would cluster, with notes on how it was read."""
    cytoscape, wanted = service().cytoscape, body.plain()
    source: Any = body.resolve()
    if isinstance(source, int):
        source = cytoscape.pull(source, selection=body.selection, **body.values_of(EdgeChoice))
    return Preview.of(prepare(source, wanted, opener=cytoscape.open_network).network)


@route("GET", "/networks/<int:network>/selection")
def selection(network: int) -> list[int]:
    """The SUIDs of the selected nodes."""
    with service().cytoscape.using(network) as source:
        return source.selection()

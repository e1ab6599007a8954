"""Cytoscape's Service App protocol, which puts cyplugin in the Apps menu.

Desktop sends no network: its job pulls and pushes through CyREST. Cytoscape Web sends CX2 and
gets table updates back, and its route never touches Desktop.
"""

import time
from functools import partial
from typing import Any

import orjson
from flask import Blueprint, Response, request

from cyplugin.core import limits
from cyplugin.core.building import trace_network
from cyplugin.core.errors import InputError
from cyplugin.core.progress import Progress
from cyplugin.core.reading import AUTO_WEIGHT
from cyplugin.core.statistics import Row
from cyplugin.core.text import describe_result
from cyplugin.core.version import __version__
from cyplugin.cytoscape.columns import NECC, NODE_COLUMNS, column
from cyplugin.figures.membership import Membership, baits_of
from cyplugin.formats.json_graphs import EDGE_ID, cx2_interactions
from cyplugin.methods.catalogue import DEFAULT_METHOD, METHODS
from cyplugin.methods.necc import edge_necc
from cyplugin.service.bodies import JobRequest
from cyplugin.service.job_routes import clustering
from cyplugin.service.jobs import Job, Outcome, Task
from cyplugin.service.routing import json_body, json_reply
from cyplugin.service.state import service
from cyplugin.workflow.pipeline import analyse

APP_NAME = "cyplugin"
DESKTOP_ROUTE = "/service/desktop"
STATUSES = {"queued": "submitted", "running": "processing", "done": "complete"}
# Both clients key a value by its field's display name.
METHOD, WEIGHT, MIN_SIZE = "Method", "Weight column", "Smallest cluster"
FIELDS: list[dict[str, Any]] = [
    {
        "displayName": METHOD,
        "description": "neocomplex finds complexes; rsrgm also finds sparse functional units.",
        "type": "dropDown",
        "valueList": list(METHODS),
        "defaultValue": DEFAULT_METHOD,
    },
    {
        "displayName": WEIGHT,
        "description": "An edge column of confidences, 'auto' or 'none'.",
        "type": "text",
        "validationType": "string",
        "defaultValue": AUTO_WEIGHT,
    },
    {
        "displayName": MIN_SIZE,
        "description": "Leave out clusters with fewer proteins.",
        "type": "text",
        "validationType": "digits",
        "minValue": 2,
        "maxValue": 100,
        "validationHelp": "A whole number from 2 to 100.",
        "defaultValue": str(METHODS[DEFAULT_METHOD].parameters.model_fields["min_size"].default),
    },
]
WEB_TYPES = {
    "String": "string",
    "List of String": "list_of_string",
    "Integer": "integer",
    "Double": "double",
}
BLANKS = {"string": "", "list_of_string": []}

service_apps = Blueprint("service_apps", __name__, url_prefix="/service/<any(desktop, web):client>")


@service_apps.get("")
def metadata(client: str) -> Response:
    actions = ["updateTables"]
    described = {
        "name": APP_NAME,
        "version": __version__,
        "description": "Finds overlapping protein complexes in the current network.",
        "author": "The cyplugin contributors",
        "citation": " ".join(method.citation for method in METHODS.values()),
        "showDescriptionInDialog": True,
        "cyWebActions": actions,
        "cyWebAction": actions,
        "cyWebMenuItem": {"root": "Apps", "path": [{"name": "Find complexes", "gravity": 100}]},
        "parameters": FIELDS,
    }
    if client == "web":
        described["serviceInputDefinition"] = {
            "type": "network",
            "scope": "all",
            "inputColumns": None,
            "inputNetwork": {"model": "network", "format": "cx2"},
        }
    return json_reply(described)


@service_apps.get("/status")
def status(client: str) -> Response:
    return json_reply({"status": "ok", "version": __version__})


@service_apps.post("")
def submit(client: str) -> Response:
    body = json_body(limits.MAX_JSON_REQUEST_BYTES)
    given = body.get("parameters") or {}
    if not isinstance(given, dict):
        raise InputError("The request's parameters must be a JSON object.")
    value = {f["displayName"]: given.get(f["displayName"]) or f["defaultValue"] for f in FIELDS}
    wanted = JobRequest.check(
        {
            "method": value[METHOD],
            "weight": value[WEIGHT],
            "parameters": {"min_size": value[MIN_SIZE]},
        }
    )
    if client == "web":
        task = Task("Finding complexes", partial(_cluster_cx2, body.get("data"), wanted))
    else:
        # The menu cannot ask for a name, and must not replace what the panel made.
        task = clustering(wanted.model_copy(update={"replace": False}))
    job = service().jobs.submit(task, client)
    response = json_reply({"id": job.id}, 202)
    response.headers["Location"] = f"{request.path}/{job.id}"
    return response


@service_apps.get("/<task>/status")
def task_status(client: str, task: str) -> Response:
    return json_reply(_described(service().jobs.get(task, client)))


@service_apps.get("/<task>")
def task_result(client: str, task: str) -> Response:
    job = service().jobs.get(task, client)
    actions = job.outcome.output if job.outcome and client == "web" else b"[]"
    return json_reply(_described(job) | {"result": orjson.Fragment(actions)})


@service_apps.delete("/<task>")
def forget(client: str, task: str) -> Response:
    service().jobs.forget(task, client)
    return Response(status=204)


def _described(job: Job) -> dict[str, Any]:
    """Web polls until progress is exactly 100, so a failure reports 100 too."""
    state = job.status
    ended = state not in ("queued", "running")
    return {
        "id": job.id,
        "status": STATUSES.get(state, "failed"),
        "message": " ".join(job.outcome.summary) if job.outcome else job.message,
        "progress": 100 if ended else min(int(100 * job.progress), 99),
        "startTime": int(1000 * job.submitted),
        "wallTime": int(1000 * (time.time() - job.submitted)),
    }


def _cluster_cx2(document: Any, wanted: JobRequest, progress: Progress) -> Outcome:
    raw = cx2_interactions(document)
    network, slots = trace_network(raw, wanted)
    result, _ = analyse(network, wanted, progress)
    membership = Membership(result.clusters, baits_of(network))
    cells = {node: membership.cells(node) for node in raw.nodes}
    filled = {"clusters", "primary", "count", "title"}.union(*cells.values()) - {"chart"}
    types = {short: WEB_TYPES[kind] for short, kind in NODE_COLUMNS.items() if short in filled}
    necc = edge_necc(network).tolist()
    edges = zip(raw.edge_columns.get(EDGE_ID, ()), slots.tolist(), strict=True)
    edge_cells = {edge: {NECC: necc[slot]} for edge, slot in edges if slot >= 0}
    actions = [
        _table_update("node", wanted.method, types, cells),
        _table_update("edge", wanted.method, {NECC: "double"}, edge_cells),
    ]
    return Outcome(describe_result(result), orjson.dumps(actions))


def _table_update(table: str, run: str, types: dict[str, str], cells: dict[Any, Row]) -> Row:
    """Every cell is given, since one that is left out would keep an earlier run's value."""
    columns = [{"id": column(run, short), "type": kind} for short, kind in types.items()]
    rows = {
        str(key): {column(run, name): row.get(name, BLANKS.get(of)) for name, of in types.items()}
        for key, row in cells.items()
    }
    return {"action": "updateTables", "data": {"id": table, "columns": columns, "rows": rows}}

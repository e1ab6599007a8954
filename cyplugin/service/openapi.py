"""The OpenAPI description, from the routes' type annotations."""

import re
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from cyplugin.core.version import __version__
from cyplugin.service.jobs import JobView, Task
from cyplugin.service.routing import AS_JOB, PREFIX, ROUTES, Done, Problem, Route
from cyplugin.workflow.runs import RunInfo

ERRORS = {
    "400": "The request or its data cannot be used.",
    "401": "The token is missing or wrong.",
    "403": "The request has a foreign Host or Origin.",
    "404": "No such network, run, cluster, job or file.",
    "409": "Cytoscape refused, or holds something that stops the work.",
    "413": "The request is past a limit.",
    "429": "Too many jobs are waiting.",
    "503": "Cytoscape is stopped, starting or silent.",
}
TASK_REPLIES = {200: Done, 201: RunInfo, 202: JobView}
PREFER = {"name": "Prefer", "in": "header", "schema": {"type": "string", "enum": [AS_JOB]}}


def _replies(route: Route) -> dict[int, Any]:
    """The type of each successful reply that is data, by status."""
    returned = get_type_hints(route.handler)["return"]
    if returned is Task:
        return {status: TASK_REPLIES[status] for status in (route.status, 202)}
    return {} if route.media_types else {route.status: returned}


def openapi_document() -> dict[str, Any]:
    hints = {each.handler: get_type_hints(each.handler) for each in ROUTES}
    types = [Problem]
    for each in ROUTES:
        types += [hints[each.handler].get("body", Problem), *_replies(each).values()]
    found, definitions = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in dict.fromkeys(types)],
        ref_template="#/components/schemas/{model}",
    )

    def content(kind: Any) -> dict[str, Any]:
        return {"application/json": {"schema": found[kind, "validation"]}}

    paths: dict[str, dict[str, Any]] = {}
    for each in ROUTES:
        hinted = hints[each.handler]
        summary, _, description = (each.handler.__doc__ or "").partition("\n")
        sent = {status: content(kind) for status, kind in _replies(each).items()}
        sent = sent or {each.status: {kind: {} for kind in each.media_types}}
        operation = {
            "operationId": each.handler.__name__,
            "summary": summary,
            "description": " ".join(description.split()),
            "parameters": _parameters(each.path, hinted.get("query")) + [PREFER] * (len(sent) > 1),
            "responses": {
                str(status): {"description": "Success.", "content": what}
                for status, what in sent.items()
            }
            | {
                code: {"description": why, "content": content(Problem)}
                for code, why in ERRORS.items()
            },
        }
        if "body" in hinted:
            operation["requestBody"] = {"required": True, "content": content(hinted["body"])}
        if each.takes_file:
            binary = {"schema": {"type": "string", "format": "binary"}}
            operation["requestBody"] = {"content": {"application/octet-stream": binary}}
        path = PREFIX + re.sub(r"<(?:int:)?(\w+)>", r"{\1}", each.path)
        paths.setdefault(path, {})[each.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "cyplugin", "version": __version__},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _parameters(path: str, query: Any) -> list[dict[str, Any]]:
    schema = query.model_json_schema() if query else {"properties": {}}
    return [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": {"type": "integer" if number else "string"},
        }
        for number, name in re.findall(r"<(int:)?(\w+)>", path)
    ] + [
        {
            "name": name,
            "in": "query",
            "required": name in schema.get("required", ()),
            "schema": kind,
        }
        for name, kind in schema["properties"].items()
    ]

"""Routes whose type annotations both check requests and describe them in OpenAPI."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

import orjson
from flask import Blueprint, Response, request
from pydantic import TypeAdapter

from cyplugin.core.errors import InputError
from cyplugin.core.version import __version__
from cyplugin.formats.json_files import parse_json

Handler = TypeVar("Handler", bound=Callable[..., Any])
PREFIX = "/api/v1"
MAX_BODY_BYTES = 2**20
MEDIA_TYPES = {
    "txt": "text/plain",
    "tsv": "text/tab-separated-values",
    "gmt": "text/plain",
    "json": "application/json",
    "cx2": "application/json",
    "html": "text/html",
}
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


@dataclass(frozen=True)
class Problem:
    error: str
    message: str


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    status: int
    media_types: tuple[str, ...]
    takes_file: bool
    handler: Callable[..., Any]


api = Blueprint("api", __name__, url_prefix=PREFIX)
ROUTES: list[Route] = []


def route(
    method: str, path: str, status: int = 200, *, sends: tuple[str, ...] = (), file: bool = False
) -> Callable[[Handler], Handler]:
    """A handler's `body` and `query` arguments are `Parameters`; it returns data or a response.

    `sends` lists the media types of a handler that returns a response.
    """

    def register(handler: Handler) -> Handler:
        hints = get_type_hints(handler)

        def view(**arguments: Any) -> Response:
            if "body" in hints:
                arguments["body"] = hints["body"].check(json_body(MAX_BODY_BYTES))
            if "query" in hints:
                known = {k: v for k, v in request.args.items() if k != "token"}
                arguments["query"] = hints["query"].check(known)
            reply = handler(**arguments)
            return reply if isinstance(reply, Response) else json_reply(reply, status)

        api.add_url_rule(path, handler.__name__, view, methods=[method])
        ROUTES.append(Route(method, path, status, sends, file, handler))
        return handler

    return register


def json_body(limit: int) -> dict[str, Any]:
    request.max_content_length = limit
    body = parse_json(request.get_data(), "The request")
    if not isinstance(body, dict):
        raise InputError("The request must be a JSON object.")
    return body


def json_reply(data: Any, status: int = 200) -> Response:
    return Response(orjson.dumps(data), status, mimetype="application/json")


def openapi_document() -> dict[str, Any]:
    hints = {each.handler: get_type_hints(each.handler) for each in ROUTES}
    types = [Problem]
    for each in ROUTES:
        types += [hints[each.handler].get("body", Problem)]
        types += [] if each.media_types else [hints[each.handler]["return"]]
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
        sent: dict[str, Any] = {kind: {} for kind in each.media_types} or content(hinted["return"])
        operation = {
            "operationId": each.handler.__name__,
            "summary": summary,
            "description": " ".join(description.split()),
            "parameters": _parameters(each.path, hinted.get("query")),
            "responses": {str(each.status): {"description": "Success.", "content": sent}}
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

"""Routes whose type annotations check their requests."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

import orjson
from flask import Blueprint, Response, request

from cyplugin.core.errors import InputError
from cyplugin.core.progress import SILENT
from cyplugin.formats.json_files import parse_json
from cyplugin.service.jobs import JobView, Task
from cyplugin.service.state import service

Handler = TypeVar("Handler", bound=Callable[..., Any])
PREFIX = "/api/v1"
MAX_BODY_BYTES = 2**20
AS_JOB = "respond-async"  # a value of the Prefer header (RFC 7240)


@dataclass(frozen=True)
class Problem:
    error: str
    message: str


@dataclass(frozen=True)
class Done:
    messages: list[str]
    file: str | None = None  # the id of a file that was made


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

    `sends` lists the media types of a handler that returns a response. A `Task` that is returned
    becomes a job if `status` is 202 or the client prefers that, and is otherwise done at once.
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
            if isinstance(reply, Task):
                return _carry_out(reply, status)
            return reply if isinstance(reply, Response) else json_reply(reply, status)

        api.add_url_rule(path, handler.__name__, view, methods=[method])
        ROUTES.append(Route(method, path, status, sends, file, handler))
        return handler

    return register


def _carry_out(task: Task, status: int) -> Response:
    if status == 202 or AS_JOB in request.headers.get("Prefer", ""):
        return json_reply(JobView.of(service().jobs.submit(task)), 202)
    outcome = task.work(SILENT)
    return json_reply(outcome.run if status == 201 else Done(outcome.summary, outcome.file), status)


def json_body(limit: int) -> dict[str, Any]:
    request.max_content_length = limit
    body = parse_json(request.get_data(), "The request")
    if not isinstance(body, dict):
        raise InputError("The request must be a JSON object.")
    return body


def json_reply(data: Any, status: int = 200) -> Response:
    return Response(orjson.dumps(data), status, mimetype="application/json")

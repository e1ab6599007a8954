"""The two ways to run a command: POST for JSON, GET for text."""

from typing import Any

import orjson

from cyplugin.mock.commands import Call, available_commands, run
from cyplugin.mock.commands.call import BrokenJsonError
from cyplugin.mock.protocol import Request, envelope, error_reply, text_reply
from cyplugin.mock.rest.routing import Resource

route = Resource("handle-json-command", "/commands")


def _run(request: Request, arguments: dict[str, Any]) -> Any:
    call = Call(request.session, request.files, arguments, posted=request.method == "POST")
    return run(request["namespace"], request["command"], call)


@route("POST", "/{namespace}/{command}")
def post_command(request: Request) -> Any:
    arguments = request.json() if request.body else {}
    try:
        return envelope(_run(request, arguments or {}))
    except BrokenJsonError as error:
        reply = error_reply(500, request.area, 3, f"Task returned invalid json: {error}")
        reply.status = 200
        return reply
    except Exception as error:
        return error_reply(500, request.area, 2, str(error))


def _listing(heading: str, names: Any) -> Any:
    return text_reply("".join([f"{heading}:\n", *(f"  {name}\n" for name in sorted(names))]))


@route("GET")
def list_namespaces(request: Request) -> Any:
    return _listing("Available namespaces", available_commands(request.session))


@route("GET", "/{namespace}")
def list_commands(request: Request) -> Any:
    namespace = request["namespace"]
    commands = available_commands(request.session).get(namespace)
    if commands is None:
        return text_reply(f"Error: no such namespace: '{namespace}'", 404)
    return _listing(f"Available commands for '{namespace}'", commands)


@route("GET", "/{namespace}/{command}")
def get_command(request: Request) -> Any:
    if request["command"] not in available_commands(request.session).get(request["namespace"], ()):
        return text_reply(f"Error: no such command: '{request['command']}'", 404)
    if not request.query:
        return _listing(
            f"Available arguments for '{request['namespace']} {request['command']}'", ()
        )
    try:
        result = _run(request, request.query)
    except Exception as error:
        return text_reply(str(error), 500)
    return text_reply(f"{orjson.dumps(result).decode()}\nFinished\n" if result else "Finished\n")

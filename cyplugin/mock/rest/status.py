"""The server's version, its preferences and its session."""

import os
from typing import Any

from cyplugin.mock.commands.sessions import open_session, save_session
from cyplugin.mock.model.session import VERSION
from cyplugin.mock.protocol import Request, envelope
from cyplugin.mock.rest.routing import Resource

route = Resource("session")


@route("GET")
def status(request: Request) -> Any:
    memory = {"usedMemory": 512, "freeMemory": 512, "totalMemory": 1024, "maxMemory": 4096}
    return {
        "allAppsStarted": True,
        "apiVersion": "v1",
        "numberOfCores": os.cpu_count(),
        "memoryStatus": memory,
    }


@route("GET", "/version")
def version(request: Request) -> Any:
    return {"apiVersion": "v1", "cytoscapeVersion": VERSION}


@route("GET", "/properties/groupSettings/groupViewType")
def group_mode(request: Request) -> Any:
    return envelope({"key": "groupViewType", "value": request.session.group_mode})


@route("GET", "/session/name")
def session_name(request: Request) -> Any:
    return {"name": request.session.file_name}


@route("POST", "/session")
def save(request: Request) -> Any:
    with request.failing_as(1, "Could not save session: {}"):
        save_session(request.session, request.files, request.query["file"])
    return {"file": request.session.file_name}


@route("GET", "/session")
def open_file(request: Request) -> Any:
    with request.failing_as(1, "Could not open the session file: {}"):
        open_session(request.session, request.files.locate(None, request.query["file"]))
    return {"file": request.session.file_name}


@route("DELETE", "/session")
def clear(request: Request) -> Any:
    request.session.clear()
    return {"message": "New session created."}

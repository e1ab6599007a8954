"""Requests, replies and CyREST's error envelope."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import orjson

from cyplugin.mock.model.networks import Network
from cyplugin.mock.model.session import Session
from cyplugin.mock.sandbox import Files

JSON = "application/json"


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    content_type: str = JSON
    headers: dict[str, str] = field(default_factory=dict)


def json_reply(value: Any, status: int = 200, *, indent: bool = False) -> Reply:
    return Reply(status, orjson.dumps(value, option=orjson.OPT_INDENT_2 if indent else None))


def text_reply(text: str, status: int = 200) -> Reply:
    return Reply(status, text.encode(), "text/plain")


def envelope(data: Any) -> dict[str, Any]:
    return {"data": data, "errors": []}


def error_reply(status: int, area: str, code: int, message: str) -> Reply:
    error = {
        "status": status,
        "type": f"urn:cytoscape:ci:cyrest-core:v1:{area}:errors:{code}",
        "message": message,
        "link": "file:/CytoscapeConfiguration/3/framework-cytoscape.log",
    }
    return json_reply({"data": {}, "errors": [error]}, status)


def uncaught_reply(cause: object) -> Reply:
    message = f"Uncaught exception while processing resource [mock]: {cause}"
    return error_reply(500, "error-handling", 0, message)


def html_error(status: int, message: str, path: str) -> Reply:
    """The page that Jetty sends when CyREST itself does not answer."""
    shown = path.replace("&", "&amp;").replace("<", "&lt;")
    page = (
        f"<html>\n<head>\n<title>Error {status} {message}</title>\n</head>\n"
        f"<body><h2>HTTP ERROR {status} {message}</h2>\n<table>\n"
        f"<tr><th>URI:</th><td>{shown}</td></tr>\n</table>\n</body>\n</html>"
    )
    return Reply(status, page.encode(), "text/html;charset=utf-8")


class RefusalError(Exception):
    """A failure that a CyREST endpoint reports with a code of its own."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


@dataclass
class Request:
    method: str
    path: str  # decoded, with /v1 and without the query
    query: dict[str, str]
    body: bytes
    session: Session
    files: Files
    area: str = ""
    parts: dict[str, str] = field(default_factory=dict)

    def __getitem__(self, part: str) -> str:
        return self.parts[part]

    def json(self) -> Any:
        return orjson.loads(self.body)

    def error(self, status: int, code: int, message: str) -> RefusalError:
        reply = error_reply(status, self.area, code, message)
        reply.headers["Content-Encoding"] = JSON  # CyREST's slip for Content-Type
        return RefusalError(reply)

    @contextmanager
    def failing_as(self, code: int, message: str = "{}", status: int = 500) -> Iterator[None]:
        """Java's catch-all. `{}` in the message stands for the cause."""
        try:
            yield
        except RefusalError:
            raise
        except Exception as cause:
            raise self.error(status, code, message.format(cause)) from cause

    @property
    def network(self) -> Network:
        return self.find_network(int(self["network"]))

    def find_network(self, suid: int) -> Network:
        if suid not in self.session.networks:
            raise self.error(404, 1, f"Could not find Network with SUID: {suid}")
        return self.session.networks[suid]

"""py4cytoscape's `cyrest_*` calls, without its side effects.

Importing py4cytoscape creates `./logs`. Its requests have no deadline, are retried blindly and
fall back to a remote bridge, and its settings are process-wide. So we load a private copy of its
`commands` module and give that copy our own way of sending. A script's py4cytoscape is untouched.
"""

import gc
import importlib
import importlib.util
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass
from threading import Thread
from types import ModuleType
from typing import Any

import orjson
import requests
import urllib3

PRIVATE_COPY = f"{__name__}._py4cytoscape"
# The log file, the bridge, and two modules that would bring in pandas and igraph.
LEFT_OUT = ("py4cytoscape_logger", "py4cytoscape_notebook", "tables", "cytoscape_system")
CONNECT_SECONDS = 3.0
GRACE_SECONDS = 0.5

_seconds: ContextVar[float] = ContextVar("seconds")


class NoConnection(Exception):
    """Nothing listens, or the connection broke."""


class NoReply(Exception):
    """The deadline passed. The request may yet be carried out."""


@dataclass
class Refused(Exception):
    status: int
    body: bytes


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came during a write whose reply did not follow. It may yet be carried out."""


def send(
    method: str, base_url: str, path: str, query: dict[str, Any], body: Any, seconds: float
) -> Any:
    """One attempt at one request. Returns the reply's JSON, or its text where it is not JSON.

    Another thread makes it, so that this one keeps the deadline and hears Ctrl-C on any system.
    """
    call = getattr(_commands, f"cyrest_{method.lower()}")
    payload = {"body": body} if method in ("POST", "PUT") else {}
    reply: Future[Any] = Future()

    def attempt() -> None:
        _seconds.set(seconds)
        try:
            reply.set_result(
                call(path, parameters=query, base_url=base_url, require_json=False, **payload)
            )
        except Exception as error:
            reply.set_exception(error)

    deadline = time.monotonic() + seconds
    try:
        Thread(target=attempt, daemon=True).start()
        while not wait([reply], min(seconds, 0.2)).done:
            if time.monotonic() > deadline:
                raise NoReply
    except KeyboardInterrupt:
        if method == "GET" or wait([reply], GRACE_SECONDS).done:
            raise
        raise Interrupted from None
    return reply.result()


@dataclass
class _Reply:
    """What py4cytoscape needs of a response."""

    status: int
    body: bytes

    def raise_for_status(self) -> None:
        if not 200 <= self.status < 300:
            raise Refused(self.status, self.body)

    def json(self) -> Any:
        # A large network is a million objects, which the collector would scan again and again.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return orjson.loads(self.body)
        finally:
            if collecting:
                gc.enable()

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")


def _do_request(method: str, url: str, *, params: Any, json: Any = None, **_: Any) -> _Reply:
    seconds = _seconds.get()
    try:
        with requests.Session() as session:
            session.trust_env = False  # no proxy
            with session.request(
                method,
                url,
                params=params,
                data=None if json is None else orjson.dumps(json),
                headers={"Content-Type": "application/json", "Accept-Encoding": "identity"},
                timeout=(min(CONNECT_SECONDS, seconds), seconds),
                allow_redirects=False,
                stream=True,
            ) as response:
                return _Reply(response.status_code, response.raw.read())
    except (requests.ReadTimeout, urllib3.exceptions.TimeoutError) as error:
        raise NoReply from error
    except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
        raise NoConnection from error


class _LeftOut(ModuleType):
    def __getattr__(self, name: str) -> Callable[[Any], Any]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda function: function  # only the logging decorator is ever called


def _load_private_copy() -> Any:
    installed = importlib.util.find_spec("py4cytoscape")
    if installed is None:
        raise ModuleNotFoundError("cyplugin needs py4cytoscape; reinstall cyplugin to get it.")
    package = ModuleType(PRIVATE_COPY)
    package.__path__ = list(installed.submodule_search_locations or ())
    sys.modules[PRIVATE_COPY] = package
    for name in LEFT_OUT:
        sys.modules[f"{PRIVATE_COPY}.{name}"] = _LeftOut(name)
    commands: Any = importlib.import_module(f"{PRIVATE_COPY}.commands")
    commands._do_request = _do_request
    return commands


_commands = _load_private_copy()

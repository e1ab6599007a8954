"""py4cytoscape's `cyrest_*` calls, without its side effects.

Importing py4cytoscape creates `./logs`. Its requests have no deadline, are retried blindly and
fall back to a remote bridge, and its settings are process-wide. So we load a private copy of its
`commands` module and give that copy our own way of sending. A script's py4cytoscape is untouched.
"""

import importlib
import importlib.util
import json
import sys
import time
from collections.abc import Callable, Iterator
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
GRACE_SECONDS = 0.8
CHUNK_BYTES = 1 << 18

# Makes the value of a reply from its chunks, and need not take them all.
Reader = Callable[[Iterator[bytes]], Any]


@dataclass(frozen=True)
class Terms:
    seconds: float
    stopping: Callable[[], bool]  # once it is true, a request gets only a moment more
    reader: Reader


_terms: ContextVar[Terms] = ContextVar("terms")


class NoConnection(Exception):
    """Nothing listens, or the connection broke."""


class NoReply(Exception):
    """The deadline passed. The request may yet be carried out."""


class Abandoned(Exception):
    """The work was stopped while Cytoscape was silent. The request may yet be carried out."""


@dataclass
class Refused(Exception):
    status: int
    body: bytes


class Interrupted(KeyboardInterrupt):
    """Ctrl-C came during a write whose reply did not follow. It may yet be carried out."""


def read_json(chunks: Iterator[bytes]) -> Any:
    """The reply's JSON, or else its text. Short of memory, orjson would crash the process."""
    text = b"".join(chunks).decode(errors="replace")
    try:
        return json.loads(text)
    except ValueError:
        return text


def send(
    method: str, base_url: str, path: str, query: dict[str, Any], body: Any, terms: Terms
) -> Any:
    """One attempt at one request.

    Another thread makes it, so that this one keeps the deadline and hears Ctrl-C on any system.
    """
    call = getattr(_commands, f"cyrest_{method.lower()}")
    payload = {"body": body} if method in ("POST", "PUT") else {}
    reply: Future[Any] = Future()

    def attempt() -> None:
        _terms.set(terms)
        try:
            reply.set_result(
                call(path, parameters=query, base_url=base_url, require_json=False, **payload)
            )
        except Exception as error:
            reply.set_exception(error)

    start = calm = time.monotonic()
    try:
        _start(attempt)
        while not wait([reply], min(terms.seconds, 0.1)).done:
            now = time.monotonic()
            if now - start > terms.seconds:
                raise NoReply
            if not terms.stopping():
                calm = now
            elif now - calm > GRACE_SECONDS:
                raise Abandoned
    except KeyboardInterrupt:
        if method == "GET" or wait([reply], GRACE_SECONDS).done:
            raise
        raise Interrupted from None
    return reply.result()


def _start(work: Callable[[], None]) -> None:
    try:
        Thread(target=work, daemon=True).start()
    except RuntimeError:  # there is no room for its stack
        raise MemoryError from None


@dataclass
class _Reply:
    """What py4cytoscape needs of a response."""

    value: Any

    def raise_for_status(self) -> None:
        """A refusal has been raised already."""

    def json(self) -> Any:
        return self.value


def _do_request(method: str, url: str, *, params: Any, json: Any = None, **_: Any) -> _Reply:
    terms = _terms.get()
    try:
        with requests.Session() as session:
            session.trust_env = False  # no proxy
            with session.request(
                method,
                url,
                params=params,
                data=None if json is None else orjson.dumps(json),
                headers={"Content-Type": "application/json", "Accept-Encoding": "identity"},
                timeout=(min(CONNECT_SECONDS, terms.seconds), terms.seconds),
                allow_redirects=False,
                stream=True,
            ) as response:
                if not 200 <= response.status_code < 300:
                    raise Refused(response.status_code, response.raw.read())
                return _Reply(terms.reader(response.raw.stream(CHUNK_BYTES)))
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

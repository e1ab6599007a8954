"""The one CyREST client: requests with deadlines, and errors that a user can act on."""

import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from threading import Event
from typing import Any
from urllib.parse import urlsplit

import filelock
import orjson

from cyplugin.core.errors import (
    CancelledError,
    CypluginError,
    CytoscapeError,
    CytoscapeUnavailableError,
    InputError,
    NotFoundError,
)
from cyplugin.core.options import DEFAULT_CYREST, DEFAULT_TIMEOUT
from cyplugin.core.progress import SILENT, Progress
from cyplugin.cytoscape import transport

GREETING_SECONDS = 5.0

_interrupted = ContextVar("interrupted", default=False)


class RequestRefusedError(CytoscapeError):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class SilentError(CytoscapeUnavailableError):
    def __init__(self, message: str, *, may_land: bool) -> None:
        super().__init__(message)
        self.may_land = may_land  # a write that Cytoscape may yet carry out


class AbandonedError(CancelledError):
    def __init__(self, *, may_land: bool) -> None:
        super().__init__("The work was cancelled while Cytoscape was busy.")
        self.may_land = may_land


class CyRest:
    def __init__(
        self,
        url: str = DEFAULT_CYREST,
        timeout: float = DEFAULT_TIMEOUT,
        cancel: Event | None = None,
    ) -> None:
        if not 0 < timeout <= 86_400:
            raise InputError(
                f"The timeout must be above 0 seconds and at most a day, not {timeout}."
            )
        self.url = url.rstrip("/")
        self.timeout = timeout
        self.cancel = cancel or Event()
        self._lock = filelock.FileLock(_lock_file(self.url))

    def version(self, seconds: float = GREETING_SECONDS) -> str:
        """Cytoscape's version. This is the first request of any work, so it waits only briefly."""
        try:
            reply = self._send("GET", "version", {}, None, min(seconds, self.timeout))
        except RequestRefusedError:
            reply = None
        if not isinstance(reply, dict) or "cytoscapeVersion" not in reply:
            raise CytoscapeUnavailableError(
                f"What answers at {self.url} is not CyREST; the address should look like "
                f"{DEFAULT_CYREST}."
            )
        return str(reply["cytoscapeVersion"])

    @contextmanager
    def turn(self, progress: Progress = SILENT) -> Iterator[None]:
        """Keep other threads and cyplugin processes of this user out, so writes never mix."""
        if not self._lock.is_locked:
            self.version()
        deadline = time.monotonic() + self.timeout
        while True:
            with suppress(filelock.Timeout):
                self._lock.acquire(timeout=0.2, poll_interval=0.01)
                break
            if time.monotonic() > deadline:
                raise CytoscapeUnavailableError(
                    f"Other cyplugin work has kept Cytoscape busy for {self.timeout:g} seconds; "
                    "let it finish or stop it, then try again."
                )
            progress.report(0.0, "Waiting for other cyplugin work in Cytoscape to finish")
        try:
            yield
        finally:
            self._lock.release()

    def tidy_after(self, error: BaseException, tidy: Callable[[], object]) -> bool:
        """Whether `tidy` got through. It is tried only if Cytoscape answers at once."""
        token = _interrupted.set(not isinstance(error, Exception))
        try:
            self.version(seconds=1.0)
            tidy()
        except CypluginError:
            return False
        finally:
            _interrupted.reset(token)
        return True

    def read(self, path: str, reader: transport.Reader) -> Any:
        """A GET whose reply is too large to parse as a whole."""
        return self._send("GET", path, {}, None, self.timeout, reader)

    def get(self, path: str, **query: Any) -> Any:
        return self._send("GET", path, query, None, self.timeout)

    def put(self, path: str, body: Any, **query: Any) -> Any:
        return self._send("PUT", path, query, body, self.timeout)

    def post(self, path: str, body: Any, **query: Any) -> Any:
        return self._send("POST", path, query, body, self.timeout)

    def delete(self, collection: str, item: str | int) -> None:
        if item == "":  # CyREST would delete the whole collection
            raise ValueError(f"Refusing to delete all of {collection}.")
        self._send("DELETE", f"{collection}/{item}", {}, None, self.timeout)

    def command(self, namespace: str, name: str, /, *, expect: str = "", **arguments: str) -> Any:
        """Run a command. Many fail with status 200, so `expect` names a key that success has."""
        reply = self.post(f"commands/{namespace}/{name}", arguments)
        if not isinstance(reply, dict) or reply.get("errors"):
            raise RequestRefusedError(f"Cytoscape's command '{namespace} {name}' failed.", 200)
        if expect and expect not in reply["data"]:
            raise RequestRefusedError(f"Cytoscape ignored the command '{namespace} {name}'.", 200)
        return reply["data"]

    def _send(
        self,
        method: str,
        path: str,
        query: Any,
        body: Any,
        seconds: float,
        reader: transport.Reader = transport.read_json,
    ) -> Any:
        terms = transport.Terms(seconds, lambda: self.cancel.is_set() or _interrupted.get(), reader)
        try:
            return transport.send(method, self.url, path, query, body, terms)
        except transport.Abandoned:
            raise AbandonedError(may_land=method != "GET") from None
        except transport.NoConnection as error:
            raise CytoscapeUnavailableError(
                f"Cannot reach Cytoscape at {self.url}; start Cytoscape Desktop and try again."
            ) from error
        except transport.NoReply as error:
            raise SilentError(
                f"Cytoscape at {self.url} did not answer within {seconds:g} seconds; "
                "see whether it is busy or showing a dialog, then try again.",
                may_land=method != "GET",
            ) from error
        except transport.Refused as refusal:
            raise self._explain(refusal, method, path) from None

    def _explain(self, refusal: transport.Refused, method: str, path: str) -> Exception:
        if refusal.status == 503:
            return CytoscapeUnavailableError(
                f"Cytoscape at {self.url} is still starting; try again in a moment."
            )
        reason = f"status {refusal.status}"
        with suppress(ValueError, LookupError, TypeError):
            reason = str(orjson.loads(refusal.body)["errors"][0]["message"]).rstrip(".")
        if reason.startswith("Could not find Network with SUID"):
            return NotFoundError("The network was closed in Cytoscape; open it and try again.")
        return RequestRefusedError(f"Cytoscape refused {method} /{path}: {reason}.", refusal.status)


def may_yet_land(error: BaseException) -> bool:
    """Whether the work stopped with a write still on its way."""
    return isinstance(error, transport.Interrupted) or (
        isinstance(error, SilentError | AbandonedError) and error.may_land
    )


def is_addressable(name: str) -> bool:
    """Whether a column's or a style's name can be part of an address."""
    return not re.search(r"[/\\%;]|^\.*$", name)


def private_folder() -> Path:
    """Where this user's processes keep what they share."""
    user = re.sub(r"\W", "", Path.home().name)
    return Path(tempfile.gettempdir()) / f"cyplugin-{user}"


def _lock_file(url: str) -> Path:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        parts = None
    if not parts or parts.scheme not in ("http", "https") or not parts.hostname:
        raise InputError(f"{url!r} is not a CyREST address; it should look like {DEFAULT_CYREST}.")
    # By port alone, since one Cytoscape goes by several host names.
    return private_folder() / f"{port}.lock"

"""`MockCytoscape`: a session behind a socket, with the handles that tests need."""

from __future__ import annotations

import math
import re
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import parse_qsl, unquote

import orjson

from cyplugin.core.errors import CypluginError, InputError
from cyplugin.formats.sessions import SavedSession
from cyplugin.mock.cys import read_session, write_session
from cyplugin.mock.faults import ACTIONS, Fault, Faults, first_half
from cyplugin.mock.model.groups import GROUP_MODES
from cyplugin.mock.model.importing import Columns, import_file, import_pairs
from cyplugin.mock.model.session import Session
from cyplugin.mock.model.snapshots import snapshot
from cyplugin.mock.protocol import Reply, Request, html_error, uncaught_reply
from cyplugin.mock.rest import dispatch
from cyplugin.mock.sandbox import Files
from cyplugin.mock.server import HOST, Server

MAX_LOGGED_REQUESTS = 5000


class LoggedRequest(NamedTuple):
    method: str
    path: str  # decoded, with /v1 and without the query


class MockCytoscape:
    """A stateful stand-in for Cytoscape Desktop's CyREST, with its traps.

    `group_mode` is Cytoscape's `groupViewType` preference, and `service_apps` says whether the
    Desktop Service App add-on is installed. Port 0 picks a free port.
    """

    def __init__(self, port: int = 0, group_mode: str = "None", service_apps: bool = False) -> None:
        if group_mode not in GROUP_MODES:
            raise InputError(f"The group mode is 'None' or 'Compound Node', not {group_mode!r}.")
        self.port = port
        self.requests: list[LoggedRequest] = []
        self._session = Session(group_mode, service_apps)
        self._files = Files()
        self._faults = Faults()
        self._server: Server | None = None
        self._lock = threading.Lock()
        self._activity = threading.Condition()
        self._in_flight = 0

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}/v1"

    @property
    def browsers(self) -> dict[str, dict[str, str]]:
        """The arguments of `cybrowser show`, by browser id."""
        return self._session.browsers

    @property
    def service_apps_installed(self) -> dict[str, dict[str, Any]]:
        """The entries of `serviceapps list`, by name."""
        return self._session.service_apps

    def start(self) -> Self:
        if self._server is None:
            try:
                self._server = Server(self.port, self._answer)
            except (OSError, OverflowError) as error:
                raise CypluginError(
                    f"The mock cannot listen on port {self.port} ({error}); choose another port."
                ) from error
            self.port = self._server.port
        return self

    def stop(self) -> None:
        """Close every connection and abandon stalled requests. The session and port are kept."""
        server, self._server = self._server, None
        if server:
            server.stop()

    def restart(self) -> None:
        """Act as if Cytoscape were quit and started: the session is lost, and SUIDs come again."""
        self.stop()
        with self._lock:
            self._session = Session(self._session.group_mode, self._session.has_service_apps)
        self.start()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def add_network(
        self,
        name: str,
        edges: Iterable[Sequence[Any]],
        *,
        nodes: Iterable[Any] = (),
        node_columns: Columns | None = None,
        edge_columns: Columns | None = None,
        view: bool | None = None,
    ) -> int:
        """Add a network in a collection of its own, make it current, and return its SUID.

        The nodes are `nodes`, then the other ends of `edges` as they first appear; column values
        follow those orders. A name repeated in `nodes` makes namesakes, and edges join the first.
        """
        with self._lock:
            return import_pairs(
                self._session, name, edges, nodes, node_columns or {}, edge_columns or {}, view
            ).suid

    def load(
        self, path: str | Path, view: bool | None = None, *, network: str | None = None
    ) -> int:
        """As `add_network`, from any network file that cyplugin reads.

        A .cys file brings all that it holds, and the `network` of that name becomes current.
        """
        with self._lock:
            if Path(path).suffix.lower() == ".cys":
                return self._load_session(Path(path), network)
            if network is not None:
                raise InputError(
                    f"{Path(path).name} is no session, so it has no networks to choose."
                )
            return import_file(self._session, path, view).suid

    def _load_session(self, path: Path, network: str | None) -> int:
        try:
            saved = SavedSession(path.read_bytes(), path.name)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        opened, new = read_session(saved, self._session)
        chosen = opened.current
        if network is not None or chosen is None:
            chosen = opened.networks[new[saved.choose(network).suid]]
        self._session.absorb(opened)
        self._session.set_current(chosen)
        return chosen.suid

    def reopen_session(self) -> dict[int, int]:
        """Save the session and open it again. Returns each old SUID's successor."""
        with self._lock:
            saved = SavedSession(write_session(self._session), "session.cys")
            opened, new = read_session(saved, self._session)
            self._session.clear()
            self._session.absorb(opened)
            return new

    def snapshot(self) -> dict[str, Any]:
        """Everything that a user could lose or find left behind, as plain comparable data."""
        with self._lock:
            return snapshot(self._session)

    def inject(
        self,
        action: str,
        *,
        at: int | None = None,
        method: str | None = None,
        path: str | None = None,
        times: int | None = 1,
        seconds: float = 1.0,
        callback: Callable[[], object] | None = None,
    ) -> None:
        """Strike `times` matching requests in a row (None: all), after letting `at` of them by.

        `path` is a regular expression, searched for in the decoded path.
        """
        if action not in ACTIONS:
            raise InputError(f"There is no fault {action!r}; the faults are: {', '.join(ACTIONS)}.")
        if (action == "call") != (callback is not None):
            raise InputError("The fault 'call', and no other, takes a callback.")
        self._faults.add(
            Fault(
                action,
                method=method.upper() if method else None,
                path=re.compile(path) if path else None,
                skips=at or 0,
                times=math.inf if times is None else times,
                seconds=seconds,
                callback=callback,
            )
        )

    def clear_faults(self) -> None:
        """Forget the faults that have not struck. Requests that are stalled stay so."""
        self._faults.clear()

    def wait_idle(self) -> None:
        """Return once every request that has arrived, stalled or not, has been carried out."""
        with self._activity:
            self._activity.wait_for(lambda: not self._in_flight)

    def _answer(
        self, method: str, target: str, body: bytes, stopped: threading.Event
    ) -> Reply | None:
        raw_path, _, query = target.partition("?")
        path = unquote(re.sub(";[^/]*", "", raw_path))  # Jersey drops matrix parameters
        parameters = dict(parse_qsl(query, keep_blank_values=True))
        request = Request(method, path, parameters, body, self._session, self._files)
        with self._activity:
            self._in_flight += 1
            self.requests.append(LoggedRequest(method, path))
            del self.requests[:-MAX_LOGGED_REQUESTS]
        try:
            return self._answer_with_faults(request, stopped)
        except Exception as error:
            return uncaught_reply(error)
        finally:
            with self._activity:
                self._in_flight -= 1
                self._activity.notify_all()

    def _answer_with_faults(self, request: Request, stopped: threading.Event) -> Reply | None:
        faults = self._faults.due(request.method, request.path)
        for fault in faults:
            if fault.callback:
                fault.callback()
            elif fault.action == "stall":
                stopped.wait(fault.seconds)
        actions = {fault.action for fault in faults}
        if "drop" in actions or stopped.is_set():
            return None
        if "starting" in actions:
            return html_error(503, "Jersey is not ready yet!", request.path)
        if "fail" in actions:
            return uncaught_reply("injected failure")
        if "partial" in actions:
            with suppress(orjson.JSONDecodeError):
                request.body = orjson.dumps(first_half(request.json()))
        with self._lock:
            for view in request.session.views:
                view.begin_request(busy="busy" in actions)
            reply = dispatch(request)
        if "drop-reply" in actions:
            return None
        return uncaught_reply("injected failure part-way") if "partial" in actions else reply

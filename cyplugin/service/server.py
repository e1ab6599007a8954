"""Runs the application under waitress."""

import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from urllib.parse import urlencode

from waitress.server import create_server

from cyplugin.core import limits
from cyplugin.core.errors import InputError
from cyplugin.service.app import create_app
from cyplugin.service.docking import Docker
from cyplugin.service.guard import LOOPBACK_NAMES
from cyplugin.service.state import Settings

THREADS = 24


class Server:
    """Listens from the moment it is made; `run` answers until `close`."""

    def __init__(self, settings: Settings, say: Callable[[str], None]) -> None:
        if settings.host not in LOOPBACK_NAMES and not settings.token:
            raise InputError(
                f"Listening on {settings.host} would let other computers in; set --token too."
            )
        host = "127.0.0.1" if settings.host == "localhost" else settings.host
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            # waitress would bind with SO_REUSEADDR, by which Windows lets two servers share a port.
            listener = socket.create_server((host.strip("[]"), settings.port), family=family)
        except OSError as error:
            raise InputError(
                f"Cannot listen on {host}:{settings.port} ({error}); if cyplugin is not already "
                "running there, choose another --port."
            ) from error
        self.app = create_app(settings)
        self._waitress = create_server(
            self.app,
            sockets=[listener],
            threads=THREADS,
            max_request_body_size=limits.MAX_UPLOAD_BYTES,
        )
        reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
        self.url = f"http://{reachable}:{self._waitress.effective_port}"
        self.panel_url = f"{self.url}/"
        if settings.token:
            self.panel_url += "?" + urlencode({"token": settings.token})
        self._docker = Docker(settings, self.url, self.panel_url, say)
        self._settings = settings

    def run(self) -> None:
        if self._settings.dock:
            self._docker.start()
        self._waitress.run()

    def close(self) -> None:
        self._docker.stopping.set()
        self.app.extensions["cyplugin"].close()
        self._waitress.close()


def serve_until_interrupted(settings: Settings, say: Callable[[str], None]) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    server = Server(settings, say)
    # Were waitress to hear Ctrl-C, it would wait for requests that a stalled Cytoscape holds up.
    answering = Thread(target=server.run, daemon=True, name="cyplugin-server")
    try:
        with suppress(KeyboardInterrupt):
            answering.start()
            say(f"The panel is at {server.panel_url} (Ctrl-C stops it).")
            while answering.is_alive():
                time.sleep(0.5)  # waiting on a lock would not hear Ctrl-C on Windows
    finally:
        server.close()

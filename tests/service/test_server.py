"""Listening, serving the panel's files and stopping, on any system."""

import mimetypes
import os
import signal
import socket
import subprocess
import sys
from threading import Event
from types import SimpleNamespace

import pytest

from cyplugin.core.errors import InputError
from tests.support import http


def test_scripts_are_scripts_whatever_the_system_calls_them(api, monkeypatch):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    types = [
        http("GET", f"{api.url}/panel/{name}").headers["Content-Type"].partition(";")[0]
        for name in ("main.js", "panel.css", "icon.svg")
    ]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]


def test_a_port_in_use_is_explained(api, serve):
    with pytest.raises(InputError, match="choose another --port"):
        serve(port=int(api.url.rpartition(":")[2]))


def test_on_windows_the_port_is_not_bound_for_sharing(serve, monkeypatch):
    bind, shared = socket.socket.bind, []

    def watched(self, address):
        shared.append(self.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR))
        bind(self, address)

    monkeypatch.setattr(socket, "os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(socket.socket, "bind", watched)
    serve()
    assert shared[0] == 0


@pytest.mark.skipif(os.name == "nt", reason="sends SIGTERM")
def test_sigterm_does_not_wait_for_a_stalled_cytoscape(cliques):
    stalled, released = Event(), Event()

    def stall():
        stalled.set()
        released.wait(120)

    command = [sys.executable, "-m", "cyplugin", "serve", "--port=0", "--no-dock"]
    with subprocess.Popen(
        [*command, "--cyrest", cliques.mock.url], stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            url = next(word for word in process.stderr.readline().split() if "http://" in word)
            cliques.mock.inject("call", method="POST", path="columns", callback=stall)
            http("POST", f"{url}api/v1/jobs", json={"method": "neocomplex"})
            assert stalled.wait(120)
            cliques.mock.inject("call", times=None, callback=stall)
            process.send_signal(signal.SIGTERM)
            assert process.wait(60) == 0  # with Cytoscape still stalled
            assert "Traceback" not in process.stderr.read()
        finally:
            released.set()
            process.kill()

"""Stopped, starting and silent Cytoscapes, and living beside a script's own py4cytoscape."""

import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import cyplugin
from cyplugin.core.errors import CytoscapeUnavailableError, InputError
from tests.support import CLIQUES, labels, python


def test_a_stopped_cytoscape(mock_cytoscape, cytoscape, capsys):
    mock_cytoscape.stop()
    with pytest.raises(CytoscapeUnavailableError, match="start Cytoscape Desktop"):
        cytoscape.run()
    assert capsys.readouterr() == ("", "")


def test_a_starting_cytoscape_is_asked_once(mock_cytoscape, cytoscape):
    mock_cytoscape.inject("starting", times=None)
    with pytest.raises(CytoscapeUnavailableError, match="still starting"):
        cytoscape.run()
    assert len(mock_cytoscape.requests) == 1


def test_a_silent_cytoscape():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/v1"
        with pytest.raises(CytoscapeUnavailableError, match=r"did not answer within 0\.2 seconds"):
            cyplugin.Cytoscape(url, timeout=0.2).runs()


def test_wrong_addresses(mock_cytoscape):
    with pytest.raises(CytoscapeUnavailableError, match="is not CyREST"):
        cyplugin.Cytoscape(mock_cytoscape.url.removesuffix("/v1")).runs()
    with pytest.raises(InputError, match="not a CyREST address"):
        cyplugin.Cytoscape("localhost:1234")


def test_a_redirect_is_not_followed(cliques):
    class Redirect(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(307)
            self.send_header("Location", f"{cliques.mock.url}/version")
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Redirect) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(CytoscapeUnavailableError):
            cyplugin.Cytoscape(f"http://127.0.0.1:{server.server_port}/v1").runs()
    assert cliques.mock.requests == []


def test_every_connection_goes_to_the_given_address_despite_a_proxy(cliques, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://proxy.invalid:3128")
    monkeypatch.delenv("NO_PROXY", raising=False)
    monkeypatch.delenv("no_proxy", raising=False)
    look_up = socket.getaddrinfo

    def only_the_mock(host, port, *rest):
        assert (host, port) == ("127.0.0.1", cliques.mock.port)
        return look_up(host, port, *rest)

    monkeypatch.setattr(socket, "getaddrinfo", only_the_mock)
    run = cyplugin.Cytoscape(cliques.mock.url).run(layout=True, groups=1, subnetworks=1)
    assert labels(run) == CLIQUES


SCRIPT = """
import logging, os, sys
import cyplugin
environment = dict(os.environ)
cyplugin.Cytoscape(sys.argv[1]).runs()
assert os.listdir() == [] and dict(os.environ) == environment and "py4cytoscape" not in sys.modules

import py4cytoscape
assert os.listdir() == ["logs"]  # as it always does

def settings():
    modules = [module for name, module in sys.modules.items() if name.startswith("py4cytoscape")]
    return [dict(vars(module)) for module in modules], logging.getLogger("py4...").level

before = settings()
cyplugin.Cytoscape(sys.argv[1]).runs()
assert settings() == before and os.path.getsize("logs/py4cytoscape.log") == 0
"""


def test_a_scripts_own_py4cytoscape_is_untouched(cliques, tmp_path):
    done = python("-c", SCRIPT, cliques.mock.url, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")

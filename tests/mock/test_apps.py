"""CyBrowser and the Desktop Service App."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from cyplugin.mock import MockCytoscape
from cyplugin.mock.commands import apps
from tests.mock.client import Cyrest

APP = {"name": "Complexes", "version": "1.0"}
INSTALL = "/commands/serviceapps/install"


@pytest.fixture
def service():
    class Metadata(BaseHTTPRequestHandler):
        def do_GET(self):
            server.visits += 1
            self.send_response_only(200)
            self.end_headers()
            self.wfile.write(json.dumps(APP).encode())

    with HTTPServer(("127.0.0.1", 0), Metadata) as server:
        server.visits, server.url = 0, f"http://127.0.0.1:{server.server_port}/service"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def with_add_on():
    with MockCytoscape(service_apps=True) as mock:
        http = Cyrest(mock.url)
        with http.http:
            yield mock, http


def test_a_browser_is_listed_until_it_is_closed(mock_cytoscape, http):
    shown = {"id": "panel", "title": "Complexes", "url": "about:blank"}
    assert http.command("cybrowser show", **shown, panel="EAST") == {"id": "panel"}
    assert mock_cytoscape.browsers == {"panel": {**shown, "panel": "EAST"}}
    http.command("cybrowser hide", id="panel")
    assert http.command("cybrowser list") == [shown]
    http.command("cybrowser close", id="panel")
    assert http.command("cybrowser list") == []


def test_without_the_add_on_its_namespace_is_missing(http):
    reply = http.send("POST", "/commands/serviceapps/list", {})
    assert reply.json()["errors"][0]["message"] == "Failed to find command namespace: 'serviceapps'"


def test_installing_checks_the_metadata(with_add_on, service):
    mock, http = with_add_on
    assert (
        http.send("POST", INSTALL, {**APP, "version": "2", "url": service.url}).status_code == 500
    )
    assert http.command("serviceapps install", **APP, url=service.url)["status"] == "installed"
    assert http.command("serviceapps list") == [{**APP, "url": service.url, "reachable": True}]
    assert list(mock.service_apps_installed) == ["Complexes"]
    http.command("serviceapps uninstall", name="Complexes")
    assert mock.service_apps_installed == {}


def test_a_host_that_is_not_loopback_is_never_contacted(with_add_on, service, monkeypatch):
    _, http = with_add_on
    monkeypatch.setattr(apps, "LOOPBACK_NAMES", ())  # our own server plays the stranger
    assert http.send("POST", INSTALL, {**APP, "url": service.url}).status_code == 500
    assert service.visits == 0

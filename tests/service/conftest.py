import pytest

from cyplugin.cytoscape.client import CyRest
from tests.support import http, until

HOUR = 3600


class Api:
    def __init__(self, server):
        self.server, self.url = server, server.url

    def __call__(self, method, path, body=None, **arguments):
        return http(method, f"{self.url}/api/v1{path}", json=body, **arguments)

    def upload(self, path):
        reply = self("POST", "/files", params={"name": path.name}, data=path.read_bytes())
        return reply.json()["id"]

    def submit(self, body, path="/jobs"):
        reply = self("POST", path, body)
        assert reply.status_code == 202, reply.text
        return reply.json()["id"]

    def status(self, job):
        return self("GET", f"/jobs/{job}").json()

    def wait(self, job):
        until(lambda: self.status(job)["status"] not in ("queued", "running"), 600)
        return self.status(job)

    def run(self, **body):
        job = self.wait(self.submit({"method": "neocomplex", **body}))
        assert job["status"] == "done", job
        return job


@pytest.fixture
def patient(monkeypatch):
    """No deadline of the client's can pass, however busy the machine is."""
    version, make = CyRest.version, CyRest.__init__

    def unhurried(self, url, timeout=None, cancel=None):
        make(self, url, HOUR, cancel)

    monkeypatch.setattr(CyRest, "__init__", unhurried)
    monkeypatch.setattr(CyRest, "version", lambda self, seconds=None: version(self, HOUR))


@pytest.fixture
def api(serve):
    return Api(serve())

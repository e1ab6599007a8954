import pytest

from tests.support import http, until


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
        until(lambda: self.status(job)["status"] not in ("queued", "running"))
        return self.status(job)

    def run(self, **body):
        job = self.wait(self.submit({"method": "neocomplex", **body}))
        assert job["status"] == "done", job
        return job


@pytest.fixture
def api(serve):
    return Api(serve())

"""The service lets no one else in."""

import pytest

from cyplugin.core.errors import InputError
from tests.support import http

WEB = "https://web.cytoscape.org"
JOB = {"method": "neocomplex"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example:8642"},
        {"Origin": "https://page.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": WEB},
        {"Sec-Fetch-Site": "cross-site"},
    ],
    ids=str,
)
def test_a_web_page_cannot_drive_it(api, cliques, headers):
    for reply in (
        api("POST", "/jobs", JOB, headers=headers),
        api("GET", "/networks", headers=headers),
    ):
        assert reply.status_code == 403
        assert "Access-Control-Allow-Origin" not in reply.headers
    assert cliques.mock.requests == []


def test_its_own_page_can(api, cliques):
    assert api("GET", "/networks", headers={"Origin": api.url}).status_code == 200
    assert "script-src 'self';" in http("GET", api.url).headers["Content-Security-Policy"]


def test_cors_is_for_cytoscape_web_on_its_route_only(api):
    def allowed(method, path, origin=WEB):
        reply = http(method, api.url + path, headers={"Origin": origin})
        return reply.status_code, reply.headers.get("Access-Control-Allow-Origin")

    assert allowed("OPTIONS", "/service/web") == (200, WEB)
    assert allowed("GET", "/service/web/no-such-task") == (404, WEB)
    assert allowed("GET", "/service/desktop") == (403, None)
    assert allowed("GET", "/service/web", "https://page.example") == (403, None)


def test_beyond_loopback_needs_a_token(serve):
    with pytest.raises(InputError, match="--token"):
        serve(host="0.0.0.0")


def test_a_token_is_required_once_set(serve):
    url = serve(token="sésame").url + "/api/v1/jobs"
    assert http("GET", url).status_code == 401
    assert http("GET", url, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert http("GET", url, params={"token": "sésame"}).status_code == 200
    url = serve(token="sesame").url + "/api/v1/jobs"
    assert http("GET", url, headers={"Authorization": "Bearer sesame"}).status_code == 200

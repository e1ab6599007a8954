import os

import pytest

from tests.mock.client import Cyrest


@pytest.fixture
def http(mock_cytoscape):
    """A client of the mock alone."""
    client = Cyrest(mock_cytoscape.url)
    with client.http:
        yield client


@pytest.fixture
def cyrest(request):
    """A client of the Cytoscape at CYPLUGIN_TEST_CYREST, or else of the mock. It cleans up."""
    url, mock = os.environ.get("CYPLUGIN_TEST_CYREST"), None
    if not url:
        mock = request.getfixturevalue("mock_cytoscape")
        mock.add_network("the user's own", [("A", "B")])
        url, before = mock.url, mock.snapshot()
    client = Cyrest(url)
    with client.http:
        current = client.send("GET", "/networks/currentNetwork")
        yield client
        client.clean_up()
        if current.ok:  # it may name a network that is gone
            client.send("PUT", "/networks/currentNetwork", current.json()["data"])
    if mock:
        assert mock.snapshot() == before, "this test would harm a live Cytoscape's session"


@pytest.fixture
def net(cyrest):
    """The triangle ABC, with D hanging from C."""
    return cyrest.network()

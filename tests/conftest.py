import threading

import pytest
from hypothesis import settings

import cyplugin
from cyplugin.service.server import Server
from cyplugin.service.state import Settings
from tests.support import CLIQUE_EDGES, EXAMPLES, Plain

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cytoscape(mock_cytoscape):
    return cyplugin.Cytoscape(mock_cytoscape.url)


@pytest.fixture
def cliques(mock_cytoscape):
    """The open network of `CLIQUE_EDGES`, as plain HTTP sees it."""
    return Plain(mock_cytoscape, mock_cytoscape.add_network("cliques", CLIQUE_EDGES))


@pytest.fixture
def species(mock_cytoscape):
    """The three synthetic species' SUIDs; alpha is current."""
    names = ("gamma", "beta", "alpha")
    return {name: mock_cytoscape.load(EXAMPLES / f"synthetic_{name}.tsv") for name in names}


@pytest.fixture
def serve(mock_cytoscape, tmp_path):
    """Starts the real server on a free port, against the mock."""
    started = []

    def start(**settings):
        defaults = {"cyrest": mock_cytoscape.url, "port": 0, "dock": False, "save_to": tmp_path}
        server = Server(Settings(**defaults | settings), lambda line: None)
        threading.Thread(target=server.run, daemon=True).start()
        started.append(server)
        return server

    yield start
    for server in started:
        server.close()

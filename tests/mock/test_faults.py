import pytest
import requests

from cyplugin.core.errors import InputError
from tests.mock.client import Cyrest


@pytest.fixture
def net(http):
    return http.network()


def write_all(net, **options):
    data = [{"SUID": suid, "x": name} for name, suid in sorted(net.node.items())]
    return net.cyrest.send("PUT", net.nodes, {"data": data}, **options)


@pytest.mark.parametrize(
    ("action", "status", "written"),
    [("fail", 500, ""), ("partial", 500, "AB"), ("starting", 503, "")],
)
def test_failures(mock_cytoscape, net, action, status, written):
    mock_cytoscape.inject(action)
    assert write_all(net).status_code == status
    assert set(net.read("x")) == set(written)


@pytest.mark.parametrize(("action", "written"), [("drop", ""), ("drop-reply", "ABCD")])
def test_dropped_connections(mock_cytoscape, net, action, written):
    mock_cytoscape.inject(action)
    with pytest.raises(requests.ConnectionError):
        write_all(net)
    assert set(net.read("x")) == set(written)


def test_partial_halves_a_commands_list(mock_cytoscape, http, net):
    mock_cytoscape.inject("partial")
    body = {"network": net.id, "edgeList": "AB,BC,CA,CD"}
    assert http.send("POST", "/commands/network/delete", body).status_code == 500
    assert net.members("edges") == {net.edge["CA"], net.edge["CD"]}


def test_a_stalled_request_lands_late_and_blocks_no_other(mock_cytoscape, net):
    mock_cytoscape.inject("stall", method="PUT", seconds=1)
    with pytest.raises(requests.Timeout):
        write_all(net, timeout=0.05)
    assert net.read("x") == {}
    mock_cytoscape.wait_idle()
    assert len(net.read("x")) == 4


def test_stopping_abandons_a_stalled_request(mock_cytoscape, net):
    mock_cytoscape.inject("stall", method="PUT", seconds=3600)
    with pytest.raises(requests.Timeout):
        write_all(net, timeout=0.2)
    mock_cytoscape.stop()
    mock_cytoscape.wait_idle()
    mock_cytoscape.start()
    assert net.read("x") == {}


def test_a_fault_counts_only_matching_requests(mock_cytoscape, http):
    mock_cytoscape.inject("fail", at=1, times=2, method="get", path="count$")
    paths = ["/version", "/networks/count"] * 4
    statuses = [http.send("GET", path).status_code for path in paths]
    assert statuses == [200, 200, 200, 500, 200, 500, 200, 200]


def test_a_fault_for_ever_lasts_until_cleared(mock_cytoscape, http):
    mock_cytoscape.inject("starting", times=None)
    assert {http.send("GET", "/version").status_code for _ in range(5)} == {503}
    mock_cytoscape.clear_faults()
    assert http.send("GET", "/version").ok


def test_a_callback_runs_first_and_may_use_the_mock(mock_cytoscape, http):
    def user_acts():
        mock_cytoscape.add_network("by Python", [])
        other = Cyrest(mock_cytoscape.url)
        with other.http:
            other.network()

    mock_cytoscape.inject("call", callback=user_acts)
    assert http.get("/networks/count") == {"count": 2}


def test_a_callback_may_stop_the_mock(mock_cytoscape, net):
    before = mock_cytoscape.snapshot()
    mock_cytoscape.inject("call", callback=mock_cytoscape.stop)
    with pytest.raises(requests.ConnectionError):
        write_all(net)
    mock_cytoscape.wait_idle()
    assert mock_cytoscape.snapshot() == before


@pytest.mark.parametrize(("action", "message"), [("explode", "drop-reply"), ("call", "callback")])
def test_a_bad_fault_is_refused(mock_cytoscape, action, message):
    with pytest.raises(InputError, match=message):
        mock_cytoscape.inject(action)

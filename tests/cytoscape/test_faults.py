"""Whatever happens to a request, the network holds a whole run or none."""

import threading
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import partial
from itertools import count

import pytest

import cyplugin
from cyplugin.core.errors import CancelledError, CypluginError, CytoscapeError, NotFoundError
from cyplugin.mock import MockCytoscape
from tests.support import CLIQUE_EDGES, CLIQUES, Plain, belongings, labels

EXTRAS = {"layout": True, "groups": 1, "subnetworks": 1, "overview": True}


@pytest.fixture
def server():
    with MockCytoscape(group_mode="Compound Node") as mock:
        plain = Plain(mock, mock.add_network("mine", CLIQUE_EDGES))
        plain.wear("Mine")
        plain.group("my group", "yz")
        plain.select("ay")
        yield plain


def each_request(mock, work, *, only_writes=False):
    """Yields the number of each request of `work`, with the session put back as it was before."""
    saved = deepcopy(mock._session)
    mock.requests.clear()
    work()
    methods = [request.method for request in mock.requests]
    assert len(methods) > 20
    for at, method in enumerate(methods):
        if method != "GET" or not only_writes:
            mock.clear_faults()
            mock._session = deepcopy(saved)
            yield at


def outline(mock):
    """The session without the SUIDs and dates that differ between two pushes of one run."""
    session = belongings(mock)
    networks = {
        network["name"]: (
            sorted(group["name"] for group in network["groups"].values()),
            [view["style"] for view in network["views"]],
            {
                name: sorted(map(repr, column["cells"].values()))
                for table in network["tables"].values()
                for name, column in table.items()
                if name.startswith("x::") and name != "x::provenance"
            },
            sorted(name for table in network["tables"].values() for name in table),
        )
        for network in session["networks"].values()
    }
    return networks, session["styles"], session["current"]


@contextmanager
def going_wrong(mock, cytoscape, fault, at):
    """A stalled request is held past the client's deadline and its clean-up, then carried out."""
    released, send, sent = threading.Event(), cytoscape.rest._send, count()

    def impatient(method, path, query, body, seconds):
        return send(method, path, query, body, 0.05 if next(sent) == at else seconds)

    if fault == "stall":
        cytoscape.rest._send = impatient
        mock.inject("call", at=at, callback=lambda: released.wait(60))
    elif fault == "gone":
        mock.inject("drop", at=at, times=None)
    else:
        mock.inject(fault, at=at)
    try:
        yield
    finally:
        cytoscape.rest._send = send
        released.set()
        mock.wait_idle()
        mock.clear_faults()


@pytest.mark.parametrize("replacing", [False, True], ids=["first", "replacement"])
@pytest.mark.parametrize("fault", ["fail", "drop", "drop-reply", "partial", "stall", "gone"])
def test_each_request_of_a_push_may_go_wrong(server, fault, replacing):
    mock, cytoscape = server.mock, cyplugin.Cytoscape(server.mock.url)
    untouched, states = belongings(mock), {"none": outline(mock)}
    new = cyplugin.neocomplex(cytoscape.pull())
    old = cyplugin.neocomplex(cytoscape.pull(), min_size=6)
    cytoscape.push(new, name="x", **EXTRAS)
    states["new"] = outline(mock)
    cytoscape.push(old, name="x", layout=True)
    states["old"] = outline(mock)
    if not replacing:
        cytoscape.remove("x")
    seen = set()
    # A read that is half done, or whose reply is lost, is no different from one that failed.
    only_writes = fault in ("drop-reply", "partial")
    push = partial(cytoscape.push, new, name="x", **EXTRAS)
    for at in each_request(mock, push, only_writes=only_writes):
        with pytest.raises(CypluginError), going_wrong(mock, cytoscape, fault, at):
            push()
        if fault in ("stall", "gone"):  # what could not be cleaned then goes with the next call
            with suppress(NotFoundError):
                cytoscape.remove("other", network=server.suid)
            server.root("PUT", "networks/currentNetwork", {"networkSUID": server.suid})
        now = outline(mock)
        state = next((name for name, whole in states.items() if whole == now), None)
        assert state, f"request {at} left a mixture"
        assert len(cytoscape.runs()) == (state != "none")
        if state == "none":
            assert belongings(mock) == untouched, f"request {at} harmed the user's data"
        seen.add(state)
    assert ("old" in seen) == replacing


def test_an_interrupted_removal_can_be_finished(server):
    mock, cytoscape = server.mock, cyplugin.Cytoscape(server.mock.url)
    untouched = belongings(mock)
    cytoscape.run(name="x", **EXTRAS)
    remove = partial(cytoscape.remove, "x", network=server.suid)
    for at in each_request(mock, remove, only_writes=True):
        with pytest.raises(CypluginError), going_wrong(mock, cytoscape, "gone", at):
            remove()
        remove()
        assert belongings(mock) == untouched


def test_a_failed_addition_leaves_the_run_as_it_was(cliques, cytoscape):
    cytoscape.run(name="x")
    before, positions = outline(cliques.mock), cliques.view["positions"]
    cliques.mock.inject("drop-reply", method="POST", path="/v1/networks$")
    with pytest.raises(CypluginError):
        cytoscape.add("x", **EXTRAS)
    assert (outline(cliques.mock), cliques.view["positions"]) == (before, positions)


def test_no_write_is_sent_twice(cliques, cytoscape):
    cliques.mock.inject("drop-reply", method="POST", path="/styles$")
    with pytest.raises(CypluginError):
        cytoscape.run()
    sent = [r for r in cliques.mock.requests if (r.method, r.path) == ("POST", "/v1/styles")]
    assert len(sent) == 1


def test_cancelling_during_the_bulk_write_keeps_the_earlier_run(cliques, cytoscape):
    cytoscape.run()
    before, cancel = cliques.mock.snapshot(), threading.Event()
    cliques.mock.inject("call", method="PUT", path="defaultnode$", callback=cancel.set)
    with pytest.raises(CancelledError):
        cyplugin.Cytoscape(cliques.mock.url, cancel=cancel).run(min_size=6)
    assert cliques.mock.snapshot() == before


def test_a_cancel_that_comes_after_the_earlier_run_is_gone_lets_the_new_one_finish(cliques):
    cancel = threading.Event()
    cytoscape = cyplugin.Cytoscape(cliques.mock.url, cancel=cancel)
    cytoscape.run(min_size=6)
    cliques.mock.inject("call", method="DELETE", path="neocomplex::key", callback=cancel.set)
    assert labels(cytoscape.run(layout=True)) == CLIQUES


def during_detection(mock, edit):
    edits = [edit]

    def listener(fraction, message):
        if 0.1 <= fraction < 0.7 and edits:
            edits.pop()()

    return cyplugin.Cytoscape(mock.url, progress=listener)


@pytest.mark.parametrize("edit", ["node", "edge", "name", "close", "reopen"])
def test_results_never_land_on_a_network_that_changed_meanwhile(cliques, edit):
    [node], edge = cliques.suids("a"), cliques.call("GET", "edges")[0]
    renamed = {"data": [{"SUID": node, "name": "other"}]}
    edits = {
        "node": lambda: cliques.call("DELETE", f"nodes/{node}"),
        "edge": lambda: cliques.call("DELETE", f"edges/{edge}"),
        "name": lambda: cliques.call("PUT", "tables/defaultnode", renamed),
        "close": lambda: cliques.call("DELETE"),
        "reopen": cliques.mock.reopen_session,
    }
    with pytest.raises((CytoscapeError, cyplugin.InputError), match=r"was edited|No network"):
        during_detection(cliques.mock, edits[edit]).run()
    assert "::" not in repr([n["tables"] for n in cliques.mock.snapshot()["networks"].values()])


def test_switching_networks_meanwhile_does_not_move_the_run(cliques):
    cytoscape = during_detection(cliques.mock, lambda: cliques.mock.add_network("b", CLIQUE_EDGES))
    assert labels(cytoscape.run()) == CLIQUES
    assert (len(cytoscape.runs("cliques")), len(cytoscape.runs("b"))) == (1, 0)


def test_a_slow_cytoscape_is_waited_for_and_done_means_readable(cliques, cytoscape):
    cliques.mock.inject("stall", path="apply|/nodes$", seconds=0.05, times=None)
    before = cliques.view["positions"]
    cytoscape.run(layout=True)
    assert cliques.view["positions"] != before
    assert cliques.view["style"].startswith("cyplugin")

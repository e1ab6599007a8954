"""Whatever happens to a request, the earlier run or the new one stands, whole."""

import os
import threading
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import partial
from itertools import count, islice, pairwise

import pytest

import cyplugin
from cyplugin.core.errors import CancelledError, CypluginError, CytoscapeError, NotFoundError
from cyplugin.mock import MockCytoscape
from tests.support import CLIQUE_EDGES, CLIQUES, Plain, belongings, labels

EXTRAS = {"layout": True, "groups": 1, "subnetworks": 1, "overview": True}
# Each fault strikes every so-manyth request, from a start of its own; 1 tries them all.
STRIDE = int(os.environ.get("CYPLUGIN_TEST_STRIDE", "13"))


@pytest.fixture
def server():
    with MockCytoscape(group_mode="Compound Node") as mock:
        plain = Plain(mock, mock.add_network("mine", CLIQUE_EDGES))
        plain.wear("Mine")
        plain.group("my group", "yz")
        plain.select("ay")
        yield plain


def each_request(mock, work, *, only_writes=False):
    """Yields the number of each request of `work`, with the session put back as it was before.

    Of a stretch of reads, or of annotations, only the first is tried: the rest find the same state.
    """
    saved = deepcopy(mock._session)
    mock.requests.clear()
    work()
    sorts = ["drawing" if "annotation/add" in r.path else r.method for r in mock.requests]
    assert len(sorts) > 20
    for at, (before, sort) in enumerate(pairwise([None, *sorts])):
        repeated = sort == before and sort in ("GET", "drawing")
        if not repeated and not (only_writes and sort == "GET"):
            mock.clear_faults()
            mock._session = deepcopy(saved)
            yield at


def outline(mock):
    """The session without the SUIDs and dates that differ between two pushes of one run."""
    session = belongings(mock)
    networks = {
        network["name"]: (
            sorted(group["name"] for group in network["groups"].values()),
            [(view["style"], len(view["annotations"])) for view in network["views"]],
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

    def impatient(method, path, query, body, seconds, *reader):
        return send(method, path, query, body, 0.05 if next(sent) == at else seconds, *reader)

    def interrupted(*request):
        reply = send(*request)
        if next(sent) == at:
            raise KeyboardInterrupt
        return reply

    if fault == "stall":
        cytoscape.rest._send = impatient
        mock.inject("call", at=at, callback=lambda: released.wait(60))
    elif fault == "interrupt":
        cytoscape.rest._send = interrupted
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


FAULTS = ["fail", "drop-reply", "partial", "stall", "gone", "interrupt"]


@pytest.mark.parametrize("replacing", [False, True], ids=["first", "replacement"])
@pytest.mark.parametrize("fault", FAULTS)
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
    push = partial(cytoscape.push, new, name="x", **EXTRAS)
    points = each_request(mock, push, only_writes=fault != "fail")
    for at in islice(points, 2 * FAULTS.index(fault) % STRIDE, None, STRIDE):
        with suppress(CypluginError, KeyboardInterrupt), going_wrong(mock, cytoscape, fault, at):
            push()
        if replacing:
            assert labels(cytoscape.load("x", network=server.suid)) in (labels(old), CLIQUES)
        with suppress(NotFoundError):  # what could not be put right then is with the next write
            cytoscape.remove("other", network=server.suid)
        server.root("PUT", "networks/currentNetwork", {"networkSUID": server.suid})
        now = outline(mock)
        state = next((name for name, whole in states.items() if whole == now), None)
        assert state, f"request {at} left a mixture"
        assert len(cytoscape.runs()) == (state != "none")
        if state == "none":
            assert belongings(mock) == untouched, f"request {at} harmed the user's data"
        seen.add(state)
    assert ("new" if replacing else "none") in seen


def test_a_failed_removal_leaves_a_run_that_is_listed_and_can_be_removed(server):
    mock, cytoscape = server.mock, cyplugin.Cytoscape(server.mock.url)
    untouched = belongings(mock)
    cytoscape.run(name="x", **EXTRAS)
    remove = partial(cytoscape.remove, "x", network=server.suid)
    for at in islice(each_request(mock, remove, only_writes=True), 0, None, STRIDE):
        with pytest.raises(CypluginError), going_wrong(mock, cytoscape, "gone", at):
            remove()
        assert [info.name for info in cytoscape.runs(server.suid)] == ["x"]
        remove()
        assert belongings(mock) == untouched


def test_a_leftover_that_cannot_be_cleaned_blocks_nothing(cliques, cytoscape):
    cytoscape.run(name="x", groups=1)
    cytoscape.run(name="y", groups=1)
    cliques.mock.inject("fail", method="DELETE", path="/groups/", times=None)
    with pytest.raises(CytoscapeError, match="still listed"):
        cytoscape.remove("x")
    assert [info.half_removed for info in cytoscape.runs()] == [True, False]
    assert any("Could not take away the group" in note for note in cytoscape.run(name="y").messages)
    assert "Could not take away the group" in cytoscape.remove("x")[0]
    assert [info.name for info in cytoscape.runs()] == ["y"]


def test_an_extra_that_cytoscape_refuses_costs_a_rerun_only_that_extra(cliques, cytoscape):
    cytoscape.run(min_size=6)
    cliques.mock.inject("fail", method="POST", path="/v1/networks$", times=None)
    assert "lacks some of its extras" in cytoscape.run(overview=True).messages[-1]
    assert labels(cytoscape.load("neocomplex")) == CLIQUES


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


def test_a_cancel_is_heard_while_cytoscape_stalls(cliques):
    cancel, released = threading.Event(), threading.Event()

    def stall():
        cancel.set()
        released.wait(60)

    cliques.mock.inject("call", method="PUT", path="defaultnode$", callback=stall)
    cytoscape = cyplugin.Cytoscape(cliques.mock.url, cancel=cancel)
    with pytest.raises(CancelledError):
        cytoscape.run()
    released.set()
    assert cyplugin.Cytoscape(cliques.mock.url).runs() == []


def test_the_wait_for_other_work_is_told_and_ends(cliques, cytoscape):
    heard = []
    waiting = cyplugin.Cytoscape(
        cliques.mock.url, timeout=1, progress=lambda *s: heard.append(s[1])
    )
    with cytoscape.using(None), pytest.raises(CytoscapeError, match="kept Cytoscape busy"):
        waiting.runs()
    assert "Waiting for other cyplugin work" in heard[0]


def test_jobs_that_were_queued_together_take_a_name_each(cliques):
    second = partial(cyplugin.Cytoscape(cliques.mock.url).run, replace=False)
    first = during_detection(cliques.mock, second)
    assert first.run(replace=False).name == "neocomplex 2"
    assert first.repeat("neocomplex", replace=False).name == "neocomplex 3"
    assert len(first.runs()) == 3


def during_detection(mock, edit):
    edits = [edit]

    def listener(fraction, message):
        if 0.1 <= fraction < 0.6 and edits:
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

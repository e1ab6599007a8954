"""Conversations that were recorded with Cytoscape 3.10.3, replayed on the mock."""

import json
import re
from urllib.parse import quote

import pytest

from cyplugin.mock import MockCytoscape
from tests.mock.client import Cyrest
from tests.mock.replay import FIRST_SUID, Replay, read_transcript
from tests.mock.staging import Stage
from tests.support import shared

# Exchanges that the mock cannot match, each for a reason that lies outside it.
EXCUSED = {
    "compound_mode_groups": r"/networks/8202/\w+/count",  # a network that was never read
    "contract": "/commands/nothing$",  # Jetty's page
    "docking": "/v1/$",  # the memory in use
    "doctor": "/cybrowser/|/defaultnetwork/",  # recorded without CyBrowser and annotations
}


def transcript(name):
    return read_transcript(shared(f"cytoscape/transcripts/{name}.jsonl.gz"))


@pytest.fixture
def client(request):
    mode = "Compound Node" if "compound" in request.node.name else "None"
    with MockCytoscape(group_mode=mode) as mock:
        mock._session.suids._next = FIRST_SUID
        client = Cyrest(mock.url)
        with client.http:
            yield client


def is_race(client, exchange, expected, got):
    """Cytoscape answers these either way, by how far its window has got."""
    if exchange["path"].endswith("/currentNetwork"):
        return client.get("/networks") == []
    if exchange["path"].endswith("/defaultnetwork/rows") and got[0] == 200:
        return expected[1] == [{**got[1][0], "selected": True}]
    return False


def replay(client, ours, exchanges, excused="^$"):
    found = [
        (index, exchange["path"], expected, got)
        for index, exchange, expected, got in Replay(client, ours).differences(exchanges)
        if not re.search(excused, exchange["path"]) and not is_race(client, exchange, expected, got)
    ]
    assert not found, f"{len(found)} replies differ; the first: {found[0]}"


@pytest.mark.parametrize(
    "name",
    [
        "compound_mode_groups",
        "contract",
        "cross_species_predicted_edges",
        "docking",
        "doctor",
        "fault_remove_groups_and_subnetwork",
        "fault_two_runs_with_groups",
        "odd_cells",
        "own_subnetwork",
        "run_all_extras",
        "run_then_remove",
    ],
)
def test_a_whole_conversation(client, name):
    exchanges = transcript(name)
    replay(client, Stage(client, exchanges).build(), exchanges, EXCUSED.get(name, "^$"))


def test_saving_reopening_and_removing(client, tmp_path):
    exchanges = transcript("session_save_reopen_remove")
    for exchange in exchanges:
        if "/session?" in exchange["path"]:
            file = str(tmp_path.resolve() / "t.cys")
            exchange.update(path=f"/v1/session?file={quote(file)}", reply={"file": file})
    replay(client, Stage(client, exchanges).build(), exchanges)


def test_clicking_a_cluster_in_the_panel(client):
    exchanges = transcript("panel_click_cluster")
    stage = Stage(client, [*exchanges, *transcript("docking")])  # which read the same network
    replay(client, stage.build(), exchanges)


@pytest.mark.parametrize(
    "name",
    ["group_nodes_lost_when_a_subnetwork_closes", "group_nodes_lost_when_one_group_is_deleted"],
)
def test_lost_group_nodes(client, name):
    """These were made on another transcript's network, built again at later SUIDs."""
    exchanges = transcript(name)
    ours = Stage(client, transcript("fault_two_runs_with_groups")).build()
    shift = int(exchanges[0]["path"].split("/")[3]) - min(ours)
    replay(client, {suid + shift: mine for suid, mine in ours.items()}, exchanges)


def test_group_columns(client):
    exchanges = transcript("group_columns")
    stage = Stage(client, exchanges)
    stage.add_network(10600, "nine nodes")
    replay(client, stage.ours, exchanges)


def test_annotations(client):
    """The recording leaves out most additions and deletions, so its list is empty."""
    exchanges = transcript("annotations")
    first, second = client.network(), client.network()
    ours = {53649: first.suid, 42891: int(second.view.rpartition("/")[2])}
    replay(client, ours, exchanges[:4])
    added = [exchange["reply"]["data"]["uuid"] for exchange in exchanges[1:4]]
    for uuid in added:
        client.command("annotation delete", uuidOrName=ours[uuid])
    replay(client, ours, exchanges[5:])


def test_importing_cx2(client, tmp_path):
    [exchange] = transcript("cx2_import")
    nodes, edges = [{"id": 0}, {"id": 1}], [{"id": 0, "s": 0, "t": 1}]
    file = tmp_path / "e.cx2"
    file.write_text(json.dumps([{"CXVersion": "2.0"}, {"nodes": nodes}, {"edges": edges}]))
    replay(client, {}, [{**exchange, "body": {"file": str(file)}}])

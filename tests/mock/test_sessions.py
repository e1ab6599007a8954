"""Session files, in the mock and as a source of networks."""

import zipfile

import pytest

import cyplugin
from cyplugin.formats.sessions import SavedSession
from tests.mock.client import Network, mapping, properties
from tests.support import shared


def test_the_stored_run_of_a_real_session_loads_and_goes(mock_cytoscape):
    suid = mock_cytoscape.load(shared("cytoscape/format-1.cys"), network="synthetic_alpha")
    state = mock_cytoscape.snapshot()
    network = state["networks"][suid]
    assert (state["current"], len(state["networks"]), len(state["styles"])) == (suid, 3, 17)
    assert (len(network["nodes"]), len(network["edges"])) == (94, 213)
    assert [len(group["nodes"]) for group in network["groups"].values()] == [9]
    assert network["views"][0]["style"] == "cyplugin neocomplex (synthetic_alpha)"

    cytoscape = cyplugin.Cytoscape(mock_cytoscape.url)
    run = cytoscape.load("neocomplex")
    assert (len(run.clusters), run.clusters[0].title) == (9, "Vega complex")
    cytoscape.remove("neocomplex")
    [left] = mock_cytoscape.snapshot()["networks"].values()
    assert not left["groups"]
    assert "neocomplex::" not in repr(left["tables"])


def test_a_session_keeps_styles_bypasses_and_what_annotations_can(mock_cytoscape, http, tmp_path):
    net = http.network()
    net.write("w", A=0.0, B=1.0)
    points = [{"value": v, "lesser": s, "equal": s, "greater": s} for v, s in ((0, "9"), (1, "30"))]
    style = http.style([mapping("continuous", "w", "Double", "NODE_SIZE", points=points)])
    net.apply(style)
    bypass = [{"SUID": net.node["C"], "view": properties(NODE_SIZE=70)}]
    http("PUT", f"{net.view}/nodes", bypass, bypass="true")
    shape = http.command("annotation add shape", view=net.view_id, fillColor="#77AADD")
    http.command("annotation add text", view=net.view_id, text="a=b", newName="n|m")
    http.command("session save as", file=str(tmp_path / "s"))
    http.command("session new")
    assert (http.get("/networks"), http.get("/styles")) == ([], ["default"])

    http.command("session open", file=str(tmp_path / "s.cys"))
    after = Network(http, *http.get("/networks"))
    assert (after.style(), after.shown("NODE_SIZE")) == (style, {"A": 9, "B": 30, "C": 70, "D": 50})
    annotations = {a["name"]: a for a in http.command("annotation list")}
    assert (annotations["Shape 1"], annotations["n"]["text"]) == (shape, "")


def test_a_collapsed_group_inside_another_stays_hidden(mock_cytoscape, http):
    net = http.network()
    inner, path = net.group("AB")
    http.get(f"{path}/collapse")
    net.node["inner"] = inner
    outer, path = net.group(["inner", "C"])
    http.get(f"{path}/collapse")
    new = mock_cytoscape.reopen_session()
    assert set(http.get(f"/networks/{new[net.suid]}/nodes")) == {new[outer], new[net.node["D"]]}


@pytest.fixture
def saved(http, tmp_path):
    net = http.network()
    net.write("note", A='two\nlines, "quoted" ' + "x" * 200_000)
    http.subnetwork(net, "CD", networkName="part")
    http.get(f"{net.group('AB')[1]}/collapse")
    http.command("network rename", sourceNetwork=net.id, name="whole")
    http.command("session save as", file=str(tmp_path / "s.cys"))
    return tmp_path / "s.cys"


def test_a_collapsed_group_is_read_as_its_members(saved):
    session = SavedSession(saved.read_bytes(), saved.name)
    network = session.choose("whole")
    columns = session.columns(network.suid, "node")
    name = columns["shared name"].cells
    assert sorted(name[node] for node in network.nodes) == list("ABCD")
    assert sorted(name[a] + name[b] for a, b in network.edges.values()) == ["AB", "BC", "CA", "CD"]
    assert max(columns["note"].cells.values()).startswith('two\nlines, "quoted" xx')


@pytest.mark.parametrize("name", [None, "neither"])
def test_an_unclear_choice_lists_the_networks(saved, name):
    with pytest.raises(cyplugin.InputError, match="'whole', 'part'"):
        SavedSession(saved.read_bytes(), saved.name).choose(name)


@pytest.mark.parametrize("damaged", ["networks/", "LOCAL_ATTRS", "views/", "vizmap"])
def test_a_damaged_session_is_refused_and_costs_nothing(mock_cytoscape, http, saved, damaged):
    broken = saved.with_name("broken.cys")
    with zipfile.ZipFile(saved) as whole, zipfile.ZipFile(broken, "w") as copy:
        for part in whole.namelist():
            copy.writestr(part, whole.read(part)[: 30 if damaged in part else None])
    before = mock_cytoscape.snapshot()
    with pytest.raises(cyplugin.InputError, match=r"broken\.cys is a damaged session"):
        mock_cytoscape.load(broken)
    assert not http.send("POST", "/commands/session/open", {"file": str(broken)}).ok
    assert mock_cytoscape.snapshot() == before

"""Whatever the user has touched is theirs, and the reply says that it was kept."""

import pytest

from cyplugin import Cytoscape
from cyplugin.core.errors import LimitError
from cyplugin.cytoscape import groups
from cyplugin.mock import MockCytoscape
from tests.cytoscape.support import annotation, kept, opened, set_cell
from tests.support import CLIQUE_EDGES, EXAMPLES, Plain, belongings


def view_path(plain):
    return f"views/{plain.call('GET', 'views')[0]}"


def restyle_node(plain, name, value, *, bypass=False):
    node = plain.call("GET", "nodes")[0]
    path = f"{view_path(plain)}/nodes/{node}?bypass={str(bypass).lower()}"
    plain.call("PUT", path, [{"visualProperty": name, "value": value}])


TOUCHES = {
    "column": lambda p: p.add_column("node", "notes", "String"),
    "cell": lambda p: set_cell(p, "edge", p.call("GET", "edges")[0], "interaction", "mine"),
    "move": lambda p: restyle_node(p, "NODE_X_LOCATION", 1234.0),
    "bypass": lambda p: restyle_node(p, "NODE_FILL_COLOR", "#010203", bypass=True),
    "annotation": lambda p: annotation(p, "add text", text="mine"),
    "style": lambda p: p.wear("Mine"),
    "name": lambda p: set_cell(p, "network", p.suid, "name", "Figure 2"),
}


@pytest.mark.parametrize("extra", [{"subnetworks": 2}, {"overview": True}], ids=str)
@pytest.mark.parametrize("touch", TOUCHES)
def test_a_network_that_was_touched_in_any_way_outlives_a_rerun(cliques, cytoscape, extra, touch):
    cytoscape.run(**extra)
    made = opened(cliques, cytoscape)
    TOUCHES[touch](made)
    notes = cytoscape.run(network="cliques").messages
    assert made.suid in cytoscape.networks()
    assert kept(notes)[0].startswith("Kept the network")


def test_looking_selecting_and_saving_are_no_touch(cliques, cytoscape):
    cytoscape.run(layout=True, subnetworks=2, overview=True)
    for suid in cytoscape.networks():
        cytoscape.select(Plain(cliques.mock, suid).call("GET", "nodes")[:2], network=suid)
    cliques.mock.reopen_session()
    assert kept(cytoscape.remove("neocomplex", network="cliques")) == []
    assert len(cytoscape.networks()) == 1


@pytest.mark.parametrize("then", ["run", "repeat", "remove"])
def test_nodes_that_were_moved_by_hand_stay(cliques, cytoscape, then):
    cytoscape.run(layout=True)
    restyle_node(cliques, "NODE_X_LOCATION", 1234.0)
    arranged = cliques.view["positions"]
    notes = {
        "run": lambda: cytoscape.run(layout=True).messages,
        "repeat": lambda: cytoscape.repeat("neocomplex").messages,
        "remove": lambda: cytoscape.remove("neocomplex"),
    }[then]()
    assert cliques.view["positions"] == arranged
    assert kept(notes) == ["Kept the positions, since you moved 1 node by hand."]


def test_a_map_that_is_asked_for_again_leads_back_to_the_users_arrangement(cliques, cytoscape):
    cytoscape.run(layout=True)
    mapped = cliques.view["positions"]
    restyle_node(cliques, "NODE_X_LOCATION", 1234.0)
    arranged = cliques.view["positions"]
    cytoscape.add("neocomplex", layout=True)
    assert cliques.view["positions"] == mapped
    cytoscape.remove("neocomplex")
    assert cliques.view["positions"] == arranged


def test_positions_come_back_though_the_provenance_was_deleted(cliques, cytoscape):
    before = cliques.view["positions"]
    cytoscape.run(layout=True)
    cliques.call("DELETE", "tables/defaultnetwork/columns/neocomplex::provenance")
    notes = cytoscape.remove("neocomplex")
    assert cliques.view["positions"] == before
    assert "Moved the nodes back" in notes[0] and "had been deleted" in notes[1]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("defaults", [{"visualProperty": "NODE_LABEL_FONT_FACE", "value": "Serif,plain,12"}]),
        ("defaults", [{"visualProperty": "NODE_TRANSPARENCY", "value": 100}]),
        ("dependencies", [{"visualPropertyDependency": "arrowColorMatchesEdge", "enabled": True}]),
        ("", {"title": "Figure"}),
    ],
)
def test_a_style_that_was_touched_in_any_way_is_kept(cliques, cytoscape, path, body):
    cytoscape.run()
    cliques.root("PUT", f"styles/{cliques.view['style']}/{path}".rstrip("/"), body)
    title = cliques.view["style"]
    assert title in kept(cytoscape.remove("neocomplex"))[0]
    assert title in cliques.root("GET", "styles")


def test_an_edited_title_outlives_naming_and_removal(cliques, cytoscape, known):
    cytoscape.run()
    set_cell(cliques, "node", cliques.suids("a")[0], "neocomplex::title", "my name")
    assert kept(cytoscape.add("neocomplex", known=known).messages)
    titles = cliques.by_name("neocomplex::title")
    assert (titles["a"], titles["b"]) == ("my name", "First")
    assert "'neocomplex title (kept)'" in kept(cytoscape.remove("neocomplex"))[0]
    assert cliques.by_name("neocomplex title (kept)") == titles


def test_only_edited_and_foreign_annotations_outlive_the_map(cliques, cytoscape):
    annotation(cliques, "add text", text="mine")
    cytoscape.run(layout=True)
    name = next(each for each in annotation(cliques, "list") if each.get("text") == "C1")
    kind = "bounded text" if "Bounded" in name["type"] else "text"
    annotation(
        cliques, f"update {kind}", uuidOrName=name["uuid"], text="my name", newName="my name"
    )
    assert kept(cytoscape.remove("neocomplex")) == ["Kept 1 annotation that you edited."]
    assert sorted(each["text"] for each in annotation(cliques, "list")) == ["mine", "my name"]


def test_groups_go_though_cytoscape_has_forgotten_their_names(cliques, cytoscape):
    twin = cliques.group("mine", "abcde")
    before = belongings(cliques.mock)["networks"][cliques.suid]["groups"]
    cytoscape.run(name="x", groups=2, subnetworks=1)
    cytoscape.run(name="y", groups=2)
    for name in "xy":
        assert f"Removed 2 groups of the run {name!r}." in cytoscape.remove(name)
    assert list(before) == [group["SUID"] for group in cliques.call("GET", "groups")] == [twin]


def test_groups_that_would_be_slow_to_delete_are_refused_beforehand(
    cliques, cytoscape, monkeypatch
):
    # Four edges leave one clique and five the other.
    monkeypatch.setattr(groups, "SECONDS_PER_ROW", 1.5 / len(CLIQUE_EDGES))
    before = cliques.mock.snapshot()
    with pytest.raises(LimitError, match=r"about 1[34] seconds.*first 1 at most"):
        cytoscape.run(groups=2)
    assert cliques.mock.snapshot() == before
    cytoscape.run(groups=1)
    with pytest.raises(LimitError):
        cytoscape.add("neocomplex", groups=2)


def test_readable_names_from_a_map_are_stored_and_edits_to_them_kept(cliques, cytoscape, tmp_path):
    rows = "".join(f"{name}\tGENE{name.upper()}\n" for name in "abcdefghiyz")
    (tmp_path / "map.tsv").write_text(f"id\tsymbol\n{rows}")
    cytoscape.run(name="x", id_map=tmp_path / "map.tsv")
    cytoscape.run(name="y")
    cytoscape.add("y", id_map=tmp_path / "map.tsv")
    assert "GENEE" in cytoscape.load("y").clusters[0].labels
    label = cliques.root("GET", f"styles/{cliques.view['style']}/mappings/NODE_LABEL")
    assert label["mappingColumn"] == "y::label"
    set_cell(cliques, "node", cliques.suids("a")[0], "x::label", "mine")
    assert [len(kept(cytoscape.remove(name))) for name in "xy"] == [1, 0]


def test_an_arrangement_outlasts_every_rerun_and_keeps_its_outlines(cliques, cytoscape):
    cytoscape.run(layout=True)
    restyle_node(cliques, "NODE_X_LOCATION", 1234.0)
    arranged = cliques.view
    assert any("Kept the outlines" in line for line in cytoscape.run(name="other").messages)
    assert cliques.view["annotations"] == arranged["annotations"]
    for _ in range(2):
        assert any("map out" in line for line in cytoscape.run(layout=True).messages)
        assert cliques.view["positions"] == arranged["positions"]
        cytoscape.add("neocomplex", style=True)


def test_a_title_that_was_blanked_stays_blank(cliques, cytoscape):
    cytoscape.run()
    row = {"SUID": cliques.suids("a")[0], "neocomplex::title": ""}
    cliques.call("PUT", "tables/defaultnode", {"data": [row]})
    cytoscape.add("neocomplex", known={"First": list("abcde")})
    titles = cliques.by_name("neocomplex::title")
    assert (titles["a"], titles["b"]) == ("", "First")


def test_a_style_that_was_edited_is_said_to_be_kept_when_another_takes_over(cliques, cytoscape):
    cytoscape.run()
    title = cliques.view["style"]
    edit = [{"visualProperty": "NODE_LABEL_TRANSPARENCY", "value": 99}]
    cliques.root("PUT", f"styles/{title}/defaults", edit)
    notes = cytoscape.add("neocomplex", support=True).messages
    assert f"Kept the style {title!r}, since it was edited." in notes


def test_a_group_with_a_note_in_its_row_is_kept():
    with MockCytoscape(group_mode="Compound Node") as mock:
        cliques, cytoscape = Plain(mock, mock.add_network("n", CLIQUE_EDGES)), Cytoscape(mock.url)
        cytoscape.run(groups=1)
        (group,) = cliques.call("GET", "groups")
        cliques.add_column("node", "notes", "String", {group["SUID"]: "ask about this one"})
        assert any("Kept the group" in note for note in cytoscape.remove("neocomplex"))
        assert len(cliques.call("GET", "groups")) == 1


def test_a_network_that_was_opened_from_a_file_has_no_column_of_row_numbers(
    mock_cytoscape, cytoscape
):
    run = cytoscape.run(file=EXAMPLES / "synthetic_alpha.tsv")
    assert "id" not in Plain(mock_cytoscape, run.info.network).columns("node")


def test_a_title_column_that_is_gone_is_no_edit(cliques, cytoscape):
    before = cliques.mock.snapshot()
    cytoscape.run()
    cliques.call("DELETE", "tables/defaultnode/columns/neocomplex::title")
    assert kept(cytoscape.remove("neocomplex")) == []
    assert cliques.mock.snapshot() == before

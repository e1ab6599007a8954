"""A complex in two conditions, as a picture, a style and a table."""

import networkx as nx
import pytest

from cyplugin.export.differences import render_difference
from cyplugin.export.options import DIFFERENCE_FORMATS
from cyplugin.figures import colours, styles
from cyplugin.figures.conditions import both_conditions, by_change, changes_map
from cyplugin.figures.membership import Membership
from cyplugin.figures.picture import Text
from cyplugin.workflow.differences import diff
from tests.export.pictures import check_map, overlaps, texts
from tests.support import clique

GROUPS = [[f"{letter}{n}" for n in range(8)] for letter in "abcdef"]
BEFORE = nx.Graph([edge for group in GROUPS for edge in clique(group)], name="before")


@pytest.fixture(scope="module")
def difference():
    """The a's part, each to a partner of its own, and a7 is never seen again."""
    after = nx.Graph([edge for group in GROUPS[1:] for edge in clique(group)], name="after")
    after.add_edges_from((protein, f"x{protein}") for protein in GROUPS[0][:7])
    return diff(BEFORE, after)


def test_a_changed_complex_is_drawn_in_both_with_the_same_seats(difference):
    drawing = both_conditions(difference)
    assert [row["condition"] for row in drawing.nodes] == ["before"] * 8 + ["after"] * 8
    assert (drawing.places[8:] - drawing.places[:8]).std(axis=0).max() < 1e-6
    assert [row["subunit"] for row in drawing.nodes if row["name"] == "a7"][1] == "unseen"
    assert len(drawing.edges) == 28 and all(max(a, b) < 8 for a, b, _ in drawing.edges)
    said = texts(drawing.picture.key)
    assert "Only in the first" in said and "Only in the second" not in said


def test_many_complexes_keep_their_labels_apart(difference):
    picture = both_conditions(difference, 6).picture
    assert len(picture.outlines) == 12
    assert not overlaps([mark for mark in picture.layers if isinstance(mark, Text)])


def test_the_style_and_the_map_colour_by_change(difference):
    [lost] = difference.changed
    plain = styles.run_style(Membership(difference.result.clusters), "", "name", "predicted")
    table = by_change(plain, difference).rules["NODE_FILL_COLOR"].table
    assert [name for name, colour in table.items() if colour == colours.LOST] == [lost.cluster.name]
    drawn = changes_map(difference)
    check_map(drawn)
    assert texts(drawn.picture.key)[:2] == ["Lost", "Same"]


@pytest.mark.parametrize("extension", DIFFERENCE_FORMATS)
def test_every_format_is_written_with_changes_or_without(difference, extension):
    content, unchanged = (
        render_difference(d, extension) for d in (difference, diff(BEFORE, BEFORE))
    )
    assert content != unchanged and (extension in ("xlsx", "pdf", "png") or b"a7" in content)

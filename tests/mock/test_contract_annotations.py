"""Shapes and texts on a view."""

import pytest


def test_annotations_are_added_changed_and_deleted_by_uuid(cyrest, net):
    shape = cyrest.command("annotation add shape", view=net.view_id, x=1, y="2", fillColor="red")
    text = cyrest.command("annotation add bounded text", view=net.view_id, text="a\nb", width=40)
    assert [shape[key] for key in ("x", "y", "fillColor", "name")] == [
        "1.0",
        "2.0",
        "#FF0000",
        "Shape 1",
    ]
    assert text["text"] == "a\\nb"
    moved = cyrest.command("annotation update shape", uuidOrName=shape["uuid"], x=5)
    assert (moved["x"], moved["y"]) == ("5.0", "2.0")
    assert cyrest.command("annotation delete", uuidOrName=text["uuid"]) == {}
    [left] = cyrest.command("annotation list", view=net.view_id)
    assert (left["uuid"], left["x"]) == (shape["uuid"], "5.0")


def test_a_font_size_must_be_sent_as_text(cyrest, net):
    body = {"view": net.view_id, "text": "C1", "fontSize": 55}
    assert (
        cyrest.failure("POST", "/commands/annotation/add text", body) == "500 handle-json-command:2"
    )
    assert cyrest.command("annotation add text", **{**body, "fontSize": "55"})["fontSize"] == "55"


@pytest.mark.parametrize(
    ("asked", "made"),
    [("Rounded Rectangle", "ROUNDEDRECTANGLE"), ("ROUNDEDRECTANGLE", "RECTANGLE")],
)
def test_a_shape_goes_by_its_title(cyrest, net, asked, made):
    assert cyrest.command("annotation add shape", view=net.view_id, type=asked)["shapeType"] == made


def test_failures_are_empty_replies(cyrest, net):
    assert cyrest.command("annotation add shape", view=net.view_id, fillColor="nope") == {}
    assert cyrest.command("annotation add shape", view="SUID:1") == {}
    assert cyrest.command("annotation update text", uuidOrName="no such thing") == {}
    assert cyrest.command("annotation delete", uuidOrName="no such thing") == {}
    assert cyrest.command("annotation list", view=net.view_id) == []


def test_their_column_is_filled_only_on_saving(cyrest, net):
    cyrest.command("annotation add text", view=net.view_id, text="C1")
    [row] = cyrest.get(f"{net.path}/tables/defaultnetwork/rows")
    assert row["__Annotations"] == []

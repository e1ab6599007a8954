import pytest

from benchmarks.page import table, write_section


def test_only_the_marked_text_is_replaced(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("a\n<!-- x -->\nold\n<!-- /x -->\n<!-- y -->\nkept\n<!-- /y -->\n")
    write_section("x", table(["tool", "f"], [["ours", 0.5]]), page)
    assert page.read_text() == (
        "a\n<!-- x -->\n| tool | f |\n| --- | --: |\n| ours | 0.500 |\n<!-- /x -->\n"
        "<!-- y -->\nkept\n<!-- /y -->\n"
    )


def test_a_page_without_the_markers_is_left_alone(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("<!-- x -->\ntext")
    with pytest.raises(SystemExit, match="<!-- /x -->"):
        write_section("x", "new", page)
    assert page.read_text() == "<!-- x -->\ntext"

"""A result as data frames, as a table that shows itself, and as matplotlib figures."""

from dataclasses import replace

import pandas as pd
import pytest
from matplotlib.figure import Figure

import cyplugin
from tests.export.pictures import changed, result_of
from tests.support import HOSTILE


def said(figure):
    assert isinstance(figure, Figure)
    return {text.get_text() for text in figure.axes[0].texts}


def test_the_frame_is_the_results_table():
    result = changed(result_of(["abcd", "dxy"]), "C2", q_value=0.01, background_edges=(("d", "x"),))
    frame = result.to_frame()
    assert frame[["cluster", "size", "members"]].values.tolist() == [
        ["C1", 4, list("abcd")],
        ["C2", 3, list("dxy")],
    ]
    assert (frame["q_value"].dtype, frame["background_edges"].dtype) == (float, "Int64")
    assert list(result_of([]).to_frame()[["cluster", "members"]].index) == []


def test_memberships_have_a_row_for_each_member():
    frame = changed(result_of(["abc", "cx"]), "C2", member_support=(0.9, 0.4)).memberships()
    assert list(frame["cluster"] + frame["protein"]) == ["C1a", "C1b", "C1c", "C2c", "C2x"]
    assert list(frame[frame["shared"]]["protein"]) == ["c", "c"]
    assert list(frame["support"].dropna()) == [0.9, 0.4]


def test_a_result_shows_its_first_rows_and_its_caveats_as_text():
    result = result_of([[HOSTILE[0], f"p{n}"] for n in range(20)])
    page = replace(result, caveats=("Out of date.",))._repr_html_()
    assert page.count("<tr>") == 16 and "15 of 20" in page and "Out of date." in page
    assert "<img" not in page


def test_plots_are_figures_of_the_map_or_of_one_cluster():
    result = result_of(["abc", "xyz"])
    assert {"C1", "C2", "a", "z"} <= said(result.plot())
    for figure in (result.plot("C2"), result.clusters[1].plot()):
        assert {"C2", "x"} <= said(figure) and "a" not in said(figure)
    changes = pd.Series({"a": -1.5, "b": 2.0, "c": None}, name="logFC")
    assert {"logFC:  −1.5", "Not measured"} <= said(result.plot(1, color_by=changes))
    assert result.plot()._repr_png_().startswith(b"\x89PNG")


def test_a_result_from_a_file_has_frames_but_no_network_to_plot(tmp_path):
    cyplugin.write_result(result_of(["abc"]), tmp_path / "r.json")
    result = cyplugin.read_result(tmp_path / "r.json")
    assert len(result.memberships()) == 3
    with pytest.raises(cyplugin.InputError, match="network"):
        result.clusters[0].plot()

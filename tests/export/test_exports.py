"""Results written to files, and read back."""

import codecs
import csv
import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.image import imread
from ndex2.cx2 import RawCX2NetworkFactory

import cyplugin
from cyplugin.core.result import Catch, Measurement
from cyplugin.export.options import DRAWN
from cyplugin.figures.colours import PALETTE, channels
from tests.export.pictures import changed, result_of
from tests.support import CLIQUE_EDGES, EXAMPLES, HOSTILE, ROOT, clique, labels

FORMULAS = ["=1+1", "@cmd", "+x|y", "-2+3"]
NAMES = [*HOSTILE, "007", "NA", "a;b", 'q"uote', "back\\slash", "two words", "'tis", "é"]


def found(edges):
    return cyplugin.neocomplex(nx.Graph(edges))


def written(result, path):
    cyplugin.write_result(result, path)
    return path


@pytest.mark.parametrize("extension", ["txt", "tsv", "csv", "xlsx", "gmt", "json"])
@pytest.mark.parametrize("edges", [clique(NAMES) + clique("xyz"), ["ab"]], ids=["awkward", "none"])
def test_clusters_read_back_as_they_were(tmp_path, extension, edges):
    result = found(edges)
    assert labels(cyplugin.read_result(written(result, tmp_path / f"r.{extension}"))) == labels(
        result
    )


def test_json_holds_the_whole_result(tmp_path):
    networks = {
        s: cyplugin.read_network(EXAMPLES / f"synthetic_{s}.tsv") for s in ("alpha", "beta")
    }
    result = cyplugin.cross_species(networks, EXAMPLES / "synthetic_orthologs.tsv")["alpha"]
    result = cyplugin.annotate(result, EXAMPLES / "synthetic_complexes.gmt")
    result = cyplugin.enrich(result, EXAMPLES / "synthetic_functions.gmt")
    back = cyplugin.read_result(written(result, tmp_path / "r.json"))
    for part in ("clusters", "complex_clusters", "parameters", "input", "notes", "species"):
        assert getattr(back, part) == getattr(result, part)


@given(st.data())
def test_damaged_json_is_refused_or_read_but_never_crashes(tmp_path_factory, data):
    path = written(found(CLIQUE_EDGES), tmp_path_factory.mktemp("damaged") / "r.json")
    document = json.loads(path.read_text())
    part = data.draw(st.sampled_from([document, document["clusters"][0], document["input"]]))
    key = data.draw(st.sampled_from(sorted(part)))
    part[key] = data.draw(st.sampled_from([None, -1, "x", [], [[]], {}, 1.5]))
    path.write_text(json.dumps(document))
    try:
        assert all(len(c.members) == len(c.strengths) for c in cyplugin.read_result(path).clusters)
    except cyplugin.InputError as error:
        assert "r.json" in str(error)


@pytest.mark.parametrize(("extension", "dialect"), [("tsv", "excel-tab"), ("csv", "excel")])
def test_a_spreadsheet_runs_no_cell(tmp_path, extension, dialect):
    path = written(result_of([FORMULAS], titles=FORMULAS), tmp_path / f"r.{extension}")
    cells = [cell for row in csv.reader(path.read_text().splitlines(), dialect) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    names = [*FORMULAS, "SEPT2", "#N/A", "007"]
    book = openpyxl.load_workbook(written(result_of([names], titles=names), tmp_path / "r.xlsx"))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert set(names) <= {cell.value for cell in cells if cell.data_type == "s"}
    assert not any(cell.data_type in "fe" for cell in cells)
    assert book["clusters"]["C2"].value == len(names)


def test_excel_is_told_that_a_csv_is_unicode(tmp_path):
    assert (
        written(result_of([["NFκB", "b"]]), tmp_path / "r.csv").read_bytes()[:3] == codecs.BOM_UTF8
    )


def text_of(path):
    if path.suffix == ".xlsx":
        return " ".join(str(row) for sheet in openpyxl.load_workbook(path) for row in sheet.values)
    return path.read_text("utf-8")


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "gmt", "json", "cx2", "html", "svg"])
def test_a_caveat_is_in_every_output_that_has_room_for_it(tmp_path, extension):
    result = replace(found(CLIQUE_EDGES), caveats=("Scores are out of date.",))
    path = written(result, tmp_path / f"r.{extension}")
    assert "Scores are out of date." in text_of(path)
    if extension not in DRAWN:
        assert labels(cyplugin.read_result(path)) == labels(result)


@pytest.mark.parametrize("extension", ["tsv", "csv", "xlsx", "json", "html"])
def test_statistics_reach_every_table(tmp_path, extension):
    result = changed(
        result_of(["abc"]),
        "C1",
        q_value=0.013,
        support=0.87,
        member_support=(1.0, 0.64, 0.5),
        baits=(Catch("nsp9", 2),),
        measurement=Measurement(2.75, 3, 0.001, 0.042),
    )
    text = text_of(written(result, tmp_path / f"r.{extension}"))
    assert all(value in text for value in ("0.013", "0.87", "0.64", "nsp9", "2.75", "0.042"))


def test_a_cx2_node_carries_its_clusters_statistics(tmp_path):
    result = changed(result_of(["abc"]), "C1", q_value=0.013, member_support=(0.64, 1.0, 1.0))
    network = RawCX2NetworkFactory().get_cx2network(str(written(result, tmp_path / "r.cx2")))
    cells = {node["v"]["name"]: node["v"] for node in network.get_nodes().values()}
    assert (cells["a"]["q_value"], cells["a"]["support"]) == (0.013, 0.64)


def test_an_svg_holds_the_chosen_map_with_text_as_text(tmp_path):
    result = result_of([["<b>&\x01", "=1+1", "$x$"], "xyz"], titles=["a & b"])
    cyplugin.write_result(result, tmp_path / "m.svg", clusters="C1", color_by={"=1+1": 2, "x": -1})
    said = set(ElementTree.parse(tmp_path / "m.svg").getroot().itertext())
    assert {"C1 a & b", "<b>& ", "=1+1", "Not measured"} <= said and "x" not in said


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_a_pdf_holds_its_text_as_text(tmp_path):
    path = written(result_of([["$x$", "NFκB", "c"]], titles=["Exosome"]), tmp_path / "m.pdf")
    text = subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
    assert all(word in text for word in ("C1 Exosome", "$x$", "NFκB"))


def test_a_png_shows_the_clusters_colours(tmp_path):
    pixels = (
        255 * imread(written(result_of(["abc", "xyz"]), tmp_path / "m.png"))[::9, ::9, :3]
    ).round()
    assert all((pixels == list(channels(colour))).all(axis=2).any() for colour in PALETTE[:2])


@pytest.mark.parametrize("extension", DRAWN)
def test_a_result_without_clusters_is_still_drawn(tmp_path, extension):
    assert written(found(["ab"]), tmp_path / f"r.{extension}").stat().st_size > 200


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clusters": ["C9"]}, "no cluster 'C9'"),
        ({"clusters": 0}, "clusters"),
        ({"color_by": "logFC"}, "no numeric node column"),
        ({"color_by": {"nobody": 1.0}}, "none of this network's proteins"),
        ({"color_by": {"a": "up"}}, "numbers"),
    ],
)
def test_a_map_that_cannot_be_drawn_is_refused(tmp_path, options, cause):
    with pytest.raises(cyplugin.CypluginError, match=cause):
        cyplugin.write_result(result_of(["abc"]), tmp_path / "m.svg", **options)
    assert not list(tmp_path.iterdir())


def test_svg_and_cx2_load_no_heavy_library():
    modules = ["export.results", "export.cx2", "figures.svg", "figures.maps"]
    code = (
        "; ".join(f"import cyplugin.{name}" for name in modules)
        + "; import sys; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert not {"matplotlib", "pandas", "scipy.sparse", "scipy.optimize", "jinja2"} & set(loaded)


def test_cx2_holds_the_map_as_annotations_that_survive_saving(tmp_path):
    path = written(result_of(["abcd", "dxyz"], titles=["a=b|c"]), tmp_path / "r.cx2")
    saved = (
        RawCX2NetworkFactory().get_cx2network(str(path)).get_network_attributes()["__Annotations"]
    )
    fields = [dict(pair.split("=") for pair in text.split("|")) for text in saved]
    assert [each["name"] for each in fields if each["canvas"] == "background"] == [
        "C1 shape",
        "C2 shape",
    ]
    assert any(
        each.get("text", "").startswith("C1 a") and each["text"][-1] == "c" for each in fields
    )


def test_cx2_opens_in_ndex2_with_its_columns_and_style(tmp_path):
    path = written(found(CLIQUE_EDGES), tmp_path / "r.cx2")
    network = RawCX2NetworkFactory().get_cx2network(str(path))
    nodes = {node["v"]["name"]: node for node in network.get_nodes().values()}
    assert (nodes["e"]["v"]["clusters"], len(network.get_edges())) == (["C1", "C2"], 22)
    style = network.get_visual_properties()
    fills = style["nodeMapping"]["NODE_BACKGROUND_COLOR"]["definition"]
    assert (fills["attribute"], len({entry["vp"] for entry in fills["map"]})) == ("primary", 2)
    assert style["edgeMapping"]["EDGE_OPACITY"]["definition"]["map"][0]["vp"] <= 1
    assert cyplugin.read_network(path).edge_count == 22


def test_a_file_is_written_whole_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "r.txt"
    path.write_text("earlier")

    def half(self, content):
        self.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(cyplugin.InputError, match="No space left"):
        cyplugin.write_result(found(CLIQUE_EDGES), path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("r.txt", "earlier")]

import gzip
import io
import tracemalloc
import zipfile

import pytest

from cyplugin.core import limits
from cyplugin.core.errors import InputError, LimitError
from cyplugin.formats import files
from cyplugin.formats.json_files import load_json, parse_json
from cyplugin.formats.networks import read_network
from tests.formats.samples import workbook, zipped

MEBIBYTE = 2**20


def test_a_gzip_bomb_is_refused_in_little_memory(write):
    path = write(gzip.compress(b"A\tB\n" * MEBIBYTE) * 2000)  # 8 GiB once unpacked
    tracemalloc.start()
    with pytest.raises(LimitError, match="unpacks to more than"):
        read_network(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 64 * MEBIBYTE


@pytest.mark.parametrize("part", ["edges.tsv", "xl/workbook.xml"])
def test_a_zip_or_workbook_bomb_is_refused(write, part):
    with pytest.raises(LimitError, match="unpacks to more than"):
        read_network(write(zipped({part: b" " * 20 * MEBIBYTE})))


def test_a_workbook_with_endless_empty_rows_is_refused(write):
    with zipfile.ZipFile(io.BytesIO(workbook(one=[["A", "B"]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'<row r="1"', b'<row r="999999999999"')
    with pytest.raises(LimitError, match="rows"):
        read_network(write(zipped(parts)))


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"edges": data}), bytes])
def test_size_is_limited_but_large_files_are_read_whole(write, monkeypatch, pack):
    monkeypatch.setattr(files, "ALWAYS_UNPACKED_BYTES", 100)
    path = write(pack("".join(f"P{i}\tQ{i}\n" for i in range(500)).encode()))
    assert read_network(path).edge_count == 500
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 4000)
    with pytest.raises(LimitError):
        read_network(path)


@pytest.mark.parametrize(
    ("name", "text"),
    [("n.cx", "[" * 10**5), ("n.graphml", "<graph>" * 10**5), ("n.gml", "graph [ " * 10**5)],
    ids=["json", "xml", "gml"],
)
def test_nesting_is_limited(write, name, text):
    with pytest.raises(LimitError, match="nested more than"):
        read_network(write(text, name))


def test_brackets_in_json_strings_are_not_nesting(write):
    assert load_json(write('["\\\\", "\\"' + "[" * 500 + '"]')) == ["\\", '"' + "[" * 500]
    with pytest.raises(InputError, match="the request, line 2"):
        parse_json(b"[1,\nx]", "the request")


def test_xml_entities_are_never_expanded(write):
    private = write("private", "private.txt").as_uri()
    for entity in ('"ha"', f'SYSTEM "{private}"'):
        text = f'<!DOCTYPE graph [<!ENTITY a {entity}>]><graph><node id="1">&a;</node></graph>'
        with pytest.raises(InputError, match="entities"):
            read_network(write(text))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (gzip.compress(b"A\tB\n" * 50)[:-9], "damaged"),
        (zipped({"a": "A B", "b": "A B"}), "holds 2 files"),
        (zipped({"xl/workbook.xml": "no"}), "not a readable Excel workbook"),
    ],
    ids=["cut", "several", "workbook"],
)
def test_bad_archives_are_named(write, content, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content))


def test_a_path_that_cannot_be_read_is_named(tmp_path):
    for path in (tmp_path, tmp_path / "absent.tsv", "a\0b"):
        with pytest.raises(InputError, match="Cannot read"):
            read_network(path)

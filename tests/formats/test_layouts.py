"""One network, laid out in many ways; and what is no network."""

import bz2
import io
import lzma
import tarfile
from itertools import combinations

import networkx as nx
import numpy as np
import openpyxl
import pytest

from cyplugin.core.errors import InputError
from cyplugin.core.reading import GeneListError
from cyplugin.formats.networks import as_network, read_network
from tests.formats.samples import edges_of, tabbed, workbook, zipped

GENES = ["ARPC2", "ARPC3", "ARPC4", "ARPC5", "PSMA1", "PSMA2", "PSMA3", "PSMA4"]
EDGES = dict.fromkeys([*combinations(GENES[:4], 2), *combinations(GENES[4:], 2)], 0.9)
EDGES["ARPC2", "PSMA4"] = 0.2
GRAPH = nx.Graph([(a, b, {"weight": w}) for (a, b), w in EDGES.items()])
MATRIX = nx.to_pandas_adjacency(GRAPH)
FRAME = nx.to_pandas_edgelist(GRAPH)


def rows(layout, header=""):
    """Fields: the row's number n, the ends a and b, their Entrez ids i and j, the weight w."""
    lines = [
        layout.format(n=n, a=a, b=b, w=w, i=5000 + GENES.index(a), j=5000 + GENES.index(b))
        for n, ((a, b), w) in enumerate(EDGES.items())
    ]
    return "\n".join([header, *lines]).strip("\n").replace("|", "\t") + "\n"


@pytest.mark.parametrize(
    "content",
    [
        rows("{i}|{a}|{j}|{b}|{w}"),
        rows("{a}|{i}|{b}|{j}|{w}|some evidence"),
        rows("{i}.0|{j}|{a}|{b}|{w}", "GeneA|GeneB|SymbolA|SymbolB|score"),
        rows("{n}|{a}|{b}|{w}"),
        rows("9606|{a}|9606|{b}|2019|{w}"),
        rows("{a}|{w}|{b}"),
        rows("{a}|pp|{b}|{w}"),
        rows("{a}|{b}|12345670|{w}"),
        rows("EBI-{n}|{a}|{b}|{w}", "ac|Hook|Catch|prob"),
        rows("{a}|{b}|IntAct|protein|{w}", "Hook|Catch|source|target|score"),
        rows("{a} {b} 12345670 {w}", "# A B pubmed score"),
        rows("{a} {b} {w}", "8 13"),
        rows("{a} (interacts with) {b},pp,{w}", "shared name,interaction,weight"),
        rows("{a}|{b}|{w}", "Table_S1\nbait|prey|score")
        + "PSMA1\t-\t0.9\n\tPSMA2\t1\nARPC2\tNA\t1",
        rows("{a}|{b}|{w}|5 µM").encode("cp1252"),
        rows("{a}|{b}|{w}|NF-κB").replace("\n", "\r\n").encode("utf-16"),
        bz2.compress(rows("{a} {b} {w}").encode()),
        lzma.compress(rows("{a} {b} {w}").encode()),
        "\n".join(nx.generate_edgelist(GRAPH)),
        rows("{a} {b} {{'weight': np.float64({w}), 'by': 'two hybrid'}}"),
        MATRIX.to_csv(),
        MATRIX.to_csv(sep=" ", index_label=False),
        MATRIX.to_csv(sep=";", decimal=",", index_label="gene"),
        MATRIX.where(np.tri(8) > 0).to_csv(),
        (MATRIX + np.eye(8)).iloc[::-1].to_csv(),
    ],
    ids=lambda content: ascii(content[:30]),
)
@pytest.mark.parametrize("name", ["net.txt", "net.sif"])
def test_the_layout_changes_nothing(write, content, name):
    assert edges_of(read_network(write(content, name))) == EDGES


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        FRAME.set_axis(range(3), axis=1),
        FRAME.set_index(["source", "target"]),
        FRAME.sample(frac=1, random_state=0)[["weight", "target", "source"]],
        MATRIX,
    ],
)
def test_a_data_frame_is_read_as_its_file_would_be(frame):
    assert edges_of(as_network(frame)) == EDGES


def test_utf_8_is_never_taken_for_another_encoding(write):
    assert read_network(write("A\tNFκB\n")).labels == ["A", "NFκB"]


@pytest.mark.parametrize(
    ("header", "layout"),
    [
        ("", "{a}"),
        ("gene,log2FC", "{a},-{n}.5"),
        ("", "{a},{n}"),
        ("", "{a},UP"),
        ("", "Q9000{n},{a}"),
        ("", "500{n},{n}"),
        ("id,symbol,fc", "{a},{a},0.4"),
        ("gene,chr,fc", "{a},chr1,1.5"),
        ("gene,before,after", "{a},{n},1{n}"),
        ("gene,description", "{a},subunit {n} of it"),
        ("", "{a},GO:000000{n}"),
    ],
)
def test_a_list_of_genes_is_never_read_as_edges(write, header, layout):
    text = "\n".join([header, *(layout.format(a=a, n=n) for n, a in enumerate(GENES))])
    with pytest.raises(GeneListError, match=r"(?s)--background.*--columns.*It starts:\n  \w"):
        read_network(write(text))


def _tar():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("net.tsv"))
    return data.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("\n".join(nx.generate_pajek(GRAPH)), "Pajek"),
        ("\n".join(nx.generate_gexf(GRAPH)), "gexf"),
        ("\n".join(nx.generate_adjlist(GRAPH)), "adjacency lists"),
        (tabbed(GENES[:4], GENES[2:6], GENES[1::2]), "lists of complexes"),
        ("digraph G {\n A -> B\n}", "DOT"),
        (MATRIX.to_csv(index=False, header=False), "matrix that lacks labels"),
        (MATRIX.to_csv(index=False), "matrix that lacks labels"),
        (MATRIX.iloc[:7].to_csv(), "do not name the same proteins"),
        ((1 - MATRIX - np.eye(8)).to_csv(), "matrix of distances"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
        (zipped({"content.xml": "", "mimetype": ""}), "OpenDocument"),
        (_tar(), "tar archive"),
    ],
    ids=lambda value: ascii(value[:12]) if isinstance(value, str) else "bytes",
)
def test_what_is_not_read_is_named(write, content, words):
    with pytest.raises(InputError, match=words):
        read_network(write(content))


def test_the_only_sheet_with_a_network_is_read_and_several_need_a_choice(write):
    edges = [["from", "to", "weight"], *FRAME.values.tolist()]
    proteins = [["Accession", "Gene"], *([f"P1000{n % 10}", f"G{n % 10}"] for n in range(30))]
    assert edges_of(read_network(write(workbook(proteins=proteins, edges=edges)))) == EDGES
    path = write(workbook(first=edges, second=edges[:3]))
    with pytest.raises(InputError, match=r"'first', 'second'.*--sheet"):
        read_network(path)
    assert [read_network(path, sheet=sheet).edge_count for sheet in ("First", 2)] == [13, 2]


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Bait", "Prey"], ["A", "B"], [None, "C"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(path := tmp_path / "merged.xlsx")
    assert list(edges_of(read_network(path))) == [("A", "B"), ("A", "C")]

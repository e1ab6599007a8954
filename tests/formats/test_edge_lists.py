import csv
import gzip
import io
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cyplugin.core.building import choose_edges
from cyplugin.core.errors import InputError
from cyplugin.core.reading import Reading
from cyplugin.formats import tables
from cyplugin.formats.networks import read_interactions, read_network
from tests.formats.samples import edges_of, workbook, zipped

BODY = "YAL1,YBR2,0.5\nYBR2,YCL3,0.25\nYCL3,YDR4,1\n"
EDGES = {("YAL1", "YBR2"): 0.5, ("YBR2", "YCL3"): 0.25, ("YCL3", "YDR4"): 1}
HEADERS = ["", "source,target,weight\n", "Gene A,Gene B,Score\n", "#node1,node2,confidence\n"]
SPELLINGS = {
    "commas": lambda text: text,
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(" ", "_").replace(",", " "),
    "aligned": lambda text: text.replace(" ", "_").replace(",", "   ").replace("\n", " \n  "),
    "semicolons": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs with decimal commas": lambda text: text.replace(",", "\t").replace(".", ","),
    "spaces with decimal commas": lambda t: t.replace(" ", "_").replace(",", " ").replace(".", ","),
    "byte-order mark": lambda text: "\ufeff" + text,
    "Windows": lambda text: text.replace("\n", "\r\n"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n,,\n"),
    "comments": lambda text: "# made by hand, today\n" + text.replace("\n", '\n# a, "b\n'),
    "title": lambda text: "Table S1: our network\n\n" + text,
    "title with commas": lambda text: "Our network, second draft,\n,,\n" + text,
    "title above spaces": lambda t: (
        "Our own yeast network\n" + t.replace(" ", "_").replace(",", " ")
    ),
    "stray spaces": lambda text: text.replace(",", " ,\xa0"),
    "quotes": lambda text: "".join(f'"{line}"\n' for line in text.replace(",", '","').splitlines()),
    "trailing commas": lambda text: text.replace("\n", ",,\n"),
    "twice": lambda text: text + text,
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"a/net.csv": text, "__MACOSX/._net.csv": "x", "README": "x"}),
    "xlsx": lambda text: workbook(about=[["See next"]], edges=list(csv.reader(io.StringIO(text)))),
}


def read_edge_table(path, **options):
    """The rows as they stand, loops and repeats included."""
    reading = Reading.check(options)
    return choose_edges(read_interactions(path, reading), reading)[0]


@pytest.mark.parametrize("header", HEADERS)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_way_a_table_is_saved_changes_nothing(write, header, spelling):
    assert edges_of(read_network(write(SPELLINGS[spelling](header + BODY)))) == EDGES


@pytest.mark.parametrize(
    "header",
    [
        "from\tto",
        "Bait\tPrey",
        "protein_1\tprotein_2",
        "V1\tV2",
        "gene\tpartner",
        "Hook\tCatch",
        "TF\tTarget gene",
        "0\t1",
        "# FromNodeId\tToNodeId",
    ],
)
def test_a_header_never_becomes_a_protein(write, header):
    assert len(read_network(write(f"{header}\nYAL1\tYBR2\nYBR2\tYCL3\n"))) == 3


@pytest.mark.parametrize(
    "text",
    [
        "A B",
        "A B\nC D",
        "node1 node2\nnode3 node4",
        "geneA geneB\ngeneB TP53",
        "P1 P2\ngeneA geneB\nP3 P4",
        "actin myosin\nA B\nC D\nE F",
        "EGFR KRAS\nTP53 MDM2\nCDK1 CDK2\nRPA1 RPA2",
        "1 2\n3 4\n5 6",
        "1 2 3\n2 3 4\n3 4 1",
        "heat shock\tcold shock\ncold shock\tB",
        "A B\nC D 0.5\nE F 0.5",
        "A B 0.5\nC D\nE F",
        "A B NA\nC D 0.5",
        "<img src=x>\t=1+1\n[a]\t{b}",
    ],
)
def test_a_file_with_no_header_keeps_every_edge(write, text):
    assert read_network(write(text)).edge_count == text.count("\n") + 1


def test_letters_above_many_longer_names_are_a_header(write):
    assert len(read_network(write("a b\n" + "".join(f"P{i} Q{i}\n" for i in range(10))))) == 20


def test_the_caller_can_say_whether_there_is_a_header(write):
    assert read_network(write("from to\nA B\n"), header=False).edge_count == 2
    assert read_network(write("X Y\nA B\n"), header=True).nodes == ["A", "B"]


def test_names_stay_text(write):
    text = 'NA,007\n1E5,7\n"a, ""b""",XBP1(S)\nnan,5\'UTR"\n'
    names = {"NA", "007", "1E5", "7", 'a, "b"', "XBP1(S)", "nan", "5'UTR\""}
    assert set(read_network(write(text)).nodes) == names


@pytest.mark.parametrize(
    "text",
    [
        ",left one,right one,weight\n0,A,B,2\n1,B,C,3\n",
        '"x1" "x2" "weight"\n"1" "A" "B" 2\n"2" "B" "C" 3\n',
        "score,Hook,Catch\n2,A,B\n3,B,C\n",
        "target,interaction,source,weight\nA,pp,B,2\nB,pp,C,3\n",
    ],
)
def test_the_proteins_need_not_be_in_the_first_columns(write, text):
    assert edges_of(read_network(write(text))) == {("A", "B"): 2, ("B", "C"): 3}


def test_columns_and_weights_can_be_chosen(write):
    path = write("x,y,z,size,weight\nA,B,C,0.1,2\nD,E,F,0.2,3\n")
    by_name = read_network(path, columns=("X", "z"), weight="size")
    assert edges_of(by_name) == {("A", "C"): 0.1, ("D", "F"): 0.2}
    assert edges_of(read_network(path, columns=(1, "3"), weight=4)) == edges_of(by_name)
    assert edges_of(read_network(path, columns=(1, 2), min_weight=3)) == {("D", "E"): 3}
    assert read_edge_table(path, columns=(1, 2), weight="none").weights is None
    with pytest.raises(InputError, match="no edge column 'q'; the edge columns are: x, y, z"):
        read_network(path, columns=(1, 2), weight="q")
    with pytest.raises(InputError, match="the largest is 3"):
        read_network(path, columns=(1, 2), min_weight=700)


def test_a_number_that_is_no_confidence_is_offered_but_not_used(write):
    table = read_edge_table(write("from,to,pvalue\nA,B,0.01\n"))
    assert table.weights is None
    assert "'pvalue'" in table.notes[-1]


def test_blank_weights_shift_nothing(write):
    network = read_network(write("A\tB\t1\nB\tC\t\nC\tD\t5\nD\tE\tNA\n"))
    assert list(edges_of(network).values()) == [1, 3, 5, 3]
    assert network.summary.missing_weights == 2


@pytest.mark.parametrize("row", [0, 1, 30_000])
@pytest.mark.parametrize("bad", ["-1", "inf", "#REF!", "1_0", "1,234"])
def test_a_bad_weight_is_refused_with_its_line(write, row, bad):
    rows = [f"P{i}\tQ{i}\t0.5" for i in range(row + 3)]
    rows[row] = f"P9\tQ8\t{bad}"
    rows.insert(row + 1, "P9\tQ0\t0.5")
    with pytest.raises(InputError, match=f"input.txt, line {row + 3}: .* P9 - Q8, '{bad}'"):
        read_network(write("# remark\n\n" + "\n".join(rows)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("\ufeff \n# nothing\n", "is empty"),
        ("source,target\n", "no interactions"),
        ("A,B,0,5\nB,C,1\n", "line 1: 0,5 could be"),
        ("from,to,weight\nA,B,0,5\n", "line 2: this row has 4 cells"),
        ("A B\t0.5\nB C\t0.7\n", "--columns"),
        ("A\tB\n".encode("utf-16-le"), "is not text"),
    ],
)
def test_faults_are_named(write, content, message):
    with pytest.raises(InputError, match=message):
        read_network(write(content))


def test_sif_has_several_partners_and_lone_proteins(write):
    for name in ("net.sif", "net.txt"):
        network = read_network(write("1 pp 2 3\n4\n", name))
        assert edges_of(network) == {("1", "2"): 1, ("1", "3"): 1}
        assert len(network) == 4
    assert read_network(write("a b\tbinds to\tc d\n", "net.sif")).nodes == ["a b", "c d"]


def test_a_workbook_keeps_whole_numbers_and_row_numbers(write):
    rows = [[], [None, "bait", "prey", "weight"], [None, 7157, 4193.0, 0.5]]
    assert edges_of(read_network(write(workbook(one=rows), "n.xlsx"))) == {("4193", "7157"): 0.5}
    with pytest.raises(InputError, match="line 4"):
        read_network(write(workbook(one=[*rows, [None, "A", "B", -1]]), "n.xlsx"))


names = st.text('ab1 ,;"\n\té', min_size=1, max_size=4).map(lambda name: f"P{name}".strip())


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(
    st.lists(st.tuples(names, names, st.integers(0, 9)), min_size=1, max_size=12),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(0, 40),
)
def test_what_csv_writes_is_read_back_whatever_the_block_size(
    write, monkeypatch, rows, quoting, size
):
    monkeypatch.setattr(tables, "BLOCK_CHARACTERS", size)
    csv.writer(text := io.StringIO(), "excel-tab", quoting=quoting).writerows(
        [("from", "to", "weight"), *rows]
    )
    table = read_edge_table(write(text.getvalue()))
    read = zip(table.sources, table.targets, table.weights, strict=True)
    assert [(table.nodes[a], table.nodes[b], w) for a, b, w in read] == rows


def test_a_plain_list_loads_no_heavy_library(write):
    code = (
        "import sys; from cyplugin.formats.networks import read_network; read_network(sys.argv[1]);"
        "print({'pandas', 'scipy', 'networkx', 'openpyxl'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", code, write(BODY)], capture_output=True, text=True)
    assert run.stdout.strip() == "set()"


def test_the_row_numbers_of_r_are_no_proteins(write):
    text = '"","p1","p2"\n"1","RPL3","MYC"\n"2","MYC","TP53"\n'
    assert sorted(read_network(write(text)).labels) == ["MYC", "RPL3", "TP53"]


def test_cytoscapes_edge_table_is_read_from_its_edge_names(write):
    text = "SUID,interaction,name,shared interaction\n70,pp,A (pp) B,pp\n71,pp,B (pp) XBP1(S),pp\n"
    assert edges_of(read_network(write(text))) == {("A", "B"): 1, ("B", "XBP1(S)"): 1}
    with pytest.raises(InputError, match="export the network instead"):
        read_network(write(text.replace(" (pp) ", "")))

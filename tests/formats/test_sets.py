import csv
import io

import pytest

from cyplugin.core.errors import InputError
from cyplugin.formats.sets import read_sets
from cyplugin.formats.spreadsheets import guard
from tests.formats import samples
from tests.formats.samples import tabbed


def contents(found):
    return [(each.id, each.name, *each.members) for each in found.sets]


@pytest.mark.parametrize(
    "text",
    [
        "NA\t007\t1E5\nSET\tB\n",
        '"NA"\t"007"\t"1E5"\n"SET"\t"B"\n',
        "NA 007  1E5\n\nSET B B",
        "\ufeff# remark\r\nNA;007;1E5\r\nSET;B;\r\n",
        "Our complexes\t\t\nNA \t007\t1E5\nSET\tB\n",
        "complex,protein\n1,NA\n1,007\n2,SET\n1,1E5\n2,B\n",
        "Cluster\tMembers\n1\tNA\t007\t1E5\n2\tSET\tB\n",
        'Cluster,Size,Density,P-value,Members\n1,3,1,0.1,"NA 007 1E5"\n2,2,1,0.1,"SET B"\n',
    ],
)
def test_lists_and_tables_give_the_same_sets(write, text):
    assert contents(read_sets(write(text))) == [
        ("1", "1", "NA", "007", "1E5"),
        ("2", "2", "SET", "B"),
    ]


def test_a_file_beside_a_list_names_its_lines(write):
    path = write("A\tB\nC\tD\n", "known.tsv")
    write("K1\tFirst one\nK2\t-\n", "known.names.tsv")
    assert contents(read_sets(path)) == [("K1", "First one", "A", "B"), ("K2", "K2", "C", "D")]
    write("K1\tFirst one\n", "known.names.tsv")
    with pytest.raises(InputError, match="names 1 sets"):
        read_sets(path)


def test_gmt(write):
    text = "S1\tFirst, big\tA\tB\t\nS2\thttp://example.org\tC\nS3\t\tD\nS4\tempty\n"
    expected = [("S1", "First, big", "A", "B"), ("S2", "S2", "C"), ("S3", "S3", "D")]
    assert contents(read_sets(write(text, "sets.gmt"))) == expected


def test_corum(write):
    found = read_sets(write(samples.CORUM))
    assert contents(found) == [("1", "One, big", "AAA", "BBB"), ("2", "Two", "BBB", "P3")]
    assert found.synonyms["BBB"] == ("P2", "12")
    assert "left out 1" in found.notes[1]
    assert contents(read_sets(write(samples.CORUM), organism=10090)) == [
        ("3", "Three", "Aaa", "Bbb")
    ]


@pytest.mark.parametrize("title", ["", "Release of May\n"])
def test_complex_portal(write, title):
    assert contents(read_sets(write(title + samples.PORTAL))) == [
        ("CPX-1", "One", "P1", "P2", "P3", "P4")
    ]


def test_cyc2008(write):
    found = read_sets(write(samples.CYC2008))
    assert contents(found) == [("First one", "First one", "Y1", "Y2"), ("Second", "Second", "Y3")]
    assert found.synonyms["Y1"] == ("AAA",)


def test_gaf_drops_negations_roots_and_other_organisms(write):
    found = read_sets(write(samples.GAF))
    assert contents(found) == [("GO:1", "GO:1", "A"), ("GO:20", "GO:20", "B")]
    assert found.synonyms["A"] == ("PA", "YA|old")


def test_an_ontology_names_terms_and_passes_proteins_up(write):
    found = read_sets(write(samples.GAF), ontology=write(samples.OBO, "go.obo"))
    assert contents(found) == [
        ("GO:1", "leaf: small", "A"),
        ("GO:2", "middle", "A", "B"),
        ("GO:3", "top", "A", "B"),
    ]


def test_slim_mapping_drops_its_pseudo_terms(write):
    assert contents(read_sets(write(samples.SLIM))) == [("GO:5", "binding", "Y1", "Y2")]


AWKWARD = ("=1+1", '"quoted"', "a, b", "a; b", "back\\slash\\", "'tis", "#1", 'half"')


@pytest.mark.parametrize("first", range(len(AWKWARD)))
def test_our_exports_are_read_back(write, first):
    names = AWKWARD[first:] + AWKWARD[:first]
    escaped = "; ".join(name.replace("\\", "\\\\").replace(";", "\\;") for name in names)
    header = ["cluster", "kind", "size", "density", "score", "name", "members", "more"]
    rows = [header, ["C1", "complex", 8, 1, 1, guard("-x"), guard(escaped), "y"]]
    csv.writer(table := io.StringIO(), "excel-tab").writerows(rows)
    assert contents(read_sets(write(table.getvalue(), "r.tsv"))) == [("C1", "-x", *names)]
    assert contents(read_sets(write(tabbed(names, "AB"), "r.txt")))[0] == ("1", "1", *names)
    assert contents(read_sets(write(tabbed(["C1", "x", *names]), "r.gmt"))) == [("C1", "x", *names)]


def test_a_result_is_read_back(write):
    assert contents(read_sets(write(samples.RESULT, "r.json"))) == [("C1", "C1", "A", "B")]
    with pytest.raises(InputError, match="not a list of proteins"):
        read_sets(write('{"nodes": [{"id": 1}]}', "r.json"))


def test_a_table_without_members_is_refused(write):
    with pytest.raises(InputError, match="has no column of proteins"):
        read_sets(write("ComplexID\tOrganism\tRemark\n1\tHuman\tnone\n"))

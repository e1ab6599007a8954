import networkx as nx
import pytest

import cyplugin
from cyplugin.core.errors import InputError
from cyplugin.core.orthologs import Orthologs
from cyplugin.export.tables import ortholog_table
from cyplugin.formats.orthologs import read_orthologs
from cyplugin.formats.similarity import read_similarity
from cyplugin.methods.orthology.joining import join_orthologs
from tests.formats import samples


def groups(one, other):
    return [{(one, "A"), (other, "a"), (other, "b")}, {(one, "C"), (other, "c")}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (samples.GROUPS, groups("human", "fly")),
        (samples.GROUPS.partition("\n")[2], groups("human", "fly")),
        ("Our orthologs\r\n" + samples.GROUPS.replace("\t", " ; "), groups("human", "fly")),
        (samples.ORTHOFINDER, groups("Hs", "Dm")),
        ("Human\tFly\nA\ta, b\nC\tc\n", groups("Human", "Fly")),
        (samples.INPARANOID, groups("A", "B")),
        (
            "1 90 H 1.0 A\n1 90 D 1.0 a 100%\n1 90 D 0.5 b\n2 80 H 1.0 C\n2 80 D 1.0 c",
            groups("H", "D"),
        ),
        ("A a b\nC c\nalone\n", groups(None, None)),
        ("OG1: A a b\nOG2: C c\n", groups(None, None)),
    ],
)
def test_group_formats(write, text, expected):
    assert list(map(set, read_orthologs(write(text)).groups)) == expected


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("A\ta\nA\tb\n", None, None),
        ("A\ta\t0.9\nA\tb\t12\n", None, None),
        ("gene1,gene2,score\nA,a,7\nA,b,8\n", None, None),
        ("human A fly a\nhuman A fly b\n", "human", "fly"),
        ("species_a\tid_a\tspecies_b\tid_b\tscore\nH\tA\tD\ta\t1\nH\tA\tD\tb\t1\n", "H", "D"),
    ],
)
def test_pairs_are_not_chained(write, text, one, other):
    assert read_orthologs(write(text)).groups == [((one, "A"), (other, n)) for n in "ab"]


def test_entrez_ids_are_not_taken_for_scores(write):
    assert [len(group) for group in read_orthologs(write("11 21 31\n12 22 32\n")).groups] == [3, 3]


def test_homologene_keeps_one_symbol_apart_in_two_species(write):
    found = read_orthologs(write(samples.HOMOLOGENE))
    assert found.groups == [(("9606", "SAME"), ("10090", "SAME"))]
    assert {"34", "35", "NP_1.1", "NP_2.1"} <= set(found.synonyms["SAME"])


def test_written_groups_are_read_back(write):
    written = Orthologs([(("human", "=1+1"), (None, 'a "b", c')), (("x y", "007"), ("z", "007"))])
    assert "\t=" not in ortholog_table(written)
    assert read_orthologs(write(ortholog_table(written))).groups == written.groups


@pytest.mark.parametrize(
    "header",
    [
        "",
        "# BLASTP 2.16\n# 2 hits found\n",
        "qseqid sseqid pident length mismatch gapopen qstart qend sstart send evalue bitscore\n",
    ],
)
def test_blast_tables_give_bit_scores(write, header):
    found = read_similarity(write(header.replace(" ", "\t") + samples.BLAST))
    assert found.scores.tolist() == [120.5, 1200]
    assert found.second == ["tr|Q1|B_YEAST", "Y2"]


def test_blast_columns_may_be_named_in_a_comment(write):
    text = "# Fields: query id, subject id, bit score, evalue\nA\ta\t50\t1e-9\n"
    assert read_similarity(write(text)).scores.tolist() == [50]


def scored(*values):
    return "".join(f"A{i}\ta{i}\t{value}\n" for i, value in enumerate(values))


@pytest.mark.parametrize(
    ("values", "kind"), [((50, 900.5), "bit scores"), ((0, 0.02, 1), "similarities")]
)
def test_scores_are_kept_as_they_are(write, values, kind):
    found = read_similarity(write(scored(*values)))
    assert tuple(found.scores) == values
    assert f"as {kind}" in found.notes[0]


def test_evalues_become_scores_in_the_opposite_order(write):
    found = read_similarity(write(scored(0, "1e-170", "1e-7", 0.5, 8)))
    assert found.scores.tolist() == sorted(set(found.scores), reverse=True)
    assert 0 < found.scores[-1] < found.scores[0] < 1000
    assert "e-values" in found.notes[0]


def test_values_that_could_be_either_need_a_kind(write):
    path = write(scored(0.5, 2, 8))
    with pytest.raises(InputError, match="say which kind"):
        read_similarity(path)
    assert read_similarity(path, kind="evalue").scores.argmax() == 0
    assert read_similarity(write(scored(0.5, 2, 8), "A-B.evals")).scores.argmax() == 2


@pytest.mark.parametrize("bad", ["-5", "many", ""])
def test_a_bad_score_is_refused_with_its_line(write, bad):
    with pytest.raises(InputError, match="line 2"):
        read_similarity(write(scored(50, bad, 60)))


HUMAN, MOUSE = ["PSMA1", "PSMA2", "PSMA3", "TP53"], ["Psma1", "Psma2", "Psma3", "Trp53"]
LAYOUTS = {
    "BioMart": (
        "Gene stable ID~Gene name~Mouse gene stable ID~Mouse gene name~Mouse homology type",
        "ENSG{n}~{h}~ENSMUSG{n}~{m}~one2one",
    ),
    "Compara": (
        "gene_stable_id~species~identity~homology_gene_stable_id~homology_species",
        "{h}~homo_sapiens~91.{n}~{m}~mus_musculus",
    ),
    "Alliance": (
        "Gene1Symbol~Gene1SpeciesName~Gene2Symbol~Gene2SpeciesName",
        "{h}~Homo sapiens~{m}~Mus musculus\n{m}~Mus musculus~{h}~Homo sapiens",
    ),
    "NCBI": (
        "#tax_id~GeneID~relationship~Other_tax_id~Other_GeneID",
        "9606~{h}~Ortholog~10090~{m}",
    ),
    "HCOP": (
        "human_entrez_gene~human_symbol~mouse_name~mouse_symbol~support",
        "50{n}~{h}~subunit {n}~{m}~OMA,Panther",
    ),
    "MGI": (
        "DB Class Key~Common Organism Name~NCBI Taxon ID~Symbol",
        "4{n}~mouse, laboratory~10090~{m}\n4{n}~human~9606~{h}",
    ),
    "titles of one's own": ("Familie~Art~Gen", "F{n}~Hs~{h}\nF{n}~Mm~{m}"),
    "no species": ("orthogroup~gene", "OG{n}~{h}\nOG{n}~{m}"),
    "no species or titles": ("", "OG{n}~{h}\nOG{n}~{m}"),
    "OrthoMCL": ("", "OG{n}: hsap|{h} mmus|{m}"),
    "OMA": ("", "OMA{n}~HUMAN:{h}~MOUSE:{m}"),
    "eggNOG": ("", "40674~3J{n}A~2~2~9606.{h},10090.{m}~9606,10090"),
    "eggNOG-mapper": (
        "#query~orth_type~species~orthologs",
        "{h}~one2many~Mus musculus(10090)~*{m},Gm{n}",
    ),
    "Proteinortho": ("# Species~Genes~Alg.-Conn.~one.faa~two.faa", "2~2~1~{h}~{m}"),
    "older OrthoFinder": ("~One~Two", "OG{n}~{h}~{m}, Gm{n}"),
    "PANTHER": (
        "",
        "HUMAN|HGNC={n}|UniProtKB={h}~MOUSE|MGI={n}|UniProtKB={m}~LDO~Euarchontoglires~PTHR{n}",
    ),
    "pairs the other way": ("", "{m}~{h}~0.9"),
    "swapped titles": ("mouse~human", "{h}~{m}"),
}


@pytest.mark.parametrize("kind", LAYOUTS)
def test_a_species_is_whichever_network_its_ids_match(write, kind):
    header, row = LAYOUTS[kind]
    rows = [row.format(n=n, h=h, m=m) for n, (h, m) in enumerate(zip(HUMAN, MOUSE, strict=True))]
    path = write("\n".join([header, *rows]).replace("~", "\t"))
    networks = {
        name: cyplugin.as_network(nx.path_graph(genes))
        for name, genes in (("human", HUMAN), ("mouse", MOUSE))
    }
    joined = join_orthologs(networks, read_orthologs(path, networks))
    pairs = zip(*(joined["human"].groups @ joined["mouse"].groups.T).nonzero(), strict=True)
    linked = {networks["human"].labels[a]: networks["mouse"].labels[b] for a, b in pairs}
    assert linked == dict(zip(HUMAN, MOUSE, strict=True))
    assert ("swapped" in joined["human"].note) == (kind == "swapped titles")


def test_orthoxml_is_refused_by_name(write):
    with pytest.raises(InputError, match="OrthoXML"):
        read_orthologs(write('<?xml version="1.0"?>\n<orthoXML version="0.3"/>'))

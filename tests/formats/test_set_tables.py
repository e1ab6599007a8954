"""With a network at hand, its proteins decide how a file of sets is read."""

import json

import networkx as nx
import pytest

import cyplugin
from cyplugin.core.errors import InputError
from cyplugin.workflow.sets import locate_sets, read_proteins
from tests.formats.samples import gaf_row, tabbed
from tests.support import clique, shared

CORE, ARMS = ["PSMA1", "PSMA2", "PSMA3", "PSMA4"], ["ARPC2", "ARPC3", "ARPC4", "ARPC5"]
NAMES = ["proteasome core", "actin nucleator"]
TERMS = ["GO:0000502", "GO:0005885"]
NETWORK = cyplugin.as_network(nx.Graph([*clique(CORE), *clique(ARMS), ("PSMA1", "LONE1")]))


def by_protein(header, row, *, gap="\t", last=""):
    """`row` is formatted for each protein with `gene`, `name`, `term`, `n`, and `i` for its own."""
    lines = [
        row.format(gene=gene, name=NAMES[n], term=TERMS[n], n=n + 1, i=4 * n + i)
        for n, genes in enumerate((CORE, ARMS))
        for i, gene in enumerate(genes)
    ]
    return "\n".join(filter(None, [header, *lines, last])).replace("~", gap) + "\n"


def by_set(header, row, between, *, gap="\t"):
    lines = [
        row.format(genes=between.join(genes), name=NAMES[n], term=TERMS[n], n=n + 1)
        for n, genes in enumerate((CORE, ARMS))
    ]
    return "\n".join(filter(None, [header, *lines])).replace("~", gap) + "\n"


def found(path, network=NETWORK, **options):
    sets = locate_sets(path, network, **options)
    members = [
        sorted(str(network.labels[p] if isinstance(p, int) else p) for p in s) for s in sets.whole
    ]
    return members, [each.name for each in sets.sets]


NUMBERED = {
    "clusterMaker": by_protein(
        "SUID~__glayCluster~name~selected", "10{i}~{n}~{gene}~false", last="99~~LONE1~true"
    ),
    "MCODE's columns": by_protein("MCODE::Clusters (1)~MCODE::Score (1)~name", "{n}~3.{i}~{gene}"),
    "igraph": by_protein('"",membership', '"{gene}",{n}'),
    "R's row names": by_protein("cluster", "{gene}~{n}"),
    "pandas' index": by_protein(",protein,louvain", "{i},{gene},{n}"),
    "Gephi": by_protein("Id,Label,modularity_class,degree", "{i},{gene},{n},3"),
    "titles of one's own": by_protein("Gen~Gruppe", "{gene}~{n}"),
    "no header": by_protein("", "{n} {gene}"),
    "noise": by_protein("node,label", "{gene},{n}", last="LONE1,-1"),
    "not assigned": by_protein("gene,cluster", "{gene},{n}", last="LONE1,NA"),
    "symbols beside ids": by_protein("id~symbol~module", "ENSG0000000010{i}~{gene}~{n}"),
    "ClusterONE": by_set("Cluster,Size,Density,Members", '{n},4,1.0,"{genes}"', " "),
    "MCODE": "MCODE App Results\n\n"
    + by_set("Cluster~Score~Nodes~Edges~Node IDs", "{n}~4~4~6~{genes}", ", "),
    "hu.MAP": by_set(
        "HuMAP2_ID,Confidence,Uniprot_ACCs,genenames", "{n},1,P1 P2 P3 P4,{genes}", " "
    ),
    "a Python list": by_set("community,nodes", "{n},\"['{genes}']\"", "', '"),
    "a score after each": by_set("", "{genes}~0.9{n}", "~"),
    "a subunit a column": by_set(
        "Complex~Subunit 1~Subunit 2~Subunit 3~Subunit 4", "{n}~{genes}", "~"
    ),
    "CDlib": json.dumps({"communities": [CORE, ARMS], "algorithm": "Louvain"}),
    "lists in JSON": json.dumps([CORE, ARMS]),
    "a partition in JSON": json.dumps({g: n for n, s in enumerate((CORE, ARMS), 1) for g in s}),
}
NAMED = {
    "BioMart": by_protein(
        "Gene stable ID~Gene name~GO term accession~GO term name",
        "ENSG0{i}~{gene}~{term}~{name}",
        last="ENSG9~LONE1~~",
    ),
    "UniProt": by_protein(
        "Entry~Gene Names~Gene Ontology (GO)", "Q9000{i}~{gene} OLD{i} LONE1~{name} [{term}]"
    ),
    "msigdbr": by_protein(
        "gs_cat~gs_name~gene_symbol~entrez_gene~gs_id", "C5~{name}~{gene}~500{i}~M{n}"
    ),
    "Reactome": by_protein("", "{gene}~R-HSA-{n}~https://example.org/{n}~{name}~TAS~Homo sapiens"),
    "QuickGO": by_protein(
        "SYMBOL~QUALIFIER~GO TERM~GO NAME",
        "{gene}~part_of~{term}~{name}",
        last=f"LONE1~NOT|part_of~{TERMS[0]}~{NAMES[0]}",
    ),
    "gene2go": by_protein(
        "#tax_id~GeneID~GO_ID~GO_term",
        "9606~{gene}~{term}~{name}",
        last="\n".join(f"10090~Gm{i}~{TERMS[0]}~x" for i in range(20)),
    ),
    "names, no header": by_protein("", "{name}~{gene}"),
    "lower case": by_protein("pathway~gene", "{name}~{gene}").lower(),
    "a name above its blanks": "Complex,Subunit\n"
    + "".join(
        f"{name * (i == 0)},{gene}\n"
        for name, genes in zip(NAMES, (CORE, ARMS), strict=True)
        for i, gene in enumerate(genes)
    ),
    "Enrichr": by_set("", "{name}~~{genes},1.0", ",1.0~"),
    "a name before each line": by_set("", "{name}~{genes}", "~"),
    "a name and a colon": by_set("", "{name}: {genes}", ", "),
    "a list under any title": by_set("Komplex~Anzahl~Untereinheiten", "{name}~4~{genes}", ";"),
    "a list, no header": by_set("", "{name}~{genes}", "|"),
    "clusterProfiler": by_set("ID~Description~GeneRatio~geneID", "{term}~{name}~4/8~{genes}", "/"),
    "a column each": tabbed(NAMES, *zip(CORE, ARMS, strict=True)),
    "named in JSON": json.dumps(dict(zip(NAMES, (CORE, ARMS), strict=True))),
}


@pytest.mark.parametrize("kind", [*NUMBERED, *NAMED])
def test_every_layout_gives_the_same_sets(write, kind):
    members, names = found(write((NUMBERED | NAMED)[kind]))
    assert members == [CORE, ARMS]
    assert names == (NAMES if kind in NAMED else ["1", "2"])


def test_cluster_numbers_are_not_taken_for_entrez_ids(write):
    network = cyplugin.as_network(nx.Graph(clique([1, 2, 501, 502, 503, 601, 602, 603])))
    text = "".join(f"{n}0{i}\t{n - 4}\n" for n in (5, 6) for i in (1, 2, 3))
    assert found(write(text), network)[0] == [["501", "502", "503"], ["601", "602", "603"]]


def test_a_first_line_outside_the_network_is_still_a_set(write):
    text = tabbed(["X1", "X2", "X3"], ["PSMA1", "X4", "PSMA2"], ARMS)
    assert found(write(text))[0] == [["X1", "X2", "X3"], ["PSMA1", "PSMA2", "X4"], ARMS]


def test_two_clusterings_are_refused_until_one_is_chosen(write):
    path = write(by_protein("name,__mclCluster,__apCluster", "{gene},{n},{i}"))
    with pytest.raises(InputError, match=r"(?s)__mclCluster.*--set-columns.*PSMA1"):
        found(path)
    assert found(path, columns=["name", "__mclCluster"])[0] == [CORE, ARMS]


@pytest.mark.parametrize(
    "row", ["{}\t{}", "{} pp {}", "{},{},0.9", "uniprotkb:{}\tuniprotkb:{}\t-\t-"]
)
@pytest.mark.parametrize("header", ["", "from"])
def test_an_edge_list_is_refused(write, row, header):
    edges = [("from", "to")] * bool(header) + clique(CORE) + clique(ARMS)
    with pytest.raises(InputError, match="edge list"):
        found(write("\n".join(row.format(*edge) for edge in edges)))


def test_dimers_are_not_an_edge_list(write):
    pairs = [CORE[:2], CORE[2:], ARMS[:2], ARMS[2:]]
    assert found(write(tabbed(*pairs)))[0] == pairs


def test_annotations_are_chosen_by_aspect_and_evidence(write):
    rows = [gaf_row(gene, "GO:1") for gene in CORE + ARMS]
    for row in rows[:5]:
        row[8] = "P"
    rows[4][6] = "IPI"
    assert found(write(tabbed(*rows)), aspects="P", without_evidence=["IPI"])[0] == [CORE]
    for kind in ("BioMart", "Enrichr"):
        with pytest.raises(InputError, match="use a GAF"):
            found(write(NAMED[kind]), aspects="P")


def test_another_organisms_annotations_are_refused_unless_one_insists(write):
    path = write(tabbed(*(gaf_row(g, "GO:1", taxon=559292) for g in ["PSMA1", *"BCDE"])))
    with pytest.raises(InputError, match="annotates yeast, and covers only 11% of the network"):
        found(path)
    assert found(path, id_column="name")[1] == ["GO:1"]


@pytest.mark.parametrize(
    "text",
    [
        "gene\tlogFC\thit\nPSMA1\t1\tTRUE\nARPC2\t-2\tFALSE\nPSMA1\t2\tTRUE\nARPC3\tNA\t\nX\t9\tTRUE\n",
        "logFC hit\nPSMA1 1.5 yes\nARPC2 -2 no\nARPC3 NA NA\nX 9 yes\n",
        "Kennung;Protein;logFC;hit\nE1;psma1;1,5;+\nE2;arpc2;-2;\nE3;arpc3;;\nE4;X;9;+\n",
    ],
)
def test_measurements_join_by_whichever_column_matches(write, text):
    table = read_proteins(write(text), NETWORK)
    measured = NETWORK.positions(["PSMA1", "ARPC2"])
    assert (table.measures, table.missing, len(table.positions)) == (["logFC", "hit"], ["X"], 3)
    assert table.values("logFC")[measured].tolist() == [1.5, -2]
    assert table.values("hit")[measured].tolist() == [1, 0]
    assert sum(table.values("logFC") > -9) == 2


@pytest.mark.parametrize("text", ["X\nPSMA1\nARPC2\n", "Gene\nX\nPSMA1\nARPC2", "X, PSMA1, ARPC2"])
def test_a_plain_list_of_proteins(write, text):
    assert read_proteins(write(text), NETWORK).identifiers == ["X", "PSMA1", "ARPC2"]


def test_real_files_of_another_kind_are_refused():
    human = cyplugin.read_network(shared("data/lab/opencell_edges.tsv.gz"))
    for name, cause in [
        ("go/goa_yeast.gaf.gz", "another organism"),
        ("lab/string_lung.tsv.gz", "edge list"),
        ("lab/gordon_hc.tsv.gz", "edge list"),
        ("formats/biogrid.tab3.txt", "edge list"),
    ]:
        with pytest.raises(InputError, match=cause):
            locate_sets(shared(f"data/{name}"), human)


def test_a_bad_measurement_is_refused_by_name_and_a_formula_error_is_a_blank(write):
    table = read_proteins(write("gene,a,b\nPSMA1,1,1\nPSMA2,2,2\nPSMA3,#DIV/0!,low\n"), NETWORK)
    assert sum(table.values("a") > 0) == 2
    with pytest.raises(InputError, match="b of PSMA3, 'low', is not a number"):
        table.values("b")

"""A small made-up file of each format, and ways to spell them again."""

import io
import json
import zipfile

import openpyxl


def tabbed(*rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def edges_of(network):
    """Each pair of nodes, in order, with its weight."""
    low, high, slots = network.edges()
    pairs = zip(low, high, network.weights[slots], strict=True)
    return {tuple(sorted((network.nodes[a], network.nodes[b]))): w for a, b, w in pairs}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def _each_side(*titles):
    return [f"{title} Interactor {side}" for title in titles for side in "AB"]


BIOGRID = tabbed(
    [
        "#BioGRID Interaction ID",
        *_each_side("Entrez Gene", "BioGRID ID", "Official Symbol", "Organism ID"),
        *("Experimental System Type", "Score", "Qualifications"),
    ],
    [1, 11, 12, 101, 102, "AAA", "BBB", 9606, 9606, "physical", 7, '"never closed'],
    [2, 12, 13, 102, 103, "BBB", "TWIN", 9606, 9606, "physical", "-", "-"],
    [3, 11, 14, 101, 104, "AAA", "TWIN", 9606, 9606, "physical", 2, "-"],
    [4, 11, 15, 101, 105, "AAA", "GEN", 9606, 9606, "genetic", -3, "-"],
    [5, 11, 21, 101, 201, "AAA", "Mmm", 9606, 10090, "physical", "-", "-"],
    [6, 22, 21, 202, 201, "Nnn", "Mmm", 10090, 10090, "physical", "-", "-"],
)


def mitab_row(a, b, kind='"MI:0915"(physical association)', taxon=9606, negative="false"):
    ids = [name if ":" in name else f"uniprotkb:P{name}" for name in (a, b)]
    aliases = [f"psi-mi:x(display_long)|uniprotkb:G{name}(gene name)" for name in (a, b)]
    taxa = ["taxid:9606(human)", f"taxid:{taxon}(other)"]
    evidence = ['psi-mi:"MI:0018"(two hybrid)', "-", "pubmed:1"]
    rest = [f"psi-mi:{kind}", "-", "-", "author score:9|intact-miscore:0.5"]
    return [*ids, "-", "-", *aliases, *evidence, *taxa, *rest, *["-"] * 20, negative]


MITAB = tabbed(
    mitab_row("1", "2"),
    mitab_row("2", "3"),
    mitab_row("1", "4", negative="true"),
    mitab_row("1", "5", kind='"MI:0208"(genetic interaction)'),
    mitab_row("1", 'chebi:"CHEBI:15422"'),
    mitab_row("1", "6", taxon=10090),
)
STRING = (
    "protein1 protein2 experimental combined_score\n"
    "9606.E1 9606.E2 100 900\n9606.E2 9606.E1 100 900\n9606.E2 9606.E3 0 150\n"
)

# One graph: A - B 0.5, and B - A 0.25, where the second A is another node.
CX2 = [
    {"CXVersion": "2.0", "hasFragments": True},
    {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}}, "edges": {"weight": {"v": 0.25}}}]},
    {"networkAttributes": [{"name": "Twins"}]},
    {"nodes": [{"id": 1, "v": {"n": "A"}}, {"id": 2, "v": {"n": "B"}}]},
    {"edges": [{"id": 8, "s": 1, "t": 2, "v": {"weight": 0.5}}, {"id": 7, "s": 2, "t": 3}]},
    {"nodes": [{"id": 3, "v": {"n": "A"}}]},
]
CX = [
    {"nodes": [{"@id": 1, "n": "A"}, {"@id": 2, "n": "B"}, {"@id": 3, "n": "A"}]},
    {"edges": [{"@id": 8, "s": 1, "t": 2}, {"@id": 7, "s": 2, "t": 3}]},
    {
        "edgeAttributes": [
            {"po": 7, "n": "weight", "v": "0.25"},
            {"po": [8], "n": "weight", "v": 0.5},
        ]
    },
    {"networkAttributes": [{"n": "name", "v": "Twins"}]},
]
CYJS = {
    "data": {"name": "Twins"},
    "elements": {
        "nodes": [{"data": {"id": str(key), "name": name}} for key, name in enumerate("ABA", 1)],
        "edges": [
            {"data": {"source": "1", "target": 2, "weight": 0.5, "name": "B (pp) B"}},
            {"data": {"source": "2", "target": "3", "weight": 0.25}},
        ],
    },
}
GRAPHS = {
    "g.cx2": json.dumps(CX2),
    "g.cx": json.dumps(CX),
    "g.cyjs": json.dumps(CYJS),
    "g.graphml": """<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="all" attr.name="name"/>
<key id="d1" for="edge" attr.name="weight"><default>0.25</default></key>
<graph><data key="d0">Twins</data>
<node id="1"><data key="d0">A</data></node><node id="2"><data key="d0">B</data></node>
<edge source="1" target="2"><data key="d1">0.5</data></edge><edge source="2" target="3"/>
<node id="3"><data key="d0">A</data></node></graph></graphml>""",
    "g.xgmml": """<!DOCTYPE graph SYSTEM "absent.dtd"><graph label="Twins">
<node id="1" label="A" name="base"><graphics><att name="name" value="no"/></graphics></node>
<node id="2" label="x"><att name="name" value="B"/></node><node id="3" label="A"/>
<edge source="1" target="2"><att name="weight" value="0.5"/></edge>
<edge source="2" target="3" weight="0.25"/></graph>""",
    "g.gml": """Creator "someone"
graph [ label "Twins" node [ id 1 label "A" graphics [ label "no" ] ] # remark
node [ id 2 label "&#66;" ] node [ id 3 label "A" ] edge [ source 1 target 2 weight 0.5 ]
edge [ source 1 target 2 weight 0.1 ] edge [ source 2 target 3 weight 0.25 ] ]""",
}

CORUM = tabbed(
    [
        *("ComplexID", "ComplexName", "Organism"),
        *("subunits(UniProt IDs)", "subunits(Entrez IDs)", "subunits(Gene name)"),
    ],
    [1, "One, big", "Human", "P1;P2", "11;12", "AAA;BBB"],
    [2, "Two", "Human", "P2;P3", "12;None", "BBB"],
    [3, "Three", "Mouse", "Q1;Q2", "21;22", "Aaa;Bbb"],
)
PORTAL = tabbed(
    [
        *("#Complex ac", "Description", "Recommended name", "Taxonomy identifier"),
        *("Identifiers (and stoichiometry) of molecules in complex", "Expanded participant list"),
    ],
    ["CPX-1", "Long", "One", 9606, "P1(1)|CPX-2(1)", "P1-2(1)|[P2,P3](0)|CHEBI:1(2)|P4-PRO_01(1)"],
)
CYC2008 = tabbed(
    ["ORF", "Name", "Complex", "PubMed_id", "GO_id"],
    ["Y1", "AAA", "First one", 1, "GO:1"],
    ["Y3", "CCC", "Second"],
    ["Y2", "BBB", "First one"],
)


def gaf_row(symbol, term, qualifier="", taxon=9606):
    evidence = ["PMID:1", "IDA", "", "C", "A protein"]
    return [
        "DB",
        f"P{symbol}",
        symbol,
        qualifier,
        term,
        *evidence,
        f"Y{symbol}|old",
        "protein",
        f"taxon:{taxon}",
    ]


GAF = "!gaf-version: 2.2\n" + tabbed(
    gaf_row("A", "GO:1"),
    gaf_row("B", "GO:20"),
    gaf_row("C", "GO:1", "NOT|part_of"),
    gaf_row("D", "GO:0005575"),
    gaf_row("M", "GO:1", taxon=10090),
)
OBO = """format-version: 1.2
[Term]
id: GO:1
name: leaf: small
is_a: GO:2 ! middle
relationship: regulates GO:4
[Term]
id: GO:2
alt_id: GO:20
name: middle
relationship: part_of GO:3 ! top
[Term]
id: GO:3
name: top
is_a: GO:0005575
is_a: GO:2
[Term]
id: GO:4
name: aside
[Typedef]
id: part_of
name: part of
"""
SLIM = tabbed(
    ["Y1", "AAA", "S01", "C", "other", "", "ORF"],
    ["Y1", "AAA", "S01", "P", "biological_process", "GO:0008150", "ORF"],
    ["Y1", "AAA", "S01", "F", "binding", "GO:5", "ORF"],
    ["Y2", "", "S02", "F", "binding", "GO:5", "ORF"],
    ["Y3", "", "S03", "F", "not_yet_annotated", "", "ORF"],
)
RESULT = json.dumps(
    {"format": "cyplugin-result", "clusters": [{"name": "C1", "members": ["A", "B"]}]}
)

GROUPS = "group\tspecies\tid\n1\thuman\tA\n2\tfly\tc\n1\tfly\ta\n2\thuman\tC\n1\tfly\tb\n"
ORTHOFINDER = "Orthogroup\tHs\tDm\nOG1\tA\ta, b\nOG2\tC\tc\nOG3\t\td\n"
INPARANOID = "OrtoID\tScore\tOrtoA\tOrtoB\n1\t90\tA 1.000 \ta 1.000 b 0.5 \n2\t80\tC 1.0\tc 1.0\n"
HOMOLOGENE = tabbed(
    [3, 9606, 34, "SAME", 1, "NP_1.1"],
    [3, 10090, 35, "SAME", 2, "NP_2.1"],
    [4, 9606, 36, "ALONE", 3, "NP_3.1"],
)
BLAST = tabbed(
    ["sp|P1|A_HUMAN", "tr|Q1|B_YEAST", 45.5, 100, 3, 1, 1, 100, 1, 100, "1e-30", 120.5],
    ["sp|P2|C_HUMAN", "Y2", 99.0, 900, 3, 1, 1, 900, 1, 900, "0.0", 1200],
)

"""Identifiers, known complexes, enriched terms and titles."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import cyplugin
from cyplugin.analysis.enrichment import upper_tail
from cyplugin.core.identifiers import join_identifiers, pair_proteins
from cyplugin.core.result import Cluster, KnownMatch, Term
from cyplugin.workflow.naming import Naming, identify
from cyplugin.workflow.sets import read_proteins
from tests.formats.samples import gaf_row, tabbed
from tests.support import CLIQUE_EDGES, clique, shared

GENES = ["PSMA1", "PSMA2", "PSMA3", "PSMA4"]
ACCESSIONS = ["P25786", "P25787", "P25788", "P25789"]


@pytest.fixture(scope="module")
def result():
    return cyplugin.neocomplex(nx.Graph(CLIQUE_EDGES))


def with_member(result, name):
    return next(cluster for cluster in result.clusters if name in cluster.members)


def network_of(*names):
    return cyplugin.as_network(nx.complete_graph(names))


def joined(network, *names, **options):
    join = join_identifiers(network, names, "a file", any_case=True, **options)
    return {n: sorted(network.labels[p] for p in found) for n, found in join.positions.items()}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("P25788-2", "P25788"),
        ("P25788", "P25788-PRO_0000124091"),
        ("IXL;MED29", "MED29"),
        ("MED29", "IXL; MED29"),
        ("Psma3", "PSMA3"),
        ("P25788", "sp|P25788|PSA3_HUMAN"),
        ("uniprotkb:P25788", "P25788"),
        ("9606.ENSP00000216455", "ENSP00000216455.4"),
        ("5684", "5684.0"),
    ],
)
def test_spellings_of_one_protein_join(ours, theirs):
    assert joined(network_of(ours, "OTHER"), theirs) == {theirs: [ours]}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["NKX2"], "NKX2-1"),
        (["YER145C"], "YER145C-A"),
        (["5684"], "HGNC:5684"),
        (["dl", "Dl"], "DL"),
    ],
)
def test_different_proteins_do_not(ours, theirs):
    with pytest.raises(cyplugin.InputError, match="--id-map"):
        joined(network_of(*ours, "OTHER"), theirs)


def test_an_exact_spelling_keeps_its_protein_from_looser_ones():
    assert joined(network_of("Dl", "N"), "Dl", "dl") == {"Dl": ["Dl"]}
    isoforms = network_of("P25788", "P25788-2")
    assert joined(isoforms, "P25788") == {"P25788": ["P25788", "P25788-2"]}
    assert joined(isoforms, "P25788", exact=True) == {"P25788": ["P25788"]}


PAIRS = list(zip(GENES, ACCESSIONS, strict=True))
MAPS = {
    "wide": tabbed(
        ["symbol", "entrez", "uniprot"],
        *([g, n, f"{a}|X{n}"] for n, (g, a) in enumerate(PAIRS, 5682)),
    ),
    "no header": tabbed(*([a, g] for g, a in PAIRS)),
    "UniProt's tool": tabbed(["From", "To"], *([a, g] for g, a in PAIRS)),
    "UniProt's table": tabbed(
        ["Entry", "Reviewed", "Protein names", "Gene Names"],
        *([a, "reviewed", f"Subunit {g}", f"{g} HC{a}"] for g, a in PAIRS),
    ),
    "idmapping.dat": tabbed(
        *(row for g, a in PAIRS for row in ([a, "UniProtKB-ID", f"{g}_HUMAN"], [a, "Gene_Name", g]))
    ),
    "STRING": tabbed(
        ["#string_protein_id", "alias", "source"],
        *(
            row
            for n, (g, a) in enumerate(PAIRS)
            for row in (
                [f"9606.ENSP{n}", a, "UniProt_AC"],
                [f"9606.ENSP{n}", g, "Ensembl_HGNC_symbol"],
                [f"9606.ENSP{n}", "PSMA1", "BioMart_HUGO_Paralog"],
            )
        ),
    ),
    "GAF": tabbed(
        *(["UniProtKB", a, *gaf_row(g, term)[2:]] for g, a in PAIRS for term in ("GO:1", "GO:2"))
    ),
}


@pytest.mark.parametrize("kind", MAPS)
def test_any_table_of_synonyms_joins_and_names(tmp_path, kind):
    (path := tmp_path / "map.tsv").write_text(MAPS[kind])
    members = [*ACCESSIONS[:2], "P25788-2", "P25789"]
    found = cyplugin.neocomplex(nx.complete_graph(members))
    [cluster] = cyplugin.annotate(found, {"20S": GENES}, id_map=path).clusters
    assert (sorted(cluster.members), sorted(cluster.labels)) == (members, GENES)
    assert (cluster.title, cluster.known.missing, cluster.known.candidates) == ("20S", (), ())


def test_isoforms_stay_apart_and_the_label_can_be_chosen(tmp_path):
    (path := tmp_path / "map.tsv").write_text(MAPS["wide"])
    network = network_of("P25788", "P25788-2", "P25786;P25787", "Q00000")
    named = identify(network, Naming(id_map=path))
    assert sorted(named.labels) == ["PSMA1;PSMA2", "PSMA3 (P25788)", "PSMA3 (P25788-2)", "Q00000"]
    assert named.nodes == network.nodes and "3 of the 4 proteins" in named.summary.notes[-1]
    assert identify(network_of(*GENES), Naming(id_map=path, map_label="entrez")).labels[0] == "5682"
    places = pair_proteins(named, network_of("PSMA2", "PSMA3")).positions
    assert places[named.positions(["P25788", "P25788-2", "P25786;P25787", "Q00000"])].tolist() == [
        1,
        1,
        0,
        -1,
    ]


def test_a_label_column_that_the_user_chose_stays(tmp_path):
    (path := tmp_path / "map.tsv").write_text(MAPS["wide"])
    graph = nx.complete_graph(4)
    nx.set_node_attributes(graph, dict(enumerate(ACCESSIONS)), "accession")
    network = cyplugin.as_network(graph, label_column="accession")
    assert sorted(identify(network, Naming(id_map=path)).labels) == ACCESSIONS


def test_subunits_outside_the_network_get_readable_names(tmp_path):
    (path := tmp_path / "map.tsv").write_text(MAPS["wide"])
    found = cyplugin.neocomplex(nx.complete_graph(GENES[:3]))
    assert cyplugin.annotate(found, [ACCESSIONS], id_map=path).clusters[0].known.missing == (
        "PSMA4",
    )


def test_files_join_through_a_column_of_the_open_network(mock_cytoscape, cytoscape):
    columns = {"entrez": [11, 12, 13, 14], "degree": [3, 3, 3, 3]}
    mock_cytoscape.add_network("n", clique("abcd"), node_columns=columns)
    named = cyplugin.annotate(cytoscape.run(), [["11", "12", "13", "3"]])
    assert named.clusters[0].known.candidates == ("d",)
    assert "'entrez' column, covering 75% of the network" in named.notes[-1]


def test_frames_serve_as_files_do(result):
    sets = pd.DataFrame({"complex": ["mine"] * 4, "protein": list("abcd")})
    assert with_member(cyplugin.annotate(result, sets), "a").title == "mine"
    values = pd.DataFrame({"logFC": [1.5, None]}, index=["a", "b"])
    assert np.nansum(read_proteins(values, result.network).values("logFC")) == 1.5


def test_a_known_match_lists_missing_subunits_and_ranks_candidates(result):
    named = cyplugin.annotate(result, ["abq", "abczq", "hxyzuvw"])
    known = with_member(named, "a").known
    assert (known.id, known.shared, known.missing) == ("2", 3, ("z", "q"))
    assert known.overlap_score == pytest.approx(9 / 25) and with_member(named, "f").known is None
    for best in "de":
        clusters = [
            replace(c, member_support=tuple(float(m == best) for m in c.members))
            for c in result.clusters
        ]
        ranked = cyplugin.annotate(replace(result, clusters=clusters), ["abc"])
        assert with_member(ranked, "a").known.candidates[0] == best


@pytest.mark.parametrize(
    ("known", "title"), [("abxy", ""), ("abx", ""), ("ab", "K"), ("abcx", "K")]
)
def test_two_shared_proteins_name_only_a_dimer(known, title):
    found = cyplugin.neocomplex(nx.complete_graph("abc"))
    assert cyplugin.annotate(found, {"K": known}).clusters[0].title == title


def title(*terms, known=None):
    """Of a cluster of 20 in a background of 2,000; each term is its name, hits and size."""
    members = tuple(map(str, range(20)))
    made = [
        Term(name, name, k, n, stats.hypergeom.sf(k - 1, 2000, n, 20), 0.01) for name, k, n in terms
    ]
    match = known and KnownMatch(known, known, 0.5, 10, (), ())
    return Cluster(
        "C1", "complex", members, members, (1,) * 20, 1, 1, known=match, terms=tuple(made)
    ).title


def test_a_title_must_be_earned():
    nucleus, mediator = ("nucleus", 20, 900), ("mediator complex", 18, 25)
    assert title(nucleus) == title(("RNA polymerase I complex", 2, 14)) == ""
    assert title(nucleus, ("transcription", 20, 150), mediator) == "mediator complex"
    assert title(("GO:0016592", 18, 25), nucleus) == "GO:0016592"
    assert title(("GO:0016592", 18, 25), ("transcription", 20, 150)) == "transcription"
    assert title(mediator, known="12") == "mediator complex"
    assert (title(known="12"), title(mediator, known="MED")) == ("Known complex 12", "MED")


def test_names_can_be_cleared(result):
    named = cyplugin.enrich(cyplugin.annotate(result, ["abcd"]), ["abcde", "fghi"])
    cleared = cyplugin.clear_names(named)
    assert named.clusters != result.clusters == cleared.clusters
    assert (cleared.notes, cleared.statements) == (result.notes, result.statements)


@given(st.integers(1, 300), st.data())
def test_the_upper_tail_equals_scipys(total, data):
    marked, drawn = (data.draw(st.integers(1, total)) for _ in range(2))
    hits = np.arange(max(1, marked + drawn - total), min(marked, drawn) + 1)
    ours = upper_tail(hits, total, np.full(len(hits), marked), np.full(len(hits), drawn))
    assert ours == pytest.approx(stats.hypergeom.sf(hits - 1, total, marked, drawn), rel=1e-8)


def test_enrichment_uses_the_annotated_background_and_benjamini_hochberg(result):
    terms = ["abcdeQ", "abcf", "fghy", "hi"]  # z has no annotation, and Q is not in the network
    p_values = [stats.hypergeom.sf(k - 1, 10, n, 5) for k, n in [(5, 5), (3, 4), (0, 4), (0, 2)]]
    found = with_member(cyplugin.enrich(result, terms, fdr=1), "a").terms
    assert [(term.id, term.hits, term.size) for term in found] == [("1", 5, 5), ("2", 3, 4)]
    assert [t.fdr for t in found] == pytest.approx(stats.false_discovery_control(p_values)[:2])
    assert len(with_member(cyplugin.enrich(result, terms), "a").terms) == 1


def test_the_users_background_adds_and_removes_proteins(result):
    enriched = cyplugin.enrich(
        result, ["abcdeQ", "fgRST"], fdr=1, background=["a", "b", "c", "d", "f", "Q", "R", "S", "U"]
    )
    [term] = with_member(enriched, "a").terms  # U has no annotation; e, g and T are not listed
    assert (term.hits, term.size) == (4, 5)
    assert term.p_value == pytest.approx(stats.hypergeom.sf(3, 8, 5, 4))


def test_an_obsolete_term_names_nothing_but_its_proteins_are_in_the_background(result, tmp_path):
    rows = [gaf_row(name, "GO:3" if name in "abcde" else "GO:9") for name in "abcdefghi"]
    (tmp_path / "a.gaf").write_text(tabbed(*rows))
    (tmp_path / "go.obo").write_text(
        "[Term]\nid: GO:1\nname: core\n[Term]\nid: GO:9\nis_obsolete: true\n"
        "[Term]\nid: GO:2\nalt_id: GO:3\nis_obsolete: true\nreplaced_by: GO:1\n"
    )
    named = cyplugin.enrich(result, tmp_path / "a.gaf", ontology=tmp_path / "go.obo")
    assert (with_member(named, "a").title, with_member(named, "f").terms) == ("core", ())


def test_a_background_of_the_whole_network_changes_nothing(result):
    terms = ["abcde", "fghi"]
    listed = cyplugin.enrich(result, terms, background=result.network.labels)
    assert listed.clusters == cyplugin.enrich(result, terms).clusters


def test_enrichment_on_the_evidence_is_called_circular(result):
    guided = result.told("Evidence", "Weighed by own.gaf.")
    [caveat] = cyplugin.enrich(guided, {"GO:1": "abcde", "GO:2": "fghi"}).caveats
    assert "circular" in caveat
    assert not cyplugin.enrich(guided, {"pathway": "abcde"}).caveats
    assert not cyplugin.enrich(result, {"GO:1": "abcde"}).caveats


def test_a_result_without_clusters_can_be_named():
    empty = cyplugin.neocomplex(nx.Graph(["ab", "cd"]))
    assert cyplugin.enrich(cyplugin.annotate(empty, ["abc"]), ["abc"]).clusters == []


def test_real_accessions_get_symbols_and_no_subunit_is_both_missing_and_a_candidate():
    network = cyplugin.read_network(shared("data/lab/prince_cond1_pearson_edges.tsv.gz"))
    known, id_map = (
        shared(f"data/human/{n}") for n in ("complexes_corum.tsv", "identifiers.tsv.gz")
    )
    named = cyplugin.annotate(cyplugin.neocomplex(network), known, id_map=id_map)
    core = with_member(named, "P25788-2")
    assert "proteasome" in core.title and "PSMA3" in core.labels
    assert "PSMA3" not in core.known.missing + core.known.candidates

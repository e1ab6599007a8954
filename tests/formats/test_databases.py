import pytest

from cyplugin.core.errors import InputError
from cyplugin.formats.networks import read_network
from tests.formats.samples import BIOGRID, MITAB, STRING, edges_of, mitab_row, tabbed


@pytest.mark.parametrize("title", ["", "Downloaded in May\n\n"])
def test_biogrid_gives_the_physical_interactions_of_one_organism(write, title):
    network = read_network(write(title + BIOGRID))
    assert edges_of(network) == {
        ("AAA", "BBB"): 1,
        ("BBB", "TWIN (103)"): 1,
        ("AAA", "TWIN (104)"): 1,
    }
    assert network.labels == ["AAA", "BBB", "TWIN", "TWIN"]
    assert network.aliases["Entrez Gene"][:2] == ["11", "12"]
    notes = " ".join(network.summary.notes)
    assert "1 genetic" in notes
    assert "2 not within the organism human" in notes


def test_biogrid_defaults_can_be_changed(write):
    path = write(BIOGRID)
    assert "GEN" in read_network(path, genetic=True).nodes
    assert read_network(path, organism="Mus musculus").nodes == ["Mmm", "Nnn"]
    assert read_network(path, organism="all").edge_count == 5
    assert read_network(path, columns=(2, 3)).nodes == ["11", "12", "13", "14"]
    assert edges_of(read_network(path, weight="Score"))["AAA", "BBB"] == 7
    with pytest.raises(InputError, match="choose from: human, mouse, all"):
        read_network(path, organism=7227)


@pytest.mark.parametrize(
    "header", ["", "#ID(s) interactor A\tID(s) interactor B\n", "ID A\tID B\n"]
)
def test_mitab_gives_positive_physical_interactions_between_proteins(write, header):
    network = read_network(write(header + MITAB))
    assert edges_of(network) == {("G1", "G2"): 0.5, ("G2", "G3"): 0.5}
    assert network.aliases["uniprotkb"] == ["P1", "P2", "P3"]


def test_a_mitab_score_can_be_chosen(write):
    assert read_network(write(MITAB), weight="author score").weights.max() == 9
    assert read_network(write(MITAB), weight=None).summary.weight_column is None
    with pytest.raises(InputError, match="author score, intact-miscore"):
        read_network(write(MITAB), weight="other")


def test_a_host_and_pathogen_file_keeps_both(write):
    rows = [mitab_row("1", "2"), mitab_row("1", "3", taxon=10579), mitab_row("2", "3", taxon=10579)]
    assert read_network(write(tabbed(*rows))).edge_count == 3


def test_string_downloads_score_from_0_to_1(write):
    network = read_network(write(STRING), weight="combined_score", min_weight=0.7)
    assert edges_of(network) == {("9606.E1", "9606.E2"): 0.9}
    assert network.aliases["protein id"] == ["E1", "E2", "E3"]
    assert read_network(write(STRING), weight="experimental").weights.max() == 0.1


def test_string_downloads_take_names_from_the_file_beside_them(write):
    write(
        "#string_protein_id\tpreferred_name\n9606.E1\tAAA\n9606.E2\tBBB\n",
        "9606.protein.info.v12.txt",
    )
    network = read_network(write(STRING, "9606.protein.physical.links.v12.txt"))
    assert network.nodes == ["AAA", "BBB", "9606.E3"]


def test_string_exports_are_keyed_by_id_and_named_by_gene(write):
    text = tabbed(
        ["#node1", "node2", "node1_string_id", "node2_string_id", "homology", "combined_score"],
        ["tuf", "tuf", "5.a", "5.b", 0.9, 0.4],
    )
    assert edges_of(read_network(write(text))) == {("tuf (5.a)", "tuf (5.b)"): 0.4}


def test_mitab_leaves_out_what_is_not_binding_and_joins_isoforms(write):
    kinds = ['"MI:2376"(dosage rescue)', '"MI:0403"(colocalization)', '"MI:1110"']
    rows = [mitab_row("1", "2"), mitab_row("uniprotkb:P1-2", "3")]
    network = read_network(write(tabbed(*rows, *(mitab_row("2", "3", kind) for kind in kinds))))
    assert (len(network), network.edge_count) == (3, 2)
    assert "1 genetic, 2 that show no protein binding" in network.summary.notes[0]


def test_a_string_download_is_known_without_its_header(write):
    text = "9606.E1 9606.E2 0 0 0 62 300 0 900 950\n9606.E2 9606.E3 0 0 0 62 0 0 900 900\n"
    assert edges_of(read_network(write(text))) == {("9606.E1", "9606.E2"): 0.3}

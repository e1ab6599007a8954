import pytest

from cyplugin.core.errors import InputError
from cyplugin.formats.networks import read_network
from cyplugin.formats.orthologs import read_orthologs
from cyplugin.formats.sets import read_sets
from cyplugin.formats.similarity import read_similarity
from tests.support import shared

SETS = {
    "CYC2008_complex.tab": 71,
    "complexportal_9606.tsv": 3,
    "corum_allComplexes.txt": 197,
    "reactome.gmt": 300,
}
GROUPS = {
    "Orthogroups.tsv": 59,
    "homologene.data": 23,
    "inparanoid_table.Hs-Sc": 299,
    "netcoffee_alignment.txt": 300,
}


def test_every_sample_opens():
    for path in shared("data/formats").iterdir():
        if path.name in SETS:
            assert len(read_sets(path).sets) == SETS[path.name]
        elif path.name in GROUPS:
            assert len(read_orthologs(path).groups) == GROUPS[path.name]
        else:
            assert read_network(path).edge_count > 0, path.name


def test_one_network_in_three_formats_is_one_network():
    paths = [shared(f"data/formats/galFiltered.{kind}") for kind in ("cyjs", "gml", "xgmml")]
    assert len({read_network(path).summary.fingerprint for path in paths}) == 1


@pytest.mark.parametrize(("name", "kind"), [("evalue", "e-values"), ("score", "similarities")])
def test_real_sequence_scores_are_told_apart(name, kind):
    assert kind in read_similarity(shared(f"data/cross/blast_{name}_fly_yeast.tsv")).notes[0]


@pytest.mark.parametrize(
    ("name", "weight", "baits", "proteins"),
    [
        ("tip49_saint.txt", "SaintScore", 27, 672),
        ("prohits_saint.txt", "SaintScore", 19, 320),
        ("gordon_all.tsv", "MIST", 27, 1186),
        ("gordon_hc.tsv", "MIST", 27, 359),
        ("jager_hiv.csv", "AP-MS Score", 16, 453),
        ("opencell.csv", None, 1337, 5292),
    ],
)
def test_real_pull_downs(name, weight, baits, proteins):
    network = read_network(shared(f"data/lab/{name}.gz"))
    found = network.summary.weight_column, network.pull_downs.is_bait.sum(), len(network)
    assert found == (weight, baits, proteins)


def test_files_that_were_misread_give_their_network():
    refused = {"n_matrix_bare.txt", "n_nx_pajek.net", "n_session.cys", "n_negative.abc"}
    for path in shared("cases").glob("n_*"):
        if path.name in refused:
            with pytest.raises(InputError, match=r"matrix|Pajek|export the network|--min-weight"):
                read_network(path)
        elif path.name != "n_clique8.tsv":
            network = read_network(path)
            assert (len(network), network.edge_count) == (8, 13), path.name


def test_a_session_opens_with_a_choice_of_network():
    path = shared("cytoscape/format-1.cys")
    with pytest.raises(InputError, match=r"--sheet.*'synthetic_alpha'"):
        read_network(path)
    assert read_network(path, sheet="synthetic_alpha").edge_count > 100

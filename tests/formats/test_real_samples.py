import pytest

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

import networkx as nx
import numpy as np
import pytest

from cyplugin import as_network
from cyplugin.core.errors import InputError
from cyplugin.core.network import EdgeTable
from cyplugin.methods.orthology.joining import join_orthologs
from tests.methods.species_support import network, orthologs

HUMAN, FLY = network("A-B-C"), network("a-b-c")
BOTH = {"human": HUMAN, "fly": FLY}


def links(networks, groups, first="human", second="fly", column=None):
    joined = join_orthologs(networks, groups, column)
    rows, columns = (joined[first].groups @ joined[second].groups.T).nonzero()
    return sorted(
        f"{networks[first].labels[row]}~{networks[second].labels[column]}"
        for row, column in zip(rows, columns, strict=True)
    )


@pytest.mark.parametrize(
    ("human", "fly"),
    [
        ("human:", "fly:"),
        ("HUMAN:", "Fly:"),
        ("9606:", "7227:"),
        ("Homo_sapiens.GRCh38.pep:", "dmel-all-translation:"),
        ("B:", "A:"),
        ("", ""),
        ("human:", ""),
    ],
)
def test_every_kind_of_label_gives_the_same_links(human, fly):
    groups = orthologs(f"{human}A {fly}a {fly}b", f"{human}C {fly}c")
    assert links(BOTH, groups) == ["A~a", "A~b", "C~c"]


def test_labels_that_differ_in_case_are_one_species():
    assert links(BOTH, orthologs("Human:A fly:a", "human:B FLY:b")) == ["A~a", "B~b"]


def test_a_taxon_id_beats_a_relative_with_the_same_symbols():
    groups = orthologs("9606:A 7227:a", "9598:A 7227:b", "9598:B 7227:b", "9598:C 7227:c")
    assert links(BOTH, groups) == ["A~a"]


def test_two_strains_of_one_organism_keep_their_own_labels():
    networks = {"yeast one": HUMAN, "yeast two": HUMAN}
    groups = orthologs("Yeast_One:A Yeast_Two:B", "Yeast_One:A Yeast_Two:C")
    assert links(networks, groups, *networks) == ["A~B", "A~C"]


def test_two_networks_never_share_a_label():
    networks = {"one": network("A B C"), "two": network("A B D")}
    groups = orthologs("x:A y:D", "x:B y:E", "x:C y:F")
    assert links(networks, groups, "one", "two") == ["A~D"]


def test_a_name_that_joins_next_to_nothing_gives_way_to_the_identifiers():
    networks = {"A": network("a b c CDC42"), "B": network("x y z CDC42")}
    groups = orthologs("B:a A:x", "B:b A:y", "B:c A:z", "B:CDC42 A:CDC42")
    assert links(networks, groups, "A", "B") == ["CDC42~CDC42", "a~x", "b~y", "c~z"]


def test_one_identifier_in_two_species_stays_two_proteins():
    networks = {"human": network("1 2"), "fly": network("1 2")}
    assert links(networks, orthologs("human:1 fly:2")) == ["1~2"]


def test_an_unlabelled_namesake_goes_to_the_species_that_its_group_lacks():
    networks = {"human": network("A B X Y"), "fly": network("a b X Y")}
    assert links(networks, orthologs("A X", "a X", "B b Y", "X Y")) == ["A~X", "B~b", "X~a"]


def test_identifiers_that_cannot_be_told_apart_are_an_error():
    with pytest.raises(InputError, match="group/species/id table"):
        join_orthologs({"human": HUMAN, "mouse": HUMAN}, orthologs("A B", "B C"))


def test_numbered_nodes_and_identifier_columns_join():
    ends = np.array([0]), np.array([1])
    human = EdgeTable([7, 8], *ends, names=["A", "B"], aliases={"uniprot": ["P1", "P2"]})
    networks = {"human": human.simplify(), "fly": as_network(nx.path_graph(3))}
    groups = orthologs("human:P2 fly:0", "human:P1 fly:1", "human:A fly:2")
    assert links(networks, groups) == ["A~1", "B~0"]
    assert links(networks, groups, column="name") == ["A~2"]


def test_a_column_that_only_one_network_has_can_be_chosen():
    ends = np.array([0]), np.array([1])
    human = EdgeTable([7, 8], *ends, names=["A", "B"], aliases={"uniprot": ["P1", "P2"]})
    networks = {"human": human.simplify(), "fly": FLY}
    groups = orthologs("human:P2 fly:a", "human:A fly:b", "human:B fly:c")
    assert links(networks, groups, column="uniprot") == ["B~a"]
    with pytest.raises(InputError, match="no identifier column 'entrez'"):
        links(networks, groups, column="entrez")


def test_the_share_that_joined_leaves_out_other_species():
    joined = join_orthologs(BOTH, orthologs("human:A fly:a worm:w", "human:Z fly:b"))
    assert {name: one.share for name, one in joined.items()} == {"human": 0.5, "fly": 1}
    assert "1 of 2 identifiers" in joined["human"].note


@pytest.mark.parametrize(
    "group", ["human:A fly:FBgn1", "A:A B:FBgn1", "A FBgn1", "human:A worm:a fly:FBgn1"]
)
def test_nothing_joining_shows_an_identifier_from_each_side(group):
    with pytest.raises(InputError, match=r"^fly: .*'FBgn1' where the network has 'a'"):
        join_orthologs(BOTH, orthologs(group))


def test_a_species_that_the_file_lacks_is_not_matched_through_namesakes():
    with pytest.raises(InputError, match=r"left for 'fly'.*'worm' \(such as 'a'\)"):
        join_orthologs(BOTH, orthologs("human:A worm:a"))

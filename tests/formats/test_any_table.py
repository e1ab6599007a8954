"""One table gives one answer, as a file, a workbook's sheet or a DataFrame."""

import networkx as nx
import pandas as pd
import pytest

import cyplugin
from tests.support import clique, labels

SETS = {
    "Proteasome core": ["PSMA1", "PSMA2", "PSMA3", "PSMA4"],
    "Arp2/3 complex": ["ACTR2", "ACTR3", "ARPC2"],
    "CCT complex": ["TCP1", "CCT2", "CCT3", "CCT4", "CCT5"],
}
EDGES = [pair for members in SETS.values() for pair in clique(members)]
NETWORK = cyplugin.as_network(nx.Graph(EDGES))
ROWS = pd.DataFrame(map(pd.Series, SETS.values()))
COLUMNS = pd.DataFrame({name: pd.Series(members) for name, members in SETS.items()})
LISTED = pd.DataFrame({"Complex": list(SETS), "Members": list(map(";".join, SETS.values()))})


def lines(spell, header=""):
    return header + "".join(spell(name, members) + "\n" for name, members in SETS.items())


def members_in(source):
    return [list(each.members) for each in cyplugin.read_sets(source, NETWORK).sets]


def workbook(path, **sheets):
    with pd.ExcelWriter(path) as book:
        for title, frame in sheets.items():
            frame.to_excel(book, sheet_name=title, index=False)
    return path


@pytest.mark.parametrize(
    "text",
    [
        ROWS.to_csv(),
        ROWS.to_csv(index=False),
        ROWS.set_axis(list(SETS)).to_csv(),
        ROWS.set_axis(list(SETS))
        .add_prefix("uniprot_")
        .assign(secreted="no")
        .to_csv(index_label="name"),
        COLUMNS.to_csv(),
        COLUMNS.to_csv(index=False, na_rep="NA"),
        COLUMNS.set_axis(range(3), axis=1).to_csv(index=False),
        lines(lambda name, members: f"{name}\t{';'.join(members)}"),
        lines(lambda _, members: str(members)),
        lines(lambda n, m: f"{n}\t{'(2)|'.join(m)}(1)", "Complex\tSubunits\n"),
        lines(lambda n, m: f"{n}\tc{tuple(m)}".replace("'", '"'), "cluster\tgenes\n"),
        lines(lambda n, m: f'{n},"' + "\n".join(m) + '"', "Complex,Members\n"),
        lines(lambda _, m: "\n".join(f"{one}\t{m[0]}" for one in m), "protein\tcluster\n"),
    ],
)
def test_sets_as_programs_write_them(text, write):
    assert members_in(write(text)) == list(SETS.values())


@pytest.mark.parametrize("frame", [ROWS, COLUMNS, LISTED])
def test_sets_in_a_frame(frame):
    assert members_in(frame) == list(SETS.values())


@pytest.mark.parametrize("hold", [dict, pd.Series])
def test_a_partition_is_taken_for_sets(hold):
    partition = {one: number for number, members in enumerate(SETS.values()) for one in members}
    assert cyplugin.evaluate(hold(partition), SETS, NETWORK)["f"] == 1


def test_each_reader_finds_its_own_sheet_or_asks(tmp_path):
    legend = pd.DataFrame({"Column": ["Complex", "Members"], "Meaning": ["Its name", "Its genes"]})
    edges = pd.DataFrame(EDGES, columns=["source", "target"])
    path = workbook(tmp_path / "supplement.xlsx", Legend=legend, Network=edges, Complexes=LISTED)
    assert members_in(path) == list(SETS.values())
    path = workbook(tmp_path / "two.xlsx", old=LISTED[:1], new=LISTED)
    with pytest.raises(cyplugin.InputError, match=r"'old', 'new'.*two\.xlsx#new"):
        members_in(path)
    assert members_in(f"{path}#old") == [SETS["Proteasome core"]]


def test_a_hit_list_heeds_the_sheet_and_conditions_on_its_rows(tmp_path):
    ring = SETS["CCT complex"]
    rows = [(gene, 0.001, "up") for gene in ring] + [(gene, 0.9, "up") for gene in NETWORK.labels]
    table = pd.DataFrame([*rows, ("ACTR2", 0.001, "down")], columns=["gene", "padj", "direction"])
    path = workbook(tmp_path / "hits.xlsx", everything=table, few=table[:3])
    conditions = ["padj<0.05", "direction==up"]
    found = cyplugin.detect(path, background=NETWORK, sheet="everything", where=conditions)
    assert found.network.labels == sorted(ring)
    assert labels(cyplugin.detect(path, background=NETWORK, sheet="few")) == [sorted(ring[:3])]
    assert labels(cyplugin.detect(table.gene[:3], background=NETWORK)) == [sorted(ring[:3])]


def test_a_title_that_starts_like_a_comment_stays_a_title(write):
    frame = pd.DataFrame([(*pair, 0.5) for pair in EDGES], columns=["#node1", "node2", "score"])
    file = write(frame.to_csv(index=False))
    for network in (cyplugin.as_network(frame), cyplugin.read_network(file, header=True)):
        assert (network.edge_count, network.summary.weight_column) == (len(EDGES), "score")


def test_the_order_of_columns_does_not_choose_the_weight():
    frame = pd.DataFrame(EDGES, columns=["source", "target"]).assign(edge_weight=0.2, score=0.9)
    sources = (frame, frame.iloc[:, [0, 1, 3, 2]], nx.from_pandas_edgelist(frame, edge_attr=True))
    assert {cyplugin.as_network(each).summary.weight_column for each in sources} == {"score"}


def test_titles_do_not_make_ends_of_categories_or_of_copies(write):
    frame = pd.DataFrame(EDGES, columns=["u", "v"]).assign(label1="C1", label2="C2")
    assert cyplugin.as_network(frame).edge_count == len(EDGES)
    merged = pd.DataFrame({"symbol.x": NETWORK.labels, "symbol.y": NETWORK.labels})
    with pytest.raises(cyplugin.GeneListError):
        cyplugin.as_network(merged)


def test_of_two_untitled_columns_of_fractions_neither_is_guessed(write):
    network = cyplugin.read_network(write("".join(f"{a}\t{b}\t0.01\t0.9\n" for a, b in EDGES)))
    assert network.summary.weight_column is None
    assert "--weight" in " ".join(network.summary.notes)


@pytest.mark.parametrize("listed", [True, False])
def test_preys_that_are_grouped_under_their_bait_are_refused(listed, write):
    caught = {bait: members for members in SETS.values() for bait in members}
    gap = ";" if listed else "\n\t"
    text = "Bait\tPrey\n" + "".join(f"{b}\t{gap.join(preys)}\n" for b, preys in caught.items())
    with pytest.raises(cyplugin.InputError, match="give each pair a row"):
        cyplugin.read_network(write(text))

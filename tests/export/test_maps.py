"""The map of complexes, judged by its geometry and by what it says."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from scipy.spatial.distance import pdist

import cyplugin
from cyplugin.core.result import Catch, Origin
from cyplugin.figures import arrangement, colours, surroundings
from cyplugin.figures.canvas import figure
from cyplugin.figures.charts import coat
from cyplugin.figures.fill import Fill
from cyplugin.figures.maps import cluster_picture, complex_map
from cyplugin.figures.membership import Membership
from cyplugin.figures.overview import overview
from cyplugin.figures.partners import partner_counts
from cyplugin.figures.picture import coordinates
from cyplugin.figures.seating import rosette
from cyplugin.figures.surroundings import network_map
from tests.export.pictures import changed, check_map, overlaps, result_of, texts
from tests.support import shared

TITLES = ["DNA-directed RNA polymerase II complex", "W" * 70, "eIF2", "κ 复合体 " * 9]


def many(count, size):
    return [[f"p{n}_{m}" for m in range(size)] for n in range(count)]


def body(drawn, node):
    return [m for m in drawn.picture.proteins if abs(m.at - complex(*drawn.places[node])) < 1][-1]


def test_seats_are_a_unit_apart():
    for count in range(2, 200):
        assert len(rosette(count)) == count and pdist(coordinates(rosette(count))).min() > 0.999


@settings(max_examples=40)
@given(
    st.lists(st.sets(st.integers(0, 45), min_size=1, max_size=14), min_size=1, max_size=9),
    st.lists(st.sampled_from(TITLES), max_size=9),
    st.sampled_from(["", "YGL048C-", "9606.ENSP000002699999999"]),
)
def test_nothing_lies_on_anything_else(groups, titles, prefix):
    result = result_of([[f"{prefix}{n}" for n in sorted(g)] for g in groups], titles=titles)
    check_map(complex_map(result, len(groups)))


@pytest.mark.parametrize(
    ("network", "known"),
    [
        ("yeast/collins2007.tsv", "yeast/complexes_cyc2008.tsv"),
        ("lab/string_lung.tsv.gz", "human/complexes_corum.tsv"),
    ],
)
def test_real_maps_are_clean_in_the_font_that_draws_them(network, known):
    result = cyplugin.neocomplex(cyplugin.read_network(shared(f"data/{network}")))
    drawn = complex_map(cyplugin.annotate(result, shared(f"data/{known}")))
    check_map(drawn)
    made = figure(drawn.picture)
    renderer = FigureCanvasAgg(made).get_renderer()
    drawn_texts = list(made.axes[0].texts)
    for text in drawn_texts:
        text.box = text.get_window_extent(renderer).padded(-1).extents
    assert len(drawn_texts) > 100 and not overlaps(drawn_texts)


def test_shared_proteins_lie_between_their_complexes():
    drawn = complex_map(result_of(["abcdeXY", "fghijXY"]))
    place = {node: complex(*at) for node, at in drawn.places.items()}
    left, both, right = (np.mean([place[n] for n in side]) for side in ("abcde", "XY", "fghij"))
    assert abs(both - (left + right) / 2) < abs(left - right) / 5


def test_complexes_that_interact_are_neighbours_and_their_lines_are_quiet():
    groups = many(30, 5)
    drawn = complex_map(result_of(groups, zip(groups[3], groups[21], strict=True)))
    centres = np.array([np.mean([complex(*drawn.places[n]) for n in g]) for g in groups])
    assert 21 in np.argsort(abs(centres - centres[3]))[:5]
    assert sorted(set(drawn.links.values())) == ["between", "within"]
    assert drawn.link_looks["between"].width < drawn.link_looks["within"].width


def test_a_large_result_shows_its_best_or_its_chosen_and_says_so():
    result = result_of(many(300, 5))
    best = complex_map(result)
    assert [c.name for c in best.clusters] == [f"C{n}" for n in range(1, 171)]
    assert "The best 170 of the 300 clusters of network." in texts(best.picture.key)
    chosen = complex_map(result, ["C299", "C7"])
    assert set(chosen.places) == {*result.clusters[298].members, *result.clusters[6].members}
    assert chosen.caption == "2 chosen of the 300 clusters of network."


def test_variants_are_left_out_unless_chosen_and_units_get_their_share():
    result = changed(result_of(["abcd", "abcde", "xyz"]), "C2", parent="C1", relation="variant")
    assert [c.name for c in complex_map(result).clusters] == ["C1", "C3"]
    assert "mostly repeat" in complex_map(result).caption
    assert len(complex_map(result, ["C1", "C2"]).clusters) == 2
    result = changed(result_of(many(300, 5)), "C300", kind="non-cohesive")
    assert complex_map(result).clusters[-1].name == "C300"


def test_a_nested_cluster_is_mapped_only_if_its_name_adds_something():
    groups = ["abcdefghij", "abc", "def", "ghi", "abcdefghi", *many(12, 3)]
    result = result_of(groups, titles=["Proteasome", "Lid", "Proteasome"])
    assert [c.name for c in complex_map(result).clusters[:3]] == ["C1", "C2", "C6"]


def test_a_whole_and_its_part_put_no_ring_on_a_protein():
    result = changed(result_of(["abcdef", "abc", "fxy"]), "C2", parent="C1", relation="part")
    assert [node for node in "abcdef" if "chart" in Membership(result.clusters).cells(node)] == [
        "f"
    ]


def test_cytoscape_is_told_of_no_cluster_that_is_not_shown():
    result = result_of(["abcd", "cdef", "dfxy"])
    charts, colour = complex_map(result, ["C2"]).charts, Membership(result.clusters).colours["C2"]
    assert charts == {"c": coat(colour), "d": coat(colour), "f": ""}


def test_the_key_explains_only_what_is_drawn():
    plain = result_of(["abcd", "efgh"], edges=[])
    assert texts(complex_map(plain).picture.key)[:-1] == [
        "Cluster",
        "Protein",
        "Interaction within a cluster",
    ]
    origin = Origin("fly", "C9", (("d", "x", 0.5),), sparse=False)
    rich = changed(result_of(["abcd", "dxyz"]), "C2", kind="orthology", origin=origin)
    rich = changed(rich, "C1", member_support=(1.0, 0.9, 0.2, 0.8))
    drawn = complex_map(replace(rich, caveats=("The network has changed.",)))
    said = " ".join(texts(drawn.picture.key))
    assert all(
        w in said for w in ("Shared", "orthology complex", "Predicted", "Doubtful", "changed")
    )
    assert [node for node in drawn.places if body(drawn, node).dashed] == ["c"]


def test_baits_are_drawn_as_baits_and_background_edges_apart(tmp_path):
    rows = [f"N\t{prey}\t0" for prey in "abcdef"]
    (tmp_path / "saint.tsv").write_text("\n".join(["Bait\tPrey\tBFDR", *rows]))
    result = result_of(["abc"], graph=cyplugin.read_network(tmp_path / "saint.tsv"))
    result = changed(result, "C1", baits=(Catch("N", 3),), background_edges=(("a", "b"),))
    drawn = complex_map(result)
    check_map(drawn)
    links = {"".join(sorted(pair)): sort for pair, sort in drawn.links.items()}
    assert links == {"ab": "background", "Na": "bait", "Nb": "bait", "Nc": "bait"}
    assert (body(drawn, "N").fill, len(body(drawn, "N").rings[0])) == (colours.BAIT_COLOUR, 4)
    assert {"Bait", "Known from the background"} <= set(texts(drawn.picture.key))


def test_a_fill_has_its_range_and_tells_zero_from_not_measured():
    fill = Fill.of("logFC", [("a", -2.0), ("b", 0.0), ("c", 4.0), ("d", float("nan"))])
    drawn = complex_map(result_of(["abcd", "dxyz"]), fill=fill)
    fills = [body(drawn, node).fill for node in "bcd"]
    assert fills == [colours.NEUTRAL, colours.WARM, colours.NOT_MEASURED]
    assert body(drawn, "a").fill == colours.mixed(colours.COLD, colours.NEUTRAL, 0.5)
    assert texts(drawn.picture.key)[:2] == ["logFC:  −2", "4"]
    assert "Not measured" in texts(drawn.picture.key)
    assert {shape.fill for shape in drawn.picture.outlines} <= set(colours.BESIDE_FILL)


@given(st.lists(st.floats(-1e9, 1e9), max_size=4))
def test_any_values_have_an_ascending_scale(values):
    fill = Fill.of("x", enumerate(values))
    stops = [value for value, _ in fill.stops]
    assert stops == sorted(set(stops)) and all(len(fill.colour(v)) == 7 for v in values)


def test_labels_can_be_read_on_every_fill():
    def luminance(colour):
        return ((np.array(list(colours.channels(colour))) / 255 + 0.055) / 1.055) ** 2.4 @ [
            0.2126,
            0.7152,
            0.0722,
        ] + 0.05

    fills = (*colours.PALETTE, colours.COLD, colours.WARM, colours.NOT_MEASURED)
    assert min(map(luminance, fills)) / luminance(colours.INK) > 4.5  # WCAG's level AA


def test_a_clusters_picture_holds_every_member_and_owns_up_to_what_it_lacks(monkeypatch):
    result = result_of(many(1, 145))
    picture = cluster_picture(result, result.clusters[0])
    assert sorted(texts(picture.labels)) == sorted(result.clusters[0].labels)
    assert min(label.size for label in picture.labels) == 12 and not picture.key
    monkeypatch.setattr(arrangement, "MOST_LINES", 6000)
    assert "one line in 2 is drawn" in " ".join(
        texts(cluster_picture(result, result.clusters[0]).key)
    )


def test_a_unit_is_drawn_with_its_partners():
    graph = nx.Graph(["aP", "bP", "cP", "aQ", "bQ"])
    result = changed(
        result_of(["abc"], graph=graph), "C1", kind="non-cohesive", partners=("P", "Q")
    )
    assert partner_counts(result.network, result.clusters[0]) == {"P": 3, "Q": 2}
    assert sorted(texts(cluster_picture(result, result.clusters[0]).labels)) == list("PQabc")


@pytest.mark.parametrize("most", [0, 10_000])
def test_the_rest_of_a_network_lies_below_its_map(monkeypatch, most):
    monkeypatch.setattr(surroundings, "MOST_ELSEWHERE", most)
    result = result_of(many(9, 6), [(f"loose{n}", f"p{n % 9}_0") for n in range(70)])
    drawn, alone = network_map(result, 2), complex_map(result, 2)
    assert list(drawn.places) == result.nodes and alone.places.items() <= drawn.places.items()
    rest = [y for node, (_, y) in drawn.places.items() if node not in alone.places]
    assert min(rest) > drawn.picture.box.bottom and pdist(list(drawn.places.values())).min() > 35
    assert ("hidden" in " ".join(texts(drawn.picture.key))) == (drawn.elsewhere == 0) == (not most)


def test_the_overview_follows_the_choice_and_the_fill_and_stays_sparse():
    groups = many(40, 4)
    everywhere = [(a[n], b[n]) for a in groups for b in groups for n in (0, 1) if a is not b]
    result = result_of([*groups, [*groups[0][:2], "x"]], everywhere, TITLES)
    drawing = overview(result, 41)
    assert len(drawing.nodes) == 41 and len(drawing.edges) <= 2 * 41 + 1
    assert not overlaps([mark for mark in drawing.picture.proteins if hasattr(mark, "text")])
    chosen = overview(result, ["C1", "C41"], Fill("x", {"p0_2": 1.0, "p0_3": 3.0}))
    assert [row["mean fill"] for row in chosen.nodes] == [2.0, None]
    assert chosen.edges == [
        (0, 1, {"interaction": "shares members", "shared members": 2, "interactions": 0})
    ]

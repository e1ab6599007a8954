"""Complexes in two conditions: each one twice, side by side, and all of them by their change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from cyplugin.core.differences import BOTH, FIRST, SECOND, Change, ComplexChange, Difference
from cyplugin.core.statistics import Row
from cyplugin.core.text import counted
from cyplugin.figures import colours, styles
from cyplugin.figures.arrangement import Arrangement
from cyplugin.figures.choice import Show, caption, shown_clusters
from cyplugin.figures.drawings import Drawing, Edge
from cyplugin.figures.keys import Entry, key
from cyplugin.figures.lettering import shortened, wrapped
from cyplugin.figures.links import PLENTY_EACH, LinkLook
from cyplugin.figures.maps import ComplexMap, map_of
from cyplugin.figures.membership import Membership
from cyplugin.figures.names import text_block
from cyplugin.figures.packing import ASPECT, shelve
from cyplugin.figures.partners import links_among, network_of
from cyplugin.figures.picture import Box, Lines, Mark, Picture, Points, Shape, Text
from cyplugin.figures.seating import rosette
from cyplugin.figures.styles import Rule, Style
from cyplugin.figures.symbols import RADIUS, Symbol, label, spacing_for

CHANGE_COLOURS: dict[Change, str] = {
    "gained": colours.GAINED,
    "lost": colours.LOST,
    "rewired": colours.REWIRED,
    "same": colours.UNCHANGED,
    "not measured": colours.UNASSIGNED,
}
SUBUNITS = {
    "kept": (Symbol(colours.UNCHANGED), "Subunit"),
    "gained": (Symbol(colours.GAINED), "Gained subunit"),
    "lost": (Symbol(colours.LOST), "Lost subunit"),
    "unseen": (Symbol(colours.WHITE, border=colours.NOT_MEASURED), "Not seen in this study"),
}
CONTACTS = {
    BOTH: LinkLook("In both", colours.EDGE_COLOUR, 1.4, 0.7),
    FIRST: LinkLook("Only in the first", colours.mixed(colours.LOST, colours.INK, 0.15), 1.8, 0.9),
    SECOND: LinkLook(
        "Only in the second", colours.mixed(colours.GAINED, colours.INK, 0.2), 1.8, 0.9
    ),
}
SHOWN, TITLE_SIZE = 12, 20


@dataclass(frozen=True)
class _Half:
    """A complex in one condition."""

    change: ComplexChange
    condition: str
    seats: Points
    spacing: float
    subunits: list[str]  # keys of SUBUNITS
    contacts: list[tuple[int, int, int]]  # two members, and a key of CONTACTS

    @property
    def radius(self) -> float:
        return float(np.abs(self.seats).max()) + self.spacing / 2 + 4


def both_conditions(difference: Difference, show: Show = None) -> Drawing:
    """The chosen complexes, or else those that changed most surely. Its `picture` is whole."""
    changes, remark = _chosen(difference, show)
    pairs = [list(_halves(difference, change)) for change in changes]
    titles = [
        _title(change, 4 * first.radius) for change, (first, _) in zip(changes, pairs, strict=True)
    ]
    reaches = [max(first.radius, 120) + 12 for first, _ in pairs]
    widths = [4 * reach + 70 for reach in reaches]
    heads = [1.2 * TITLE_SIZE * len(title) + 10 for title in titles]
    heights = [head + 2 * pair[0].radius + 80 for head, pair in zip(heads, pairs, strict=True)]
    corners = shelve(widths, heights, float(ASPECT * np.sqrt(np.dot(widths, heights))))
    names: list[Mark] = []
    halves: list[tuple[_Half, complex]] = []
    for pair, title, reach, head, corner in zip(
        pairs, titles, reaches, heads, corners, strict=True
    ):
        names += text_block(
            title,
            corner + complex(2 * reach, head / 2),
            TITLE_SIZE,
            about=pair[0].change.cluster.name,
        )
        for half, across in zip(pair, (reach, 3 * reach), strict=True):
            centre = corner + complex(across, head + half.radius)
            halves.append((half, centre))
            name = shortened(half.condition, int(reach / 5.5))
            names.append(Text(centre + 1j * (half.radius + 16), name, 15, colours.QUIET_INK))
    return _drawing(halves, names, [remark, *difference.result.caveats])


def changes_map(difference: Difference, show: Show = None) -> ComplexMap:
    """The map of the joint network, with each complex in the colour of its change."""
    result = difference.result
    clusters, whole = shown_clusters(result, show), Membership(result.clusters)
    whole.colours = _change_colours(difference)
    plan = Arrangement(network_of(result), clusters, whole, None, named=True)
    entries = _change_entries({whole.colours[cluster.name] for cluster in clusters})
    entries += [(look, look.meaning) for look in reversed(plan.link_looks.values())]
    return map_of(plan, entries, [caption(result, clusters, show), *result.caveats])


def by_change(style: Style, difference: Difference) -> Style:
    """A run's style, with each protein in the colour of its complex's change."""
    rules = {name: rule for name, rule in style.rules.items() if name != "NODE_CUSTOMGRAPHICS_1"}
    rules["NODE_FILL_COLOR"] = replace(rules["NODE_FILL_COLOR"], table=_change_colours(difference))
    return replace(style, rules=rules)


def _change_entries(present: set[str]) -> list[Entry]:
    return [
        (Symbol(colour), change.capitalize())
        for change, colour in CHANGE_COLOURS.items()
        if colour in present
    ]


def _change_colours(difference: Difference) -> dict[str, str]:
    return {each.cluster.name: CHANGE_COLOURS[each.change] for each in difference.changes}


def _chosen(difference: Difference, show: Show) -> tuple[list[ComplexChange], str]:
    changed, total = difference.changed, counted(len(difference.changes), "complex", "complexes")
    if show is None:
        changes = changed[:SHOWN]
        shown = f"; the first {SHOWN} are drawn" * (len(changed) > SHOWN)
        return changes, f"{len(changed):,} of {total} changed{shown}."
    changes = [difference.complex(c.name) for c in shown_clusters(difference.result, show)]
    return changes, f"{len(changes):,} of {total}."


def _title(change: ComplexChange, room: float) -> list[str]:
    cluster, letters = change.cluster, int(max(room, 480) / TITLE_SIZE / 0.7)
    sureness = "" if change.q_value is None else f", q-value {change.q_value:.1g}"
    return [*wrapped(f"{cluster.name} {cluster.title}", letters, 2), change.change + sureness]


def _halves(difference: Difference, change: ComplexChange) -> Iterator[_Half]:
    network, cluster = network_of(difference.result), change.cluster
    positions, spacing = network.positions(cluster.members), spacing_for(cluster.labels) + 6
    first, second = links_among(network, positions)
    sides = difference.edge_sides[network.slots(positions[first], positions[second])]
    contacts = list(zip(first.tolist(), second.tolist(), sides.tolist(), strict=True))
    fates = dict.fromkeys(change.gained, "gained") | dict.fromkeys(change.lost, "lost")
    names = [difference.first.summary.name, difference.second.summary.name]
    if names[0] == names[1]:
        names = ["First", "Second"]
    for side, name in zip((FIRST, SECOND), names, strict=True):
        seen = difference.protein_sides[positions] & side
        subunits = [
            fates.get(name, "kept") if there else "unseen"
            for name, there in zip(cluster.labels, seen, strict=True)
        ]
        own = [contact for contact in contacts if contact[2] & side]
        yield _Half(change, name, spacing * rosette(len(cluster)), spacing, subunits, own)


def _drawing(
    halves: Sequence[tuple[_Half, complex]], names: list[Mark], remarks: list[str]
) -> Drawing:
    nodes: list[Row] = []
    edges: list[Edge] = []
    lines: list[Lines] = []
    outlines, proteins, labels, places = [], [], [], []
    for half, centre in halves:
        cluster, seats = half.change.cluster, centre + half.seats
        stroke = colours.FAINT_EDGE_COLOUR
        outlines.append(Shape(centre, half.radius, stroke=stroke, width=2, about=cluster.name))
        for sides, look in CONTACTS.items():
            pairs = np.array([c[:2] for c in half.contacts if c[2] == sides], int).reshape(-1, 2)
            edges += [
                (a, b, {"interaction": look.meaning}) for a, b in (pairs + len(nodes)).tolist()
            ]
            thinned = look.thinned(len(pairs) / (2 * PLENTY_EACH * len(seats)))
            lines.append(thinned.lines(*seats[pairs.T]))
        for at, name, subunit in zip(seats.tolist(), cluster.labels, half.subunits, strict=True):
            symbol = SUBUNITS[subunit][0]
            proteins += symbol.marks(at)
            labels.append(label(at, name, half.spacing - 4))
            places.append((at.real, at.imag))
            about = {"cluster": cluster.name, "condition": half.condition, "subunit": subunit}
            nodes.append({"name": name, "label": name, "colour": symbol.fill, **about})
    subunits, contacts = (
        {row["subunit"] for row in nodes},
        {row["interaction"] for *_, row in edges},
    )
    entries: list[Entry] = [entry for name, entry in SUBUNITS.items() if name in subunits]
    entries += [(look, look.meaning) for look in CONTACTS.values() if look.meaning in contacts]
    explained = key(
        entries, Box.around(mark.box for mark in (*outlines, *names)), 15, None, remarks
    )
    paints = {look.meaning: look.colour for look in CONTACTS.values()}
    style = styles.drawing_style(
        {
            "EDGE_STROKE_UNSELECTED_PAINT": Rule("interaction", table=paints),
            "NODE_BORDER_PAINT": Rule("subunit", table={"unseen": colours.NOT_MEASURED}),
        },
        {"NODE_SIZE": 2 * RADIUS, "EDGE_WIDTH": 1.6},
    )
    picture = Picture(outlines, lines, proteins, labels, names, explained, remarks[0])
    return Drawing(nodes, np.array(places).reshape(-1, 2), edges, style, picture)

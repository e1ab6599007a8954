"""Visual styles, in Cytoscape's property names. CyREST and CX2 each get them in their own form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from cyplugin.figures.colours import (
    BAIT_EDGE_COLOUR,
    EDGE_COLOUR,
    INK,
    NOT_MEASURED,
    PREDICTED_COLOUR,
    QUIET_INK,
    UNASSIGNED,
    WHITE,
)
from cyplugin.figures.fill import Fill
from cyplugin.figures.links import ELSEWHERE, OFF_THE_MAP
from cyplugin.figures.maps import ComplexMap
from cyplugin.figures.membership import MEMBER_BAIT, Membership
from cyplugin.figures.symbols import (
    BAIT_LABEL_SIZE,
    BAIT_RADIUS,
    DOUBTFUL,
    LABEL_SIZE,
    RADIUS,
    SMALLEST_LABEL,
)

Value = str | float
SHAPES = {
    "complex": "ELLIPSE",
    "orthology": "HEXAGON",
    "non-cohesive": "RECTANGLE",
    "bait": "DIAMOND",
}
MOST_DETAILED = 15_000  # proteins and lines, beyond which Cytoscape may draw roughly to stay quick
PREDICTED, ORTHOLOGY = "predicted", "orthology"


@dataclass(frozen=True)
class Rule:
    """Maps a column to a property: by `table`, along `points`, or else as the cell stands."""

    column: str
    type: str = "String"
    table: Mapping[str, Value] | None = None
    points: Sequence[tuple[float, Value]] | None = None


@dataclass(frozen=True)
class Style:
    defaults: Mapping[str, Value]
    rules: Mapping[str, Rule]  # by visual property
    borders: Mapping[str, Value] = field(default_factory=dict)  # by cluster, for under a fill


BASE: dict[str, Value] = {
    "NETWORK_BACKGROUND_PAINT": "#FFFFFF",
    "NODE_SHAPE": "ELLIPSE",
    "NODE_SIZE": 22.0,
    "NODE_FILL_COLOR": UNASSIGNED,
    "NODE_BORDER_PAINT": "#FFFFFF",
    "NODE_BORDER_WIDTH": 1.5,
    "NODE_LABEL_COLOR": INK,
    "NODE_LABEL_FONT_SIZE": 12,
    "NODE_SELECTED_PAINT": "#FFE600",
    "EDGE_STROKE_UNSELECTED_PAINT": EDGE_COLOUR,
    "EDGE_WIDTH": 1.0,
    "EDGE_TRANSPARENCY": 60,
}


def run_style(membership: Membership, prefix: str, label_column: str, predicted: str) -> Style:
    """The look of a run whose columns start with `prefix`.

    `predicted` is the `interaction` of its predicted edges.
    """
    primaries = {clusters[0].name: clusters[0] for clusters in membership.of.values()}
    primary, count = f"{prefix}primary", Rule(f"{prefix}count", "Integer")
    shapes = {
        name: SHAPES[cluster.kind]
        for name, cluster in primaries.items()
        if cluster.kind != "complex"
    }
    defaults = dict(BASE)
    rules = {
        "NODE_LABEL": Rule(label_column),
        "NODE_TOOLTIP": Rule(f"{prefix}title"),
        "NODE_FILL_COLOR": Rule(primary, table={n: membership.colours[n] for n in primaries}),
        "NODE_SHAPE": Rule(primary, table=shapes),
        "NODE_SIZE": replace(count, points=[(0, 22.0), (1, 2 * RADIUS), (2, 56.0)]),
        "NODE_LABEL_FONT_SIZE": replace(count, points=[(0, SMALLEST_LABEL), (1, LABEL_SIZE)]),
        "NODE_LABEL_COLOR": replace(count, points=[(0, QUIET_INK), (1, INK)]),
        "NODE_CUSTOMGRAPHICS_1": Rule(f"{prefix}chart"),
        **_edge_rules(f"{prefix}necc", predicted),
    }
    if membership.baits:

        def by_role(member: Value, member_bait: Value, bait: Value) -> Rule:
            baits = {MEMBER_BAIT: member_bait, "bait": bait}
            return Rule(f"{prefix}role", table=dict.fromkeys(SHAPES, member) | baits)

        defaults |= {"NODE_LABEL_FONT_SIZE": SMALLEST_LABEL, "NODE_LABEL_COLOR": QUIET_INK}
        rules |= {
            "NODE_SHAPE": Rule(f"{prefix}role", table=SHAPES | {MEMBER_BAIT: SHAPES["bait"]}),
            "NODE_SIZE": by_role(2 * RADIUS, 2.5 * RADIUS, 2.2 * BAIT_RADIUS),
            "NODE_LABEL_FONT_SIZE": by_role(LABEL_SIZE, LABEL_SIZE, BAIT_LABEL_SIZE),
            "NODE_LABEL_WIDTH": by_role(200.0, 200.0, 2.2 * BAIT_RADIUS),
            "NODE_LABEL_COLOR": by_role(INK, INK, INK),
            "NODE_BORDER_PAINT": by_role(
                INK if membership.support else WHITE, BAIT_EDGE_COLOUR, BAIT_EDGE_COLOUR
            ),
            "NODE_BORDER_WIDTH": by_role(1.5, 3.0, 5.0),
        }
    if membership.support:

        def by_support(doubtful: Value, sure: Value) -> Rule:
            points = [(DOUBTFUL - 1e-6, doubtful), (DOUBTFUL, sure)]
            return Rule(f"{prefix}support", "Double", points=points)

        rules["NODE_TRANSPARENCY"] = by_support(80, 255)
        rules["NODE_BORDER_STROKE"] = by_support("EQUAL_DASH", "SOLID")
        rules.setdefault("NODE_BORDER_PAINT", by_support(INK, WHITE))
    return Style(defaults, rules, {name: membership.beside_fill[name] for name in primaries})


def mapped(style: Style, drawn: ComplexMap, prefix: str) -> Style:
    """For a view that is laid out as a map, whose `links` are in the edge column `link`."""
    looks, column = drawn.link_looks, f"{prefix}link"
    defaults: dict[str, Value] = {
        "EDGE_TRANSPARENCY": round(255 * drawn.elsewhere),
        "EDGE_STROKE_UNSELECTED_PAINT": ELSEWHERE.colour,
    }
    if len(drawn.places) + len(drawn.links) < MOST_DETAILED:
        defaults["NETWORK_FORCE_HIGH_DETAIL"] = "true"
    tables: dict[str, dict[str, Value]] = {
        "EDGE_TRANSPARENCY": {sort: round(255 * look.opacity) for sort, look in looks.items()},
        "EDGE_WIDTH": {sort: look.width for sort, look in looks.items()},
        "EDGE_STROKE_UNSELECTED_PAINT": {sort: look.colour for sort, look in looks.items()},
        "EDGE_LINE_TYPE": {sort: "LONG_DASH" for sort, look in looks.items() if look.dashed},
    }
    if not drawn.elsewhere:
        tables["EDGE_VISIBLE"] = {OFF_THE_MAP: "false"}  # as a default, it would hide nothing
    rules = {name: Rule(column, table=table) for name, table in tables.items() if table}
    # Long names are set smaller, so as to keep off their neighbours.
    rules["NODE_LABEL_FONT_SIZE"] = replace(style.rules["NODE_LABEL"], table=drawn.label_sizes)
    defaults["NODE_LABEL_FONT_SIZE"] = SMALLEST_LABEL
    return Style({**style.defaults, **defaults}, {**style.rules, **rules}, style.borders)


def filled(style: Style, column: Rule, fill: Fill) -> Style:
    """Fill by a numeric column, and mark clusters in the border, in colours that are no value."""
    clusters = style.rules["NODE_FILL_COLOR"]
    hiding = ("NODE_CUSTOMGRAPHICS_1", "NODE_TRANSPARENCY", "NODE_LABEL_COLOR", "NODE_BORDER_WIDTH")
    return Style(
        {
            **style.defaults,
            "NODE_FILL_COLOR": NOT_MEASURED,
            "NODE_BORDER_PAINT": NOT_MEASURED,
            "NODE_BORDER_WIDTH": 2.5,
            "NODE_LABEL_COLOR": INK,
        },
        {
            **{name: rule for name, rule in style.rules.items() if name not in hiding},
            "NODE_BORDER_PAINT": replace(clusters, table=style.borders),
            "NODE_FILL_COLOR": replace(column, points=fill.stops),
        },
    )


def drawing_style(rules: Mapping[str, Rule], defaults: Mapping[str, Value] | None = None) -> Style:
    """For networks of our own making, whose nodes carry their look in columns."""
    return Style(
        {**BASE, "EDGE_TRANSPARENCY": 170, "EDGE_WIDTH": 2.0, **(defaults or {})},
        {
            "NODE_LABEL": Rule("label"),
            "NODE_FILL_COLOR": Rule("colour"),
            "NODE_SIZE": Rule("diameter", "Double"),
            "NODE_SHAPE": Rule("kind", table=SHAPES),
            **rules,
        },
    )


def _edge_rules(necc: str, predicted: str) -> dict[str, Rule]:
    return {
        "EDGE_WIDTH": Rule(necc, "Double", points=[(0.0, 1.0), (1.0, 2.8)]),
        "EDGE_TRANSPARENCY": Rule(necc, "Double", points=[(0.0, 70), (1.0, 160)]),
        "EDGE_LINE_TYPE": Rule("interaction", table={predicted: "LONG_DASH"}),
        "EDGE_STROKE_UNSELECTED_PAINT": Rule("interaction", table={predicted: PREDICTED_COLOUR}),
    }

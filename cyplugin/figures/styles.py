"""Visual styles, in Cytoscape's property names. CyREST and CX2 each get them in their own form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cyplugin.core.result import Kind
from cyplugin.figures.membership import UNASSIGNED, Membership

Value = str | float
SHAPES: dict[Kind, str] = {"complex": "ELLIPSE", "orthology": "HEXAGON", "non-cohesive": "DIAMOND"}
INK = "#1F2933"
EDGE_COLOUR = "#66727F"
PREDICTED_COLOUR = "#D1495B"
ORTHOLOGY_COLOUR = "#7B61B8"
DIVERGING = ("#4393C3", "#F7F7F7", "#D6604D")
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
    rules = {
        "NODE_LABEL": Rule(label_column),
        "NODE_TOOLTIP": Rule(f"{prefix}title"),
        "NODE_FILL_COLOR": Rule(primary, table={n: membership.colours[n] for n in primaries}),
        "NODE_SHAPE": Rule(primary, table=shapes),
        "NODE_SIZE": replace(count, points=[(0, 22.0), (1, 44.0), (2, 56.0)]),
        "NODE_LABEL_FONT_SIZE": replace(count, points=[(0, 9), (1, 12)]),
        "NODE_LABEL_COLOR": replace(count, points=[(0, EDGE_COLOUR), (1, INK)]),
        "NODE_CUSTOMGRAPHICS_1": Rule(f"{prefix}chart"),
        **_edge_rules(f"{prefix}necc", predicted),
    }
    return Style(BASE, rules)


def overlaid(style: Style, column: Rule, low: float, high: float) -> Style:
    """Fill by a numeric column, such as fold changes, and show the cluster in the border."""
    cold, neutral, warm = DIVERGING
    reach = max(abs(low), abs(high)) or 1.0
    points = [(-reach, cold), (0.0, neutral), (reach, warm)]
    return Style(
        {**style.defaults, "NODE_BORDER_WIDTH": 5.0, "NODE_BORDER_PAINT": UNASSIGNED},
        {
            **style.rules,
            "NODE_BORDER_PAINT": style.rules["NODE_FILL_COLOR"],
            "NODE_FILL_COLOR": replace(column, points=points if low < 0 else points[1:]),
        },
    )


def drawing_style(rules: Mapping[str, Rule]) -> Style:
    """For networks of our own making, whose nodes carry their look in columns."""
    return Style(
        {**BASE, "EDGE_TRANSPARENCY": 170, "EDGE_WIDTH": 2.0},
        {
            "NODE_LABEL": Rule("label"),
            "NODE_FILL_COLOR": Rule("colour"),
            "NODE_SIZE": Rule("diameter", "Double"),
            "NODE_SHAPE": Rule("kind", table={str(kind): shape for kind, shape in SHAPES.items()}),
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

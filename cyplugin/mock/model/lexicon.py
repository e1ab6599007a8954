"""The visual properties: their names, their values in a new style, and how text becomes one."""

import re
from typing import Any

from cyplugin.mock.model.values import parse_text

CHART_SLOTS = range(1, 10)
_CENTRED = "C,C,c,0.00,0.00"
_NO_GRAPHICS = "org.cytoscape.cg.model.NullCustomGraphics,0,[ Remove Graphics ],"
_SHAPES = "RECTANGLE ROUND_RECTANGLE TRIANGLE PARALLELOGRAM DIAMOND ELLIPSE HEXAGON OCTAGON VEE"
_LINES = """SOLID LONG_DASH EQUAL_DASH DASH_DOT DOT ZIGZAG SINEWAVE VERTICAL_SLASH FORWARD_SLASH
    BACKWARD_SLASH PARALLEL_LINES CONTIGUOUS_ARROW SEPARATE_ARROW MARQUEE_DASH MARQUEE_EQUAL
    MARQUEE_DASH_DOT"""
_ARROWS = """NONE ARROW ARROW_SHORT DELTA DELTA_SHORT_1 DELTA_SHORT_2 OPEN_DELTA CROSS_DELTA
    CROSS_OPEN_DELTA DIAMOND DIAMOND_SHORT_1 DIAMOND_SHORT_2 OPEN_DIAMOND CIRCLE OPEN_CIRCLE
    HALF_CIRCLE OPEN_HALF_CIRCLE SQUARE OPEN_SQUARE T HALF_TOP HALF_BOTTOM"""

CHOICES = {
    "NODE_SHAPE": _SHAPES.split(),
    "COMPOUND_NODE_SHAPE": ["RECTANGLE", "ROUND_RECTANGLE", "ELLIPSE"],
    "NODE_BORDER_STROKE": _LINES.split(),
    "EDGE_LINE_TYPE": _LINES.split(),
    "EDGE_SOURCE_ARROW_SHAPE": _ARROWS.split(),
    "EDGE_TARGET_ARROW_SHAPE": _ARROWS.split(),
}


def _under(prefix: str, **values: Any) -> dict[str, Any]:
    return {f"{prefix}_{name}": value for name, value in values.items()}


def _heading(name: str, title: str) -> dict[str, str]:
    return {name: f"DefaultVisualizableVisualProperty(id={name}, name={title})"}


def _lexicon() -> dict[str, Any]:
    values: dict[str, Any] = {"DING_RENDERING_ENGINE_ROOT": ""}
    for kind in ("NODE", "EDGE", "NETWORK"):
        values |= _heading(kind, f"{kind.title()} Visual Property")
    for kind, size in (("NODE", 12), ("EDGE", 10)):
        values |= _under(kind, LABEL="", TOOLTIP="", SELECTED=False, VISIBLE=True, TRANSPARENCY=255)
        values |= _under(
            f"{kind}_LABEL",
            BACKGROUND_COLOR="#B6B6B6",
            BACKGROUND_SHAPE="NONE",
            BACKGROUND_TRANSPARENCY=255,
            COLOR="#000000",
            FONT_FACE=f"SansSerif.plain,plain,{size}",
            FONT_SIZE=size,
            POSITION=_CENTRED,
            ROTATION=0.0,
            TRANSPARENCY=255,
            WIDTH=200.0,
        )
    for slot in CHART_SLOTS:
        values[f"NODE_CUSTOMGRAPHICS_{slot}"] = _NO_GRAPHICS
        values[f"NODE_CUSTOMGRAPHICS_POSITION_{slot}"] = _CENTRED
        values[f"NODE_CUSTOMGRAPHICS_SIZE_{slot}"] = 0.0
        values |= _heading(f"NODE_CUSTOMPAINT_{slot}", f"Node Custom Paint {slot}")
    for end in ("EDGE_SOURCE_ARROW", "EDGE_TARGET_ARROW"):
        values |= _under(
            end, SELECTED_PAINT="#FFFF00", UNSELECTED_PAINT="#000000", SHAPE="NONE", SIZE=6.0
        )
    for axis in "XYZ":
        values[f"NODE_{axis}_LOCATION"] = values[f"NETWORK_CENTER_{axis}_LOCATION"] = 0.0
    values |= _under("COMPOUND_NODE", PADDING=10.0, SHAPE="ROUND_RECTANGLE")
    values |= _under("NODE_BORDER", PAINT="#000000", STROKE="SOLID", TRANSPARENCY=255, WIDTH=2.0)
    values |= _under("NODE", SHAPE="ELLIPSE", SIZE=50.0, WIDTH=60.0, HEIGHT=40.0, DEPTH=0.0)
    values |= _under("NODE", FILL_COLOR="#C80000", PAINT="#787878", SELECTED_PAINT="#FFFF00")
    values |= _under("NODE", NESTED_NETWORK_IMAGE_VISIBLE=True)
    values |= _under("EDGE", BEND=None, CURVED=True, LABEL_AUTOROTATE=False, LINE_TYPE="SOLID")
    values |= _under("EDGE", STACKING="AUTO_BEND", STACKING_DENSITY=0.5, WIDTH=1.0, Z_ORDER=0.0)
    values |= _under("EDGE", PAINT="#808080", SELECTED_PAINT="#FF0000", UNSELECTED_PAINT="#404040")
    values |= _under("EDGE_STROKE", SELECTED_PAINT="#FF0000", UNSELECTED_PAINT="#404040")
    values |= _under("NETWORK", BACKGROUND_PAINT="#FFFFFF", TITLE="", FORCE_HIGH_DETAIL=False)
    values |= _under("NETWORK", SCALE_FACTOR=1.0, SIZE=550.0, WIDTH=550.0, HEIGHT=400.0, DEPTH=0.0)
    values |= _under("NETWORK", NODE_SELECTION=True, EDGE_SELECTION=True)
    values |= _under("NETWORK", NODE_LABEL_SELECTION=False, ANNOTATION_SELECTION=False)
    return dict(sorted(values.items()))


LEXICON = _lexicon()


def properties_of(kind: str) -> list[str]:
    return [name for name in LEXICON if name.startswith(kind.upper())]


def is_addressable(name: str) -> bool:
    """Most endpoints find a property only by one of these three prefixes."""
    return name in LEXICON and name.startswith(("NODE", "EDGE", "NETWORK"))


def is_colour(name: str) -> bool:
    return name.endswith(("_PAINT", "_COLOR"))


def parse_colour(text: str) -> str | None:
    return text.strip().upper() if re.fullmatch(r"\s*#[0-9A-Fa-f]{6}\s*", text) else None


def parse_value(name: str, text: str | None) -> Any:
    """The property's value, or None if the text names none. A bad number raises ValueError."""
    if text is None:
        return None
    if is_colour(name):
        return parse_colour(text)
    if name in CHOICES:
        choice = text.strip().upper().replace(" ", "_")
        return choice if choice in CHOICES[name] else None
    sample = LEXICON[name]
    if sample == _NO_GRAPHICS:
        return text or None
    if isinstance(sample, bool):
        return parse_text(text, "Boolean")
    if isinstance(sample, int | float):
        return type(sample)(float(parse_text(text, "Double")))
    return text

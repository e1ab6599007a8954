"""A style as Cytoscape.js selectors, for the properties that the mock draws."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cyplugin.mock.model.lexicon import CHOICES, is_colour
from cyplugin.mock.model.styles import Style, VisualMapping
from cyplugin.mock.rest.cyjs import HEADER, rewritten

_CSS_NAMES = {
    "node": {
        "NODE_SHAPE": "shape",
        "NODE_WIDTH": "width",
        "NODE_HEIGHT": "height",
        "NODE_FILL_COLOR": "background-color",
        "NODE_TRANSPARENCY": "background-opacity",
        "NODE_BORDER_PAINT": "border-color",
        "NODE_BORDER_WIDTH": "border-width",
        "NODE_LABEL": "content",
        "NODE_LABEL_COLOR": "color",
        "NODE_LABEL_FONT_SIZE": "font-size",
    },
    "node:selected": {"NODE_SELECTED_PAINT": "background-color"},
    "edge": {
        "EDGE_WIDTH": "width",
        "EDGE_STROKE_UNSELECTED_PAINT": "line-color",
        "EDGE_TRANSPARENCY": "opacity",
    },
    "edge:selected": {"EDGE_STROKE_SELECTED_PAINT": "line-color"},
}


def write_css(style: Style) -> list[dict[str, Any]]:
    rules: list[dict[str, Any]] = []
    for selector, names in _CSS_NAMES.items():
        base: dict[str, Any] = {}
        rules.append({"selector": selector, "css": base})
        for own, css in names.items():
            locked = own in ("NODE_WIDTH", "NODE_HEIGHT") and style.dependencies["nodeSizeLocked"]
            name = "NODE_SIZE" if locked else own
            base[css] = _css_value(name, style.defaults[name])
            mapping = style.mappings.get(name)
            if mapping and mapping.kind == "passthrough":
                base[css] = f"data({rewritten(mapping.column)})"
            for test, value in _cases(mapping) if mapping else ():
                rules.append({"selector": selector + test, "css": {css: value}})
    return [{**HEADER, "title": style.title, "style": rules}]


def _cases(mapping: VisualMapping) -> Iterator[tuple[str, Any]]:
    column, name, points = rewritten(mapping.column), mapping.visual_property, mapping.points
    for key, value in mapping.entries.items():
        yield f"[{column} = {key!r}]", _css_value(name, value)
    if points:
        yield f"[{column} > {points[-1].value}]", _css_value(name, points[-1].greater)
        yield f"[{column} < {points[0].value}]", _css_value(name, points[0].lesser)
    for point in points:
        yield f"[{column} = {point.value}]", _css_value(name, point.equal)
    for low, high in pairwise(points):
        ends = f"{_css_value(name, low.greater)},{_css_value(name, high.lesser)}"
        yield (
            f"[{column} > {low.value}][{column} < {high.value}]",
            f"mapData({column},{low.value},{high.value},{ends})",
        )


def _css_value(name: str, value: Any) -> Any:
    if value is None:
        return None
    if is_colour(name):
        return "rgb({},{},{})".format(*bytes.fromhex(value[1:]))
    if name in CHOICES:
        return value.lower().replace("_", "")
    return value / 255 if name.endswith("TRANSPARENCY") else value

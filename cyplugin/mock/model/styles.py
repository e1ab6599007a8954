"""Visual styles, and the value that each kind of mapping gives a cell."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from cyplugin.mock.model.lexicon import CHART_SLOTS, LEXICON, is_colour, parse_value
from cyplugin.mock.model.tables import Column
from cyplugin.mock.model.values import as_text

NUMERIC_TYPES = ("Double", "Integer", "Long")


class Point(NamedTuple):
    value: float
    lesser: Any
    equal: Any
    greater: Any


@dataclass
class VisualMapping:
    kind: str  # passthrough, discrete or continuous
    column: str
    column_type: str
    visual_property: str
    entries: dict[Any, Any] = field(default_factory=dict)
    points: list[Point] = field(default_factory=list)

    def value(self, column: Column, cell: Any) -> Any:
        """None leaves the style's default in place, as when the declared type is wrong."""
        if self.kind == "passthrough":
            return self._passed(cell)
        if column.is_list:
            keys = (key for key in map(as_text, cell) if key in self.entries)
            return self.entries.get(next(keys, None))
        if self.column_type not in (column.type, "Number"):
            return None
        if self.kind == "discrete":
            return self.entries.get(cell)
        return self._interpolated(float(cell)) if column.type in NUMERIC_TYPES else None

    def _passed(self, cell: Any) -> Any:
        text = "\n".join(map(as_text, cell)) if isinstance(cell, list) else as_text(cell)
        try:
            return parse_value(self.visual_property, text)
        except (ValueError, OverflowError):
            return None

    def _interpolated(self, number: float) -> Any:
        if not self.points or math.isnan(number):
            return None
        if number < self.points[0].value:
            return self.points[0].lesser
        for point in self.points:
            if number == point.value:
                return point.equal
        for low, high in pairwise(self.points):
            if number < high.value:
                share = (number - low.value) / (high.value - low.value)
                return self._blend(low.greater, high.lesser, share)
        return self.points[-1].greater

    def _blend(self, low: Any, high: Any, share: float) -> Any:
        if low is None or high is None:
            return None
        if is_colour(self.visual_property):
            channels = zip(bytes.fromhex(low[1:]), bytes.fromhex(high[1:]), strict=True)
            return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex().upper()
        if isinstance(low, str | bool):
            return low
        blend = low + (high - low) * share
        return round(blend) if isinstance(low, int) else blend


class Style:
    def __init__(self, title: str) -> None:
        self.title = title
        self.defaults = dict(LEXICON)
        self.mappings: dict[str, VisualMapping] = {}
        self.dependencies = {
            "arrowColorMatchesEdge": False,
            "nodeCustomGraphicsSizeSync": True,
            "nodeSizeLocked": True,
        }


def default_style() -> Style:
    """The style that Cytoscape starts with: light blue boxes, labelled by name."""
    style = Style("default")
    style.defaults.update(
        NODE_SHAPE="ROUND_RECTANGLE",
        NODE_FILL_COLOR="#89D0F5",
        NODE_SIZE=35.0,
        NODE_WIDTH=75.0,
        NODE_HEIGHT=35.0,
        NODE_BORDER_PAINT="#CCCCCC",
        NODE_BORDER_WIDTH=0.0,
        EDGE_STROKE_UNSELECTED_PAINT="#848484",
        EDGE_WIDTH=2.0,
        EDGE_BEND="",
        EDGE_LABEL_FONT_FACE="Dialog.plain,plain,10",
        EDGE_PAINT="#323232",
        NODE_PAINT="#1E90FF",
        **{f"NODE_CUSTOMGRAPHICS_SIZE_{slot}": 50.0 for slot in CHART_SLOTS},
    )
    style.mappings["NODE_LABEL"] = VisualMapping("passthrough", "name", "String", "NODE_LABEL")
    style.dependencies["nodeSizeLocked"] = False
    return style

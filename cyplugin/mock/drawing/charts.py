"""Pie and ring charts. As in Cytoscape, a chart that cannot be read draws nothing."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from matplotlib.patches import Wedge
from matplotlib.path import Path
from pydantic import BaseModel, ValidationError

from cyplugin.mock.model.lexicon import parse_colour
from cyplugin.mock.model.tables import Table

_PIE, _RING = "org.cytoscape.PieChart", "org.cytoscape.RingChart"
_NO_COLOUR = "#C0C0C0"


class _Settings(BaseModel):
    cy_dataColumns: list[str] = []
    cy_values: list[float] = []
    cy_colors: list[str] = []
    cy_startAngle: float = 0.0
    cy_rotation: Literal["CLOCKWISE", "ANTICLOCKWISE"] = "ANTICLOCKWISE"
    cy_holeSize: float = 0.4
    cy_borderWidth: float = 0.25
    cy_borderColor: str = "#404040"


class Slice(NamedTuple):
    path: Path  # within the unit circle, with y growing upwards
    colour: str
    border_colour: str
    border_width: float


@lru_cache(maxsize=1024)
def _settings(text: str) -> _Settings | None:
    factory, _, settings = text.partition(":")
    try:
        return _Settings.model_validate_json(settings) if factory in (_PIE, _RING) else None
    except ValidationError:
        return None


def slices(text: str, table: Table, node: int) -> Iterator[Slice]:
    settings = _settings(text)
    if settings is None:
        return
    rings = [settings.cy_values] if settings.cy_values else _series(settings, table, node)
    hole = settings.cy_holeSize
    if text.startswith(_PIE):
        rings, hole = [[value for ring in rings for value in ring]], 0.0
    colours = dict(enumerate(map(parse_colour, settings.cy_colors)))
    border = parse_colour(settings.cy_borderColor) or "#404040"
    turn = 360 if settings.cy_rotation == "ANTICLOCKWISE" else -360
    for depth, values in enumerate(rings):
        thickness = (1 - hole) / len(rings)
        total, start = sum(value for value in values if value > 0), settings.cy_startAngle
        for index, value in enumerate(values):
            if value > 0:
                end = start + turn * value / total
                radius = hole + thickness * (depth + 1)
                wedge = Wedge((0, 0), radius, min(start, end), max(start, end), width=thickness)
                colour = colours.get(index) or _NO_COLOUR
                yield Slice(wedge.get_path(), colour, border, settings.cy_borderWidth)
                start = end


def _series(settings: _Settings, table: Table, node: int) -> list[list[float]]:
    """A series for each numeric list column, and one for all Double and Integer columns."""
    series, scalars = [], []
    for column in filter(None, map(table.find, settings.cy_dataColumns)):
        if column.is_list and column.type in ("Double", "Integer", "Long"):
            series.append([float(value) for value in column.cells.get(node, ())])
        elif column.type in ("Double", "Integer"):
            scalars.append(float(column.cells.get(node, 0)))
    return [*series, scalars] if scalars else series

"""Draws the part of a view that is in sight, with as much detail as Cytoscape would show."""

import io
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path

from cyplugin.mock.drawing.annotations import add_annotations
from cyplugin.mock.drawing.charts import slices
from cyplugin.mock.drawing.lettering import add_text
from cyplugin.mock.drawing.shapes import DASHES, outline, placed
from cyplugin.mock.model.lexicon import CHART_SLOTS
from cyplugin.mock.model.views import View

MAX_PIXELS = 10_000
_DPI = 72  # so that a point is a pixel
_CHART_FIT = 0.9

# Cytoscape shows each only with fewer than this many in sight.
_ELEMENTS_FOR_DETAIL = 8000
_NODES_FOR_BORDERS_AND_CHARTS = 800
_NODES_FOR_LABELS = 400


class Patch(NamedTuple):
    path: Path
    fill: Any
    border: Any
    border_width: float
    dashes: Any = "solid"


def draw(
    view: View,
    image_format: str,
    *,
    width: int | None = None,
    height: int | None = None,
    all_details: bool = False,
) -> bytes:
    """The image has the view's proportions, and is 600 pixels high unless told."""
    window = partial(view.value, "network", view.network.suid)
    if width is not None:
        zoom = width / window("NETWORK_WIDTH")
    else:
        zoom = (600 if height is None else height) / window("NETWORK_HEIGHT")
    pixels = [round(zoom * window(side)) for side in ("NETWORK_WIDTH", "NETWORK_HEIGHT")]
    if min(pixels) < 1 or max(pixels) > MAX_PIXELS:
        raise ValueError(f"each side must have 1 to {MAX_PIXELS:,} pixels")
    scale = zoom * window("NETWORK_SCALE_FACTOR")
    canvas = _Canvas(
        view, np.array(pixels), scale, all_details or window("NETWORK_FORCE_HIGH_DETAIL")
    )
    canvas.paint()
    image = io.BytesIO()
    canvas.figure.savefig(
        image, format=image_format, dpi=_DPI, facecolor=window("NETWORK_BACKGROUND_PAINT")
    )
    return image.getvalue()


class _Canvas:
    def __init__(self, view: View, pixels: np.ndarray, scale: float, all_details: bool) -> None:
        self.view = view
        self.scale = scale  # pixels to a unit of the view
        network = view.network
        window = partial(view.value, "network", network.suid)
        centre = np.array([window(f"NETWORK_CENTER_{axis}_LOCATION") for axis in "XY"])
        (left, top), (right, bottom) = centre - pixels / scale / 2, centre + pixels / scale / 2
        self.figure = Figure(figsize=tuple((pixels + 0.01) / _DPI))
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
        self.axes.set_axis_off()

        shown = [node for node in network.nodes if view.value("node", node, "NODE_VISIBLE")]
        self.places = {node: view.position(node) for node in shown}
        self.nodes = []
        for node in shown:
            x0, y0, x1, y1 = view.bounds([node])
            if x0 <= right and x1 >= left and y0 <= bottom and y1 >= top:
                self.nodes.append(node)
        count = 0 if all_details else len(self.nodes)
        # Cytoscape estimates the edges in sight from the share of nodes that are.
        edges = len(network.edges) * min(1, 2 * count / max(len(network.nodes), 1))
        self.detailed = count + edges < _ELEMENTS_FOR_DETAIL
        self.decorated = self.detailed and count < _NODES_FOR_BORDERS_AND_CHARTS
        self.labelled = self.detailed and count < _NODES_FOR_LABELS

    def paint(self) -> None:
        boxes = [node for node in self.places if self.view.box_of(node)]
        nodes = [node for node in self.nodes if not self.view.box_of(node)]
        nodes.sort(key=lambda node: self.view.value("node", node, "NODE_Z_LOCATION"))
        self._add_patches([self._box(node) for node in boxes], layer=0)
        self._add_edges()
        self._add_patches([patch for node in nodes for patch in self._node(node)], layer=2)
        if self.labelled:
            for node in [*boxes, *nodes]:
                self._add_label(node)
        add_annotations(self.axes, self.view.annotations, self.scale)

    def _add_patches(self, patches: list[Patch], layer: int) -> None:
        if patches:
            paths, fills, borders, widths, dashes = map(list, zip(*patches, strict=True))
            collection = PathCollection(
                paths,
                facecolors=fills,
                edgecolors=borders,
                linewidths=[width * self.scale for width in widths],
                linestyles=dashes,
                zorder=layer,
            )
            self.axes.add_collection(collection, autolim=False)

    def _add_edges(self) -> None:
        lines, colours, widths, dashes = [], [], [], []
        for edge, (source, target) in self.view.network.edges.items():
            value = partial(self.view.value, "edge", edge)
            if source not in self.places or target not in self.places or not value("EDGE_VISIBLE"):
                continue
            ends = [self.places[source], self.places[target]]
            lines.append(self._loop(source) if source == target else ends)
            colours.append(_rgba(value(self._edge_paint(edge)), value("EDGE_TRANSPARENCY")))
            if self.detailed:
                widths.append(value("EDGE_WIDTH") * self.scale)
                dashes.append(_dashes(value("EDGE_LINE_TYPE"), widths[-1]))
        if lines:
            collection = LineCollection(
                lines,
                colors=colours,
                linewidths=widths or 1.0,
                linestyles=dashes or "solid",
                zorder=1,
            )
            self.axes.add_collection(collection, autolim=False)

    def _edge_paint(self, edge: int) -> str:
        if self.view.value("edge", edge, "EDGE_SELECTED"):
            return "EDGE_STROKE_SELECTED_PAINT"
        linked = self.view.style.dependencies["arrowColorMatchesEdge"]
        return "EDGE_UNSELECTED_PAINT" if linked else "EDGE_STROKE_UNSELECTED_PAINT"

    def _loop(self, node: int) -> Any:
        left, top, _, bottom = self.view.bounds([node])
        radius, angles = (bottom - top) / 2.5, np.linspace(0, 2 * np.pi, 25)
        centre = (left + radius / 3, top + radius / 3)
        return radius * np.column_stack([np.cos(angles), np.sin(angles)]) + centre

    def _body(self, node: int, path: Path) -> Patch:
        value = partial(self.view.value, "node", node)
        fill = value("NODE_SELECTED_PAINT" if value("NODE_SELECTED") else "NODE_FILL_COLOR")
        width = value("NODE_BORDER_WIDTH") if self.decorated else 0.0
        return Patch(
            path,
            _rgba(fill, value("NODE_TRANSPARENCY")),
            _rgba(value("NODE_BORDER_PAINT"), value("NODE_BORDER_TRANSPARENCY")),
            width,
            _dashes(value("NODE_BORDER_STROKE"), width),
        )

    def _box(self, node: int) -> Patch:
        value = partial(self.view.value, "node", node)
        left, top, right, bottom = self.view.bounds(self.view.network.groups[node].nodes)
        padding = 2 * value("COMPOUND_NODE_PADDING")
        size = (right - left + padding, bottom - top + padding)
        return self._body(node, outline(value("COMPOUND_NODE_SHAPE"), self.places[node], *size))

    def _node(self, node: int) -> Iterator[Patch]:
        value = partial(self.view.value, "node", node)
        size = value("NODE_WIDTH"), value("NODE_HEIGHT")
        shape = value("NODE_SHAPE") if self.detailed else "RECTANGLE"
        yield self._body(node, outline(shape, self.places[node], *size))
        for slot in CHART_SLOTS if self.decorated else ():
            fitted = self.view.style.dependencies["nodeCustomGraphicsSizeSync"]
            diameter = min(size) if fitted else value(f"NODE_CUSTOMGRAPHICS_SIZE_{slot}")
            radius = _CHART_FIT * diameter / 2 * np.array([1, -1])
            chart = value(f"NODE_CUSTOMGRAPHICS_{slot}")
            for path, fill, border, width in slices(chart, self.view.network.tables["node"], node):
                yield Patch(placed(path, self.places[node], radius), fill, border, width)

    def _add_label(self, node: int) -> None:
        value = partial(self.view.value, "node", node)
        on_node, on_label, shift = _label_position(value("NODE_LABEL_POSITION"))
        left, top, right, bottom = self.view.bounds([node])
        place = self.places[node] + on_node * (right - left, bottom - top) / 2 + shift
        background = None
        if value("NODE_LABEL_BACKGROUND_SHAPE").upper() != "NONE":
            paint = (value(f"NODE_LABEL_BACKGROUND_{part}") for part in ("COLOR", "TRANSPARENCY"))
            background = {"facecolor": _rgba(*paint), "linewidth": 0, "boxstyle": "round,pad=0.15"}
        add_text(
            self.axes,
            place,
            value("NODE_LABEL"),
            value("NODE_LABEL_FONT_FACE").lower(),
            value("NODE_LABEL_FONT_SIZE") * self.scale,
            color=_rgba(value("NODE_LABEL_COLOR"), value("NODE_LABEL_TRANSPARENCY")),
            horizontalalignment=("left", "center", "right")[on_label[0] + 1],
            verticalalignment=("top", "center_baseline", "bottom")[on_label[1] + 1],
            bbox=background,
            zorder=3,
        )


def _rgba(colour: str, opacity: int) -> tuple[float, float, float, float]:
    return to_rgba(colour, min(max(opacity, 0), 255) / 255)


def _dashes(line_type: str, width: float) -> Any:
    return (0, DASHES[line_type]) if line_type in DASHES and width > 0 else "solid"


def _label_position(text: str) -> tuple[np.ndarray, np.ndarray, tuple[float, float]]:
    """The anchor on the node, the anchor on the label and the offset, from "S,N,c,0.0,2.0"."""
    try:
        on_node, on_label, _, x, y = text.split(",")
        return _compass(on_node), _compass(on_label), (float(x), float(y))
    except ValueError:
        return _compass("C"), _compass("C"), (0.0, 0.0)


def _compass(point: str) -> np.ndarray:
    return np.array([("E" in point) - ("W" in point), ("S" in point) - ("N" in point)])

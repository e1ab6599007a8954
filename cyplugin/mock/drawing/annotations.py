"""Draws a view's shapes and texts, behind or in front of its network."""

import re

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from cyplugin.mock.drawing.lettering import add_text
from cyplugin.mock.drawing.shapes import outline
from cyplugin.mock.model.annotations import Annotation

_LAYERS = {"background": -1, "foreground": 4}
_NODE_SHAPES = {"ROUNDEDRECTANGLE": "ROUND_RECTANGLE", "V": "VEE"}
_ROUGHLY_ROUND = ("PENTAGON", "STAR5", "STAR6")
_SEGMENTS = {"M": Path.MOVETO, "L": Path.LINETO, "Q": Path.CURVE3, "C": Path.CURVE4}


def add_annotations(axes: Axes, annotations: list[Annotation], scale: float) -> None:
    for annotation in sorted(annotations, key=lambda annotation: -int(annotation["z"])):
        corner = np.array([float(annotation.get(axis, 0)) for axis in "xy"])
        size = np.array([float(annotation.get(side, 0)) for side in ("width", "height")])
        layer, angle = _LAYERS[annotation["canvas"]], float(annotation.get("rotation", 0))
        boxed = "shapeType" in annotation
        if boxed and (path := _path(annotation, size)) is not None:
            patch = PathPatch(
                path.transformed(Affine2D().rotate_deg(angle).translate(*corner + size / 2)),
                facecolor=_paint(annotation, "fill"),
                edgecolor=_paint(annotation, "edge"),
                linewidth=float(annotation.get("edgeThickness", 1)) * scale,
                zorder=layer,
            )
            axes.add_artist(patch)
        if "text" in annotation:
            add_text(
                axes,
                corner + size / 2,
                annotation["text"].replace("\\n", "\n"),
                annotation.get("fontStyle", "plain"),
                float(annotation.get("fontSize", 12)) * scale,
                color=annotation.get("color", "#000000"),
                horizontalalignment="center" if boxed else "left",
                verticalalignment="center" if boxed else "top",
                rotation=-angle,
                zorder=layer,
            )


def _paint(annotation: Annotation, part: str) -> tuple[float, float, float, float]:
    opacity = float(annotation.get(f"{part}Opacity", 100)) / 100
    return to_rgba(annotation.get(f"{part}Color", "none"), min(max(opacity, 0), 1))


def _path(annotation: Annotation, size: np.ndarray) -> Path | None:
    """The outline, around the origin."""
    shape = annotation["shapeType"]
    if shape == "CUSTOM":
        return _custom_path(annotation.get("customShape", ""), size)
    shape = "ELLIPSE" if shape in _ROUGHLY_ROUND else _NODE_SHAPES.get(shape, shape)
    return outline(shape, (0, 0), *size)


def _custom_path(text: str, size: np.ndarray) -> Path | None:
    """Cytoscape stretches the path's bounds over the annotation's."""
    points, codes = list[list[float]](), []
    for letter, numbers in re.findall(r"\b([MLQCZ])\b([-+\d.E\s]*)", text.upper()):
        pairs = np.array(numbers.split(), float).reshape(-1, 2).tolist() or points[-1:]
        points += pairs
        codes += [_SEGMENTS.get(letter, Path.CLOSEPOLY)] * len(pairs)
    if not points:
        return None
    low, high = np.min(points, axis=0), np.max(points, axis=0)
    return Path((points - (low + high) / 2) / np.maximum(high - low, 1e-9) * size, codes)

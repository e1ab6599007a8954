"""A picture as a matplotlib figure, and so as PDF or PNG."""

import warnings
from io import BytesIO
from itertools import groupby

import numpy as np
from matplotlib import font_manager, rc_context
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.path import Path

from cyplugin.figures.lettering import BASELINE, FONTS
from cyplugin.figures.picture import DASHES, Lines, Picture, Shape, Text, coordinates

POINTS_PER_UNIT = 0.6
WIDEST = 16.0  # inches
PIXELS_PER_UNIT, LEAST_PIXELS, MOST_PIXELS = 1.3, 2100, 5600  # along the longer side


class PictureFigure(Figure):
    """Shows itself in a notebook, whether or not pyplot has been imported."""

    def _repr_png_(self) -> bytes:
        return _saved(self, "png", self.dpi)


def figure(picture: Picture) -> Figure:
    box = picture.box
    scale = min(POINTS_PER_UNIT, 72 * WIDEST / max(box.width, box.height))
    made = PictureFigure(figsize=(box.width * scale / 72, box.height * scale / 72), dpi=120)
    axes = made.add_axes((0, 0, 1, 1), xlim=(box.left, box.right), ylim=(box.bottom, box.top))
    axes.set_axis_off()
    installed = set(font_manager.get_font_names())
    family = [name for name in FONTS if name in installed]
    runs = groupby(picture.layers, lambda mark: isinstance(mark, Text))
    for order, marks in enumerate(list(run) for _, run in runs):
        if paths := [mark for mark in marks if not isinstance(mark, Text)]:
            axes.add_collection(_collection(paths, scale, order), autolim=False)
        for text in (mark for mark in marks if isinstance(mark, Text)):
            axes.text(
                text.at.real,
                text.at.imag + BASELINE * text.size,
                text.text,
                size=text.size * scale,
                color=text.colour,
                family=family,
                horizontalalignment="center" if text.centred else "left",
                parse_math=False,
                usetex=False,
                zorder=order,
            )
    return made


def image(picture: Picture, extension: str) -> bytes:
    made, longer = figure(picture), max(picture.box.width, picture.box.height)
    pixels = min(max(PIXELS_PER_UNIT * longer, LEAST_PIXELS), MOST_PIXELS)
    return _saved(made, extension, pixels / max(made.get_size_inches()))


def _saved(made: Figure, extension: str, dpi: float) -> bytes:
    content = BytesIO()
    # TrueType keeps a PDF's text editable. Agg refuses a very long path unless it may cut it up.
    with rc_context({"pdf.fonttype": 42, "agg.path.chunksize": 20_000}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        made.savefig(content, format=extension, dpi=dpi, facecolor="white")
    return content.getvalue()


def _collection(marks: list[Shape | Lines], scale: float, order: int) -> PathCollection:
    def paint(colour: str | None, opacity: float = 1.0) -> tuple[float, ...]:
        return to_rgba(colour, opacity) if colour else (0, 0, 0, 0)

    return PathCollection(
        [_path(mark) for mark in marks],
        facecolors=[paint(m.fill if isinstance(m, Shape) else None, m.opacity) for m in marks],
        edgecolors=[
            paint(m.stroke) if isinstance(m, Shape) else paint(m.colour, m.opacity) for m in marks
        ],
        linewidths=[mark.width * scale for mark in marks],
        linestyles=[(0, DASHES) if mark.dashed else "solid" for mark in marks],
        zorder=order,
    )


def _path(mark: Shape | Lines) -> Path:
    if isinstance(mark, Lines):
        ends = np.column_stack([mark.starts, mark.ends]).ravel()
        return Path(coordinates(ends), [Path.MOVETO, Path.LINETO] * len(mark.starts))
    if not mark.rings:
        return Path.circle((mark.at.real, mark.at.imag), mark.radius)
    rings = (
        Path(coordinates(np.append(ring, ring[0]) + mark.at), closed=True) for ring in mark.rings
    )
    return Path.make_compound_path(*rings)

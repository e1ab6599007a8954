"""Text in the one font that every computer with matplotlib has."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font

_FONT = "DejaVu Sans"


def add_text(axes: Axes, place: Any, text: str, face: str, size: float, **looks: Any) -> None:
    """`face` may hold the words bold and italic; `size` is in pixels."""
    if not text or size < 1:
        return
    font = FontProperties(
        family=[_FONT],
        weight="bold" if "bold" in face else "normal",
        style="oblique" if "italic" in face else "normal",
        size=size,
    )
    glyphs = get_font(findfont(font))
    # matplotlib would warn on stderr of each character that the font lacks.
    shown = "".join(c if c == "\n" or glyphs.get_char_index(ord(c)) else "□" for c in text)
    x, y = place
    axes.text(x, y, shown, fontproperties=font, parse_math=False, usetex=False, **looks)

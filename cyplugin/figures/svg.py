"""A picture as SVG, with text as text."""

from html import escape

import numpy as np

from cyplugin.figures.lettering import BASELINE, FONTS, printable
from cyplugin.figures.picture import DASHES, Lines, Picture, Shape, Text


def svg(picture: Picture) -> str:
    """At its own width and height, the names of proteins are 12 pixels high."""
    box = picture.box
    size = f'width="{box.width:.0f}" height="{box.height:.0f}"'
    corner = f"{box.left:.0f} {box.top:.0f}"
    marks = "".join(map(_element, picture.layers))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{corner} {box.width:.0f} '
        f'{box.height:.0f}" role="img" aria-label="{escape(printable(picture.description))}" '
        f'font-family="{", ".join(FONTS)}, sans-serif" text-anchor="middle" fill-rule="evenodd">'
        f'<rect x="{box.left:.0f}" y="{box.top:.0f}" {size} fill="#FFF"/>{marks}</svg>'
    )


def _element(mark: Shape | Text | Lines) -> str:
    if isinstance(mark, Text):
        anchor = "" if mark.centred else ' text-anchor="start"'
        return (
            f'<text x="{mark.at.real:.0f}" y="{mark.at.imag + BASELINE * mark.size:.0f}" '
            f'font-size="{mark.size:.3g}" fill="{mark.colour}"{anchor}>{escape(mark.text)}</text>'
        )
    if isinstance(mark, Lines):
        ends = np.column_stack([mark.starts, mark.ends]).view(float).round().astype(int)
        path = "M%d %d %d %d" * len(ends) % tuple(ends.ravel().tolist())
        stroke = _stroke(mark.colour, mark.width, mark.dashed)
        return f'<path d="{path}" fill="none"{stroke} stroke-opacity="{mark.opacity:.2g}"/>'
    paint = f'fill="{mark.fill or "none"}"'
    paint += f' fill-opacity="{mark.opacity:.2g}"' * (mark.opacity < 1)
    paint += _stroke(mark.stroke, mark.width, mark.dashed) if mark.stroke else ""
    if not mark.rings:
        x, y = mark.at.real, mark.at.imag
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{mark.radius:.4g}" {paint}/>'
    rings = ((ring + mark.at).view(float).round(1).tolist() for ring in mark.rings)
    path = "".join(f"M{' '.join(map(str, ring))}Z" for ring in rings)
    return f'<path d="{path}" {paint}/>'


def _stroke(colour: str, width: float, dashed: bool) -> str:
    dashes = " ".join(f"{length * width:.3g}" for length in DASHES)
    return (
        f' stroke="{colour}" stroke-width="{width:.2g}"' + f' stroke-dasharray="{dashes}"' * dashed
    )

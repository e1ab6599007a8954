"""A picture's outlines, names and key as Cytoscape's annotations."""

from dataclasses import dataclass
from typing import Literal

from cyplugin.figures.colours import WHITE
from cyplugin.figures.picture import Box, Mark, Picture, Shape, Text

# A saved annotation is cut at "|" and lost at "=", and "\n" starts a line.
LOOKALIKES = str.maketrans({"|": "¦", "=": "\N{FULLWIDTH EQUALS SIGN}", "\\": "\N{SET MINUS}"})
SAVED_NAMES = {
    "type": "shapeType",
    "opacity": "fillOpacity",
    "borderColor": "edgeColor",
    "borderOpacity": "edgeOpacity",
    "borderThickness": "edgeThickness",
}


@dataclass(frozen=True)
class Annotation:
    """`annotation add KIND` makes it, given these arguments and a view."""

    kind: Literal["shape", "text", "bounded text"]
    arguments: dict[str, str]  # text, since CyREST turns 55 into "55.0" and then refuses it
    about: str  # a cluster's name; empty for the key


def annotations(picture: Picture, shift: complex = 0) -> list[Annotation]:
    layers = {"background": picture.outlines, "foreground": [*picture.names, *picture.key]}
    return [_annotation(mark, canvas, shift) for canvas, marks in layers.items() for mark in marks]


def saved_annotations(picture: Picture) -> list[str]:
    """As Cytoscape keeps them in the network column `__Annotations`, which CX2 carries."""
    saved = []
    for number, each in enumerate(annotations(picture)):
        fields = {SAVED_NAMES.get(key, key): value for key, value in each.arguments.items()}
        for key in fields.keys() & {"fillColor", "edgeColor", "color"}:
            fields[key] = str(int(fields[key][1:], 16) - 2**24)  # Java's signed, opaque ARGB
        kind = each.kind.title().replace(" ", "")
        fields["type"] = f"org.cytoscape.view.presentation.annotations.{kind}Annotation"
        fields["name"] = f"{each.about or 'key'} {each.kind}".translate(LOOKALIKES)
        fields["z"] = str(number)
        saved.append("|".join(f"{key}={value}" for key, value in fields.items()))
    return saved


def _annotation(mark: Mark, canvas: str, shift: complex) -> Annotation:
    box = mark.box
    kind: Literal["shape", "text", "bounded text"]
    if isinstance(mark, Shape):
        kind, arguments = "shape", _shape(mark)
        if mark.rings and mark.stroke:  # Cytoscape insets a custom shape by its border
            box = box._replace(left=box.left - mark.width, top=box.top - mark.width)
    elif mark.centred:
        # Only bounded text is centred whatever the font. What sticks out of its box is cut off.
        box = Box.at(mark.at, box.width * 1.1 + mark.size, box.height * 1.2)
        unseen = {"type": "Rectangle", "opacity": 0, "borderOpacity": 0, "borderThickness": 0}
        kind, arguments = "bounded text", _text(mark) | unseen
    else:
        kind, arguments = "text", _text(mark)
    arguments |= {"x": box.left + shift.real, "y": box.top + shift.imag, "canvas": canvas}
    if kind != "text":
        arguments |= {"width": box.width, "height": box.height}
    spelled = {k: f"{v:.1f}" if isinstance(v, float) else str(v) for k, v in arguments.items()}
    return Annotation(kind, spelled, mark.about)


def _text(text: Text) -> dict[str, object]:
    return {
        "text": text.text.translate(LOOKALIKES),
        "fontSize": int(text.size),
        "color": text.colour,
    }


def _shape(shape: Shape) -> dict[str, object]:
    arguments: dict[str, object] = {
        "type": "Custom" if shape.rings else "Ellipse",
        "fillColor": shape.fill or WHITE,
        "opacity": 100.0 * shape.opacity if shape.fill else 0,
        "borderColor": shape.stroke or WHITE,
        "borderThickness": shape.width if shape.stroke else 0,
    }
    if shape.rings:
        paths = (" L ".join(f"{p.real:.1f} {p.imag:.1f}" for p in r.tolist()) for r in shape.rings)
        arguments["customShape"] = "EO " + " ".join(f"M {path} Z" for path in paths)
    return arguments

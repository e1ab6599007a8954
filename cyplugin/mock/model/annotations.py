"""Shapes and texts on a view. Each is a map of strings, as Cytoscape reports and saves it."""

from collections.abc import Iterable

Annotation = dict[str, str]

ANNOTATIONS_COLUMN = "__Annotations"
TYPE_PREFIX = "org.cytoscape.view.presentation.annotations."
FONT_STYLES = ("plain", "bold", "italic", "bolditalic")
_COLOURS = ("color", "fillColor", "edgeColor")


def restack(annotations: Iterable[Annotation]) -> None:
    """Number each canvas from 0, which is on top."""
    depths = {"foreground": 0, "background": 0}
    for annotation in sorted(annotations, key=lambda annotation: int(annotation["z"])):
        annotation["z"] = str(depths[annotation["canvas"]])
        depths[annotation["canvas"]] += 1


def pack(annotation: Annotation) -> str:
    """An entry of the `__Annotations` column. Nothing in it is escaped."""
    packed = dict(annotation)
    for key in packed.keys() & _COLOURS:
        packed[key] = str(int(packed[key][1:], 16) - 2**24)
    if "fontStyle" in packed:
        packed["fontStyle"] = str(FONT_STYLES.index(packed["fontStyle"]))
    return "|".join(f"{key}={value}" for key, value in packed.items())


def unpack(entry: str) -> Annotation:
    """As in Cytoscape, a value ends at its first "|", and is lost if it holds "="."""
    pairs = (part.split("=") for part in entry.split("|"))
    annotation = {"type": "", "canvas": "foreground", "z": "0", "name": "", "uuid": ""}
    annotation.update((pair[0], pair[1]) for pair in pairs if len(pair) == 2)
    for key in annotation.keys() & _COLOURS:
        if annotation[key].lstrip("-").isdecimal():
            annotation[key] = f"#{int(annotation[key]) % 2**24:06X}"
        else:
            del annotation[key]  # a gradient
    if "fontStyle" in annotation:
        annotation["fontStyle"] = FONT_STYLES[int(annotation["fontStyle"])]
        annotation.setdefault("text", "")
    return annotation

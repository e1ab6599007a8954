"""The `annotation` commands. Most of their failures are an empty reply."""

import re
import uuid
from functools import cache, partial
from itertools import count
from typing import Any

from cyplugin.mock.commands.call import Call, Commands
from cyplugin.mock.model.annotations import FONT_STYLES, TYPE_PREFIX, Annotation, restack
from cyplugin.mock.model.views import View

command = Commands()

_SHAPE = {
    "shapeType": "RECTANGLE",
    "width": "100.0",
    "height": "100.0",
    "fillOpacity": "100.0",
    "edgeColor": "#000000",
    "edgeOpacity": "100.0",
    "edgeThickness": "1.0",
}
_TEXT = {
    "text": "",
    "color": "#000000",
    "fontFamily": "Dialog",
    "fontSize": "12",
    "fontStyle": "plain",
}
_KINDS = {
    "shape": {"type": f"{TYPE_PREFIX}ShapeAnnotation", **_SHAPE},
    "text": {"type": f"{TYPE_PREFIX}TextAnnotation", "name": "Text", **_TEXT},
    "bounded text": {
        "type": f"{TYPE_PREFIX}BoundedTextAnnotation",
        "name": "Text",
        **_SHAPE,
        **_TEXT,
    },
}
# Commands take a shape's title, and report its constant. ROUNDEDRECTANGLE gives a rectangle.
_SHAPE_TYPES = {
    **{name: name.upper() for name in ("rectangle", "ellipse", "triangle", "diamond", "custom")},
    **{name: name.upper() for name in ("pentagon", "hexagon", "octagon", "parallelogram", "v")},
    "rounded rectangle": "ROUNDEDRECTANGLE",
    "5-pointed star": "STAR5",
    "6-pointed star": "STAR6",
}
_PLACE_NUMBERS = {"x": "x", "y": "y", "angle": "rotation"}
_SHAPE_NUMBERS = {
    "width": "width",
    "height": "height",
    "opacity": "fillOpacity",
    "borderOpacity": "edgeOpacity",
    "borderThickness": "edgeThickness",
}
_LETTER_WIDTH, _LINE_HEIGHT, _TEXT_MARGIN = 0.6, 1.2, 8


class _SwallowedError(Exception):
    """Cytoscape only prints this failure to its console."""


@cache
def _colour_names() -> dict[str, Any]:
    from matplotlib.colors import CSS4_COLORS

    return CSS4_COLORS


def _colour(text: str | None) -> str | None:
    if text is None:
        return None
    if re.fullmatch(r"#[0-9A-Fa-f]{6}([0-9A-Fa-f]{2})?", text):
        return text[:7].upper()
    if text.lower() not in _colour_names():
        raise _SwallowedError
    return str(_colour_names()[text.lower()])


def _settings(call: Call, kind: str) -> Annotation:
    """What the arguments say, under the names by which it is reported."""
    numbers = _PLACE_NUMBERS | ({} if kind == "text" else _SHAPE_NUMBERS)
    given = {key: call.number(argument, "Double") for argument, key in numbers.items()}
    given["name"] = call.text("newName")
    if (canvas := call.text("canvas")) is not None:
        given["canvas"] = "background" if canvas == "background" else "foreground"
    if kind != "text":
        given["fillColor"] = _colour(call.text("fillColor"))
        given["edgeColor"] = _colour(call.text("borderColor"))
        given["shapeType"] = _SHAPE_TYPES.get((call.text("type") or "").lower())
        if given["shapeType"] == "CUSTOM":
            given["customShape"] = call.text("customShape")
    if kind != "shape":
        given["fontSize"] = call.number("fontSize", "Integer")
        given["color"] = _colour(call.text("color"))
        given["fontFamily"] = call.text("fontFamily")
        if (text := call.text("text")) is not None:
            given["text"] = text.replace("\n", "\\n")
        if (style := call.text("fontStyle")) is not None:
            given["fontStyle"] = style.lower() if style.lower() in FONT_STYLES else "plain"
    return {key: str(value) for key, value in given.items() if value is not None}


def _add(kind: str, call: Call) -> Any:
    view = call.named_view()
    try:
        given = _settings(call, kind)
    except _SwallowedError:
        return None
    if view is None:
        return None
    annotation = {"x": "0.0", "y": "0.0", "rotation": "0.0", "canvas": "foreground", **_KINDS[kind]}
    if kind == "shape":
        taken = {other["name"] for other in view.annotations}
        annotation["name"] = next(name for i in count(1) if (name := f"Shape {i}") not in taken)
    if kind == "bounded text" and "width" not in given:
        lines, size = given.get("text", "").split("\\n"), int((_TEXT | given)["fontSize"])
        given["width"] = str(_LETTER_WIDTH * size * max(map(len, lines)) + _TEXT_MARGIN)
        given["height"] = str(_LINE_HEIGHT * size * len(lines) + _TEXT_MARGIN)
    depth = int(call.number("z", "Double") or 0)
    annotation |= {**given, "z": str(depth), "uuid": str(uuid.uuid4())}
    view.annotations.append(annotation)
    restack(view.annotations)
    return annotation


def _find(call: Call, views: list[View]) -> tuple[View, Annotation] | None:
    wanted = call.text("uuidOrName")
    matches = ((v, a) for v in views for a in v.annotations if wanted in (a["uuid"], a["name"]))
    return next(matches, None)


def _update(kind: str, call: Call) -> Any:
    found = _find(call, call.session.views)
    if found is None:
        return None
    view, annotation = found
    current = call.session.current_view
    if call.text("uuidOrName") != annotation["uuid"] and current not in (None, view):
        return None  # a name is sought in the current view alone
    try:
        annotation |= _settings(call, kind)
    except _SwallowedError:
        return annotation
    restack(view.annotations)
    return annotation


for _kind in _KINDS:
    command(f"annotation add {_kind}")(partial(_add, _kind))
    command(f"annotation update {_kind}")(partial(_update, _kind))


@command("annotation list")
def list_annotations(call: Call) -> Any:
    view = call.named_view()
    views = [view] if view else call.session.views
    return sorted((a for view in views for a in view.annotations), key=lambda a: a["uuid"])


@command("annotation delete")
def delete(call: Call) -> None:
    if found := _find(call, call.session.views):
        view, annotation = found
        view.annotations.remove(annotation)

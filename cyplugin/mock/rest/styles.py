"""Visual styles."""

from typing import Any

from cyplugin.mock.model.lexicon import CHOICES, LEXICON, is_addressable, parse_value
from cyplugin.mock.model.styles import Point, Style, VisualMapping
from cyplugin.mock.model.values import CONVERTERS, as_boolean, as_double, as_text, parse_text
from cyplugin.mock.protocol import Reply, Request
from cyplugin.mock.rest.css import write_css
from cyplugin.mock.rest.routing import Resource

route = Resource("styles", "/styles")
_COLUMN_TYPES = (*CONVERTERS, "Number", "Float")


def _style(request: Request) -> Style:
    style = request.session.find_style(request["style"])
    if style is None:
        raise request.error(404, 3, f"Could not find Visual Style: {request['style']}")
    return style


def _mapping(request: Request) -> VisualMapping:
    style, name = _style(request), request["property"]
    if name not in LEXICON:
        raise request.error(404, 1, f"Could not find Visual Property: {name}")
    if name not in style.mappings:
        raise request.error(404, 2, f"Could not find mapping for: {name}")
    return style.mappings[name]


def describe_style(style: Style) -> dict[str, Any]:
    return {
        "title": style.title,
        "defaults": [{"visualProperty": n, "value": value} for n, value in style.defaults.items()],
        "mappings": [_describe_mapping(mapping) for mapping in style.mappings.values()],
    }


def _describe_mapping(mapping: VisualMapping) -> dict[str, Any]:
    described: dict[str, Any] = {
        "mappingType": mapping.kind,
        "mappingColumn": mapping.column,
        "mappingColumnType": mapping.column_type,
        "visualProperty": mapping.visual_property,
    }
    if mapping.kind == "discrete":
        entries = mapping.entries.items()
        described["map"] = [{"key": as_text(key), "value": as_text(v)} for key, v in entries]
    elif mapping.kind == "continuous":
        described["points"] = [
            {side: v if side == "value" else as_text(v) for side, v in point._asdict().items()}
            for point in mapping.points
        ]
    return described


def _set_default(style: Style, entry: Any) -> None:
    name = entry["visualProperty"]
    value = parse_value(name, as_text(entry["value"]))
    if value is not None:
        style.defaults[name] = value


def _add_mappings(style: Style, entries: Any) -> None:
    for entry in entries:
        mapping = VisualMapping(
            entry["mappingType"],
            entry["mappingColumn"],
            entry["mappingColumnType"],
            entry["visualProperty"],
        )
        name = mapping.visual_property
        if not is_addressable(name) or mapping.column_type not in _COLUMN_TYPES:
            continue
        if mapping.kind == "discrete":
            mapping.entries = _discrete_entries(mapping, entry["map"])
        elif mapping.kind == "continuous":
            mapping.points = [_point(name, point) for point in entry["points"]]
            mapping.points.sort(key=lambda point: point.value)
        elif mapping.kind != "passthrough":
            continue
        style.mappings[name] = mapping


def _discrete_entries(mapping: VisualMapping, pairs: Any) -> dict[Any, Any]:
    entries = {}
    for pair in pairs if mapping.column_type != "Number" else ():
        # Jackson reads anything but a string as null.
        key, value = (pair[k] if isinstance(pair[k], str) else None for k in ("key", "value"))
        key = parse_text(key, mapping.column_type)
        if key is not None:
            entries[key] = parse_value(mapping.visual_property, value)
    return entries


def _point(name: str, point: Any) -> Point:
    sides = (parse_value(name, as_text(point[side])) for side in ("lesser", "equal", "greater"))
    return Point(float(as_double(point["value"])), *sides)


@route("GET")
def list_styles(request: Request) -> Any:
    return [style.title for style in request.session.styles]


@route("GET", "/count")
def count_styles(request: Request) -> Any:
    return {"count": len(request.session.styles)}


@route("GET", "/visualproperties/{property}/values")
def list_choices(request: Request) -> Any:
    name = request["property"]
    if name not in CHOICES:
        raise request.error(500, 5, f"Range object is not available for {name}")
    return {"visualProperty": name, "values": CHOICES[name]}


@route("POST")
def create_style(request: Request) -> Any:
    with request.failing_as(7, "Could not create new Visual Style."):
        body = request.json()
        style = Style(as_text(body["title"]))
        for entry in body.get("defaults") or ():
            if is_addressable(entry["visualProperty"]) and "value" in entry:
                _set_default(style, entry)
        _add_mappings(style, body.get("mappings") or ())
    request.session.add_style(style)
    return Reply(201, f'{{"title": "{style.title}"}}'.encode())  # CyREST does not escape it


@route("DELETE")
def delete_all_styles(request: Request) -> None:
    for style in request.session.styles[1:]:
        request.session.remove_style(style)


@route("GET", "/{style}.json")
def get_css(request: Request) -> Any:
    return write_css(_style(request))


@route("GET", "/{style}")
def get_style(request: Request) -> Any:
    return describe_style(_style(request))


@route("PUT", "/{style}")
def rename_style(request: Request) -> Any:
    _style(request).title = as_text(request.json()["title"])
    return Reply(204)


@route("DELETE", "/{style}")
def delete_style(request: Request) -> None:
    request.session.remove_style(_style(request))


@route("GET", "/{style}/defaults")
def get_defaults(request: Request) -> Any:
    return {"defaults": describe_style(_style(request))["defaults"]}


@route("GET", "/{style}/defaults/{property}")
def get_default(request: Request) -> Any:
    name = request["property"]
    return {"visualProperty": name, "value": _style(request).defaults[name]}


@route("PUT", "/{style}/defaults")
def set_defaults(request: Request) -> None:
    style = _style(request)
    with request.failing_as(7, "Could not update default values."):
        for entry in request.json():
            if entry["visualProperty"] in LEXICON:
                _set_default(style, entry)


@route("GET", "/{style}/mappings")
def get_mappings(request: Request) -> Any:
    return describe_style(_style(request))["mappings"]


@route("GET", "/{style}/mappings/{property}")
def get_mapping(request: Request) -> Any:
    return _describe_mapping(_mapping(request))


@route("POST", "/{style}/mappings")
@route("PUT", "/{style}/mappings/{property}")
def set_mappings(request: Request) -> Any:
    style, creating = _style(request), request.method == "POST"
    with request.failing_as(7, f"Could not {'create new' if creating else 'update'} Mapping."):
        _add_mappings(style, request.json())
    for view in request.session.views:
        if view.style is style:
            view.apply(style)
    return Reply(201 if creating else 200)


@route("DELETE", "/{style}/mappings/{property}")
def delete_mapping(request: Request) -> None:
    del _style(request).mappings[_mapping(request).visual_property]


@route("GET", "/{style}/dependencies")
def get_dependencies(request: Request) -> Any:
    dependencies = _style(request).dependencies.items()
    return [{"visualPropertyDependency": name, "enabled": on} for name, on in dependencies]


@route("PUT", "/{style}/dependencies")
def set_dependencies(request: Request) -> Any:
    dependencies = _style(request).dependencies
    for entry in request.json():
        if entry["visualPropertyDependency"] in dependencies and "enabled" in entry:
            dependencies[entry["visualPropertyDependency"]] = as_boolean(entry["enabled"])
    return Reply(204)

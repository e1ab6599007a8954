"""Views: their visual properties and their images."""

from collections.abc import Iterable
from typing import Any

from cyplugin.mock.model.lexicon import is_addressable, parse_value, properties_of
from cyplugin.mock.model.values import as_long, as_text, parse_text
from cyplugin.mock.model.views import View
from cyplugin.mock.protocol import Reply, Request, envelope, json_reply
from cyplugin.mock.rest import cyjs
from cyplugin.mock.rest.routing import Resource
from cyplugin.mock.rest.styles import describe_style

route = Resource("networks:views", "/networks")
_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml", "pdf": "image/pdf"}
_UPDATE_FAILED = "Could not parse the input JSON for updating view because: {}"


def _views(request: Request) -> list[View]:
    network = request.network
    if not network.views:
        raise request.error(404, 6, f"No view is available for network with SUID: {network.suid}")
    return network.views


def _view(request: Request) -> View:
    wanted = request.parts.get("view") or request["view_or_first"]
    for view in _views(request):
        if wanted in ("first", str(view.suid)):
            return view
    raise request.error(404, 2, f"Could not find network view: {wanted}")


def _element(request: Request) -> int:
    if int(request["suid"]) not in request.network.members(request["kind"]):
        raise request.error(404, 4, f"Could not find view for object: {request['suid']}")
    return int(request["suid"])


def _values(view: View, kind: str, suid: int, names: Iterable[str]) -> list[dict[str, Any]]:
    return [{"visualProperty": name, "value": view.reported(kind, suid, name)} for name in names]


def _named_value(request: Request, kind: str, suid: int) -> dict[str, Any]:
    if request["property"] not in properties_of(kind):
        raise request.error(404, 11, f"Visual Property does not exist: {request['property']}")
    return _values(_view(request), kind, suid, [request["property"]])[0]


def _update(request: Request, view: View, suid: int, entries: Any) -> None:
    bypass = parse_text(request.query.get("bypass", ""), "Boolean")
    for entry in entries:
        name = entry["visualProperty"]
        if is_addressable(name) and "value" in entry:
            value = parse_value(name, as_text(entry["value"]))
            if value is not None:
                view.set(suid, name, value, bypass)


@route("GET", "/views/currentNetworkView")
def get_current_view(request: Request) -> Any:
    view = request.session.current_view
    if view is None:
        raise request.error(404, 2, "No current network view available")
    return envelope({"networkViewSUID": view.suid})


@route("PUT", "/views/currentNetworkView")
def set_current_view(request: Request) -> Any:
    suid = request.json()["networkViewSUID"]
    view = next((view for view in request.session.views if view.suid == suid), None)
    if view is None:
        raise request.error(404, 2, f"Could not find view matching SUID:{suid}")
    request.session.set_current(view.network)
    return envelope({})


@route("GET", "/{network}/views")
def list_views(request: Request) -> Any:
    return [view.suid for view in _views(request)]


@route("GET", "/{network}/views/count")
def count_views(request: Request) -> Any:
    return {"count": len(request.network.views)}


@route("POST", "/{network}/views")
def create_view(request: Request) -> Any:
    view = request.session.add_view(request.network)
    request.session.set_current(view.network)
    return json_reply({"networkViewSUID": view.suid}, 201)


@route("DELETE", "/{network}/views")
def delete_views(request: Request) -> None:
    request.network.views.clear()


@route("GET", "/{network}/views/{view_or_first}")
def get_view(request: Request) -> Any:
    if request["view_or_first"] not in ("first", *(str(view.suid) for view in _views(request))):
        return {}
    return json_reply(cyjs.write_network(request.network, _view(request)), indent=True)


@route("GET", "/{network}/views/{view_or_first}.{format}")
def get_image(request: Request) -> Any:
    from cyplugin.mock.drawing import draw

    width, height = (int(request.query[side]) if side in request.query else None for side in "wh")
    if width is not None and height is not None:
        message = "Height and Width are both non-null. Use only one of these parameters."
        raise request.error(500, 5, message)
    view = _view(request)
    with request.failing_as(9, "Could not create image: {}"):
        image = draw(view, request["format"], width=width, height=height)
    return Reply(200, image, _MEDIA_TYPES[request["format"]])


@route("GET", "/{network}/views/{view}/currentStyle")
def current_style(request: Request) -> Any:
    return describe_style(_view(request).style)


@route("GET", "/{network}/views/{view}/network")
def get_network_values(request: Request) -> Any:
    return _values(_view(request), "network", request.network.suid, properties_of("network"))


@route("GET", "/{network}/views/{view}/network/{property}")
def get_network_value(request: Request) -> Any:
    return _named_value(request, "network", request.network.suid)


@route("PUT", "/{network}/views/{view}/network")
def set_network_values(request: Request) -> None:
    view = _view(request)
    with request.failing_as(5, _UPDATE_FAILED):
        _update(request, view, view.network.suid, request.json())


@route("GET", "/{network}/views/{view}/{kind}s")
def get_all_values(request: Request) -> Any:
    view, kind = _view(request), request["kind"]
    names, suids = properties_of(kind), view.network.listed(kind)
    if "visualProperty" in request.query:
        names = [names[names.index(request.query["visualProperty"])]]
    if not suids:
        raise request.error(404, 4, "Could not find views.")
    return [{"SUID": suid, "view": _values(view, kind, suid, names)} for suid in suids]


@route("PUT", "/{network}/views/{view}/{kind}s")
def set_all_values(request: Request) -> None:
    view = _view(request)
    with request.failing_as(5, _UPDATE_FAILED):
        for entry in request.json():
            suid = as_long(entry["SUID"])
            if suid not in view.network.members(request["kind"]):
                raise ValueError("HTTP 404 Not Found")
            _update(request, view, suid, entry.get("view", ()))


@route("GET", "/{network}/views/{view}/{kind}s/{suid}")
def get_values(request: Request) -> Any:
    kind = request["kind"]
    return _values(_view(request), kind, _element(request), properties_of(kind))


@route("PUT", "/{network}/views/{view}/{kind}s/{suid}")
def set_values(request: Request) -> None:
    view, suid = _view(request), _element(request)
    with request.failing_as(5, _UPDATE_FAILED):
        _update(request, view, suid, request.json())


@route("GET", "/{network}/views/{view}/{kind}s/{suid}/{property}")
def get_value(request: Request) -> Any:
    return _named_value(request, request["kind"], _element(request))


@route("GET", "/{network}/views/{view}/{kind}s/{suid}/{property}/bypass")
def get_bypass(request: Request) -> Any:
    name = request["property"]
    if (_element(request), name) not in _view(request).bypasses:
        raise request.error(404, 11, f"Bypass Visual Property does not exist: {name}")
    return envelope(get_value(request))


@route("DELETE", "/{network}/views/{view}/{kind}s/{suid}/{property}/bypass")
def clear_bypass(request: Request) -> Any:
    name = request["property"]
    if _view(request).bypasses.pop((_element(request), name), None) is None:
        raise request.error(404, 11, f"Bypass Visual Property does not exist: {name}")
    return envelope({})

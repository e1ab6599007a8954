"""The GETs that change a view: styles, layouts and fitting."""

from typing import Any

from cyplugin.mock.model.layouts import LAYOUTS, lay_out
from cyplugin.mock.model.views import View
from cyplugin.mock.protocol import Request
from cyplugin.mock.rest.routing import Resource
from cyplugin.mock.rest.styles import list_styles

route = Resource("apply", "/apply")
route("GET", "/styles")(list_styles)


def _first_view(request: Request) -> View:
    network = request.network
    if not network.views:
        message = f"Network view does not exist for the network with SUID: {network.suid}"
        raise request.error(404, 2, message)
    return network.views[0]


@route("GET", "/styles/{style}/{network}")
def apply_style(request: Request) -> Any:
    style = request.network and request.session.find_style(request["style"])
    if not style:
        raise request.error(404, 4, f"Visual Style does not exist: {request['style']}")
    _first_view(request).apply(style)
    # The style also becomes the current style, which Desktop hands to the view in front.
    if request.session.current_view:
        request.session.current_view.apply(style)
    return {"message": "Visual Style applied."}


@route("GET", "/layouts")
def list_layouts(request: Request) -> Any:
    return list(LAYOUTS)


@route("GET", "/layouts/{layout}/{network}")
def apply_layout(request: Request) -> Any:
    view = _first_view(request)
    if request["layout"] not in LAYOUTS:
        raise request.error(404, 3, f"No such layout algorithm: {request['layout']}")
    lay_out(view, LAYOUTS[request["layout"]])
    return {"message": "Layout finished."}


@route("GET", "/fit/{network}")
def fit(request: Request) -> Any:
    _first_view(request).fit_unless_busy(request.network.nodes)
    return {"message": "Fit content success."}

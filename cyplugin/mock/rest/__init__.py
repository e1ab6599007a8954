"""CyREST's endpoints, one resource a module."""

from cyplugin.mock.protocol import RefusalError, Reply, Request, html_error, json_reply
from cyplugin.mock.rest import (
    apply,
    collections,
    commands,
    groups,
    networks,
    status,
    styles,
    tables,
    views,
)

_ROUTES = [
    route
    for module in (status, commands, collections, tables, networks, views, groups, styles, apply)
    for route in module.route.routes
]


def dispatch(request: Request) -> Reply:
    for route in _ROUTES:
        if route.method == request.method and (match := route.pattern.fullmatch(request.path)):
            request.area, request.parts = route.area, match.groupdict()
            try:
                result = route.handler(request)
            except RefusalError as refusal:
                return refusal.reply
            if result is None:
                return Reply()
            return result if isinstance(result, Reply) else json_reply(result)
    return html_error(404, "Not Found", request.path)

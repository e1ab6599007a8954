"""Lets no one else in: not another computer, and not a web page in the user's browser."""

import hmac
import re

from flask import Response, request
from werkzeug.exceptions import Forbidden, Unauthorized

from cyplugin.service.state import service

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1", "[::1]")
WEB_ORIGIN = "https://web.cytoscape.org"
WEB_ROUTE = "/service/web"
# A docked page can run Cytoscape commands, so nothing inline or foreign may run in it.
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def admit() -> None:
    token, host = service().settings.token, request.headers.get("Host", "")
    # A hostile page can point its own name at 127.0.0.1, but then that name is in Host.
    if not token and re.sub(r":\d+$", "", host).lower() not in LOOPBACK_NAMES:
        raise Forbidden("This service answers only at 127.0.0.1 or localhost.")
    if not _from_cytoscape_web():
        origin = request.headers.get("Origin")
        embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if origin not in (None, f"http://{host}") or (embedded and request.path != "/"):
            raise Forbidden("This service does not answer other web pages.")
    if token and request.endpoint != "static":
        offered = request.headers.get("Authorization", "").removeprefix("Bearer ")
        offered = offered or request.args.get("token", "")
        if not hmac.compare_digest(offered.encode(), token.encode()):
            raise Unauthorized("Send the service's token, as 'Authorization: Bearer TOKEN'.")


def protect(response: Response) -> Response:
    response.headers.update(
        {
            "Content-Security-Policy": CONTENT_POLICY,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }
    )
    response.headers.setdefault("Cache-Control", "no-store")
    if _from_cytoscape_web():
        response.headers.update(
            {
                "Access-Control-Allow-Origin": WEB_ORIGIN,
                "Access-Control-Allow-Methods": "GET, POST, DELETE, OPTIONS",
                "Access-Control-Allow-Headers": "Content-Type",
                "Access-Control-Allow-Private-Network": "true",
                "Vary": "Origin",
            }
        )
    return response


def _from_cytoscape_web() -> bool:
    on_route = f"{request.path}/".startswith(f"{WEB_ROUTE}/")
    return on_route and request.headers.get("Origin") == WEB_ORIGIN

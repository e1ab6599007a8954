"""Assembles the Flask application."""

from pathlib import Path

from flask import Flask, Response, send_from_directory
from werkzeug.exceptions import HTTPException

from cyplugin.core import limits
from cyplugin.core.errors import (
    CypluginError,
)
from cyplugin.service import (  # noqa: F401
    difference_routes,
    forms,
    guard,
    job_routes,
    network_routes,
    reference_routes,
    run_routes,
)
from cyplugin.service.problems import describe_fault, status_of
from cyplugin.service.routing import Problem, api, json_reply
from cyplugin.service.service_apps import service_apps
from cyplugin.service.state import Service, Settings

PANEL = Path(__file__).with_name("panel")
# Not left to the system: Windows' registry may call a script plain text, which would not run.
PANEL_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_UPLOAD_BYTES
    app.url_map.merge_slashes = False
    app.extensions["cyplugin"] = Service(settings)
    app.before_request(guard.admit)
    app.after_request(guard.protect)
    app.register_blueprint(api)
    app.register_blueprint(service_apps)
    app.add_url_rule("/", "panel", lambda: _panel_file("index.html"))
    app.add_url_rule("/panel/<name>", "static", _panel_file)
    app.register_error_handler(CypluginError, _our_problem)
    app.register_error_handler(HTTPException, _http_problem)
    return app


def _panel_file(name: str) -> Response:
    return send_from_directory(PANEL, name, mimetype=PANEL_TYPES.get(Path(name).suffix))


def _our_problem(error: CypluginError) -> Response:
    status, code = status_of(error)
    return json_reply(Problem(code, str(error)), status)


def _http_problem(error: HTTPException) -> Response:
    if cause := getattr(error, "original_exception", None):
        error.description = describe_fault(cause)
    problem = Problem(error.name.lower().replace(" ", "_"), error.description or error.name)
    response = json_reply(problem, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response

"""Assembles the Flask application."""

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from cyplugin.core import limits
from cyplugin.core.errors import (
    CypluginError,
    CytoscapeError,
    CytoscapeUnavailableError,
    LimitError,
    NotFoundError,
)
from cyplugin.service import guard, job_routes, network_routes, run_routes  # noqa: F401
from cyplugin.service.jobs import QueueFullError
from cyplugin.service.routing import Problem, api, json_reply
from cyplugin.service.service_apps import service_apps
from cyplugin.service.state import Service, Settings

STATUSES: dict[type[CypluginError], tuple[int, str]] = {  # the most specific first
    NotFoundError: (404, "not_found"),
    QueueFullError: (429, "queue_full"),
    LimitError: (413, "too_large"),
    CytoscapeUnavailableError: (503, "cytoscape_unavailable"),
    CytoscapeError: (409, "cytoscape_refused"),
    CypluginError: (400, "bad_request"),
}


def create_app(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder="panel", static_url_path="/panel")
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_UPLOAD_BYTES
    app.url_map.merge_slashes = False
    app.extensions["cyplugin"] = Service(settings)
    app.before_request(guard.admit)
    app.after_request(guard.protect)
    app.register_blueprint(api)
    app.register_blueprint(service_apps)
    app.add_url_rule("/", "panel", lambda: app.send_static_file("index.html"))
    app.register_error_handler(CypluginError, _our_problem)
    app.register_error_handler(HTTPException, _http_problem)
    return app


def _our_problem(error: CypluginError) -> Response:
    status, code = next(entry for kind, entry in STATUSES.items() if isinstance(error, kind))
    return json_reply(Problem(code, str(error)), status)


def _http_problem(error: HTTPException) -> Response:
    problem = Problem(error.name.lower().replace(" ", "_"), error.description or error.name)
    response = json_reply(problem, error.code or 500)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response

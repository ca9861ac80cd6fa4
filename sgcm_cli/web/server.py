"""A server for this computer alone: it serves the page, and answers no other site's."""

import logging
import socket
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.serving import BaseWSGIServer, make_server

from sgcm_cli.web.api import api
from sgcm_cli.web.store import Store
from sgcm_cli.web.workshop import Workshop

ADDRESS, OWN_NAMES = "127.0.0.1", ("127.0.0.1", "localhost")
USUAL_PORTS = range(7860, 7960)
MAX_UPLOAD_BYTES = 100_000_000
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}  # Windows may know them by other types


def create_app(folder: Path, workshop: Workshop) -> Flask:
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, STORE=Store(folder), WORKSHOP=workshop)
    app.register_blueprint(api, url_prefix="/api")
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.before_request(_refuse_other_sites)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        if response.status_code == 200 and (media_type := MEDIA_TYPES.get(Path(request.path).suffix)):
            response.mimetype = media_type
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> tuple[dict[str, str], int]:
        if isinstance(error, RequestEntityTooLarge):
            return {"error": f"The page takes files of up to {MAX_UPLOAD_BYTES // 10**6} MB."}, 413
        if isinstance(error, HTTPException):
            return {"error": str(error.description)}, error.code or 500
        if isinstance(error, KeyError):
            return {"error": "That quiz or question is no longer there."}, 404
        if isinstance(error, ValueError | TypeError | msgspec.DecodeError):
            return {"error": str(error)}, 400
        if isinstance(error, OSError | ImportError):
            return {"error": str(error)}, 503
        app.logger.error("%s failed", request.path, exc_info=error)
        return {"error": f"That did not work ({error}). Your quiz is as it was."}, 500

    return app


def _refuse_other_sites() -> None:
    """Another name for this address is DNS rebinding. A link may lead to the page itself, which holds no data."""
    is_own_host = urlsplit(f"//{request.headers.get('Host', '')}").hostname in OWN_NAMES
    is_own_origin = request.headers.get("Origin") in (None, f"http://{request.headers.get('Host')}")
    is_own_page = request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin") or request.endpoint == "page"
    if not (is_own_host and is_own_origin and is_own_page):
        abort(403, "This server answers only its own page.")


def listen(app: Flask, port: int | None = None) -> BaseWSGIServer:
    """By default on the first free one of the usual ports."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            with socket.create_server((ADDRESS, candidate)) as listening:
                return make_server(ADDRESS, candidate, app, threaded=True, fd=listening.fileno())
        except (OSError, OverflowError) as error:
            failure = error
    raise OSError(f"Port {candidate} cannot be used ({failure}). Choose another with --port.")

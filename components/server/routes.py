"""The routes beside the callback: uploads, exports, saved pages, QR codes and the health check."""

import io
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import segno
from flask import Blueprint, Flask, Response, abort, jsonify, request, send_file
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from components.export.downloads import download
from components.inputs.uploaded import store
from components.server.callback import DAMAGED, ROUTE, page_and_values
from components.server.config import CONFIG
from components.static.page import free_controls, next_piece, offer
from core.errors import InputError
from core.tables import MAX_BYTES, NeedsCorrection
from core.uploads.store import UploadGone

MOST_REQUEST_BYTES = 256 * 1024  # of anything but a file
MOST_QR_CHARACTERS = 1200  # a denser code cannot be scanned across a room

routes = Blueprint("lab", __name__)


def _fields() -> dict[str, Any]:
    fields = request.get_json()
    if not isinstance(fields, dict):
        raise InputError(DAMAGED)
    return fields


@routes.get("/healthz")
def health() -> str:
    store().sweep_if_due()
    return "ok"


@routes.post("/upload")
def upload() -> dict[str, Any]:
    # Another site's page cannot send this header, so it cannot fill the store.
    name = request.headers.get("X-File-Name") or abort(400)
    request.max_content_length = MAX_BYTES
    key, token = store().put(request.get_data(), unquote(name))
    reply = {"key": key, "token": token, "expires": store().info(key).expires.timestamp()}
    try:
        store().parsed(key).usable()
    except NeedsCorrection as error:
        reply["message"] = str(error)
    return reply


@routes.post("/delete")
def delete() -> dict[str, Any]:
    fields = _fields()
    with suppress(UploadGone):
        store().delete(str(fields.get("key")), str(fields.get("token")))
    return {}


@routes.post("/export")
def export() -> Response:
    fields = _fields()
    name, content = download(*page_and_values(fields), fields.get("kind"), fields.get("library"))
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)


@routes.post("/save/<any(controls, offer, piece):step>")
def save_page(step: str) -> Response:
    steps = {"controls": free_controls, "offer": offer, "piece": next_piece}
    return jsonify(steps[step](_fields()))


@routes.post("/qr")
def qr_code() -> dict[str, str]:
    link = _fields().get("link")
    if not (isinstance(link, str) and link.isascii()):
        raise InputError(DAMAGED)
    if len(link) > MOST_QR_CHARACTERS:
        return {
            "message": "This link is too long for a QR code that a phone "
            "could read. Copy it instead."
        }
    code = segno.make_qr(link, error="l")
    return {"image": code.svg_data_uri(light="white", omitsize=True)}


def _refuse(error: Exception) -> tuple[Response, int]:
    """Answer a refused request with a sentence in JSON, and never with a traceback."""
    if isinstance(error, RequestEntityTooLarge):
        limit = (
            f"{MAX_BYTES // 2**20} MB"
            if request.endpoint == "lab.upload"
            else f"{MOST_REQUEST_BYTES // 1024} kB"
        )
        return jsonify(message=f"This is larger than the limit of {limit}."), 413
    if isinstance(error, HTTPException):
        return jsonify(message=error.description), error.code or 400
    if isinstance(error, InputError):
        return jsonify(message=str(error)), 400
    if request.path.endswith((ROUTE, "_dash-update-component")):
        # The callback catches its own errors, so Dash could not unpack this request.
        return jsonify(message=DAMAGED), 400
    raise error


def add_routes(server: Flask) -> None:
    server.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    server.register_blueprint(routes, url_prefix=CONFIG.prefix.rstrip("/"))
    if CONFIG.prefix != "/":  # a container's health check knows nothing of the prefix
        server.add_url_rule("/healthz", view_func=health)
    server.register_error_handler(Exception, _refuse)

    @server.before_request
    def refuse_packed_requests() -> None:
        if request.content_encoding:  # unpacked, it could be any size
            abort(415)

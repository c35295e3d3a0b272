"""Answers several stops of a slider at once, with time that no real request needs.

It also tells a browser whether the replies that it keeps still hold. assets/js/state/ahead.js and
kept.js are the other ends.
"""

from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from time import thread_time
from typing import Any

import flask
from dash import Dash

from components.framework.messages import Reply
from components.inputs.uploaded import expiry
from components.pages.catalogue import PAGES
from components.server import callback, tuning
from core.errors import InputError
from core.priority import OutOfTime, give_way, in_spare_time
from core.uploads.store import UploadGone

ROUTE = "api/ahead"  # The browser posts {"request": …, "stops": [settings, …]} here.
CHECK_ROUTE = "api/check"  # It posts {"upload": a key, or ""} here, and reads the release too.


def respond_ahead(body: object) -> list[Reply]:
    """The replies to the first stops, as many as the limits allow, which may be none.

    Each leaves out the figures that the request has, or that the reply before it has.
    """
    if not isinstance(body, dict):
        raise InputError(callback.DAMAGED)
    common, stops = body.get("request"), body.get("stops")
    if not (isinstance(common, dict) and isinstance(stops, list)):
        raise InputError(callback.DAMAGED)
    requests = [
        callback.checked(common | {"settings": stop, "carry": None})
        for stop in stops[: tuning.AHEAD_STOPS]
    ]
    replies: list[Reply] = []
    have: dict[str, str] = {}
    began, size = thread_time(), 0
    with suppress(OutOfTime), in_spare_time(tuning.AHEAD_MOST_SECONDS):
        for request in requests:
            volatile = {each.name for each in PAGES[request["page"]].settings if each.volatile}
            if volatile & set(request["settings"]) or thread_time() - began > tuning.AHEAD_SECONDS:
                break
            give_way()
            reply = callback.respond(request | {"have": request["have"] | have})
            give_way()  # This drops a reply that overran the limit, so the browser stops asking.
            if reply.get("progress"):
                break
            replies.append(reply)
            cards = reply["cards"].items()
            have |= {name: card["key"] for name, card in cards if "figure" in card}
            size += len(callback.to_json(reply))
            if size > tuning.AHEAD_BYTES:
                break
    return replies


def by_part(replies: list[Any], depth: int = 3) -> Any:
    """The replies' like parts, side by side in lists. Gzip finds repeats only within 32 kB."""
    alike = all(isinstance(each, dict) and each.keys() == replies[0].keys() for each in replies)
    if not (depth and replies and alike):
        return replies
    return {name: by_part([each[name] for each in replies], depth - 1) for name in replies[0]}


def respond_to_check(body: object) -> dict[str, bool]:
    if not (isinstance(body, dict) and isinstance(body.get("upload"), str)):
        raise InputError(callback.DAMAGED)
    try:
        if body["upload"]:
            expiry(body["upload"])
    except UploadGone:
        return {"gone": True}
    return {"gone": False}


def _release() -> str:
    """A name that changes with the code that makes replies."""
    root = Path(__file__).parents[2]
    files = sorted(path for part in ("core", "components") for path in (root / part).rglob("*.py"))
    return blake2b(b"".join(map(Path.read_bytes, files)), digest_size=6).hexdigest()


def add_ahead(app: Dash) -> None:
    """Publish both routes, and name the release on every reply that a browser may keep."""
    server: flask.Flask = app.server
    release = _release()

    @server.post(app.config.routes_pathname_prefix + ROUTE)
    def ahead() -> flask.Response:
        replies = respond_ahead(flask.request.get_json())
        return flask.jsonify([len(replies), by_part(replies)] if replies else [])

    @server.post(app.config.routes_pathname_prefix + CHECK_ROUTE)
    def check() -> dict[str, bool]:
        return respond_to_check(flask.request.get_json())

    @server.after_request
    def name_release(response: flask.Response) -> flask.Response:
        if flask.request.path.endswith((ROUTE, CHECK_ROUTE, callback.ROUTE)):
            response.headers["X-Release"] = release
        return response

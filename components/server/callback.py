"""The app's only callback. It checks a request, renders its page and returns the reply."""

import logging
import traceback
from typing import Any

import orjson
from dash import Dash, Input, Output
from flask import current_app
from flask.json.provider import DefaultJSONProvider

from components.framework.markup import Node, el
from components.framework.messages import Reply, Request
from components.framework.page import Page
from components.framework.values import Values
from components.framework.view import Blocked, View
from components.lessons.drawer import show_goal
from components.lessons.files import with_lesson_data
from components.pages.catalogue import PAGES
from components.pages.shell import render_shell
from core.errors import InputError

ROUTE = "api/view"  # The browser posts {"request": …} here, and gets the reply as JSON.
MOST_SETTINGS = 200
DAMAGED = "The request was damaged on its way. Reload the page."
FAILED = "Descent Lab could not draw these settings. The fault is ours, and has been logged."


def checked(body: object) -> Request:
    """The request in `body`. Without a page and settings it is refused; the rest may be absent."""
    if not isinstance(body, dict):
        raise InputError(DAMAGED)
    path, settings = body.get("page"), body.get("settings")
    if not (isinstance(path, str) and path in PAGES and isinstance(settings, dict)):
        raise InputError(DAMAGED)
    if len(settings) > MOST_SETTINGS:
        raise InputError(f"This link has more than {MOST_SETTINGS} settings. Open a shorter one.")
    have, seen = body.get("have"), body.get("seen")
    return Request(
        page=path,
        # A value that is not text becomes text that its own setting will refuse by name.
        settings={_text(name): _text(value) for name, value in settings.items()},
        have=have if isinstance(have, dict) else {},
        seen=[entry for entry in seen if isinstance(entry, str)] if isinstance(seen, list) else [],
        carry=body.get("carry"),
        hurried=body.get("hurried") is True,
        flat=body.get("flat") is True,
    )


def _text(value: object) -> str:
    return str(value).encode(errors="replace").decode()  # JSON can carry half a surrogate pair.


def page_and_values(body: object) -> tuple[Page, Values]:
    request = checked(body)
    return PAGES[request["page"]], Values(with_lesson_data(request["settings"]))


def respond(request: object) -> Reply:
    """Answer a `Request`. Any fault becomes a notice in the reply, so this never raises."""
    values, view = Values({}), View()
    resolved: dict[str, str] = {}
    try:
        asked = checked(request)
        settings = with_lesson_data(asked["settings"])
        resolved = dict(settings.items() - asked["settings"].items())
        page, values = PAGES[asked["page"]], Values(settings)
        view = View(asked["have"], asked["carry"], asked["seen"], asked["hurried"], asked["flat"])
        render_shell(values, view, page)
        page.render(values, view)
        show_goal(page.path, settings, view)
    except InputError as error:
        _block(view, str(error), *(error.actions if isinstance(error, Blocked) else ()))
    except Exception:
        logging.getLogger(__name__).exception("A page failed to render")
        debugging = current_app and current_app.config.get("SHOW_TRACEBACKS")
        details = [el("pre.traceback", traceback.format_exc())] if debugging else []
        _block(view, FAILED, el("a.action", "Start afresh", to="/", exactly={}), *details)
    return {
        **view.reply,
        "controls": values.controls,
        "corrected": resolved | values.corrected,
        "complaints": values.complaints,
    }


def _block(view: View, message: str, *actions: Node) -> None:
    # Half a view would mix old runs with new axes, so the browser keeps the last whole one.
    view.reply.update({"blocked": True, "cards": {}, "progress": None})
    view.notice(message, *actions)


def to_json(value: object) -> bytes:
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    # orjson passes the arrays that it cannot write, such as a matrix's column, to `default`.
    return orjson.dumps(value, default=lambda array: array.tolist(), option=options)


class _NumpyJson(DefaultJSONProvider):
    """Flask's own encoder refuses arrays, and writes NaN, which a browser cannot parse."""

    def dumps(self, obj: Any, **_: Any) -> str:
        return to_json(obj).decode()


def add_callback(app: Dash) -> None:
    """Register `respond` with Dash, and publish it at ROUTE under the app's prefix."""
    app.callback(
        Output("reply", "data"),
        Input("request", "data"),
        prevent_initial_call=True,
        api_endpoint=app.config.routes_pathname_prefix + ROUTE,
    )(respond)
    app.setup_apis()
    app.server.json = _NumpyJson(app.server)

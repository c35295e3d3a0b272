"""The one callback: settings in, a view out. It trusts nothing in the request."""

import logging
from typing import Any

from components.framework.markup import Json, el
from components.framework.page import Page
from components.framework.values import Values
from components.framework.view import Blocked, View
from components.pages.catalogue import PAGES
from components.pages.shell import render_shell
from core.errors import InputError

MOST_SETTINGS = 200
DAMAGED = "The request was damaged on its way. Reload the page."
FAILED = "Descent Lab could not draw these settings. The fault is ours, and has been logged."


def page_and_values(request: Any) -> tuple[Page, Values]:
    if not isinstance(request, dict):
        raise InputError(DAMAGED)
    path, settings = request.get("page"), request.get("settings")
    if not (isinstance(path, str) and path in PAGES and isinstance(settings, dict)):
        raise InputError(DAMAGED)
    if len(settings) > MOST_SETTINGS:
        raise InputError(f"This link has more than {MOST_SETTINGS} settings. Open a shorter one.")
    # A value that is not text becomes text that its own setting will refuse by name.
    return PAGES[path], Values({_text(name): _text(value) for name, value in settings.items()})


def _text(value: object) -> str:
    return str(value).encode(errors="replace").decode()  # JSON can carry half a surrogate pair


def respond(request: Any) -> Json:
    fields = request if isinstance(request, dict) else {}
    have, seen = fields.get("have"), fields.get("seen")
    view = View(
        have if isinstance(have, dict) else {},
        fields.get("carry"),
        [entry for entry in seen if isinstance(entry, str)] if isinstance(seen, list) else [],
    )
    values = Values({})
    try:
        page, values = page_and_values(request)
        render_shell(values, view, page)
        page.render(values, view)
    except InputError as error:
        _block(view, str(error), *(error.actions if isinstance(error, Blocked) else ()))
    except Exception:
        logging.getLogger(__name__).exception("A page failed to render")
        _block(view, FAILED, el("a.action", "Start afresh", to="/", exactly={}))
    return view.reply | {
        "controls": values.controls,
        "corrected": values.corrected,
        "complaints": values.complaints,
    }


def _block(view: View, message: str, *actions: Any) -> None:
    # Half a view would mix old runs with new axes, so the browser keeps the last whole one.
    view.reply.update(blocked=True, cards={}, progress=None)
    view.notice(message, *actions)

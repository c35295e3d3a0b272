"""The frame around the pages, and the settings that belong to it."""

from collections.abc import Iterator
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from components.framework.markup import Json
from components.framework.page import Page
from components.framework.settings import Choice, Choices, Setting, Switch, options
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import Widget, panel
from components.lessons import drawer
from components.pages.catalogue import PAGES
from core.tables import MAX_BYTES

PRESENT = Switch("present", "Presenter mode", False, shared=True, quiet=True)
FOCUS = Choice("focus", "Enlarged plot", "", quiet=True)
_NAMES = options(*sorted({setting.name for page in PAGES.values() for setting in page.settings}))
HIDE = Choices("hide", "Hidden controls", (), options=_NAMES, least=0, shared=True)
LOCK = Choices("lock", "Locked controls", (), options=_NAMES, least=0, shared=True)
SETTINGS: tuple[Setting[Any], ...] = (PRESENT, FOCUS, HIDE, LOCK, *drawer.SETTINGS)


def _named(page: Page, kind: str) -> Iterator[str]:
    for component in page.layout._traverse():
        if isinstance(component, Widget) and component._type == kind:
            yield component.name  # type: ignore[attr-defined]


CARDS = {path: tuple(_named(page, "Card")) for path, page in PAGES.items()}


def render_shell(values: Values, view: View, page: Page) -> None:
    """Show the lesson drawer. The browser applies the other settings; reading them checks them."""
    values.check_names(setting.name for setting in (*page.settings, *SETTINGS))
    values.read(FOCUS, options=options(*CARDS[page.path]))
    values.read(PRESENT)
    values.read(HIDE)
    values.read(LOCK)
    drawer.show_lesson(values, view, [PRESENT.name])


def _declaration(page: Page) -> Json:
    """What the browser needs to know about a page before any reply."""
    limitable = {*_named(page, "Control"), "points", "terms"}
    settings = {
        setting.name: {**vars(setting), "limitable": setting.name in limitable, "default": None}
        for setting in (*page.settings, *SETTINGS)
    }
    return {
        "path": page.path,
        "title": page.title,
        "settings": settings,
        "cards": CARDS[page.path],
        "table": page.table is not None,
        "libraries": page.libraries if page.script else (),
    }


def layout(icon: str) -> Component:
    top = [
        html.H1([html.Img(src=icon, alt=""), "Descent Lab"]),
        Widget("Navigation"),
        Widget("Tools"),
    ]
    pages = [_declaration(page) for page in PAGES.values()]
    return html.Div(
        [
            html.Header(top, className="top"),
            Widget(
                "Pages", [page.layout for page in PAGES.values()], pages=pages, most_bytes=MAX_BYTES
            ),
            html.Aside(panel("lesson"), className="drawer"),
            Widget("Dialogs"),
            dcc.Store("request"),
            dcc.Store("reply"),
        ],
        className="app",
    )

"""The layout around the pages: the top bar, the lesson drawer and the dialogs."""

from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from components.framework.glossary import GLOSSARY
from components.framework.markup import Json, el
from components.framework.page import Page
from components.framework.settings import Setting, options
from components.framework.values import LINK_VERSION, VERSION_KEY, Values
from components.framework.view import View
from components.framework.widgets import Widget, names_in, panel
from components.lessons import drawer
from components.lessons.files import library
from components.pages.catalogue import PAGES
from components.pages.shell_settings import (
    ASK,
    CLOSE_LESSONS,
    EMBED,
    FOCUS,
    HIDE,
    LESSON,
    LESSON_SETTINGS,
    LIST_LESSONS,
    LOCK,
    ONLY,
    PART,
    PRESENT,
    SLIDERS,
)
from core.tables import MAX_BYTES

SETTINGS: tuple[Setting[Any], ...] = (
    PRESENT,
    ONLY,
    ASK,
    FOCUS,
    HIDE,
    LOCK,
    EMBED,
    SLIDERS,
    *LESSON_SETTINGS,
)


CARDS = {path: names_in(page.layout, "Card") for path, page in PAGES.items()}
# The browser needs these too, and receives them with the layout so that they are written once.
CONSTANTS: Json = {
    "glossary": GLOSSARY,
    "mostBytes": MAX_BYTES,
    "version": {"key": VERSION_KEY, "value": LINK_VERSION},
    "lessons": {"key": LESSON.name, "list": LIST_LESSONS, "close": CLOSE_LESSONS},
}


def render_shell(values: Values, view: View, page: Page) -> None:
    """Show the lessons, and hide the answers if asked. The browser applies the other settings."""
    values.check_names(setting.name for setting in (*page.settings, *SETTINGS))
    values.read(FOCUS, options=options(*CARDS[page.path]))
    values.read(PRESENT)
    values.read(ONLY)
    values.read(HIDE)
    values.read(LOCK)
    values.read(EMBED)
    values.read(SLIDERS)
    view.asking = values.read(ASK)
    drawer.show_lesson(values, view)
    lessons, _ = library()
    if page.path == "/" and lessons:
        name, lesson = next(iter(lessons.items()))
        step, place = lesson.steps[0], {LESSON.name: name, PART.name: "1"}
        start = el("a.primary", "Start here", to=step.page, exactly=step.settings | place)
        view.panel("start", start)


def _declaration(page: Page) -> Json:
    """What the browser needs to know about a page before any reply."""
    # The points and the terms have no control of their own, but can still be locked.
    limitable = {*names_in(page.layout, "Control"), "points", "terms"}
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
            Widget("Room"),
            Widget(
                "Pages", [page.layout for page in PAGES.values()], pages=pages, constants=CONSTANTS
            ),
            html.Aside(panel("lesson"), className="drawer"),
            Widget("Dialogs"),
            dcc.Store("request"),
            dcc.Store("reply"),
        ],
        className="app",
    )

"""The Dash components that the pages are built from. assets/js/main.js registers their code.

They wrap the browser's own inputs, and read the reply directly: a change costs one request,
however many controls and plots it touches.
"""

from typing import Any

from dash import html
from dash.development.base_component import Component

from components.framework.settings import Setting


class Widget(Component):
    _namespace = "descent_lab"
    _children_props: list[str] = []  # noqa: RUF012 (Dash's own convention)
    _base_nodes = ["children"]  # noqa: RUF012

    def __init__(self, kind: str, children: Any = None, **props: Any) -> None:
        self._type = kind
        self._prop_names = self.available_properties = ["children", *props]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(children=children, **props)


def names_in(layout: Component, kind: str) -> tuple[str, ...]:
    """The names of a layout's widgets of one kind: "Card", "Panel" or "Control"."""
    widgets = (each for each in layout._traverse() if isinstance(each, Widget))
    return tuple(vars(widget)["name"] for widget in widgets if widget._type == kind)


def control(setting: Setting[Any], *beside: Component, **look: Any) -> Component:
    """A setting's control. With `bare=True`, only screen readers get its label.

    A second one with `promoted=True` takes its place in views that adjust it to be `promoted`.
    """
    return Widget("Control", list(beside), name=setting.name, **look)


def controls(*settings: Setting[Any]) -> list[Component]:
    return [control(setting) for setting in settings]


def row(*settings: Setting[Any]) -> Component:
    return html.Div(controls(*settings), className="row")


def card(name: str, *tools: Component) -> Component:
    """A place for `View.plot` or `View.card`, with controls in its heading."""
    return Widget("Card", list(tools), name=name)


def panel(name: str, live: bool = False) -> Component:
    """A place for `View.panel`. A screen reader announces changes to a `live` one."""
    return Widget("Panel", name=name, live=live)


def group(title: str, *children: Component) -> Component:
    """Controls under a heading. The heading is hidden when all of them are."""
    return html.Section([html.H3(title), *children], className="group")


def details(*children: Component) -> Component:
    """The findings that scroll when the side is full, so that those before them stay in view."""
    return _scrolling("Details", list(children), "details")


def _scrolling(label: str, children: list[Component], kind: str) -> Component:
    return html.Section(children, className=kind, tabIndex=0, **{"aria-label": label})  # type: ignore[arg-type]


def workspace(
    *,
    main: list[Component],
    more: list[Component],
    says: list[Component],
    cards: list[Component],
    above: Component | None = None,
    below: Component | None = None,
) -> Component:
    """The layout of a page, with controls and findings at the side and cards in the main area.

    `main` holds the controls that always show, `more` those folded under More, and `says` the
    findings. `above` and `below` go above and below the cards. `View.intro` heads them all.
    """
    folded = html.Details([html.Summary("More"), html.Div(more)], className="more")
    dock = html.Div([*main, folded] if more else main, className="dock")
    findings = _scrolling("Findings", says, "says")
    intro = html.Div([panel("intro"), panel("start")], className="intro")
    stage = [intro, above, Widget("Notices"), html.Div(cards, className="cards"), below]
    return html.Div(
        [
            html.Div([dock, findings], className="side"),
            html.Div([part for part in stage if part is not None], className="stage"),
        ],
        className="workspace",
    )


def bar(views: Setting[Any], *others: Setting[Any]) -> Component:
    """A strip above the cards: the page's views on the left, and how to show them on the right."""
    return html.Div([control(setting, bare=True) for setting in (views, *others)], className="bar")

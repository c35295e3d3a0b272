"""Keeping fits, and showing them in place of a page's other plots."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
from dash import html
from dash.development.base_component import Component

from components.framework.digits import read_digits
from components.framework.markup import Node, button, el, table
from components.framework.settings import Setting
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import card, control, panel
from components.grid.settings import GRID, SIDE
from components.grid.states import State, as_text, read_states, values_with
from components.grid.tiles import Tile, numbers_of, show_tiles, table_of
from core.cache import remember
from core.errors import InputError

PIECE_SECONDS = 0.4  # After computing for this long, a request starts no further fit.
# Fits that are too large to remember are made again in each piece, so the pieces need a limit.
MOST_PIECES = 60

Kept = list[tuple[State, Values, Tile]]


@dataclass(frozen=True)
class Source:
    """What a page brings to the grid."""

    settings: Sequence[Setting[Any]]  # all of the page's
    varying: Sequence[Setting[Any]]  # those that a kept fit may set; the first titles a lone fit
    tile: Callable[[Values], Tile]

    @property
    def names(self) -> list[str]:
        return [setting.name for setting in self.varying]


def grid_cards() -> list[Component]:
    return [card("grid"), card("kept", panel("keep"))]


def grid_controls() -> Component:
    return html.Section(
        [html.H3("Side by side"), panel("fills"), control(SIDE)], className="group side-by-side"
    )


def show_grid(
    values: Values, view: View, source: Source, now: State, fills: Mapping[str, list[State]]
) -> None:
    """`now` is the state that Keep adds, and each of `fills` is a whole grid, with its label."""
    states = read_states(values, source.names)
    kept: Kept = []
    if len(states) > 0 and values.read(SIDE):
        kept, states = _read_tiles(values, source, states)
        if len(kept) < len(states):
            _ask_for_more(view, len(kept), len(states))
    keep = button("Keep this fit", {GRID.name: as_text([*states, now])}, disabled=now in states)
    offers = (
        button(label, {GRID.name: as_text(each), SIDE.name: None}, "quiet")
        for label, each in fills.items()
    )
    view.panel("fills", el("div.actions", keep, *offers))
    if not kept:
        return

    tiles, titles = [tile for _, _, tile in kept], _titles(source, kept)
    view.reply["cards"] = {"fit": view.reply["cards"]["fit"]}
    head, *rows = cells = table_of(view, tiles, titles, read_digits(values))
    show_tiles(view, tiles, titles, cells)
    removable = (
        [el("th", _remover(states, index, title), title, scope="row"), *numbers]
        for index, (title, *numbers) in enumerate(rows)
    )
    view.card("kept", "Errors and coefficients", table(head, removable, "Kept fits"))
    away = button("Put away", {SIDE.name: "0"}, "quiet", title="More brings the fits back")
    view.panel("keep", el("div.actions", away, button("Clear", {GRID.name: None}, "quiet"), keep))
    view.intro(
        el("strong", "These fits share their axes."),
        " Change a setting and press Keep this fit to add another.",
    )
    view.also_shows_test_errors(tile.split for tile in tiles if tile.test)
    for number, tile in enumerate(tiles, 1):
        view.facts |= {f"fit{number}.{name}": value for name, value in tile.facts.items()}
    view.facts["kept_fits"] = numbers_of(tiles, titles)


def or_grid_table(
    render: Callable[[Values, View], None], usual: Callable[[Values], pd.DataFrame]
) -> Callable[[Values], pd.DataFrame]:
    """A page's table export: the grid's table while the grid is shown, and otherwise `usual`."""

    def exported(values: Values) -> pd.DataFrame:
        if values.given(GRID) is None:
            return usual(values)
        render(values, view := View(drawn=False))
        while progress := view.reply.get("progress"):
            render(values, view := View(carry=progress["carry"], drawn=False))
        return pd.DataFrame(rows) if (rows := view.facts.get("kept_fits")) else usual(values)

    return exported


def _ask_for_more(view: View, done: int, total: int) -> None:
    """The carry counts the pieces so far."""
    pieces = view.carry if isinstance(view.carry, int) else 0
    if pieces < MOST_PIECES:
        view.unfinished(done, total, pieces + 1)
    else:
        view.notice(f"These fits are too large to show together, so only {done} of {total} appear.")


def _tile(values: Values, source: Source, state: State) -> tuple[Values, Tile]:
    own = values_with(values, state, source.settings)
    link = [own.given(each) for each in source.settings if each is not GRID]
    return remember(("tile", source.tile, *link), lambda: (own, source.tile(own)))


def _read_tiles(values: Values, source: Source, states: list[State]) -> tuple[Kept, list[State]]:
    """The fits that one request has time for, and the states of all fits.

    A bad value is set back, and a fit that cannot be made is left out. The others stay.
    """
    kept: Kept = []
    waiting: list[State] = []
    until = time.thread_time() + PIECE_SECONDS
    for number, state in enumerate(states, 1):
        if kept and time.thread_time() > until:
            waiting.append(state)
            continue
        try:
            own, tile = _tile(values, source, state)
        except InputError as error:
            values.complaints.append(f"Kept fit {number} was left out. {error}")
            continue
        mended = {name: own.corrected.get(name, text) for name, text in state.items()}
        labels = tuple(each.label for each in source.varying if each.name in state)
        values.complaints += [
            f"In kept fit {number}: {text}" for text in own.complaints if text.startswith(labels)
        ]
        if usable := {name: text for name, text in mended.items() if text is not None}:
            kept.append((usable, own, tile))
    if (sound := [state for state, _, _ in kept] + waiting) != states:
        values.corrected[GRID.name] = as_text(sound)
    return kept, sound


def _titles(source: Source, kept: Kept) -> list[str]:
    """Each fit is titled by the settings in which the fits differ."""
    chosen = [each for each in source.varying if any(each.name in state for state, _, _ in kept)]
    described = [
        {each.name: _in_words(each, own) for each in chosen} | dict(tile.words)
        for _, own, tile in kept
    ]
    differing = [each.name for each in chosen if len({d[each.name] for d in described}) > 1]
    titles = (
        ", ".join(filter(None, (words[name] for name in differing))) or words[source.names[0]]
        for words in described
    )
    # A Greek letter keeps its case, since its capital is another symbol.
    return [title[0].upper() + title[1:] if title[0].isascii() else title for title in titles]


def _in_words(setting: Setting[Any], values: Values) -> str:
    if setting.name not in values.controls:
        return ""
    text = values.controls[setting.name]["value"]
    labels = {option[0]: option[1] for option in getattr(setting, "options", ())}
    return f"{setting.label[0].lower()}{setting.label[1:]} {labels.get(text, text)}"


def _remover(states: Sequence[State], index: int, title: str) -> Node:
    rest, label = as_text([*states[:index], *states[index + 1 :]]), f"Remove: {title}"
    return button("×", {GRID.name: rest}, "remove", title=label, **{"aria-label": label})

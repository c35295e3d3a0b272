"""Keeping fits, and showing them in place of a page's other plots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from dash import html
from dash.development.base_component import Component

from components.framework.digits import read_digits
from components.framework.markup import Node, button, el, table
from components.framework.settings import Setting
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import card, control, panel
from components.grid.settings import GRID, SIDE
from components.grid.states import State, as_text, read_states, values_of
from components.grid.tiles import Tile, show_tiles, table_of
from core.errors import InputError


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
    kept = _read_tiles(values, source)
    states = [state for state, _, _ in kept]
    keep = button("Keep this fit", {GRID.name: as_text([*states, now])}, disabled=now in states)
    offers = (
        button(label, {GRID.name: as_text(each), SIDE.name: None}, "quiet")
        for label, each in fills.items()
    )
    view.panel("fills", el("div.actions", keep, *offers))
    if not kept or not values.read(SIDE):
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


def _read_tiles(values: Values, source: Source) -> list[tuple[State, Values, Tile]]:
    """A bad value is set back, and a fit that cannot be made is left out. The others stay."""
    states = read_states(values, source.names)
    kept: list[tuple[State, Values, Tile]] = []
    for number, state in enumerate(states, 1):
        own = values_of(values, state, source.settings)
        try:
            tile = source.tile(own)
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
    if (sound := [state for state, _, _ in kept]) != states:
        values.corrected[GRID.name] = as_text(sound)
    return kept


def _titles(source: Source, kept: Sequence[tuple[State, Values, Tile]]) -> list[str]:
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

"""The small plots and the table that compare kept fits."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from components.framework.markup import Json
from components.framework.view import View
from components.plotting import charts, marks
from components.plotting.scatter import Scatter
from core.arrays import Floats
from core.notation import column_title, count, format_number, power_name

FAR = 3  # The axes stretch to a line that lies within this many of their heights.

TextRows = list[list[str]]


@dataclass(frozen=True, eq=False)
class Tile:
    """One fit. Each page measures its errors, and writes them, in its own way."""

    scatter: Scatter
    x: Floats
    curve: Floats  # the predictions at x
    coefficients: Mapping[str, float]  # by what each multiplies, in the data's own units
    measure: str
    train: str
    test: str | None
    errors: tuple[float, float | None]  # the same two, with every digit
    split: Hashable  # identifies the test rows
    words: Mapping[str, str]  # for a setting's name, how a title should state its value
    facts: Json
    color: str = "model"
    name: str = ""  # the curve's entry in the legend


def _spans(tiles: Sequence[Tile]) -> tuple[charts.Span, charts.Span]:
    """Axes that hold every tile's points, and the middle of a straight fit that misses them."""
    across = [end for tile in tiles for end in tile.scatter.x_span]
    up = [end for tile in tiles for end in tile.scatter.y_span]
    low, high = min(up), max(up)
    for tile in tiles:
        middle = float(np.median(tile.curve))
        outside = max(low - middle, middle - high)
        if len(tile.coefficients) <= 2 and 0 < outside < FAR * (high - low):
            up += charts.padded([low, middle, high], 0.08)
    return (min(across), max(across)), (min(up), max(up))


def _points_key(tile: Tile) -> Hashable:
    """Points drawn by hand all have one key, so the points themselves are part of this one."""
    scatter = tile.scatter
    return scatter.key, np.hstack([scatter.train, scatter.test]).tobytes() * scatter.by_hand


def _errors(view: View, tile: Tile) -> str:
    test = f", test {view.answer(tile.test, '?')}" if tile.test else ""
    return f"{tile.measure}: train {tile.train}{test}"


def show_tiles(view: View, tiles: Sequence[Tile], titles: Sequence[str], table: TextRows) -> None:
    """The exported picture has the `table` under the plots."""
    first, notes = tiles[0].scatter, [_errors(view, tile) for tile in tiles]

    def figure() -> Json:
        scatters = {_points_key(tile): tile.scatter.shown_in(view) for tile in tiles}
        each = [
            {
                "title": title,
                "note": note,
                "points": list(scatters).index(_points_key(tile)),
                "curve": tile.scatter.curve(tile.x, tile.curve, tile.color, width=2.4),
            }
            for tile, title, note in zip(tiles, titles, notes, strict=True)
        ]
        spans = zip(first.names, _spans(tiles), strict=True)
        axes = [charts.column_axis(name, span, first.dates) for name, span in spans]
        points = [scatter.small_dots() for scatter in scatters.values()]
        blank = charts.axis("", (0, 1), hidden=True)
        frame = charts.figure(blank, blank)
        return frame | {"marks": [marks.tiles(each, points, axes)], "model": {"table": table}}

    legend = [entry for tile in tiles for entry in tile.scatter.shown_in(view).legend()]
    legend += [marks.key(tile.name, tile.color) for tile in tiles if tile.name]
    thinned = any(tile.scatter.drawn < tile.scatter.total for tile in tiles)
    view.plot(
        "grid",
        "Side by side",
        (
            repr(table),
            *((_points_key(each), each.curve.tobytes(), each.color) for each in tiles),
        ),
        figure,
        tiles=len(tiles),
        legend=list({entry["label"]: entry for entry in legend}.values()),
        caption="Only some points are drawn; the numbers use them all." * thinned,
        summary=f"{count(len(tiles), 'fit')} of {first.names[1]} against {first.names[0]}. "
        + " ".join(f"{title}, {note}." for title, note in zip(titles, notes, strict=True)),
    )


def _coefficient_names(tiles: Sequence[Tile]) -> list[str]:
    longest = sorted((tile.coefficients for tile in tiles), key=len, reverse=True)
    return list(dict.fromkeys(name for each in longest for name in each))


def numbers_of(tiles: Sequence[Tile], titles: Sequence[str]) -> list[Json]:
    """The rows of the table with every digit, for a spreadsheet."""
    names = list(enumerate(_coefficient_names(tiles)))
    return [
        {"fit": title, "measure": tile.measure}
        | dict(zip(("train_error", "test_error"), tile.errors, strict=True))
        | {f"coefficient{k} {column_title(name)}": tile.coefficients.get(name) for k, name in names}
        for tile, title in zip(tiles, titles, strict=True)
    ]


def table_of(view: View, tiles: Sequence[Tile], titles: Sequence[str], digits: int) -> TextRows:
    """A heading, then a row for each fit with its errors and its coefficients."""
    names = _coefficient_names(tiles)
    tested, measures = any(tile.test for tile in tiles), {tile.measure for tile in tiles}
    shared = f" {tiles[0].measure}" if len(measures) == 1 else ""

    def row(tile: Tile, title: str) -> list[str]:
        own = "" if shared else f" ({tile.measure})"
        test = view.answer(tile.test, "?") + own if tile.test else ""
        found = tile.coefficients
        numbers = (format_number(found[name], digits) if name in found else "" for name in names)
        return [title, tile.train + own, *[test] * tested, *numbers]

    columns = [charts.shortened(column_title(name), 20) for name in names]
    if len(names) > 3:  # The column's name would not fit above each power.
        columns[1:] = (power_name("x", power) for power in range(1, len(names)))
    head = ["Fit", f"Train{shared}", *[f"Test{shared}"] * tested, *columns]
    return [head, *map(row, tiles, titles, strict=True)]

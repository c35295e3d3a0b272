"""Marks are the lines, dots and other shapes that are painted on a plot's canvas.

Colours name the custom properties in assets/css/theme.css. Every mark also takes `alpha`.
A NaN breaks a line. A line, trail, dots or segments may have a `name`, which is written beside it
clear of other text, and a `halo` in the card's colour. assets/js/plot/marks.js paints them.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from components.framework.markup import Json
from components.framework.view import pack
from components.plotting.rounding import pack_grid, pack_rounded
from core.arrays import Floats, Rows
from core.descent.classification import REACH, S_CURVE

HEADROOM = 24  # A plot needs these pixels above it for `figures`.
LINK = {"reach": REACH, "values": pack(S_CURVE, "f4")}  # The browser looks probabilities up here.


def _columns(*columns: ArrayLike) -> list[Any]:
    arrays = [np.atleast_1d(np.asarray(column, float)) for column in columns]
    return [pack(array) if len(array) > 8 else array.tolist() for array in arrays]


def line(x: ArrayLike, y: ArrayLike, color: str, **style: Any) -> Json:
    """Takes `width` and `dash`."""
    return {"kind": "line", "at": _columns(x, y), "color": color, **style}


def log_lines(x: Floats, ys: list[Floats], styles: list[Json]) -> list[Json]:
    """Lines on axes that span powers of ten, where a five-hundredth of a value cannot be seen."""
    columns = np.array([x, *ys])
    across, *ups = pack_rounded(columns, 2 * np.abs(columns), False)
    pairs = zip(ups, styles, strict=True)
    return [line([], [], **style) | {"at": [across, up]} for up, style in pairs]


def lines(x: ArrayLike, ys: ArrayLike, color: str, **style: Any) -> Json:
    """Many lines over the same x, one for each row of `ys`."""
    rows = np.clip(np.asarray(ys, float), -1e38, 1e38)
    return {"kind": "lines", "x": pack(x), "ys": pack(rows), "color": color, **style}


def rings(outlines: Floats, ranges: ArrayLike, color: str, **style: Any) -> Json:
    """Closed outlines (rings, points, 2), on axes with these `ranges`. Takes `width` and `fills`.

    They are drawn in order, each filled with its colour in `fills`.
    """
    widths = np.ptp(np.array(ranges, float), axis=1)
    at = map(pack_grid, np.moveaxis(outlines, -1, 0), widths, strict=True)
    return {"kind": "rings", "at": [*at], "points": outlines.shape[1], "color": color, **style}


def relief(shade: Floats, color: str, fills: list[str]) -> Json:
    """The contours of a square grid that covers the plot, row by row from the bottom.

    They divide the shades from 0 to 1 equally. `fills` has a colour for each band, and one more.
    """
    grid = pack_grid(shade, 1)
    return {"kind": "relief", "shade": grid, "side": len(shade), "color": color, "fills": fills}


def segments(
    x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, color: str, **style: Any
) -> Json:
    """Separate strokes; `arrow` gives them heads. `when`, `stays` and `paused` are as for dots."""
    ends = _columns(*np.broadcast_arrays(x0, y0, x1, y1))
    return {"kind": "segments", "at": ends[:2], "to": ends[2:], "color": color, **style}


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, color: str, **style: Any) -> Json:
    across, bottom, top = _columns(x, low, high)
    return {"kind": "band", "x": across, "low": bottom, "high": top, "color": color, **style}


def dots(*columns: ArrayLike, color: str, **style: Any) -> Json:
    """Points (x, y) or (x, y, z). Those beyond the axes are marked at the edge.

    Takes `size`, `shape`, `hollow`, `label`, and `hover`, a text for each. With `when`, each
    shows only at that time of the player's clock, or from then on if it `stays`. `paused` says that
    they belong to the step at which the player is paused, so an animation leaves them out. A
    `crowd` is drawn point by point, so that it is darker where it is dense.
    """
    return {"kind": "dots", "at": _columns(*columns), "color": color, **style}


def levels(x: ArrayLike, y: ArrayLike, texts: list[str]) -> Json:
    """Numbers on contours."""
    return {"kind": "levels", "at": _columns(x, y), "texts": texts}


def bars(heights: ArrayLike, color: str) -> Json:
    """A bar at each of 0, 1, 2, …"""
    return {"kind": "bars", "heights": _columns(heights)[0], "color": color}


def blocks(x: ArrayLike, y: ArrayLike, cells: Rows, colors: tuple[str, ...], gaps: bool) -> Json:
    """A table of coloured cells with these edges. `gaps` sets its rows apart."""
    rows = ["".join(map(str, row)) for row in cells.tolist()]
    return {"kind": "blocks", "edges": _columns(x, y), "rows": rows, "colors": colors, "gaps": gaps}


def rule(axis: str, value: float, color: str, label: str = "", **style: Any) -> Json:
    """A line across the plot where `axis`, "x" or "y", has this value."""
    return {"kind": "rule", "axis": axis, "value": value, "color": color, "label": label, **style}


def trail(track: int, *columns: str, **style: Any) -> Json:
    """A track's path up to the playhead. Takes `dash`, `width` and `head`.

    `ahead` shows the rest of the path faintly, and `beads` marks its first steps.
    """
    return {"kind": "trail", "track": track, "columns": columns, **style}


def fit(track: int, **style: Any) -> Json:
    """A track's model at the playhead: its θ times the `model` basis sent with the figure.

    If the model has a `link` table, the result is looked up in that. `best` is a fixed θ to draw.
    """
    return {"kind": "fit", "track": track, **style}


def squares(track: int, label: str) -> Json:
    """A square on each residual of a straight `fit`, and a labelled one with their mean area."""
    return {"kind": "squares", "track": track, "label": label}


def boundary(track: int, **style: Any) -> Json:
    """Where a track's model of two features scores zero at the playhead."""
    return {"kind": "boundary", "track": track, **style}


def shading(track: int, colors: tuple[str, str]) -> Json:
    """The same model's likelier class, in a colour that deepens with its probability."""
    return {"kind": "shading", "track": track, "colors": colors}


def figures(track: int, text: str) -> Json:
    """Text in the margin above the plot. Each {column} is the track's number at the playhead."""
    return {"kind": "figures", "track": track, "text": text}


def tangent(track: int, x: str, y: str, slope: str) -> Json:
    return {"kind": "tangent", "track": track, "columns": (x, y, slope)}


def tiles(each: list[Json], points: list[list[Json]], axes: list[Json]) -> Json:
    """Small plots that fill the figure. See components/grid/tiles.py."""
    return {"kind": "tiles", "tiles": each, "points": points, "axes": axes}


def key(label: str, color: str, shape: str = "line", **style: Any) -> Json:
    """A legend entry: "line", or the shape of a dot."""
    return {"label": label, "color": color, "shape": shape, **style}

"""Columns that are sent with only the digits that can be read or seen."""

import json

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.framework.markup import Json
from components.plotting.letters import spell
from core.notation import PLAIN, last_place

PARTS = 1000  # An axis is cut into at least this many parts, so nothing moves by 1/2000 of it.
ROUGH_PARTS = 500  # The same during a drag
SHAPE_PARTS = 8000  # The same for an outline, whose neighbouring points are a few pixels apart.
MOST_DIGITS = 13  # Dividing by a power of ten leaves this many digits right.


def pack_rounded(
    values: ArrayLike, width: ArrayLike = np.inf, digits: bool | NDArray[np.bool] = True
) -> list[Json]:
    """Columns of one length, which keep their written digits and their look on axes this wide.

    Each number is a whole count times a power of ten. Both are sent as changes from the number
    before, which are small and so compress well. `exact` lists the rows that are not rounded.
    A column without `digits` keeps only its look.
    """
    columns = np.array(values, float, order="C", ndmin=2)
    size = np.abs(columns)
    with np.errstate(all="ignore"):
        seen = np.floor(np.log10(np.divide(width, PARTS)))
        written = np.where(np.isfinite(seen) & np.logical_not(digits), seen, last_place(size))
        powers = np.fmin(written, seen)
        scaled, cell = size / 10**powers, np.rint(10 ** (written - powers))
        counts = np.rint(scaled)
        # Rounding to an exact half could change a written digit, so such a count is moved off it.
        half = (np.floor(scaled / cell) + 0.5) * cell
        counts += (counts == half) * np.sign(scaled - half)
        tied = np.abs(scaled - half) <= 1e-14 * scaled
        usual = (scaled < 10**MOST_DIGITS) & (size > 1e-290) & (size < 1e300) & ~tied
        for edge in PLAIN:  # Rounding up to one of these would change the notation.
            usual &= np.abs(size / edge - 1) > 1e-4
    counts, powers = (np.where(usual, part, 0) for part in (np.copysign(counts, columns), powers))
    changes = np.diff(np.array([counts, powers], int), prepend=0)
    packed = [
        {"counts": each, "powers": own, "exact": []}
        for each, own in zip(spell(changes[0]), changes[1], strict=True)
    ]
    for index, row in np.argwhere(~usual & (size != 0)).tolist():
        packed[index]["exact"].append((row, json.dumps(columns[index, row])))
    return packed


def pack_rough(values: ArrayLike, width: ArrayLike, read: list[int]) -> list[Json]:
    """The same columns in fewer bytes, good for drawing. Only the rows to be `read` have digits.

    A column that has no width is not drawn against an axis, and keeps all its digits.
    """
    columns, widths = np.array(values, float), np.array(width) * (PARTS / ROUGH_PARTS)
    last = widths[:, -1:]
    drawn = np.isfinite(last) & (last > 0)
    # In this unit the last row's step is just over a power of ten, so it is no finer than needed.
    leading = 10 ** (np.log10(np.where(drawn, last, 1)) % 1)
    units = np.where(drawn, np.floor(9.99 * leading) / 10, 1)
    with np.errstate(over="ignore"):
        packed = pack_rounded(columns / units, widths / units, ~drawn)
    for index in np.flatnonzero(drawn):
        rows = {*read, *(row for row, _ in packed[index]["exact"])}
        exact = [(row, json.dumps(columns[index, row])) for row in sorted(rows)]
        packed[index] |= {"unit": units[index, 0], "exact": exact}
    return packed


def pack_grid(values: ArrayLike, width: float, parts: int = SHAPE_PARTS) -> Json:
    """A row or a grid of numbers that are only drawn, to this many parts of an axis's `width`.

    The counts start at 1, and 0 stands for a number that is missing. Each row is sent as its
    change from the row before, since one contour is much like the next.
    """
    grid, part = np.array(values, float, ndmin=2), float(width) / parts
    known = np.isfinite(grid)
    low = float(grid[known].min()) if known.any() else 0.0
    counts = np.where(known, np.rint((grid - low) / part).clip(0, 10**MOST_DIGITS) + 1, 0)
    changes = np.diff(counts.astype(int), axis=0, prepend=0)
    [letters] = spell(np.diff(changes.reshape(1, -1), prepend=0))
    return {"counts": letters, "rows": len(grid), "low": low, "part": part}

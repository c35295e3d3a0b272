"""Columns that are sent with only the digits that can be read or seen."""

import json

import numpy as np
from numpy.typing import ArrayLike

from components.framework.markup import Json
from components.plotting.letters import spell
from core.notation import PLAIN, last_place

PARTS = 1000  # An axis is cut into at least this many parts, so nothing moves by 1/2000 of it.
SHAPE_PARTS = 8000  # The same for an outline, whose neighbouring points are a few pixels apart.
MOST_DIGITS = 13  # Dividing by a power of ten leaves this many digits right.


def pack_rounded(values: ArrayLike, width: ArrayLike = np.inf) -> list[Json]:
    """Columns of one length, which keep their written digits and their look on axes this wide.

    Each number is a whole count times a power of ten. Both are sent as changes from the number
    before, which are small and so compress well. `exact` lists the rows that are not rounded.
    """
    columns = np.array(values, float, order="C", ndmin=2)
    size = np.abs(columns)
    with np.errstate(all="ignore"):
        written = last_place(size)
        powers = np.fmin(written, np.floor(np.log10(np.divide(width, PARTS))))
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

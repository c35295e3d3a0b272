"""Columns that are sent with only the digits that can be read or seen."""

import json

import numpy as np
from numpy.typing import ArrayLike

from components.framework.markup import Json
from core.notation import PLAIN, last_place

PARTS = 1000  # An axis is cut into at least this many parts, so nothing moves by 1/2000 of it.
MOST_DIGITS = 13  # Dividing by a power of ten leaves this many digits right.


def pack_rounded(values: ArrayLike, width: ArrayLike = np.inf) -> Json:
    """A column that is written with the same digits, and looks the same on an axis this wide.

    Each number is a whole count times a power of ten. Both are sent as changes from the number
    before, which are small and so compress well. `exact` lists the rows that are not rounded.
    """
    column = np.asarray(values, float)
    size = np.abs(column)
    with np.errstate(all="ignore"):
        written = last_place(size)
        powers = np.fmin(written, np.floor(np.log10(np.divide(width, PARTS))))
        scaled, cell = size / 10**powers, np.rint(10 ** (written - powers))
        counts = np.rint(scaled)
        # A count on the half at which a written digit changes moves off it, to the true side.
        counts += np.where(counts % cell == cell / 2, np.sign(scaled - counts), 0)
        tied = np.abs(scaled % cell - cell / 2) <= 1e-14 * scaled
        usual = (scaled < 10**MOST_DIGITS) & (size > 1e-290) & (size < 1e300) & ~tied
        for edge in PLAIN:  # Rounding up to one of these would change the notation.
            usual &= np.abs(size / edge - 1) > 1e-4
    counts, powers = (np.where(usual, part, 0) for part in (np.copysign(counts, column), powers))
    return {
        "counts": np.diff(counts.astype(int), prepend=0),
        "powers": np.diff(powers.astype(int), prepend=0),
        "exact": [
            (row, json.dumps(column[row])) for row in np.flatnonzero(~usual & (size != 0)).tolist()
        ],
    }

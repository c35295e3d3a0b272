"""The array types that the core passes around, and evenly spaced picks from a range."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]


def spaced(first: int, last: int, most: int, log: bool = False) -> Rows:
    """Up to `most` distinct whole numbers from `first` to `last`, even on a plain or log scale."""
    picks = np.geomspace(first, last, most) if log else np.linspace(first, last, most)
    return np.unique(picks.round().astype(int))

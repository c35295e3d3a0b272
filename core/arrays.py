"""The array types that the core passes around, and evenly spaced picks from a range."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]


def spaced(first: int, last: int, most: int, log: bool = False) -> Rows:
    """Up to `most` distinct whole numbers from `first` to `last`, even on a plain or log scale."""
    return np.unique((np.geomspace if log else np.linspace)(first, last, most).round().astype(int))

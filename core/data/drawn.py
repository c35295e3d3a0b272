"""Points drawn by hand, kept in the link as "x,y;x,y;…"."""

import numpy as np
import pandas as pd

from ..errors import InputError
from .datasets import Dataset

SIDE = 10.0  # points lie in a square from 0 to this
MOST_POINTS = 200
FIRST_POINTS = "1,2.2;2,2.6;3,4.1;4,4;5,5.4;6,5.6;7,7.1;8,7;9,8.3"


def dataset(text: str) -> Dataset:
    try:
        points = np.array([pair.split(",") for pair in text.split(";")], float)
    except ValueError:
        raise InputError("points are written as x,y;x,y") from None
    if points.shape[1] != 2 or not 2 <= len(points) <= MOST_POINTS:
        raise InputError(f"it needs from 2 to {MOST_POINTS} points, each with an x and a y")
    if not ((points >= 0) & (points <= SIDE)).all():
        raise InputError(f"x and y must lie between 0 and {SIDE:g}")
    frame = pd.DataFrame(points, columns=["x", "y"])
    return Dataset(("drawn", text), "Your points", frame, "x", "y", split="none", side=SIDE)

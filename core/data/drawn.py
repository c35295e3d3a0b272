"""Points drawn by hand, kept in the link as "x,y;x,y;…"."""

import numpy as np
import pandas as pd

from ..errors import InputError
from .datasets import Dataset

SIDE = 10.0  # points lie in a square from 0 to this
MOST_POINTS = 200
FIRST_POINTS = "1,2.2;2,2.6;3,4.1;4,4;5,5.4;6,5.6;7,7.1;8,7;9,8.3"
# Eleven points near a rising line, and two far below its upper end.
WITH_OUTLIERS = (
    "0.6,2.1;1.4,2.1;2.1,3.3;2.9,3.4;3.7,4.6;4.5,4.6;5.3,5.8;6.1,6;6.9,7.2;8,7.4;9.3,8.9;"
    "7.5,1.6;8.8,0.8"
)


def dataset(text: str, title: str = "Your points") -> Dataset:
    try:
        points = np.array([pair.split(",") for pair in text.split(";")], float)
    except ValueError:
        raise InputError("points are written as x,y;x,y") from None
    if points.shape[1] != 2 or not 2 <= len(points) <= MOST_POINTS:
        raise InputError(f"it needs from 2 to {MOST_POINTS} points, each with an x and a y")
    if not ((points >= 0) & (points <= SIDE)).all():
        raise InputError(f"x and y must lie between 0 and {SIDE:g}")
    frame = pd.DataFrame(points, columns=["x", "y"])
    return Dataset(("drawn", title, text), title, frame, "x", "y", split="none", side=SIDE)

"""Points of two classes drawn by hand, kept in the link as "x1,x2,class;…"."""

import pandas as pd

from ..errors import InputError
from . import drawn
from .datasets import Dataset
from .two_classes import COLUMNS

LEAST_POINTS = 3  # Fewer points lie on one line.
FIRST_POINTS = (
    "1.5,3,0;2,6,0;3,1.5,0;3.2,4.4,0;4,7,0;5,2.6,0;6.4,5.2,0;7,1.6,0;"
    "4.2,5.4,1;4.6,8.6,1;6,7,1;6.8,3.6,1;7.4,8.4,1;8,6,1;8.8,3.8,1;9,7.6,1"
)


def dataset(text: str) -> Dataset:
    points = [point.rpartition(",") for point in text.split(";")]
    classes = [point[2] for point in points]
    if not set(classes) <= {"0", "1"} or any(point[0].count(",") != 1 for point in points):
        raise InputError("points are written as x1,x2,class;x1,x2,class, with a class of 0 or 1")
    if len(set(classes)) < 2:
        raise InputError("it needs at least one point of each class")
    places = drawn.dataset(";".join(point[0] for point in points))
    columns = places.column("x"), places.column("y"), list(map(float, classes))
    frame = pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
    key = ("drawn classes", text)
    return Dataset(
        key, "Your points", frame, "x1", "x2", split="none", side=drawn.SIDE, label="class"
    )

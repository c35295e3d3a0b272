"""The built-in data sets. To add one, add an entry to `SYNTHETIC` or `BUNDLED`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Rows
from ..cache import remember
from ..uploads.parsed import PackedFrame, preview_of

FOLDER = Path(__file__).parent / "files"


MILLENNIUM, YEAR_SECONDS = np.datetime64("2000-01-01", "s"), 365.2425 * 86400


def years_of(dates: np.ndarray) -> Floats:
    return 2000 + (dates - MILLENNIUM) / np.timedelta64(1, "s") / YEAR_SECONDS


def date_of(years: float) -> np.datetime64:
    return MILLENNIUM + np.timedelta64(round((years - 2000) * YEAR_SECONDS), "s")


@dataclass(frozen=True)
class Truth:
    """What synthetic data is drawn from: y = function(x) + noise, with x uniform in `span`."""

    title: str
    function: Callable[[Floats], Floats]
    span: tuple[float, float]
    start: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table whose columns are numbers (float64), dates or categories."""

    key: Hashable  # names the contents, for caches
    title: str
    frame: pd.DataFrame | PackedFrame
    x: str  # the columns that it opens with
    y: str
    truth: Truth | None = None
    noise: float = 0.0  # standard deviation about the truth
    start: tuple[float, float] | None = None  # where descent starts, for a line on the raw x and y
    scaling: str = "standardised"  # the features on which a line descends well
    split: str = "shares"  # the split that it opens with
    roles: np.ndarray | None = None  # the tutorial's "train", "validation" or "test" for each row
    side: float | None = None  # drawn points lie in a square of this side, and the axes hold still
    uploaded: bool = False
    label: str | None = None  # the column of two classes that x and y are there to tell apart
    degree: int = 1  # of the boundary between those classes

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """The columns that can serve as x or y."""
        return tuple(str(name) for name, kind in self.frame.dtypes.items() if kind != "category")

    @cached_property
    def dates(self) -> tuple[str, ...]:
        return tuple(str(name) for name, kind in self.frame.dtypes.items() if kind.kind == "M")

    @cached_property
    def worded(self) -> tuple[str, ...]:
        """The categories with two values. They can serve as y, where they count as 0 and 1."""
        return tuple(name for name in self._few if name not in self.numeric and self.classes(name))

    @property
    def two_valued(self) -> tuple[str, ...]:
        return tuple(name for name in self._few if self.classes(name))

    @property
    def _few(self) -> tuple[str, ...]:
        """The columns whose first rows have two values at most. The others need not be loaded."""

        def find() -> tuple[str, ...]:
            head = pd.DataFrame(preview_of(self.frame).head, columns=self.frame.columns)
            return tuple(str(name) for name, values in head.nunique().items() if values <= 2)

        return remember(("few values", self.key), find)

    def classes(self, name: str) -> tuple[Any, ...]:
        """A column's two values in order, which are classes 0 and 1. Other columns give ()."""

        def find() -> tuple[Any, ...]:
            values = self.frame[name].dropna().unique().tolist()
            if len(values) != 2 or name in self.dates:
                return ()
            return tuple(sorted(values, key=None if name in self.numeric else str.casefold))

        return remember(("classes", self.key, name), find)

    def indicator(self, name: str) -> Floats:
        """A column of two values as 0 and 1, NaN where missing."""
        column = self.frame[name]
        return np.where(column.isna(), np.nan, column == self.classes(name)[1])

    def start_for(
        self, names: tuple[str, str], degree: int, scaling: str
    ) -> tuple[float, float] | None:
        """The data set's own start. It applies only to a raw line on the default columns."""
        return self.start if (names, degree, scaling) == ((self.x, self.y), 1, "raw") else None

    def column(self, name: str) -> Floats:
        """A column as numbers, NaN where missing. A date counts in years, such as 2024.5."""
        if name not in self.numeric:
            return self.indicator(name)
        column = self.frame[name]
        if column.dtype.kind == "M":
            return years_of(column.to_numpy())
        return column.to_numpy(float)

    def cells(self, name: str, rows: Rows) -> list[Any]:
        """A few cells of a column, as the table has them."""
        if isinstance(self.frame, PackedFrame):
            return self.frame.cells(name, rows)
        return self.frame[name].iloc[rows].tolist()


SYNTHETIC = {
    "line": Truth("Noisy line", lambda x: 1 + 2 * x, (-1.0, 3.0), start=(-3.5, 7.0)),
    "curve": Truth(
        "Noisy curve", lambda x: 2 - 2 * x + 0.5 * x**2 + x**3, (-2.0, 2.0), (-2.0, 3.0)
    ),
    "wave": Truth("Noisy wave", lambda x: 4 * np.sin(2 * x) + x, (-3.0, 3.0), (-6.0, 4.0)),
}


def synthetic(name: str, size: int, noise: float, seed: int) -> Dataset:
    """Draw `size` points. Changing the size or the noise keeps the points already drawn."""
    return remember((name, size, noise, seed), lambda: _draw(name, size, noise, seed))


def _draw(name: str, size: int, noise: float, seed: int) -> Dataset:
    truth = SYNTHETIC[name]
    places, errors = np.random.default_rng(seed).spawn(2)
    x = places.uniform(*truth.span, size)
    frame = pd.DataFrame({"x": x, "y": truth.function(x) + noise * errors.standard_normal(size)})
    key = (name, size, noise, seed)
    return Dataset(key, truth.title, frame, "x", "y", truth, noise, truth.start, scaling="raw")


@dataclass(frozen=True)
class Bundled:
    """A CSV file in core/data/files, credited in SOURCES.md there."""

    title: str
    file: str
    x: str
    y: str
    split_file: str | None = None  # picks rows, and gives each its role
    start: tuple[float, float] | None = None
    scaling: str = "standardised"
    split: str = "shares"
    label: str | None = None  # a column of classes
    without: str | None = None  # a third class, whose rows are left out


_PETALS = ("iris.csv", "petal_length", "petal_width")
BUNDLED = {
    "five": Bundled("Five points", "five_points.csv", "x", "y", scaling="raw", split="none"),
    "tutorial": Bundled(
        "Falling line", "tutorial_line.csv", "x", "y", None, (4.0, 1.5), "raw", "none"
    ),
    "tips": Bundled("Restaurant tips", "tips.csv", "total_bill", "tip"),
    "mpg": Bundled("Cars: mpg", "mpg.csv", "horsepower", "mpg"),
    "houses": Bundled(
        "Houses: nine zip codes",
        "houses.csv",
        "sqft_living",
        "price",
        split_file="house_split.csv",
        split="tutorial",
    ),
    "houses-all": Bundled("Houses: all King County", "houses.csv", "sqft_living", "price"),
    "iris": Bundled("Iris: similar species", *_PETALS, label="species", without="setosa"),
    "iris-apart": Bundled("Iris: distinct species", *_PETALS, label="species", without="virginica"),
    "cancer": Bundled(
        "Breast cancer", "cancer.csv", "mean_radius", "mean_texture", label="diagnosis"
    ),
}


@cache
def bundled(name: str) -> Dataset:
    entry = BUNDLED[name]
    frame = pd.read_csv(FOLDER / entry.file, dtype={"zipcode": str})
    roles = None
    if entry.split_file:
        split = pd.read_csv(FOLDER / entry.split_file)
        frame = frame.iloc[split["source_row"].to_numpy() - 1].reset_index(drop=True)
        roles = split["split"].to_numpy(str)
    if entry.without:
        frame = frame[frame[entry.label] != entry.without].reset_index(drop=True)
    numbers = frame.select_dtypes("number").columns
    frame = frame.astype({name: float if name in numbers else "category" for name in frame})
    return Dataset(
        name,
        entry.title,
        frame,
        entry.x,
        entry.y,
        start=entry.start,
        scaling=entry.scaling,
        split=entry.split,
        roles=roles,
        label=entry.label,
    )

"""Splits a data set into training rows and test rows."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import ShuffleSplit

from ..arrays import Floats, Rows
from ..cache import remember
from ..errors import InputError
from ..notation import count, format_number
from .datasets import Dataset

# Squares of squares of larger values would overflow.
LARGEST, SMALLEST_SPREAD = 1e30, 1e-30


@dataclass(frozen=True)
class Split:
    """How rows are held out: by seeded "shares", "none", or as in the "tutorial"."""

    kind: str = "shares"
    test_share: float = 0.2
    seed: int = 0

    @property
    def family(self) -> tuple[str, int]:
        """Splits with one seed share test rows, so a test error seen in one counts for all."""
        return self.kind, self.seed


def test_rows(dataset: Dataset, split: Split) -> np.ndarray:
    """Whether each row of the data set is a test row. It is the same on every page."""
    size = len(dataset.frame)
    if split.kind == "tutorial":
        if dataset.roles is None:
            raise InputError("The fixed split belongs to the nine zip codes only.")
        return dataset.roles == "test"
    held_out = np.zeros(size, bool)
    wanted = min(max(1, round(size * split.test_share)), size - 2)
    if split.kind == "shares" and wanted > 0 and dataset.side:
        held_out[_drawn_test_rows(size, split)[: size - 2]] = True
    elif split.kind == "shares" and wanted > 0:
        splitter = ShuffleSplit(1, test_size=wanted, random_state=split.seed)
        held_out[next(splitter.split(held_out))[1]] = True
    return held_out


def _drawn_test_rows(size: int, split: Split) -> Rows:
    """One point from each run of 1/share, so that adding a point changes no other's role.

    The first is among the first three points, so that any three points have a test row.
    """
    edges = np.ceil(np.arange(size + 1) / split.test_share).astype(int)
    choices = np.diff(edges)
    choices[0] = min(choices[0], 3)
    rows = edges[:-1] + (np.random.default_rng(split.seed).random(size) * choices).astype(int)
    return rows[rows < size]


@dataclass(frozen=True, eq=False)
class Classes:
    """The class, 0 or 1, of each point of a sample."""

    name: str
    values: tuple[str | float, ...]  # what the data calls the two classes
    train: Floats
    test: Floats


@dataclass(frozen=True, eq=False)
class Sample:
    """Two columns without their incomplete rows, split into training and test points."""

    key: Hashable
    names: tuple[str, str]
    x: Floats
    y: Floats
    x_test: Floats
    y_test: Floats
    rows: Rows  # where in the data set each training point stands
    dropped: int
    dates: tuple[str, ...] = ()  # those of the names that are dates
    words: tuple[str, ...] = ()  # where y is a category, the two values that count as 0 and 1
    classes: Classes | None = None


def sample_of(
    dataset: Dataset, x_name: str, y_name: str, split: Split, label: str | None = None
) -> Sample:
    """`label` names a column of two classes. If that is y too, then y is 0 or 1."""
    key = ("sample", dataset.key, x_name, y_name, split, label)

    def build() -> Sample:
        x = dataset.column(x_name)
        y = dataset.indicator(y_name) if y_name == label else dataset.column(y_name)
        outcome = dataset.indicator(label) if label else y
        complete = np.isfinite(x) & np.isfinite(y) & np.isfinite(outcome)
        held_out = test_rows(dataset, split)
        train, test = np.flatnonzero(complete & ~held_out), np.flatnonzero(complete & held_out)
        if len(train) < 2:
            raise InputError(
                f"A fit needs at least 2 training rows with both {x_name} and {y_name}, and this "
                f"data has {count(len(train), 'such row')}."
            )
        check_magnitude(x_name, x[complete])
        check_magnitude(y_name, y[complete])
        dates = tuple(name for name in dataset.dates if name in (x_name, y_name))
        dropped = int((~complete).sum())
        words = () if y_name in dataset.numeric else dataset.classes(y_name)
        classes = None
        if label:
            classes = Classes(label, dataset.classes(label), outcome[train], outcome[test])
        points = x[train], y[train], x[test], y[test]
        return Sample(key, (x_name, y_name), *points, train, dropped, dates, words, classes)

    return remember(key, build)


def check_magnitude(name: str, values: Floats) -> None:
    largest, spread = np.abs(values).max(), values.max() / 2 - values.min() / 2
    if largest > LARGEST or 0 < spread < SMALLEST_SPREAD:
        raise InputError(
            f"{name} has values of size {format_number(largest)}, too extreme to square safely."
            f" Change its units so that they lie between {format_number(SMALLEST_SPREAD)} and"
            f" {format_number(LARGEST)}."
        )


def thin(x: Floats, y: Floats, most: int) -> Rows:
    """At most `most` points to draw: a fixed random choice, and the outliers that it would miss."""
    if len(x) <= most:
        return np.arange(len(x))
    side = 32
    across, up = (
        (v - v.min()) / (np.ptp(v) or 1) * (side - 1) for v in np.clip([x, y], -1e150, 1e150)
    )
    cells = across.astype(int) * side + up.astype(int)
    lonely = np.argsort(np.minimum(np.bincount(cells), 255).astype(np.uint8)[cells], kind="stable")[
        : most // 16
    ]
    kept = np.union1d(lonely, [x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    drawn = np.random.default_rng(0).choice(len(x), most, replace=False)
    return np.union1d(kept, drawn[~np.isin(drawn, kept)][: most - len(kept)])

"""Error against degree, for all the training rows or only some."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Rows, spaced
from ..cache import remember
from ..data.splits import Sample
from ..metrics import mean_square, without_rounding
from .fits import PolynomialFits, fit_polynomials

MAX_DEGREE = 20
DISTINCT_FIRST = 30  # samples up to this size have distinct x where the data allows


def draw_order(x: Floats, number: int, size: int | None = None) -> Rows:
    """Row numbers in a random order that begins with distinct values of x.

    A sample of any size is a prefix of it, so a larger sample holds the smaller ones.
    """
    order = np.random.default_rng([11, number]).permutation(len(x))
    head = order[:5000]
    first = np.sort(np.unique(x[head], return_index=True)[1])[:DISTINCT_FIRST]
    return np.concatenate([order[first], np.delete(order, first)])[:size]


def subsample(sample: Sample, size: int, number: int) -> tuple[Sample, Rows]:
    """Train on `size` rows. Returns the smaller sample and the rows that nothing uses.

    Where the split has no test rows, the rows left over serve as test rows.
    """
    if size >= len(sample.x):
        return sample, np.arange(0)
    order = remember(("order", sample.key, number), lambda: draw_order(sample.x, number))
    kept, rest = order[:size], order[size:]
    smaller = replace(
        sample,
        key=(sample.key, size, number),
        x=sample.x[kept],
        y=sample.y[kept],
        rows=sample.rows[kept],
    )
    if len(sample.x_test):
        return smaller, rest
    return replace(smaller, x_test=sample.x[rest], y_test=sample.y[rest]), np.arange(0)


@dataclass(frozen=True, eq=False)
class Errors:
    """The MSE at each degree that the training x determine."""

    fits: PolynomialFits
    train: Floats
    test: Floats | None

    def train_at(self, degree: int) -> float:
        """The training MSE. Above the highest determined degree, it falls no further."""
        return float(self.train[: degree + 1][-1])

    @property
    def best(self) -> int | None:
        """The lowest degree whose test error is, but for rounding, the lowest."""
        if self.test is None:
            return None
        return int(np.argmax(self.test <= self.test.min() * (1 + 1e-9)))


def errors_of(sample: Sample) -> Errors:
    fits = fit_polynomials(sample.x, sample.y, MAX_DEGREE)
    known, test = fits.determined + 1, None
    if len(sample.x_test):
        with np.errstate(over="ignore", invalid="ignore"):
            residuals = fits.predict(sample.x_test)[:, :known] - sample.y_test[:, None]
        test = mean_square(residuals, sample.y)
    return Errors(fits, without_rounding(fits.train_mse[:known], sample.y), test)


def errors_by_degree(sample: Sample) -> Errors:
    return remember(("errors", sample.key), lambda: errors_of(sample))


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """Median errors (sizes, MAX_DEGREE + 1) over `repeats` samples; NaN where undetermined."""

    sizes: Rows
    train: Floats
    test: Floats
    repeats: int


def learning_curve(sample: Sample) -> LearningCurve:
    rows = len(sample.x)
    sizes = spaced(2, rows, 13, log=True)
    repeats = 1 if rows > 5000 else 3 if rows > 1000 else 7
    found = np.full((2, repeats, len(sizes), MAX_DEGREE + 1), np.nan)
    for repeat in range(repeats):
        for index, size in enumerate(sizes):
            errors = errors_of(subsample(sample, int(size), repeat)[0])
            found[0, repeat, index, : len(errors.train)] = errors.train
            if errors.test is not None:
                found[1, repeat, index, : len(errors.test)] = errors.test
    train, test = np.median(found, axis=1)
    return LearningCurve(sizes, train, test, repeats)

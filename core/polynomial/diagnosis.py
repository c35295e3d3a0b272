"""What the errors show about one degree, and about more rows.

Test errors are partly luck, so a cause is named only where the training rows point the same way.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from ..arrays import Floats
from ..cache import remember
from ..data.splits import Sample
from ..metrics import NEGLIGIBLE, is_constant, r_squared, without_rounding
from .by_degree import LearningCurve, errors_by_degree

FEWEST_TEST_ROWS = 5
NEAR, ALIKE = 1.05, 1.25  # ratios of two MSEs


def diagnose(sample: Sample, degree: int) -> str:
    """The first of these that holds, where `best` is the degree with the lowest test error.

    constant     y is the same in every training row.
    untested     There are no test rows.
    underfits    Not `NEAR` a higher `best`, and there is a `remedy`.
    overfits     Worse than a lower `best` by more than luck, and leave-one-out agrees.
    few          There are too few test rows to say more.
    poor         The test R² is not above 0.
    behind       Worse than `best` by more than luck, for no cause that can be named.
    unconfirmed  The training rows show no pattern, or leave-one-out prefers another degree.
    fits         `NEAR` the lowest test error.
    close        Within luck of it.
    """
    errors, rows = errors_by_degree(sample), len(sample.x)
    train, test, best = errors.train, errors.test, errors.best
    if is_constant(sample.y):
        return "constant"
    if test is None or best is None:
        return "untested"

    def within(ratio: float, found: Floats) -> bool:
        return bool(found[degree] <= ratio * found.min() + NEGLIGIBLE * train[0])

    # With normal residuals, the MSE of m rows has a standard error of √(2/m) of its size.
    luck = max(NEAR, 1 + np.sqrt(2 / len(sample.x_test)))
    left_out = _leave_one_out(sample)
    if degree < best and not within(NEAR, test) and remedy(sample, degree) is not None:
        return "underfits"
    if degree > best and not within(luck, test) and left_out[degree] >= left_out[best]:
        return "overfits"
    if len(sample.x_test) < FEWEST_TEST_ROWS:
        return "few"
    if degree == 0 or r_squared(test[degree], sample.y_test) <= 0:
        return "poor"
    if not within(luck, test):
        return "behind"
    if not (_improves(train, 0, degree, rows) and within(ALIKE, left_out)):
        return "unconfirmed"
    return "fits" if within(NEAR, test) else "close"


def remedy(sample: Sample, degree: int) -> int | None:
    """The higher degree with the lowest test error, of those that are better by every measure.

    The F test alone is misled by a few wild rows, which leave-one-out exposes.
    """
    errors, left_out = errors_by_degree(sample), _leave_one_out(sample)
    test = errors.test
    assert test is not None
    better = [
        higher
        for higher in range(degree + 1, len(test))
        if NEAR * test[higher] < test[degree]
        and NEAR * left_out[higher] < left_out[degree]
        and _improves(errors.train, degree, higher, len(sample.x))
    ]
    return min(better, key=lambda higher: test[higher], default=None)


def _improves(train: Floats, lower: int, higher: int, rows: int) -> bool:
    """The F test: do the higher degree's terms remove more training error than noise would?"""
    freedom = rows - higher - 1
    if freedom < 1 or train[higher] == 0:
        return bool(freedom > 0 and train[lower] > 0)
    ratio = (train[lower] / train[higher] - 1) * freedom / (higher - lower)
    return bool(special.fdtrc(higher - lower, freedom, ratio) < 0.01)


def _leave_one_out(sample: Sample) -> Floats:
    """The MSE of r/(1 − leverage) at each degree; ∞ where one row alone fixes a coefficient."""

    def compute() -> Floats:
        fits = errors_by_degree(sample).fits
        residuals, kept, found = sample.y.copy(), np.ones(len(sample.y)), []
        for column, weight in zip(fits.basis.at(sample.x).T, fits.weights, strict=True):
            residuals -= weight * column
            kept -= column**2 / len(column)
            found.append(np.mean((residuals / kept) ** 2) if kept.min() > 1e-9 else np.inf)
        return without_rounding(np.array(found), sample.y)

    return remember(("left out", sample.key), compute)


@dataclass(frozen=True)
class Trend:
    """How a learning curve ends. The other fields are places among its sizes.

    From `half` to `last` the test error "falls", "rises" or is "level". It has "settled" if it
    is level and has also met the training error, which more rows only raise.
    """

    kind: str
    first: int
    half: int
    last: int


def trend_of(curve: LearningCurve, degree: int) -> Trend | None:
    """None where fewer than two sizes have a test error."""
    train, test, sizes = curve.train[:, degree], curve.test[:, degree], curve.sizes
    known = np.flatnonzero(~np.isnan(test))
    if len(known) < 2:
        return None
    earlier, last = known[:-1], int(known[-1])
    half = int(earlier[np.abs(sizes[earlier] - sizes[last] / 2).argmin()])
    # With barely more rows than coefficients the error is huge, and shows no trend.
    first = min(half, int(next((k for k in earlier if sizes[k] > 3 * degree), earlier[0])))
    if test[half] > 1.1 * test[last]:
        kind = "falls"
    elif test[last] > 1.1 * test[half]:
        kind = "rises"
    else:
        # Least squares is about (degree + 1)/rows above the error that endless rows would give.
        met = test[last] <= ALIKE * train[last] and sizes[last] >= 20 * (degree + 1)
        kind = "settled" if met else "level"
    return Trend(kind, first, half, last)

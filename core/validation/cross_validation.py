"""Cross-validation of polynomial fits, with any scikit-learn splitter."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import (
    KFold,
    LeaveOneOut,
    PredefinedSplit,
    RepeatedKFold,
    ShuffleSplit,
)

from ..arrays import Floats, Rows
from ..errors import InputError
from ..metrics import without_rounding
from ..polynomial.fits import checked_points
from ..priority import Busy, give_way
from .fold_downdates import CHUNK, Folds


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Held-out errors of some candidates, ordered from the simplest model to the most flexible."""

    fold_mse: Floats  # (folds, candidates), NaN for an undetermined degree, ∞ for an overflow
    mse: Floats  # (candidates,): the mean over folds
    repeats: int = 1
    row_error: Floats | None = None  # with one fold: the standard error over its rows

    @property
    def standard_error(self) -> Floats:
        """The standard error of one round of k folds. Repeats reuse rows, so do not shrink it."""
        error = self.row_error
        if error is None:
            rounds = self.fold_mse.reshape(self.repeats, -1, len(self.mse))
            error = _standard_error(rounds, self.mse)
        return np.where(np.isinf(error), np.nan, error)

    @property
    def last_scored(self) -> int:
        """The last candidate before any whose error is undefined or infinite; −1 for none."""
        return int(np.isfinite(self.mse).cumprod().sum()) - 1

    def running_mean(self, candidate: int) -> Floats:
        """(folds,): the candidate's mean error over the first fold, the first two, and so on."""
        return np.cumsum(self.fold_mse[:, candidate]) / np.arange(1, len(self.fold_mse) + 1)

    def best(self, first: int = 0) -> int:
        """The candidate with the lowest error, from `first` on; of equals, the simplest."""
        return self._simplest_within(0.0, first)

    def one_standard_error(self, first: int = 0) -> int:
        """The simplest candidate whose error is within one standard error of the lowest."""
        return self._simplest_within(np.nan_to_num(self.standard_error[self.best(first)]), first)

    def _simplest_within(self, margin: float, first: int) -> int:
        mse = self.mse[first:]
        if np.isnan(mse).all():
            return 0
        return first + int(np.argmax(mse <= np.nanmin(mse) * (1 + 1e-9) + margin))


def _standard_error(rounds: Floats, mean: Floats) -> Floats:
    """The standard error of one round's mean. `rounds` is (rounds, k, candidates); NaN if k = 1."""
    k, unit = rounds.shape[1], np.where(mean > 0, mean, 1.0)  # squares of huge errors overflow
    with np.errstate(all="ignore"):
        return unit * np.sqrt((rounds / unit).var(axis=1).mean(axis=0) / (k - 1))


def cross_validate(
    x: ArrayLike, y: ArrayLike, max_degree: int, splitter: Any, groups: ArrayLike | None = None
) -> CrossValidation:
    """The held-out mean squared error of each polynomial degree from 0 to `max_degree`.

    Args:
        x, y: The points, each of shape (n,).
        max_degree: The highest degree.
        splitter: Any scikit-learn splitter, such as `KFold(5)` or `LeaveOneOut()`.
        groups: The group of each point, of shape (n,), for a splitter such as `GroupKFold`.

    Returns:
        The errors. `fold_mse` has shape (folds, max_degree + 1), `mse` is its mean over the
        folds, and `best()` is the degree with the lowest.

    Raises:
        InputError: The points cannot be fitted, or cannot be split that way.

    Example:
        >>> from sklearn.model_selection import KFold
        >>> x = np.arange(12.0)
        >>> errors = cross_validate(x, x**2, max_degree=4, splitter=KFold(3))
        >>> errors.fold_mse.shape, errors.best()
        ((3, 5), 2)
    """
    if isinstance(splitter, str) or not hasattr(splitter, "split"):
        raise InputError(f"The splitter must be scikit-learn's, as KFold(5) is, not {splitter!r}.")
    return validate(Folds.of(*checked_points(x, y, max_degree), max_degree), splitter, groups)


def validate(folds: Folds, splitter: Any, groups: ArrayLike | None = None) -> CrossValidation:
    n = len(folds.x)
    if isinstance(splitter, LeaveOneOut) and n > 1:
        errors = without_rounding(folds.leave_one_out(), folds.y)
        return CrossValidation(errors, errors.mean(axis=0))
    found: list[Floats] = []
    waiting: list[Rows] = []

    def solve_waiting() -> None:
        if waiting:
            found.append(folds.errors(waiting))
            waiting.clear()

    try:
        for train, test in splitter.split(folds.x, folds.y, groups):
            give_way()
            if len(train) + len(test) == n:
                waiting.append(test)
                if len(waiting) * max(len(test), 20) >= CHUNK:
                    solve_waiting()
            else:  # some rows are in neither part, as with TimeSeriesSplit
                solve_waiting()
                found.append(folds.direct_error(train, test)[None])
    except Busy:
        raise
    except ValueError as error:
        raise InputError(f"These {n:,} rows cannot be split that way. {error}") from None
    solve_waiting()
    if not found:
        raise InputError("The splitter holds no rows out.")
    errors, row_error = without_rounding(np.concatenate(found), folds.y), None
    if len(errors) == 1:
        with np.errstate(over="ignore", invalid="ignore"):
            squares = (folds.direct(train, folds.x[test]) - folds.y[test, None]) ** 2
        row_error = _standard_error(without_rounding(squares, folds.y)[None], errors[0])
    return CrossValidation(
        errors, errors.mean(axis=0), getattr(splitter, "n_repeats", 1), row_error
    )


@dataclass(frozen=True)
class Scheme:
    """A way to validate: "holdout", "kfold", "loo" or "repeated"."""

    method: str
    folds: int
    repeats: int
    validation_rows: int
    seed: int

    def reshuffled(self, method: str, times: int) -> Scheme:
        """This method with a later seed. Leave-one-out's folds do not depend on the seed."""
        seed = 0 if method == "loo" else (self.seed + times) % 2**32
        return replace(self, method=method, seed=seed)

    def splitter(self, fixed: np.ndarray | None = None) -> Any:
        """`fixed` says which rows are the validation rows, where they are not to be drawn."""
        if self.method == "loo":
            return LeaveOneOut()
        if self.method == "kfold":
            return KFold(self.folds, shuffle=True, random_state=self.seed)
        if self.method == "repeated":
            return RepeatedKFold(
                n_splits=self.folds, n_repeats=self.repeats, random_state=self.seed
            )
        if fixed is not None:
            return PredefinedSplit(np.where(fixed, 0, -1))
        return ShuffleSplit(1, test_size=self.validation_rows, random_state=self.seed)

"""Cross-validates models of several features, and compares two of them on the same folds."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

import numpy as np
from scipy import special
from scipy.linalg import lapack
from sklearn.model_selection import KFold

from ..arrays import Floats, Rows
from ..least_squares import SquaredError
from ..metrics import without_rounding
from ..priority import give_way
from .design import Design
from .regression import WorkingColumns

FOLDS = 5
FEWEST_ROWS = 3  # so that every fold leaves two rows to fit
MOST_ROWS = 25_000
FEWEST_TO_JUDGE = 20  # rows; with fewer, their errors say too little about the size of luck
CONFIDENCE = 0.95
# Each row also shapes the fits that predict the others, so the rows' errors are not independent.
# Between two nearly equal models, that doubles the variance of the gap.
OVERLAP = 2


@dataclass(frozen=True, eq=False)
class Folding:
    """Training rows, dealt into folds."""

    rows: Rows
    fold: Rows  # of each of `rows`, from 0
    available: int  # the number of rows that these were drawn from

    @property
    def count(self) -> int:
        return min(FOLDS, len(self.rows))


def shared_folds(designs: list[Design], seed: int) -> Folding | None:
    """Folds of the training rows that all the designs can use. None if there are too few."""
    rows = reduce(
        lambda some, others: some[np.isin(some, others)], (design.train for design in designs)
    )
    available = len(rows)
    if available < FEWEST_ROWS:
        return None
    if available > MOST_ROWS:
        rows = np.sort(np.random.default_rng(seed).choice(rows, MOST_ROWS, replace=False))
    folding = Folding(rows, np.empty(len(rows), int), available)
    splitter = KFold(folding.count, shuffle=True, random_state=seed)
    for number, (_, held) in enumerate(splitter.split(rows)):
        folding.fold[held] = number
    return folding


@dataclass(frozen=True, eq=False)
class HeldOut:
    """How a model predicts each row when it is fitted without that row's fold."""

    folding: Folding
    squares: Floats  # each row's squared error, in the target's own units; ∞ for an overflow
    mse: float  # the mean of the folds' MSEs
    unseen: int  # rows with a level that the other folds lack
    undetermined: int  # rows for which equally good fits to the other folds predict differently


def held_out_errors(design: Design, folding: Folding) -> HeldOut:
    predicted, unseen, undetermined = np.empty(len(folding.rows)), 0, 0
    for number in range(folding.count):
        give_way()
        held = folding.fold == number
        fold = design.relearnt(folding.rows[~held], folding.rows[held])
        predicted[held], new, open_ended = _predict(fold)
        unseen, undetermined = unseen + new, undetermined + open_ended
    back = np.exp if design.model.log_target else np.asarray
    with np.errstate(over="ignore", invalid="ignore"):
        actual = back(design.y[folding.rows])
        squares = (back(predicted) - actual) ** 2
        squares[np.isnan(squares)] = np.inf
        mse = np.array(np.mean(np.bincount(folding.fold, squares) / np.bincount(folding.fold)))
    return HeldOut(folding, squares, float(without_rounding(mse, actual)), unseen, undetermined)


@np.errstate(over="ignore", invalid="ignore")
def _predict(fold: Design) -> tuple[Floats, int, int]:
    """Predictions for the fold's held-out rows, and how many are unseen and undetermined."""
    working, owners = WorkingColumns.of(fold), fold.owners
    X, held = working.matrix_of(fold.train), working.matrix_of(fold.test)
    unseen = np.zeros(len(held), bool)
    for encoder in fold.encoders:
        if encoder.level_of is not None:
            # The mean of the columns predicts the average level, whichever level is dropped.
            levels = encoder.level_of[fold.source[encoder.term.column, True]]
            new = ~np.isin(levels[fold.test], levels[fold.train])
            if new.any():
                run = slice(owners.index(encoder), owners.index(encoder) + len(encoder.names))
                held[new, run] = X[:, run].mean(axis=0)
                unseen |= new
    give_way()
    factor = _triangle(np.vstack([X.T, fold.y[fold.train]]).T)
    objective = SquaredError.of(factor[:, :-1], factor[:, -1])
    flat = objective.flat_directions.T
    sizes = np.maximum(np.abs(held), np.linalg.norm(factor[:, :-1], axis=0) / np.sqrt(len(X)))
    undetermined = (np.abs(held @ flat) > 1e-6 * (sizes @ np.abs(flat))).any(axis=1)
    predicted = held @ objective.optimum(np.zeros(objective.dimension))
    return predicted, int(unseen.sum()), int(undetermined.sum())


def _triangle(rows: Floats) -> Floats:
    """R of the QR factorisation. LAPACK's recursive form is the quickest for a tall matrix."""
    size = min(rows.shape)
    return np.triu(lapack.dgeqrt(min(size, 16), rows, overwrite_a=True)[0][:size])


@dataclass(frozen=True)
class Difference:
    """One model's cross-validated RMSE minus another's, and how large a gap luck could make."""

    kind: Literal["lower", "higher", "luck", "few_rows", "same", "overflow"]
    gap: float = np.nan
    margin: float = np.nan


def compare(model: HeldOut, other: HeldOut) -> Difference:
    """A paired t test on each row's two squared errors, which must come from the same folds."""
    largest, n = max(model.mse, other.mse), len(model.squares)
    if largest == np.inf:
        return Difference("overflow")
    if abs(model.mse - other.mse) <= 1e-8 * largest:
        return Difference("same", 0.0)
    first, second = float(np.sqrt(model.mse)), float(np.sqrt(other.mse))
    gap = first - second
    if n < FEWEST_TO_JUDGE:
        return Difference("few_rows", gap)
    # Squares of huge errors overflow, so they are scaled first.
    error = np.sqrt(OVERLAP * np.var((model.squares - other.squares) / largest, ddof=1) / n)
    # a − b = (a² − b²)/(a + b) turns a margin for the MSEs into one for the RMSEs.
    margin = special.stdtrit(n - 1, (1 + CONFIDENCE) / 2) * error * (largest / (first + second))
    return Difference(
        "luck" if abs(gap) <= margin else "lower" if gap < 0 else "higher", gap, float(margin)
    )

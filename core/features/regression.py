"""Least squares on a design matrix: coefficients, their errors, and any exact dependence."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Rows
from ..least_squares import SquaredError
from ..metrics import mean_square
from ..polynomial.fits import Basis, orthonormal_basis, substitute
from .design import Design, Source
from .inference import Summary, summarise


@dataclass(frozen=True, eq=False)
class WorkingColumns:
    """The columns W = Φ·`mixing` that are actually solved: the same span, with more digits.

    Powers of a year are so alike that rounding would look like dependence, so each run of powers
    is replaced by orthogonal polynomials. Where the model has no constant, they are x·qₖ(x).
    """

    design: Design
    bases: dict[int, Basis]  # by the first column of each run
    ones: Floats  # Φ·ones = 1 in every row; all zero where the model has no constant
    mixing: Floats

    @classmethod
    def of(cls, design: Design) -> WorkingColumns:
        owners, mixing, bases = design.owners, np.eye(len(design.names)), {}
        whole = design.constant
        ones = np.isin(range(len(owners)), whole).astype(float)
        for encoder in design.encoders:
            if encoder.term.kind != "powers":
                continue
            first, degree = owners.index(encoder), len(encoder.names)
            x, needed = (
                design.source[encoder.term.column, False][design.train],
                degree - (not whole),
            )
            basis, _ = orthonormal_basis(x, needed)
            if basis.degree < needed:
                continue  # too few distinct values: these powers really are dependent
            bases[first] = basis
            in_x = substitute(basis.powers(), -basis.mean / basis.sd, 1 / basis.sd)
            run = slice(first, first + degree)
            if whole:
                mixing[:, run] = np.outer(ones, in_x[0, 1:])
            mixing[run, run] = in_x[1:, 1:] if whole else in_x
        return cls(design, bases, ones, mixing)

    def matrix(self, source: Source, size: int) -> Floats:
        matrix = self.design.matrix(source, size)
        for first, basis in self.bases.items():
            x = matrix[:, first].copy()
            columns = basis.at(x)[:, 1:] if self.ones.any() else basis.at(x) * x[:, None]
            matrix[:, first : first + columns.shape[1]] = columns
        return matrix

    def matrix_of(self, rows: Rows) -> Floats:
        return self.matrix(self.design.rows(rows), len(rows))


@dataclass(frozen=True, eq=False)
class Regression:
    working: WorkingColumns
    weights: Floats  # of the working columns
    summary: Summary  # of Φ's columns; with dependence, one of many solutions
    rank: int
    condition: float
    gram: Floats  # ΦᵀΦ
    dependences: Floats  # (k, columns): each row v has Φ·v = 0, and as few entries as may be
    fitted: Floats
    predicted: Floats  # for the test rows

    @property
    def design(self) -> Design:
        return self.working.design

    @property
    def dependent(self) -> np.ndarray:
        """Whether each column takes part in a dependence."""
        return np.any(self.dependences, axis=0)

    @property
    def gram_without_rounding(self) -> Floats:
        """ΦᵀΦ, with exactly 0 for each pair of columns that are orthogonal but for rounding."""
        lengths = np.sqrt(np.diag(self.gram))
        return np.where(np.abs(self.gram) < 1e-12 * np.outer(lengths, lengths), 0.0, self.gram)

    @property
    def estimates_without_rounding(self) -> Floats:
        """A coefficient that moves the predictions by no more than the rounding of y is 0 here."""
        estimates, y = self.summary.estimates, self.design.y[self.design.train]
        effects = np.abs(estimates) * np.sqrt(np.diag(self.gram))
        return estimates * (effects > 1e-14 * np.linalg.norm(y))

    def residuals(self) -> tuple[Floats, Floats]:
        """Actual − predicted, for the training and the test rows. An exact fit gives zeros."""
        design, (train, test) = self.design, self.errors()
        return (
            (design.y[design.train] - self.fitted) * bool(train),
            (design.y[design.test] - self.predicted) * bool(test),
        )

    def predict(self, source: Source, size: int) -> Floats:
        return self.working.matrix(source, size) @ self.weights

    def errors(self, own_units: bool = False) -> tuple[float, float | None]:
        """Train and test MSE; with `own_units`, of a logged target turned back by exp."""
        design = self.design
        back = np.exp if own_units and design.model.log_target else np.asarray

        def mse(rows: Rows, predictions: Floats) -> float:
            with np.errstate(over="ignore"):
                actual = back(design.y[rows])
                return float(mean_square(back(predictions) - actual, actual))

        test = mse(design.test, self.predicted) if len(design.test) else None
        return mse(design.train, self.fitted), test


def regress(design: Design) -> Regression:
    working, y = WorkingColumns.of(design), design.y[design.train]
    objective = SquaredError.of(working.matrix_of(design.train), y)
    weights = objective.optimum(np.zeros(objective.dimension))
    fitted = objective.rows[:, :-1] @ weights
    root, inverse = objective.factor[:-1, :-1], working.mixing @ objective.inverse_root
    if working.bases:
        matrix = design.matrix_of(design.train)
        gram = matrix.T @ matrix
    else:
        gram = root.T @ root
    lengths = np.sqrt(np.diag(gram))
    dependences = _sparse(
        objective.flat_directions @ working.mixing.T, np.where(lengths > 0, lengths, 1)
    )
    rank = objective.dimension - len(dependences)
    spreads = np.where(np.any(dependences, axis=0), np.nan, np.linalg.norm(inverse, axis=1))
    summary = summarise(working.mixing @ weights, spreads, y - fitted, y, rank)
    # Each extreme singular value is found where it is the largest, which keeps its digits.
    largest = np.sqrt(np.linalg.eigvalsh(gram)[-1])
    condition = np.inf if len(dependences) else float(largest * np.linalg.norm(inverse, 2))
    predicted = working.matrix_of(design.test) @ weights
    return Regression(
        working, weights, summary, rank, condition, gram, dependences, fitted, predicted
    )


def _sparse(directions: Floats, lengths: Floats) -> Floats:
    """Row-reduce null directions from the last column back, so that each names one dependence."""
    rows = np.linalg.qr((directions * lengths).T)[0].T.copy()
    done = 0
    for column in reversed(range(rows.shape[1])):
        if done == len(rows) or np.abs(rows[done:, column]).max() < 1e-7:
            continue
        best = done + int(np.abs(rows[done:, column]).argmax())
        rows[[done, best]] = rows[[best, done]]
        pivot = rows[done] / rows[done, column]
        rows -= np.outer(rows[:, column], pivot)
        rows[done], done = pivot, done + 1
    rows[np.abs(rows) < 1e-9 * np.abs(rows).max(axis=1, keepdims=True, initial=0)] = 0.0
    rows /= lengths
    firsts = rows[np.arange(len(rows)), (rows != 0).argmax(axis=1)]
    return (rows / firsts[:, None])[::-1]

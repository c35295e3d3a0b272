"""Many fits to nearly the same rows, each for the cost of the rows that it leaves out.

In a basis Q that is orthonormal on all rows, a fold's normal equations are those of all rows less
the held-out rows' share. The basis is only a choice of coordinates: the curve that results is the
one that the fold's training rows give alone. Where the subtraction would lose digits, as when the
fold holds out an extreme x, the fold is solved again, or fitted directly.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Rows
from ..polynomial.fits import Basis, fit_polynomials, orthonormal_basis
from ..polynomial.ridge_lasso import Penalised, ridge_coefficients

# A direction that keeps less than this share of its weight has lost too many digits.
LEAST_KEPT = 1e-7
LEAST_MENDED = 1e-12  # Down to this share, solving the fold again recovers the digits.
CHUNK = 4000  # rows worked on together: few enough to stay in the processor's cache


def _overflow_as_infinity(predictions: Floats) -> Floats:
    """∞ − ∞ gives NaN, which here is kept for a degree that the rows do not determine."""
    return np.where(np.isnan(predictions), np.inf, predictions)


@dataclass(frozen=True, eq=False)
class Folds:
    """Candidates are the degrees up to `degree` or, with `strengths`, ridge fits of that degree."""

    x: Floats
    y: Floats
    degree: int
    strengths: Floats | None
    basis: Basis
    table: Floats  # [Q, y − ȳ], with a last row of zeros that pads short folds
    moments: Floats  # tableᵀ·table

    @classmethod
    def of(cls, x: Floats, y: Floats, degree: int, strengths: Floats | None = None) -> Folds:
        table = np.empty((degree + 2, len(x) + 1))
        basis, _ = orthonormal_basis(x, degree, out=table[:, :-1])
        table = table[: basis.degree + 2]
        table[-1, :-1], table[:, -1] = y - y.mean(), 0.0
        return cls(x, y, degree, strengths, basis, table.T, table @ table.T)

    @property
    def candidates(self) -> int:
        return self.degree + 1 if self.strengths is None else len(self.strengths)

    def errors(self, held_out: Sequence[Rows] | Rows) -> Floats:
        """(folds, candidates): each fold's held-out MSE, NaN for a degree it cannot determine."""
        rows, sizes = self._gather(held_out)
        weights, kept, inverse = self._solve(self.moments - rows.mT @ rows, sizes)
        mse = self._score(rows, sizes, weights)
        for fold in np.flatnonzero(kept < LEAST_KEPT).tolist():
            if self.strengths is None and kept[fold] > LEAST_MENDED:
                mse[fold] = self._mended_error(held_out[fold], inverse[fold])
            else:
                mse[fold] = self.direct_error(self._others(held_out[fold]), held_out[fold])
        return mse

    def _score(self, rows: Floats, sizes: Rows, weights: Floats) -> Floats:
        residuals = rows[:, :, :-1] @ weights
        residuals -= rows[:, :, -1:]
        mse = np.full((len(sizes), self.candidates), np.nan)
        mse[:, : weights.shape[2]] = np.einsum("fic,fic->fc", residuals, residuals) / sizes[:, None]
        return mse

    def _mended_error(self, held_out: Rows, inverse: Floats) -> Floats:
        """Solve again with no subtraction, in the nearly orthonormal basis of the first attempt."""
        turn = np.eye(len(inverse) + 1)
        turn[:-1, :-1] = inverse
        training = np.ones(len(self.table))
        training[held_out] = 0.0
        moments = np.zeros_like(turn)
        for at in range(0, len(training), CHUNK):
            part = turn @ self.table[at : at + CHUNK].T
            part *= training[at : at + CHUNK]
            moments += part @ part.T
        sizes, rows = np.array([len(held_out)]), self.table[held_out] @ turn.T
        return self._score(rows[None], sizes, self._solve(moments[None], sizes)[0])[0]

    def weights(self, held_out: Sequence[Rows] | Rows, candidate: int) -> Floats:
        """(folds, basis.degree + 1): each fold's fit, in the basis."""
        rows, sizes = self._gather(held_out)
        weights, kept, _ = self._solve(self.moments - rows.mT @ rows, sizes)
        found = weights[:, :, candidate].copy()
        found[:, 0] += self.y.mean()
        for fold in np.flatnonzero(kept < LEAST_KEPT).tolist():
            curve = self.direct(self._others(held_out[fold]), self.x)[:, candidate]
            found[fold] = curve @ self.table[:-1, :-1] / len(self.x)
        return found

    def direct(self, train: Rows, at: Floats) -> Floats:
        """(len(at), candidates): predictions from a fit to the training rows alone."""
        x, y = self.x[train], self.y[train]
        with np.errstate(over="ignore", invalid="ignore"):
            if self.strengths is not None:
                problem = Penalised.of(x, y, self.degree)
                return _overflow_as_infinity(problem.predict(at, problem.ridge(self.strengths)))
            fits = fit_polynomials(x, y, self.degree)
            predictions = _overflow_as_infinity(fits.predict(at))
        predictions[:, fits.determined + 1 :] = np.nan
        return predictions

    def direct_error(self, train: Rows, test: Rows) -> Floats:
        with np.errstate(over="ignore"):
            return ((self.direct(train, self.x[test]) - self.y[test, None]) ** 2).mean(axis=0)

    def leave_one_out(self) -> Floats:
        """(rows, candidates). Without a penalty, a row's held-out residual is r/(1 − leverage)."""
        n, each = len(self.x), np.arange(len(self.x))[:, None]
        if self.strengths is not None:
            return np.concatenate([self.errors(each[at : at + 1000]) for at in range(0, n, 1000)])
        values, residual = self.table[:-1, :-1].T, self.table[:-1, -1].copy()
        squares, kept = np.full((self.candidates, n), np.nan), np.ones(n)
        with np.errstate(divide="ignore", invalid="ignore"):
            for degree, column in enumerate(values):
                residual -= self.moments[degree, -1] / n * column
                kept -= column * column / n
                np.square(residual / kept, out=squares[degree])
        for row in np.flatnonzero(kept < LEAST_KEPT):
            squares[:, row] = self.direct_error(self._others(each[row]), each[row])
        return squares.T

    def _others(self, held_out: Rows) -> Rows:
        return np.delete(np.arange(len(self.x)), held_out)

    def _gather(self, held_out: Sequence[Rows] | Rows) -> tuple[Floats, Rows]:
        sizes = np.fromiter(map(len, held_out), int)
        padded = np.full((len(sizes), sizes.max()), -1)
        padded[np.arange(sizes.max()) < sizes[:, None]] = np.concatenate(held_out)
        return self.table.T.take(padded, axis=1).transpose(1, 2, 0), sizes

    def _solve(self, moments: Floats, sizes: Rows) -> tuple[Floats, Floats, Floats]:
        """From the training rows' moments: weights (folds, basis, candidates) that predict y − ȳ,
        about the least share that any direction keeps, and the inverse Cholesky factors."""
        n, width = len(self.x), self.basis.degree + 1
        moments = moments / n
        gram, pull = moments[:, :-1, :-1], moments[:, :-1, -1:]
        try:
            lower = np.linalg.cholesky(gram)
        except np.linalg.LinAlgError:  # some fold has lost a direction altogether
            lost = np.linalg.eigvalsh(gram)[:, 0] < LEAST_MENDED / 10
            gram[lost] = np.eye(width) * LEAST_MENDED / 10
            lower = np.linalg.cholesky(gram)
        inverse = np.linalg.inv(lower)
        kept = 1 / np.einsum("fij,fij->f", inverse, inverse)
        # Q·L⁻ᵀ is orthonormal on the fold's training rows, so the degrees again simply add up.
        projections = inverse @ pull
        if self.strengths is None:
            return np.cumsum(inverse.mT * projections.mT, axis=2), kept, inverse
        if self.basis.degree < self.degree:
            return np.zeros((len(sizes), width, self.candidates)), 0 * kept, inverse
        return self._ridge(lower, projections[:, :, 0], np.sqrt((n - sizes) / n)), kept, inverse

    def _ridge(self, lower: Floats, projections: Floats, share: Floats) -> Floats:
        """Ridge on powers of x that are standardised on each fold's own training rows."""
        assert self.strengths is not None
        folds, width = projections.shape
        means = lower[:, :, 0] / lower[:, :1, 0]  # of each basis column, on the training rows
        recurrence = self.basis.recurrence
        centre = means @ recurrence[:, 0]  # the training mean of z
        powers = np.zeros((folds, width, width))  # column k: (z − centre)ᵏ, in the basis
        powers[:, 0, 0] = 1.0
        for k in range(1, width):
            previous = powers[:, :, k - 1]
            powers[:, :, k] = previous[:, :-1] @ recurrence.T - centre[:, None] * previous
        # The first row of Lᵀ is the mean; the other rows describe the centred columns.
        root = (lower.mT @ powers)[:, 1:, 1:] / share[:, None, None]
        spreads = np.linalg.norm(root, axis=1)[:, None, :]
        found = ridge_coefficients(
            root / spreads, projections[:, 1:] / share[:, None], self.strengths
        )
        weights = (powers[:, :, 1:] / spreads) @ found
        weights[:, 0] += projections[:, :1] / lower[:, :1, 0] - np.einsum(
            "fi,fic->fc", means, weights
        )
        return weights

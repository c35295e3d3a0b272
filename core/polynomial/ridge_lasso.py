"""Ridge and lasso on standardised powers of x: minimise MSE + λ·penalty, intercept unpenalised."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import lars_path

from ..arrays import Floats
from ..cache import remember
from ..data.splits import Sample
from ..least_squares import triangular_factor
from ..metrics import about_mean, mean_square, without_rounding
from .columns import PolynomialColumns, polynomial_columns

RIDGE_SPAN = (1e-8, 1e3)
LASSO_DECADES = 5  # below the λ that removes every coefficient
OPTIMALITY = 1e-3  # a lasso fit counts as converged when its conditions hold to this share of λ

_warning_filters = Lock()  # Python's warning filters are shared by all threads.


def ridge_coefficients(root: Floats, target: Floats, strengths: Floats) -> Floats:
    """Minimisers (..., d, λ) of ‖root·β − target‖² + λ·‖β‖², for one problem or a stack."""
    left, singular, right = np.linalg.svd(root)
    pulled = np.einsum("...ij,...i->...j", left, target) * singular
    return right.mT @ (pulled[..., None] / (singular[..., None] ** 2 + strengths))


@dataclass(frozen=True, eq=False)
class Penalised:
    """The training problem, reduced so that MSE(β) = ‖root·β − target‖² + rest."""

    columns: PolynomialColumns
    intercept: float
    root: Floats
    target: Floats
    rest: float

    @classmethod
    def of(cls, x: Floats, y: Floats, degree: int) -> Penalised:
        columns = polynomial_columns(x, degree, "standardised")
        level, centred = about_mean(y)
        rows = np.column_stack([columns.at(x)[:, 1:], centred])
        factor = triangular_factor(rows) / np.sqrt(len(x))
        return cls(columns, level, factor[:-1, :-1], factor[:-1, -1], factor[-1, -1] ** 2)

    def ridge(self, strengths: Floats) -> Floats:
        """(degree, λ), with the penalty Σβ²."""
        return ridge_coefficients(self.root, self.target, strengths)

    @cached_property
    def largest_useful(self) -> float:
        """The λ from which the lasso sets every coefficient to zero."""
        return 2 * float(np.abs(self.target @ self.root).max()) or 1.0

    @cached_property
    def _lasso_knots(self) -> tuple[Floats, Floats]:
        # lars_path has absolute tolerances, so the problem is scaled until they do not matter.
        scale, d = 1e9 / self.largest_useful, len(self.target)
        lowest = self.largest_useful * 10.0 ** -(LASSO_DECADES + 2) * scale / (2 * d)
        with _warning_filters, warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)  # `lasso` checks every result
            alphas, _, path = lars_path(
                self.root, scale * self.target, method="lasso", alpha_min=lowest, max_iter=1000
            )
        return 2 * d * alphas[::-1] / scale, path[:, ::-1] / scale

    def lasso(self, strengths: Floats) -> Floats:
        """(degree, λ), with the penalty Σ|β|. A fit that fails the optimality conditions is NaN."""
        knots, path = self._lasso_knots
        found = np.array([np.interp(strengths, knots, row) for row in path])
        found[np.abs(found) < 1e-12 * np.abs(found).max(axis=0)] = 0.0
        pull = 2 * self.root.T @ (self.target[:, None] - self.root @ found) / strengths
        excess = np.where(found == 0, np.abs(pull) - 1, np.abs(pull - np.sign(found)))
        return np.where(excess.max(axis=0) <= OPTIMALITY, found, np.nan)

    def train_mse(self, coefficients: Floats) -> Floats:
        return ((self.root @ coefficients - self.target[:, None]) ** 2).sum(axis=0) + self.rest

    def predict(self, x: Floats, coefficients: Floats) -> Floats:
        """(n, λ)"""
        return self.intercept + self.columns.at(x)[:, 1:] @ coefficients


def penalised_for(sample: Sample, degree: int) -> Penalised:
    key = ("penalised", sample.key, degree)
    return remember(key, lambda: Penalised.of(sample.x, sample.y, degree))


@dataclass(frozen=True, eq=False)
class PenaltyPath:
    """Fits at some values of λ, and their MSEs. A lasso fit that has not converged is all NaN."""

    strengths: Floats
    coefficients: Floats  # (degree, λ)
    train: Floats
    test: Floats | None


def penalty_path(sample: Sample, degree: int, penalty: str, strengths: Floats) -> PenaltyPath:
    """Fit the penalty, "ridge" or "lasso", at each strength, and score each fit."""
    problem, test = penalised_for(sample, degree), None
    found = problem.ridge(strengths) if penalty == "ridge" else problem.lasso(strengths)
    train = without_rounding(problem.train_mse(found), sample.y)
    if len(sample.x_test):
        with np.errstate(all="ignore"):
            residuals = problem.predict(sample.x_test, found) - sample.y_test[:, None]
        test = np.where(np.isnan(train), np.nan, mean_square(residuals, sample.y))
    return PenaltyPath(strengths, found, train, test)

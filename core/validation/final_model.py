"""The model that validation chooses: refitted to all the training rows, and scored on the rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..cache import remember
from ..data.splits import Sample
from ..metrics import mean_square, r_squared
from ..polynomial.by_degree import errors_by_degree
from ..polynomial.fits import fit_polynomials
from ..polynomial.ridge_lasso import penalised_for


@dataclass(frozen=True)
class Candidate:
    """A polynomial model. With a `strength`, which is λ, it is fitted by ridge."""

    degree: int
    strength: float = 0.0


def refit(sample: Sample, model: Candidate) -> Callable[[Floats], Floats]:
    """The model, fitted to every row that is not a test row."""
    if not model.strength:
        key = ("refit", sample.key, model.degree)
        fits = remember(key, lambda: fit_polynomials(sample.x, sample.y, model.degree))
        return lambda x: fits.predict(x)[:, -1]
    problem = penalised_for(sample, model.degree)
    coefficients = problem.ridge(np.array([model.strength]))
    return lambda x: problem.predict(x, coefficients)[:, 0]


def training_errors(sample: Sample, degree: int, strengths: Floats | None) -> Floats:
    """The MSE of each refitted candidate on its own rows: by degree, or by λ at this degree."""
    if strengths is None:
        errors = errors_by_degree(sample)
        return np.array([errors.train_at(each) for each in range(degree + 1)])
    problem = penalised_for(sample, degree)
    return problem.train_mse(problem.ridge(strengths))


def error_on_test_rows(sample: Sample, model: Candidate) -> float:
    with np.errstate(all="ignore"):
        return float(mean_square(refit(sample, model)(sample.x_test) - sample.y_test, sample.y))


@dataclass(frozen=True, eq=False)
class RidgeSummary:
    intercept: float
    coefficients: Floats  # of the standardised powers, from the first up
    r_squared: float


def ridge_summary(sample: Sample, model: Candidate) -> RidgeSummary:
    problem = penalised_for(sample, model.degree)
    found = problem.ridge(np.array([model.strength]))
    explained = r_squared(problem.train_mse(found)[0], sample.y)
    return RidgeSummary(problem.intercept, found[:, 0], explained)

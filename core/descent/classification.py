"""Logistic regression: a row's score is x·θ, and the S-curve makes that a probability."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from ..arrays import Floats
from ..cache import remember
from ..data.splits import Sample
from ..errors import InputError
from ..polynomial.two_features import ProductColumns, highest_product_degree, product_columns
from ..priority import give_way
from .coefficients import Units
from .objective import BLOCK, Criterion, DataObjective
from .problem import Problem, columns_problem

REACH = 10.0  # Beyond this score, the probability is within 0.00005 of 0 or 1.
S_CURVE = expit(np.linspace(-REACH, REACH, 161))


def percent_right(data: DataObjective, thetas: Floats) -> Floats:
    """(k,): each θ's accuracy, to 0.1%. A score above 0 predicts class 1."""
    columns, ones = data.rows.T[:-1], data.rows[:, -1] == 1
    right = []
    for some in np.array_split(thetas, min(len(thetas), len(thetas) * data.size // BLOCK + 1)):
        give_way()
        with np.errstate(all="ignore"):
            right.append(np.count_nonzero((some @ columns > 0) == ones, axis=1))
    share = np.concatenate(right) / data.size
    # Rounding must not claim that every row is right.
    return np.where(share < 1, np.minimum(100 * share, 99.9), 100).round(1)


def weight_size(thetas: Floats) -> Floats:
    """(k,): the length of each θ."""
    with np.errstate(all="ignore"):
        return np.linalg.norm(thetas, axis=1).clip(max=1e30)


def highest_boundary_degree(sample: Sample) -> int:
    """The highest degree that the training points determine. They must determine a line."""
    key = ("boundary degree", sample.key)
    if degree := remember(key, lambda: highest_product_degree(sample.x, sample.y)):
        return degree
    raise InputError(
        f"The training rows lie on one straight line in {' and '.join(sample.names)}, so one of "
        "those two features adds nothing."
    )


def boundary_problem(
    sample: Sample, degree: int, scaling: str, criterion: Criterion
) -> tuple[Problem, ProductColumns]:
    """The sample's x and y are both features here, and its classes are the target."""
    key = ("boundary problem", sample.key, degree, scaling)

    def build() -> tuple[Problem, ProductColumns]:
        assert sample.classes
        columns = product_columns(sample.x, sample.y, degree, scaling, sample.names)
        with np.errstate(all="ignore"):
            X, X_test = columns.at(sample.x, sample.y), columns.at(sample.x_test, sample.y_test)
        unusable = InputError(
            f"The {scaling} products of {' and '.join(sample.names)} up to degree {degree} are too "
            "alike, or too large, for 16 digits. Choose orthogonal features, or a lower degree."
        )
        if not np.abs(np.append(X, X_test)).max() < 1e60:
            raise unusable
        y, y_test = sample.classes.train, sample.classes.test
        problem = columns_problem(key, X, y, X_test, y_test, columns.names, criterion)
        assert problem.data
        if len(problem.data.squares.flat_directions):
            raise unusable
        units = Units.at(columns.plain_names, columns.to_x, problem.data)
        return replace(problem, units=units), columns

    return remember((key, criterion), build)

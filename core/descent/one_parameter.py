"""The two models with one parameter: a constant, ŷ = θ₀, and a slope alone, ŷ = θ₀·x."""

import numpy as np

from ..arrays import Floats
from ..cache import remember
from ..data.splits import Sample
from ..errors import InputError
from ..notation import power_name, rounded
from ..polynomial.columns import PolynomialColumns
from .coefficients import Units
from .objective import Criterion, DataObjective
from .problem import Problem

POWERS = {"constant": 0, "slope": 1}  # θ₀ multiplies this power of x.


def one_parameter_problem(sample: Sample, model: str, criterion: Criterion) -> Problem:
    key, power = ("one parameter", sample.key, model, criterion), POWERS[model]

    def at(x: Floats) -> Floats:
        return x[:, None] ** power

    def build() -> Problem:
        size = float(np.sqrt(np.mean(at(sample.x) ** 2)))
        if not size:
            raise InputError(f"{sample.names[0]} is 0 in every training row, so it has no slope.")
        names = (power_name(sample.names[0], power),)
        columns = PolynomialColumns(at, names, 0.0, 1.0, np.eye(2)[:, [power]], raw=True)
        train = DataObjective.of(at(sample.x), sample.y, criterion, intercept=not power)
        test = None
        if len(sample.x_test):
            test = DataObjective.of(at(sample.x_test), sample.y_test, criterion.unpenalised)
        # The start is half of the least-squares θ, or further off if that would fit nearly as well.
        best = train.squares.optimum(np.zeros(1))[0]
        away = max(abs(best) / 2, np.sqrt(train.squares.lowest) / size) or 1.0
        start = np.array([rounded(best - np.copysign(away, best), 2)])
        return Problem(key, train, start, names, test, columns, Units.at(names, np.eye(1), train))

    return remember(key, build)


def farthest_start(problem: Problem) -> Floats:
    """Pictures and sliders reach this far, which leaves room to move the usual start either way."""
    assert problem.data
    best, fitted = problem.minima[0], problem.data.squares.optimum(problem.start)
    return best + 2 * np.maximum(np.abs(problem.start - best), np.abs(problem.start - fitted))

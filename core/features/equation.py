"""The equation of a fitted model of several terms."""

from string import ascii_lowercase

import numpy as np

from ..arrays import spaced
from ..equations import ATTEMPTS, ROWS_CHECKED, Equation, Tolerance, standardised, unused_letter
from ..notation import power_name, subscript
from .regression import Regression


@np.errstate(all="ignore")
def model_equation(fit: Regression) -> Equation | None:
    """Powers are written in a standardised z if they must be. None if no writing gives the fit."""
    design, working = fit.design, fit.working
    matrix, tested = design.matrix_of(design.train), design.test[:ROWS_CHECKED]
    # Each column's extremes are among the rows, so that no rare level and no outlier is missed.
    rows = np.concatenate(
        [spaced(0, len(matrix) - 1, ROWS_CHECKED), matrix.argmin(axis=0), matrix.argmax(axis=0)]
    )
    raw = np.vstack([matrix[rows], design.matrix_of(tested)])
    tolerance = Tolerance.of(
        design.y[design.train[rows]], fit.fitted[rows], fit.predicted[:ROWS_CHECKED]
    )

    def equation(text: str | None, *definitions: str) -> Equation | None:
        return Equation(f"{design.model.target_title} ≈ {text}", definitions) if text else None

    def plain(digits: int) -> Equation | None:
        return equation(tolerance.written(fit.summary.estimates, raw, list(design.names), digits))

    def in_z(digits: int) -> Equation | None:
        if not (working.bases and working.ones.any()):
            return None
        coefficients, columns, names, where = fit.weights.copy(), raw.copy(), [*design.names], []
        letter = unused_letter(ascii_lowercase[::-1], (*names, design.model.target))
        for number, (first, basis) in enumerate(working.bases.items(), start=1):
            run = slice(first, first + basis.degree)
            symbol = letter + subscript(number) * (len(working.bases) > 1)
            powers = basis.powers()[:, 1:] @ fit.weights[run]
            coefficients[run] = powers[1:]
            coefficients += powers[0] * working.ones
            z, meaning = standardised(names[first], raw[:, first], basis.mean, basis.sd, digits)
            columns[:, run] = np.vander(z, len(powers), increasing=True)[:, 1:]
            names[run] = [power_name(symbol, power) for power in range(1, len(powers))]
            where.append(f"{symbol} = {meaning}")
        return equation(tolerance.written(coefficients, columns, names, digits), *where)

    for digits, scaled in ATTEMPTS:
        if found := (in_z if scaled else plain)(digits):
            return found
    return None

"""Equations as the pages print them, and the words for one that cannot be written out."""

from collections.abc import Iterable

import numpy as np

from components.framework.markup import Node
from components.plotting.coefficient_bars import equation_or_bars, polynomial_or_bars
from core.arrays import Floats
from core.data.splits import Sample
from core.equations import MOST_DIGITS, Equation
from core.notation import format_number, subscript
from core.polynomial.by_degree import errors_by_degree
from core.polynomial.equation import polynomial_equation
from core.polynomial.ridge_lasso import Penalised

UNWRITABLE = f"Written out, even with {MOST_DIGITS} digits, the equation would not give this fit."


def equation_text(found: Equation | None) -> str | None:
    if found is None:
        return None
    symbols = [" is ".join(found.alias)] if found.alias else found.definitions
    return found.formula + (f", where {' and '.join(symbols)}" if symbols else "")


def coefficients_instead(columns: str, names: Iterable[str], coefficients: Floats) -> str:
    listed = "; ".join(
        f"{name}: {format_number(value)}" for name, value in zip(names, coefficients, strict=True)
    )
    return f"{UNWRITABLE} Its coefficients on {columns} are {listed}."


def least_squares_equation(sample: Sample, degree: int) -> tuple[str, Node]:
    """The equation of the least-squares polynomial, and how it is shown."""
    fits = errors_by_degree(sample).fits
    in_z = fits.in_z(degree)
    found = polynomial_equation(
        sample, lambda x: fits.predict(x)[:, degree], in_z, fits.basis.mean, fits.basis.sd
    )
    written = equation_text(found) or coefficients_instead(
        "the orthogonal polynomials qₖ of degree k",
        (f"q{subscript(k)}" for k in range(degree + 1)),
        fits.weights[: degree + 1],
    )
    return written, polynomial_or_bars(written, in_z, sample.names[0])


def penalised_equation(sample: Sample, problem: Penalised, betas: Floats) -> tuple[str, Node]:
    """The equation of a ridge or lasso fit. Its bars are the β that the penalty acts on."""
    columns, weights = problem.columns, np.append(problem.intercept, betas)
    names = [f"β{subscript(k + 1)}" for k in range(len(betas))]
    found = polynomial_equation(
        sample,
        lambda x: problem.predict(x, betas[:, None])[:, 0],
        columns.to_z @ weights,
        columns.mean,
        columns.sd,
        always_z=True,
    )
    written = equation_text(found) or coefficients_instead(
        "the standardised powers", ["intercept", *names], weights
    )
    about = "Coefficients β of the standardised powers"
    return written, equation_or_bars(written, ["1", *names], weights, about)

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

from components.plotting.equations import equation_text
from core.data.datasets import Dataset
from core.data.splits import Sample, Split
from core.errors import InputError
from core.features.design import build_design
from core.features.equation import model_equation
from core.features.regression import regress
from core.features.terms import Model, Term
from core.polynomial.columns import polynomial_columns
from core.polynomial.equation import polynomial_equation
from core.polynomial.fits import fit_polynomials
from tests.calculator import evaluate
from tests.facts import VALUES, bundled, columns


def test_mpg_training_errors_are_reproduced():
    assert_allclose(
        fit_polynomials(*columns("mpg"), 7).train_mse,
        VALUES["mpg"]["train_mse_degree_0_to_7"],
        rtol=1e-10,
    )


@pytest.mark.parametrize(
    "case, fitted",
    [("fit_on_train", ["train"]), ("fit_on_train_and_validation", ["train", "validation"])],
)
def test_the_house_curves_are_reproduced(case, fitted):
    (x, y), roles, expected = columns("houses"), bundled("houses").roles, VALUES["house"][case]
    train, test = np.isin(roles, fitted), roles == "test"
    fits = fit_polynomials(x[train], y[train], 13)
    assert_allclose(np.sqrt(fits.train_mse[1:]), expected["train_rmse"], rtol=1e-8)
    errors = ((fits.predict(x[test]) - y[test, None]) ** 2).mean(axis=0)
    assert_allclose(np.sqrt(errors[1:]), expected["test_rmse"], rtol=1e-8)


@given(st.integers(0, 999), st.integers(0, 9))
def test_fits_equal_numpys(seed, degree):
    random = np.random.default_rng(seed)
    x, y, new = random.uniform(-1, 3, 40), random.normal(size=40), np.linspace(-1, 3, 9)
    fits, oracle = fit_polynomials(x, y, 9), Polynomial.fit(x, y, degree)
    assert_allclose(fits.predict(new)[:, degree], oracle(new), rtol=1e-7, atol=1e-9)
    assert_allclose(fits.coefficients(degree), oracle.convert().coef, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize(
    "shift, scale", [(1970, 1), (1.7e9, 86400), (1.7e12, 1), (0, 1e-9), (0, -1e9)]
)
def test_shifting_or_rescaling_x_changes_nothing(shift, scale):
    x, y = columns("mpg")
    moved = shift + scale * x
    assert_allclose(
        fit_polynomials(moved, y, 20).predict(moved),
        fit_polynomials(x, y, 20).predict(x),
        rtol=1e-8,
    )


def test_degrees_beyond_the_distinct_x_repeat_the_last_fit():
    fits = fit_polynomials([1, 1, 2, 2, 5], [0, 2, 3, 5, 1], 8)
    assert fits.determined == 2
    assert_allclose(fits.predict([1, 2, 5])[:, 8], [1, 4, 1])
    assert np.ptp(fits.predict([3.3])[0, 2:]) == 0


@pytest.mark.parametrize("x, y", [([], []), ([1, 2], [1]), ([1, np.nan], [1, 2])])
def test_unusable_points_are_refused(x, y):
    with pytest.raises(InputError):
        fit_polynomials(x, y, 1)


@pytest.mark.parametrize("scaling", ["raw", "standardised", "orthogonal"])
def test_every_scaling_describes_the_same_curve(scaling):
    x, y = columns("mpg")
    features = polynomial_columns(x / 100, 4, scaling)
    theta = np.linalg.lstsq(features.at(x / 100), y)[0]
    assert_allclose(features.to_z @ theta, fit_polynomials(x, y, 4).in_z(4), rtol=1e-8)


@pytest.mark.parametrize("degree, in_z", [(1, False), (4, True), (10, True)])
def test_a_feature_models_printed_formula_gives_its_fit(degree, in_z):
    years = bundled("mpg").column("model_year")
    data = Dataset(None, "", pd.DataFrame({"x": years, "y": columns("mpg")[1]}), "x", "y")
    fit = regress(build_design(data, Model("y", (Term("powers", "x", degree),)), Split("none")))
    text = equation_text(model_equation(fit))
    assert ("where z" in text) == in_z
    assert_allclose(evaluate(text, x=years), fit.fitted, atol=0.03)


@pytest.mark.parametrize(
    "shift, degree, in_z",
    [(0, 2, False), (1900, 1, False), (1900, 5, True), (1.7e9, 3, True), (0, 20, True)],
)
def test_the_printed_equation_gives_the_curve(shift, degree, in_z):
    x, y = columns("mpg")
    fits = fit_polynomials(x + shift, y, degree)
    sample = Sample(None, ("x", "y"), x + shift, y, x[:0], y[:0], np.arange(len(x)), 0)
    curve = (lambda at: fits.predict(at)[:, degree]), fits.in_z(degree)
    text = equation_text(polynomial_equation(sample, *curve, fits.basis.mean, fits.basis.sd))
    assert ("where z" in text) == in_z
    assert_allclose(evaluate(text, x=x + shift), fits.predict(x + shift)[:, degree], atol=0.1)


@pytest.mark.parametrize("copies", [1, 3])
def test_predictions_at_a_far_x_agree_with_exact_arithmetic(copies):
    x = np.append(np.arange(1.0, 20), [99999.0] * copies)
    y = np.random.default_rng(0).integers(40, size=len(x)).astype(float)
    found = fit_polynomials(x, y, 10).predict(x)
    exact_x, left = (np.array([Fraction(value) for value in each]) for each in (x, y))
    earlier = []
    for degree in range(11):
        column = exact_x**degree
        for other in earlier:
            column = column - other * (column @ other) / (other @ other)
        earlier.append(column)
        left = left - column * (left @ column) / (column @ column)
        assert_allclose(found[:, degree], y - left.astype(float), atol=1e-6)

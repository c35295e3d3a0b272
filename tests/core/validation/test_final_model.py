import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from core.data.datasets import bundled
from core.data.splits import Split, sample_of
from core.validation.cross_validation import Scheme
from core.validation.final_model import Candidate, error_on_test_rows, ridge_summary

CARS = sample_of(bundled("mpg"), "horsepower", "mpg", Split())


def test_the_test_error_is_that_of_a_fit_to_the_training_rows():
    residuals = Polynomial.fit(CARS.x, CARS.y, 3)(CARS.x_test) - CARS.y_test
    assert error_on_test_rows(CARS, Candidate(3)) == pytest.approx(np.mean(residuals**2))


def test_a_ridge_model_agrees_with_scikit_learn():
    powers = PolynomialFeatures(3, include_bias=False)
    model = make_pipeline(StandardScaler(), powers, StandardScaler(), Ridge(0.1 * len(CARS.x)))
    model.fit(CARS.x[:, None], CARS.y)
    found = ridge_summary(CARS, Candidate(3, 0.1))
    assert_allclose(found.coefficients, model[-1].coef_)
    assert found.intercept == pytest.approx(model[-1].intercept_)
    assert found.r_squared == pytest.approx(model.score(CARS.x[:, None], CARS.y))
    residuals = model.predict(CARS.x_test[:, None]) - CARS.y_test
    assert error_on_test_rows(CARS, Candidate(3, 0.1)) == pytest.approx(np.mean(residuals**2))


@pytest.mark.parametrize("method, kinds", [("kfold", 5), ("holdout", 5), ("loo", 1)])
def test_each_reshuffle_holds_out_other_rows_unless_it_leaves_one_out(method, kinds):
    schemes = [Scheme("kfold", 4, 1, 50, 2**32 - 2).reshuffled(method, k) for k in range(5)]
    assert len({tuple(next(each.splitter().split(CARS.x))[1]) for each in schemes}) == kinds

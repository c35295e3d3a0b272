import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from core.data.datasets import SYNTHETIC, bundled
from core.data.splits import Split, sample_of, thin
from core.polynomial.bias_variance import spread_about_truth, spread_of_rows
from core.polynomial.by_degree import errors_of, learning_curve, subsample
from core.polynomial.ridge_lasso import Penalised
from tests.facts import columns

CARS = sample_of(bundled("mpg"), "horsepower", "mpg", Split())


@pytest.mark.parametrize("number", range(12))
def test_six_cars_have_distinct_x_and_are_fitted_exactly_at_degree_five(number):
    six, _ = subsample(CARS, 6, number)
    errors = errors_of(six)
    assert len(set(six.x)) == 6 and len(errors.train) == 6
    assert errors.train[5] == 0 < errors.test[5]


def test_a_larger_sample_holds_the_smaller_one():
    assert set(subsample(CARS, 10, 3)[0].rows) < set(subsample(CARS, 90, 3)[0].rows)


def test_without_test_rows_the_unused_rows_are_the_test():
    few, unused = subsample(sample_of(bundled("mpg"), "horsepower", "mpg", Split("none")), 6, 0)
    assert (len(few.x), len(few.x_test), len(unused)) == (6, 386, 0)


def test_more_rows_close_the_gap_between_train_and_test():
    curve = learning_curve(CARS)
    gaps = (curve.test - curve.train)[curve.sizes > 6, 4]
    assert gaps[0] > 10 * abs(gaps[-1])
    assert np.isnan(curve.train[0, 4])


def test_bias_variance_and_noise_add_up_to_the_simulated_error():
    truth, random = SYNTHETIC["wave"], np.random.default_rng(0)
    spread = spread_about_truth(truth, 0.8, 25, 0, np.zeros(1))
    x, new = np.linspace(*truth.span, 25), np.linspace(*truth.span, 2001)
    for degree in (1, 5, 12):
        fits = np.array(
            [
                Polynomial.fit(x, truth.function(x) + random.normal(0, 0.8, 25), degree)(new)
                for _ in range(1000)
            ]
        )
        observed = truth.function(new) + random.normal(0, 0.8, fits.shape)
        assert spread.variance[degree] == pytest.approx(fits.var(axis=0).mean(), rel=0.08)
        assert spread.expected_error[degree] == pytest.approx(
            np.mean((fits - observed) ** 2), rel=0.03
        )
    assert spread.bias_squared[20] < 1e-6 * spread.bias_squared[1]


@pytest.mark.parametrize("size", [20, len(CARS.x)])
def test_samples_of_real_rows_differ_more_at_higher_degree(size):
    spread = spread_of_rows(CARS, size, 0, np.array([100.0]))
    assert 0 < spread.variance[1] < spread.variance[9] and spread.bias_squared is None


@pytest.mark.parametrize("strength", [1e-3, 0.1, 3.0])
def test_ridge_and_lasso_agree_with_scikit_learn(strength):
    x, y = columns("mpg")
    problem, strengths = Penalised.of(x, y, 4), np.array([strength])
    models = [Ridge(len(x) * strength), Lasso(strength / 2, tol=1e-14, max_iter=10**6)]
    for model, found in zip(
        models, [problem.ridge(strengths), problem.lasso(strengths)], strict=True
    ):
        steps = StandardScaler(), PolynomialFeatures(4, include_bias=False), StandardScaler()
        predicted = make_pipeline(*steps, model).fit(x[:, None], y).predict(x[:, None])
        assert_allclose(found[:, 0], model.coef_, atol=1e-7)
        assert_allclose(problem.predict(x, found)[:, 0], predicted, rtol=1e-7)
        assert problem.train_mse(found)[0] == pytest.approx(np.mean((predicted - y) ** 2))


def test_a_lasso_fit_that_has_not_converged_is_withheld():
    problem = Penalised.of(*columns("mpg"), 20)
    found = problem.lasso(np.array([1e-14, 0.01]))
    assert np.isnan(found[:, 0]).all() and np.isfinite(found[:, 1]).all()


def test_thinning_keeps_the_outliers():
    x, y = columns("houses-all")
    kept = thin(x, y, 800)
    assert len(kept) == 800 and set(np.argsort(x)[-5:]) <= set(kept)

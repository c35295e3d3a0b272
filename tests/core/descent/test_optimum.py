"""Optima of every loss and penalty, against scikit-learn and scipy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize
from scipy.special import expit, huber
from sklearn.linear_model import Lasso, LogisticRegression, QuantileRegressor, Ridge

from core.data.datasets import bundled
from core.data.splits import Split, sample_of
from core.descent.objective import Criterion, DataObjective
from core.descent.problem import polynomial_problem
from core.polynomial.ridge_lasso import penalty_path

ROWS, ZERO = 61, np.zeros(5)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def rows(seed, loss="mse"):
    random = np.random.default_rng(seed)
    X = np.column_stack(
        [np.ones(ROWS), random.normal(size=(ROWS, 4)) + random.normal(size=(ROWS, 1))]
    )
    y = X @ [0.5, 1, -1, 0.1, 0] + random.standard_t(2, ROWS)
    return X, (y > 0.5) * 1.0 if loss == "log" else y


def estimator(loss, penalty, strength):
    exact = {"tol": 1e-14, "max_iter": 10**5}
    if loss == "mae":
        return QuantileRegressor(alpha=strength / 2)
    if loss == "mse":
        return Ridge(ROWS * strength) if penalty == "ridge" else Lasso(strength / 2, **exact)
    if penalty == "lasso":
        return LogisticRegression(alpha=ROWS * strength, l1_ratio=1, solver="saga", **exact)
    return LogisticRegression(alpha=2 * ROWS * strength, solver="newton-cholesky", **exact)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "loss, penalty, strength",
    [
        ("mse", "ridge", 0.3),
        ("mse", "lasso", 0.01),
        ("mse", "lasso", 0.6),
        ("mae", None, 0),
        ("mae", "lasso", 0.11),
        ("mae", "lasso", 1e6),
        ("log", None, 0),
        ("log", "ridge", 0.02),
        ("log", "lasso", 0.04),
    ],
)
def test_the_optimum_is_scikit_learns(seed, loss, penalty, strength):
    X, y = rows(seed, loss)
    fitted = estimator(loss, penalty, strength).fit(X[:, 1:], y)
    expected = np.append(fitted.intercept_, fitted.coef_)
    data = DataObjective.of(X, y, Criterion(loss, 1, penalty, strength))
    assert_allclose(data.optimum(ZERO), expected, atol=1e-7)
    assert ((data.optimum(ZERO) == 0) == (np.abs(expected) < 1e-12)).all()
    assert data.lowest == pytest.approx(data.loss(expected), rel=1e-10)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("ridge, lasso", [(0, 0), (0.2, 0), (0, 0.1)])
def test_hubers_optimum_is_scipys(seed, ridge, lasso):
    X, y = rows(seed)
    signs, free = np.hstack([np.eye(5), -np.eye(5)]), np.arange(5) > 0

    def cost(parts):  # θ is the difference of two parts that are never negative.
        theta = signs @ parts
        r, pull = X @ theta - y, lasso * np.tile(free, 2)
        slope = np.clip(r, -0.8, 0.8) @ X / ROWS + 2 * ridge * theta * free
        return huber(0.8, r).mean() + ridge * theta**2 @ free + pull @ parts, slope @ signs + pull

    options = {"ftol": 0, "gtol": 1e-12}
    found = minimize(cost, np.ones(10), jac=True, bounds=[(0, None)] * 10, options=options)
    penalty = "ridge" if ridge else "lasso"
    data = DataObjective.of(X, y, Criterion("huber", 0.8, penalty, ridge + lasso))
    assert_allclose(data.optimum(ZERO), signs @ found.x, atol=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_the_optimum_of_mae_with_ridge_is_scipys(seed):
    X, y = rows(seed)
    A = np.block([[X, np.eye(ROWS)], [-X, np.eye(ROWS)]])  # Each |r| is at most its own bound.
    found = minimize(
        lambda v: v[5:].mean() + 0.2 * v[1:5] @ v[1:5],
        np.append(ZERO, np.abs(y)),
        jac=lambda v: np.concatenate([[0], 0.4 * v[1:5], np.full(ROWS, 1 / ROWS)]),
        constraints={"type": "ineq", "fun": lambda v: A @ v - np.append(y, -y), "jac": lambda v: A},
        options={"ftol": 1e-15, "maxiter": 999},
    )
    data = DataObjective.of(X, y, Criterion("mae", 1, "ridge", 0.2))
    assert_allclose(data.optimum(ZERO), found.x[:5], atol=1e-6)


@pytest.mark.parametrize("loss", ["mae", "huber", "log"])
@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_units_of_the_data_do_not_matter(loss, unit):
    X, y = rows(0, loss)
    scales, of_y = unit ** np.array([0, 1, 2, -1, 0.5]), 1 if loss == "log" else unit
    scaled = DataObjective.of(X * scales, y * of_y, Criterion(loss, of_y))
    plain = DataObjective.of(X, y, Criterion(loss))
    assert_allclose(scaled.optimum(ZERO) * scales / of_y, plain.optimum(ZERO), atol=1e-7)


@pytest.mark.parametrize("loss", ["mse", "mae", "huber", "log"])
@pytest.mark.parametrize("penalty", [None, "lasso"])
def test_a_repeated_column_leaves_the_lowest_loss_as_it_is(loss, penalty):
    (X, y), criterion = rows(1, loss), Criterion(loss, 1, penalty, 0.02 * bool(penalty))
    twice = DataObjective.of(np.column_stack([X, X[:, 1]]), y, criterion)
    assert twice.lowest == pytest.approx(DataObjective.of(X, y, criterion).lowest, rel=1e-9)


@pytest.mark.parametrize("penalty, strength", [("ridge", 0.05), ("lasso", 0.05), ("lasso", 1.0)])
def test_the_optimum_is_the_fit_on_the_overfitting_page(penalty, strength):
    sample = sample_of(bundled("mpg"), "horsepower", "mpg", Split())
    problem = polynomial_problem(sample, 8, "standardised", Criterion("mse", 1, penalty, strength))
    expected = penalty_path(sample, 8, penalty, np.array([strength])).coefficients[:, 0]
    assert_allclose(problem.minima[0, 1:], expected, atol=1e-6)
    assert ((problem.minima[0, 1:] == 0) == (expected == 0)).all()


def test_separable_classes_are_told_from_those_that_overlap():
    kinds = set()
    for seed in range(150):
        random = np.random.default_rng(seed)
        x = random.normal(size=random.integers(4, 30)).round(random.integers(0, 3))
        X, y = np.vander(x, random.integers(2, 6), True), random.random(len(x)) < expit(4 * x)
        signed = X * (2 * y - 1)[:, None]
        # A minimum exists exactly if some positive weights on the rows balance them.
        balanced = linprog(np.zeros(len(x)), A_eq=signed.T, b_eq=0 * X[0], bounds=(1, None)).success
        data = DataObjective.of(X, y, Criterion("log"))
        assert data.has_minimum == balanced, seed
        for penalty in ("ridge", "lasso"):
            assert data.under(Criterion("log", 1, penalty, 1e-3)).has_minimum == (
                y.any() and not y.all()
            )
        kinds.add((balanced, data.lowest > 0))
    assert kinds == {(True, True), (False, True), (False, False)}

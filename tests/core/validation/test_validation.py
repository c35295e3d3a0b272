import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import model_selection as select
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from core.errors import InputError
from core.features.inference import polynomial_summary
from core.validation.cross_validation import cross_validate, validate
from core.validation.fold_downdates import Folds
from tests.facts import VALUES, bundled, columns, refitted_mse

ROLES = bundled("houses").roles
X, Y = (column[ROLES != "test"] for column in columns("houses"))
SPLITTERS = [
    select.KFold(10, shuffle=True, random_state=1),
    select.KFold(2),
    select.RepeatedKFold(n_splits=5, n_repeats=3, random_state=2),
    select.ShuffleSplit(1, test_size=0.25, random_state=3),
    select.ShuffleSplit(3, test_size=0.2, train_size=0.5, random_state=4),
    select.TimeSeriesSplit(3),
    select.LeaveOneOut(),
]


def test_the_tutorials_hold_out_picks_degree_nine():
    splitter = select.PredefinedSplit(np.where(ROLES[ROLES != "test"] == "validation", 0, -1))
    result = cross_validate(X, Y, 13, splitter)
    assert_allclose(np.sqrt(result.mse[1:]), VALUES["house"]["fit_on_train"]["val_rmse"], rtol=1e-7)
    assert result.best() == 9


def test_leave_one_out_on_mpg_is_reproduced():
    found = cross_validate(*columns("mpg"), 2, select.LeaveOneOut()).mse[1:]
    assert_allclose(found, VALUES["mpg"]["leave_one_out_mse_degree_1_to_2"], rtol=1e-10)


@pytest.mark.parametrize("splitter", SPLITTERS, ids=lambda splitter: type(splitter).__name__)
def test_every_method_equals_refitting_on_the_skewed_houses(splitter):
    result = cross_validate(X, Y, 13, splitter)
    for degree in (2, 13):
        expected = [refitted_mse(X, Y, degree, *fold) for fold in splitter.split(X)]
        assert result.mse[degree] == pytest.approx(np.mean(expected), rel=1e-6)
        assert_allclose(result.fold_mse[:, degree], expected, rtol=1e-4)


@given(st.integers(0, 999), st.integers(12, 60), st.integers(2, 12), st.sampled_from([0, 30, 300]))
def test_k_fold_equals_refitting_with_or_without_an_outlier(seed, rows, folds, outlier):
    x, y = np.random.default_rng(seed).normal(size=(2, rows))
    x[0] += outlier
    splitter = select.KFold(folds, shuffle=True, random_state=seed)
    expected = [
        np.mean([refitted_mse(x, y, k, *fold) for fold in splitter.split(x)]) for k in range(4)
    ]
    assert_allclose(cross_validate(x, y, 3, splitter).mse, expected, rtol=1e-6)


@pytest.mark.parametrize("splitter", [SPLITTERS[0], SPLITTERS[-1]], ids=["k-fold", "leave-one-out"])
def test_ridge_equals_a_pipeline_that_scales_inside_each_fold(splitter):
    x, y, strengths = X[:70, None], Y[:70], np.array([1.0, 1e-5])
    result = validate(Folds.of(x[:, 0], y, 9, strengths), splitter)
    for fold, (train, test) in enumerate(splitter.split(x)):
        for candidate, strength in enumerate(strengths):
            steps = StandardScaler(), PolynomialFeatures(9, include_bias=False), StandardScaler()
            model = make_pipeline(*steps, Ridge(len(train) * strength, solver="svd")).fit(
                x[train], y[train]
            )
            expected = np.mean((model.predict(x[test]) - y[test]) ** 2)
            assert result.fold_mse[fold, candidate] == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    "strengths, candidate", [(None, 6), (np.array([0.01]), 0)], ids=["degree", "ridge"]
)
def test_no_held_out_row_affects_its_own_fit_or_its_scaling(strengths, candidate):
    (x, y), held_out, grid = columns("mpg"), np.arange(40), np.linspace(50, 200, 20)
    other_x, other_y = x.copy(), y.copy()
    other_x[held_out], other_y[held_out] = 3 * x[held_out] + 100, -500
    curves = [
        folds.basis.at(grid) @ folds.weights([held_out], candidate)[0]
        for folds in (Folds.of(x, y, 6, strengths), Folds.of(other_x, other_y, 6, strengths))
    ]
    assert_allclose(*curves, rtol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_folds_that_hold_out_the_largest_of_all_houses_equal_refitting(seed):
    (x, y), splitter = columns("houses-all"), select.KFold(10, shuffle=True, random_state=seed)
    expected = [refitted_mse(x, y, 13, *fold) for fold in splitter.split(x)]
    assert_allclose(cross_validate(x, y, 13, splitter).fold_mse[:, 13], expected, rtol=1e-6)


def test_repeats_do_not_shrink_the_standard_error():
    x, y = columns("mpg")
    once, often = (
        cross_validate(x, y, 2, select.RepeatedKFold(n_splits=10, n_repeats=k, random_state=0))
        for k in (1, 25)
    )
    assert once.standard_error[2] == pytest.approx(once.fold_mse[:, 2].std(ddof=1) / np.sqrt(10))
    assert 0.6 < often.standard_error[2] / once.standard_error[2] < 1.6


def test_the_one_standard_error_choice_is_the_simplest_that_comes_close():
    result = cross_validate(*columns("mpg"), 10, SPLITTERS[0])
    bar = result.mse.min() + result.standard_error[result.mse.argmin()]
    assert result.one_standard_error() == 2 < result.best()
    assert result.mse[1] > bar >= result.mse[2]


@pytest.mark.parametrize("splitter", [select.KFold(6), select.LeaveOneOut()])
def test_a_degree_that_a_fold_cannot_determine_has_no_error(splitter):
    mse = cross_validate([1, 1, 2, 2, 3, 4], [1, 2, 2, 4, 3, 9], 5, splitter).mse
    assert np.isfinite(mse).tolist() == [True] * 3 + [False] * 3


def test_more_folds_than_rows_is_explained():
    with pytest.raises(InputError, match="3 rows"):
        cross_validate([1, 2, 3], [1, 2, 3], 1, select.KFold(5))


def test_the_degree_ten_summary_matches_r():
    found, expected = (
        polynomial_summary(X, Y, 10),
        VALUES["house"]["degree_10_orthonormal_on_train_and_validation"],
    )
    pairs = {
        "coef": found.estimates,
        "se": found.standard_errors,
        "t": found.t,
        "p": found.p,
        "residual_quantiles": found.residual_quantiles,
        "rse": found.residual_standard_error,
        "df": found.degrees_of_freedom,
        "r2": found.r_squared,
        "adj_r2": found.adjusted_r_squared,
        "F": [found.f, 10, 1521],
        "F_p": found.f_p,
    }
    for name, value in pairs.items():
        assert_allclose(value, expected[name], rtol=1e-6, atol=1e-300, err_msg=name)

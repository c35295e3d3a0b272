"""What the Features page draws and prints, against plain least squares on the same rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.data.datasets import bundled
from core.data.splits import Split
from core.features.curves import curves_over
from core.features.dependence import another_solution, differ_on_test_rows, training_gap
from core.features.design import build_design
from core.features.regression import regress
from core.features.terms import Model, Term

TIPS = bundled("tips")
TERMS = (Term("x", "total_bill"), Term("x", "size"), Term("onehot", "day"))
DAYS = ("Fri", "Sat", "Sun", "Thur")
X = np.column_stack(
    [TIPS.frame["total_bill"], TIPS.frame["size"], *(TIPS.frame["day"] == day for day in DAYS)]
)
Y = TIPS.column("tip")
THETA = np.linalg.lstsq(X, Y)[0]


def fit(intercept=False, split="none"):
    return regress(build_design(TIPS, Model("tip", TERMS, intercept), Split(split)))


def test_residuals_are_actual_minus_predicted():
    assert_allclose(fit().residuals()[0], Y - X @ THETA, atol=1e-10)


@pytest.mark.parametrize("by_day, days", [(False, ["Sat"]), (True, ["Sat", "Sun"])])
def test_curves_hold_other_columns_at_their_mean_or_most_common_level(by_day, days):
    found = fit()
    curves = curves_over(found, "total_bill", found.design.encoders[2] if by_day else None, 5, 2)
    grid = np.linspace(X[:, 0].min(), X[:, 0].max(), 5)
    line = THETA[0] * grid + THETA[1] * X[:, 1].mean()
    assert_allclose(curves.predictions, [line + THETA[2 + DAYS.index(day)] for day in days])
    if by_day:
        assert list(curves.levels) == days
        assert_allclose(curves.groups, X[:, 3] + 2 * X[:, 4] - 1)


def test_another_solution_differs_but_predicts_the_same():
    found = fit(intercept=True)
    other = another_solution(found)
    assert np.abs(other - found.summary.estimates).max() > 0.1
    assert_allclose(other[0] + X @ other[1:], X @ THETA)
    assert training_gap(found) < 1e-12
    assert not differ_on_test_rows(fit(intercept=True, split="shares"))

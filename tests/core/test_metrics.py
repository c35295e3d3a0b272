import numpy as np
import pytest
from sklearn.metrics import r2_score

from core.features.inference import polynomial_summary
from core.metrics import is_constant, r_squared


def test_r_squared_is_scikit_learns():
    y, predicted = np.random.default_rng(0).normal(size=(2, 30))
    assert r_squared(np.mean((y - predicted) ** 2), y) == pytest.approx(r2_score(y, predicted))


@pytest.mark.parametrize("y", [[0.1] * 48, [0.0] * 5, [0.3, 0.1 + 0.2] * 9, [-7e20 / 3] * 1001])
def test_a_constant_y_has_no_r_squared_and_nothing_to_test(y):
    y = np.array(y)
    assert is_constant(y)
    assert np.isnan(r_squared(0.0, y))
    found = polynomial_summary(np.arange(len(y), dtype=float), y, 2)
    assert np.isnan([found.r_squared, found.adjusted_r_squared, found.f, *found.p]).all()
    assert found.residual_standard_error == 0


@pytest.mark.parametrize("y", [[1e-25, 2e-25], [1.7e12, 1.7e12 + 1]])
def test_a_small_spread_is_still_a_spread(y):
    assert not is_constant(np.array(y))

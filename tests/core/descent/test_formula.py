import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from core.descent.formula import as_python
from core.descent.landscapes import LANDSCAPES, typed_landscape
from core.errors import InputError

A, B = 0.7, 1.3


@pytest.mark.parametrize(
    "text, value",
    [
        ("8θ₀² + 3θ₀θ₁", 8 * A**2 + 3 * A * B),
        ("theta0^2 − 2·theta_1", A**2 - 2 * B),
        ("-t0**2 + t1/2/4", -(A**2) + B / 8),
        ("2(t0 - 1)(t1 + 1)", 2 * (A - 1) * (B + 1)),
        ("3sin(2t0)cos(πt1)", 3 * np.sin(2 * A) * np.cos(np.pi * B)),
        ("ln(t0) + sqrt(t1) + e^t0 + 1e-1", np.log(A) + np.sqrt(B) + np.exp(A) + 0.1),
        ("t0^t1 * abs(tanh(-t0)) / exp(t1)", A**B * np.tanh(A) / np.exp(B)),
    ],
)
def test_formulas_are_read_as_people_write_them_and_differentiated(text, value):
    landscape, theta = typed_landscape(text, 3), np.array([A, B])
    assert landscape.loss(theta) == pytest.approx(value)
    assert eval(as_python(landscape.tree, "np"), {"np": np, "theta": theta}) == pytest.approx(value)
    nudges = 1e-6 * np.eye(2)
    slopes = (landscape.loss(theta + nudges) - landscape.loss(theta - nudges)) / 2e-6
    assert_allclose(landscape.gradient(theta), slopes, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("__import__('os')", "cannot contain"),
        ("t0.real", "cannot contain"),
        ("t2 + 1", "t2"),
        ("(t0 + 1", "brackets"),
        ("sin()", "one value"),
        ("t0 2", "operator"),
        ("1 + 2", "constant"),
        ("t0 + 9^9^9^9", "no finite value"),
        ("t0+" * 50 + "1", "operations"),
        ("t0 " * 100, "characters"),
    ],
)
def test_other_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        typed_landscape(text, 3)


@given(
    st.lists(
        st.sampled_from(["t0", "θ₁", "2", ".5", "²", "sin", "log", "e", *"+-*/^() "]), max_size=14
    )
)
def test_any_jumble_is_a_landscape_or_a_message(parts):
    try:
        landscape = typed_landscape("".join(parts), 3)
    except InputError as error:
        assert "formula" in str(error)
    else:
        assert np.isfinite(landscape.loss(np.array(landscape.start)))


@pytest.mark.parametrize("name", LANDSCAPES)
def test_every_marked_minimum_is_one(name):
    landscape = LANDSCAPES[name]
    assert bool(landscape.minima) != landscape.unbounded
    for minimum in map(np.array, landscape.minima):
        assert_allclose(landscape.gradient(minimum), 0, atol=1e-10)
        assert landscape.curvatures_at(minimum).min() > 0

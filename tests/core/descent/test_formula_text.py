"""Derivatives are written as a lecture writes them, and mean what they say."""

import random

import numpy as np
import pytest

from core.descent import formula
from core.descent.formula_text import written
from core.descent.landscapes import LANDSCAPES


def partials(text):
    return [written(formula.derivative(formula.parse(text), index)) for index in (0, 1)]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("8θ₀² + 3θ₀θ₁", "16θ₀ + 3θ₁", "3θ₀"),
        (LANDSCAPES["dips"].text, "θ₀³ + θ₀² − 2θ₀", "0"),
        (LANDSCAPES["rosenbrock"].text, "−2(1 − θ₀) − 400θ₀(θ₁ − θ₀²)", "200(θ₁ − θ₀²)"),
        ("θ₀² + θ₁² + 3sin(2θ₀)", "2θ₀ + 6cos(2θ₀)", "2θ₁"),
        ("0.5(t0 - 3)^2 + abs(t1)", "θ₀ − 3", "sign(θ₁)"),
        ("((2 - t0)^2 + (3 - 2t0)^2)/2", "−(2 − θ₀) − 2(3 − 2θ₀)", "0"),
        ("t0*t0*t0 + t1^2/3", "3θ₀²", "2θ₁/3"),
        ("sqrt(t0) + 1/t1", "1/(2√(θ₀))", "−1/θ₁²"),
        ("log(1 + e^t0) + sin(2pi t1)", "e^θ₀/(1 + e^θ₀)", "2π·cos(2πθ₁)"),
        ("0.1t0^2 + 0.2t0^2 - 0.3t0^2 + 1e-7t1", "0", "1e−7"),
    ],
)
def test_derivatives_are_tidy(text, first, second):
    assert partials(text) == [first, second]


@pytest.mark.parametrize("text", ["9^9^9^9 t0", "t0/(1 - 1)", "sin(" * 30 + "t0" + ")" * 30])
def test_a_derivative_that_is_too_long_or_has_no_value_is_not_written(text):
    assert partials(text)[0] is None


def random_formula(draw, depth):
    if not depth or draw.random() < 0.15:
        return draw.choice(["t0", "t1"] * 4 + ["1", "2", "3", "0.5", "0.37", "pi", "e", "1e-5"])
    u, v = (random_formula(draw, depth - 1) for _ in "uv")
    return draw.choice(
        [
            *(f"({u} {sign} {v})" for sign in "++--***/^"),
            *(f"({u})^{power}" for power in ("2", "3", "(-1)", "0.5", "(-1.5)")),
            *[f"{draw.choice(list(formula.FUNCTIONS))}({u})" for _ in range(4)],
            f"(-{u})",
        ]
    )


@np.errstate(all="ignore")
def test_each_written_derivative_read_again_matches_finite_differences(monkeypatch):
    monkeypatch.setattr(formula, "MOST_OPERATIONS", 1000)  # A derivative is longer than its loss.
    draw, checked = random.Random(0), 0
    points = np.random.default_rng(0).uniform(-2, 2, (2, 12))
    for text in [each.text for each in LANDSCAPES.values()] + [
        random_formula(draw, 4) for _ in range(800)
    ]:
        loss = formula.evaluator(formula.parse(text))
        for nudge, partial in zip(np.eye(2)[:, :, None], partials(text), strict=True):
            if partial is None:
                continue
            coarse, fine = (
                (loss(points + h * nudge) - loss(points - h * nudge)) / (2 * h) + np.zeros(12)
                for h in (1e-4, 1e-5)
            )
            found = formula.evaluator(formula.parse(partial))(points) + np.zeros(12)
            # Differences can be trusted only where two sizes of nudge agree.
            sure = np.isclose(coarse, fine, 1e-6, 1e-8) & (np.abs(loss(points)) < 1e4)
            # The rules give no value at a cusp such as sqrt(0), and neither does descent.
            slope = formula.derivative(formula.parse(text), int(nudge.argmax()))
            sure &= np.isfinite(formula.evaluator(slope)(points))
            assert np.allclose(found[sure], fine[sure], 1e-5, 1e-6), (text, partial)
            checked += partial != "0" and sure.any()
    assert checked > 600

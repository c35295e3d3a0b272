import doctest
from itertools import repeat

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.descent import descend, fast_gd, loop, losses, mixed, on_arrays, optimizers, run
from core.descent.method import Method
from core.descent.optimizers import OPTIMIZERS
from core.errors import InputError
from tests.edited_copy import run_in_edited_copy

X, Y = np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 5])
USUAL = {"start": [0, 0], "learning_rate": 0.001, "steps": 300}


def gradient(theta):
    return 2 / 3 * (theta @ X.T - Y) @ X


def test_unedited_plain_descent_takes_the_fast_path(monkeypatch):
    found = fast_gd.fingerprint(loop.updates.__code__, optimizers.gd.__code__)
    assert found == fast_gd.PLAIN_DESCENT, (
        f"The loop or gd() has changed. If their arithmetic has not, set PLAIN_DESCENT to {found}."
    )
    monkeypatch.delattr(run, "updates_of")
    assert len(descend(X, Y, **USUAL).theta) == 301


@pytest.mark.parametrize(
    "name, functions",
    [
        ("SQUARED_ERROR", (losses.squared, losses.squared_slope)),
        ("RIDGE", (losses.ridge, losses.ridge_slope)),
    ],
)
def test_the_unedited_mse_and_ridge_are_recognised(name, functions):
    found = fast_gd.fingerprint(*(each.__code__ for each in functions))
    assert found == getattr(fast_gd, name), f"If the arithmetic is the same, set {name} to {found}."


def test_unedited_optimisers_share_an_array():
    found = mixed.current_fingerprint()
    assert found == mixed.UPDATES, f"If the arithmetic is the same, set UPDATES to {found}."


def test_the_fast_path_makes_the_steps_of_the_loop():
    steps = loop.updates(np.zeros(2), repeat(gradient), [0.001] * 300, optimizers.gd, {})
    assert_allclose(descend(X, Y, **USUAL).theta[1:], [theta for theta, _ in steps], rtol=1e-12)


@pytest.mark.parametrize(
    "file, old, new",
    [
        ("optimizers.py", "return g, {}", "return g * (1 + (t > 200)), {}"),
        ("losses.py", "return 2 * (p - y)", "return 4 * (p - y)"),
        ("loop.py", "rate * direction", "rate * direction * (1 + (t > 200))"),
    ],
)
def test_an_edit_takes_effect_even_if_it_changes_only_late_steps(tmp_path, file, old, new):
    code = f"""from core.descent import descend
print(*descend({X.tolist()}, {Y.tolist()}, **{USUAL}).theta[-1])"""
    printed = run_in_edited_copy(
        tmp_path, f"core/descent/{file}", lambda text: text.replace(old, new), code
    )
    theta = np.zeros(2)
    for rate in [0.002 if file == "losses.py" else 0.001] * 200 + [0.002] * 100:
        theta = theta - rate * gradient(theta)
    assert_allclose(np.array(printed.split(), float), theta, rtol=1e-12)


def test_an_update_typed_at_a_prompt_takes_effect(monkeypatch):
    monkeypatch.setattr(optimizers.gd, "__code__", eval("lambda g, t: (0 * g, {})").__code__)
    assert not descend(X, Y, **USUAL).theta.any()


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_runs_that_move_together_end_where_they_would_alone(name):
    starts, rates = np.array([[0.0, 0], [3, -1], [1, 5]]), np.array([[0.01], [0.02], [0.05]])
    steps = run.updates_of(Method(1, 20, optimizer=name), starts, repeat(gradient), [rates] * 20)
    alone = [
        descend(X, Y, start=start, learning_rate=rate, steps=20, optimizer=name).theta[-1]
        for start, (rate,) in zip(starts, rates, strict=True)
    ]
    assert_allclose(list(steps)[-1][0], alone, rtol=1e-9)


def test_the_example_of_descend_is_true():
    results = doctest.testmod(on_arrays)
    assert results.attempted and not results.failed


def test_descend_takes_parameters_and_a_schedule_and_names_the_state():
    options = {"parameters": {"momentum": 0.5}, "schedule": "step", "period": 2}
    found = descend(X, Y, **USUAL, optimizer="momentum", **options)
    theta = v = np.zeros(2)
    for t, rate in enumerate([0.001, 0.001, 0.0005, 0.0005, 0.00025], start=1):
        v = 0.5 * v + gradient(theta)
        theta = theta - rate * v
        assert_allclose([found.theta[t], found.state["v"][t]], [theta, v])


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"parameters": {"momentum": 0.5}}, "no parameter 'momentum'. It has none"),
        ({"optimizer": "adam", "parameters": {"beta1": 1}}, "beta1 must be from 0 to 0.9999"),
        ({"schedule": "cosine"}, "'cosine' is not a schedule"),
        ({"schedule": "step", "period": 0}, "period"),
    ],
)
def test_bad_parameters_and_schedules_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        descend(X, Y, **USUAL, **options)

"""What the verdicts, the advice, the step panel and the coefficients say for each loss."""

import json
from urllib.parse import urlencode

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.descent.optimizers import OPTIMIZERS
from tests.components.replies import ask, column, find, said, step_cells, text_of
from tests.edited_copy import run_in_edited_copy


def pressed(link, panel, label):
    """The link after a button of this panel is pressed."""
    buttons = [
        each for each in find(ask(link)["panels"][panel], "button") if text_of(each) == label
    ]
    return f"{link}&{urlencode(buttons[0][1]['set'])}"


def test_mae_never_settles_until_the_rate_decays():
    link = "/#loss=mae&runs=batch"
    assert "Never settles" in said(ask(link))
    assert "Converged" in said(ask(pressed(link, "advice", "Let the rate decay")))


def test_separable_classes_have_no_minimum_until_the_penalty_is_added():
    link = "/#data=iris-apart&runs=batch&show=table"
    text = said(ask(link))
    assert "No minimum" in text and "grew from 0" in text and "no best coefficients" in text
    text = said(ask(pressed(link, "advice", "Add a ridge penalty")))
    assert "Converged" in text and "Best with ridge" in text


@pytest.mark.parametrize("chosen", ["loss=mae", "loss=huber", "penalty=lasso"])
def test_nothing_that_is_true_only_of_quadratics_is_said_of_another_loss(chosen):
    for rate in ("", "&rate=1000"):
        reply = ask(f"/#data=tips&features=raw&show=table&{chosen}{rate}")
        assert "mark" not in reply["controls"]["rate"]
        for words in ("stable limit", "times steeper", "Least squares", "least-squares"):
            assert words not in said(reply)


def test_ridge_has_its_own_stable_limit():
    link = "/#data=tips&features=standardised&penalty=ridge&lambda=1&runs=batch"
    assert ask(link)["controls"]["rate"]["mark"][0] == pytest.approx(2 / (2 + 2))
    assert "Converged" in said(ask(f"{link}&rate=0.48"))
    assert "stable limit" in said(ask(f"{link}&rate=0.51"))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_printed_proximal_step_gives_the_next_point(optimizer):
    reply = ask(f"/#penalty=lasso&lambda=1&degree=4&optimizer={optimizer}&at=9&digits=1")
    seen = {
        name: np.array([float(text_of(cell).replace("−", "-")) for cell in cells])
        for name, cells in step_cells(reply).items()
        if name in ("θ now", "change", "θ + change", "pull", "θ next")
    }
    moved = seen["θ now"] + seen["change"]
    assert_allclose(seen["θ + change"], moved, atol=1e-5)
    assert_allclose(seen["θ next"], np.sign(moved) * (abs(moved) - seen["pull"]).clip(0), atol=1e-5)
    assert seen["pull"][0] == 0 and seen["pull"][1:].all()


@pytest.mark.parametrize("chosen", ["loss=mae", "loss=huber&penalty=lasso", "data=blobs"])
def test_a_pin_repeats_its_run(chosen):
    pins = urlencode({"pins": json.dumps([{"rate": "0.07", "batch": "8"}])})
    tracks = ask(f"/#{chosen}&runs=batch,mini&rate=0.07&batch=8&{pins}")["tracks"]
    assert_allclose(*(column(tracks[k]["columns"]["train"]) for k in (1, 2)), rtol=1e-9)


FUNCTIONS = """
def log_cosh(p: Floats, y: Floats) -> Floats:
    return np.logaddexp(p - y, y - p) - np.log(2)


def log_cosh_slope(p: Floats, y: Floats) -> Floats:
    return np.tanh(p - y)


LOSSES = {
    "logcosh": Loss("Log-cosh", "log cosh r", log_cosh, log_cosh_slope, derivative=(-1, "tanh(r)")),
"""
CHECK = """
import numpy as np
from scipy.optimize import minimize
from core.descent import descend
from core.descent.objective import Criterion, DataObjective
from tests.components.replies import ask, said
from tests.facts import line_design

X, y = line_design("tips")
run = descend(X, y, start=[0, 0], learning_rate=0.01, steps=1, batch_size=5, loss="logcosh")
rows = np.random.default_rng(0).permutation(len(y))[:5]
assert np.allclose(run.theta[1], 0.01 * np.tanh(y[rows]) @ X[rows] / 5)
best = minimize(lambda t: np.log(np.cosh(X @ t - y)).mean(), [0, 0], jac="3-point", tol=1e-12).x
found = DataObjective.of(X, y, Criterion("logcosh")).optimum(np.zeros(2))
assert np.allclose(found, best, atol=1e-6)
print(ascii(said(ask("/#loss=logcosh&at=3&show=table"))))
print(ascii(said(ask("/#loss=logcosh&penalty=lasso&degree=3&chart=rates"))))
"""


def test_one_entry_in_one_file_adds_a_loss_to_the_whole_page(tmp_path):
    def add(source):
        return source.replace("\nLOSSES = {\n", FUNCTIONS)

    plain, penalised = run_in_edited_copy(
        tmp_path, "core/descent/losses.py", add, CHECK
    ).splitlines()
    assert "gradient of the Log-cosh" in plain and "Best for Log-cosh" in plain
    assert "mean(\\u2212tanh(r)\\xb7x)" in plain
    assert "Converged" in plain and "Converged" in penalised

"""Outliers, penalties and early stopping, as the Descent page shows them."""

import numpy as np
import pytest

from components.framework.values import Values
from components.pages.descent.comparison import read_experiment
from components.pages.descent.examples import EXAMPLES
from components.pages.overfitting.experiment import read_experiment as read_overfitting
from core.data.drawn import WITH_OUTLIERS
from core.polynomial.ridge_lasso import penalised_for, penalty_path
from tests.components.replies import ask, column, find, marks, said, settings_of

WORSE = "Training longer makes it worse."


def values_of(address):
    return Values(settings_of(address)["settings"])


def best_line(reply, loss):
    return column(marks(reply, "fit", name=f"best for {loss}")[0]["at"][1])


@pytest.mark.parametrize("loss", ["mse", "mae"])
def test_the_mse_follows_a_dragged_outlier_while_the_mae_stays(loss):
    before = ask(f"/#data=outliers&loss={loss}")
    after = ask(f"/#data=outliers&loss={loss}&outliers={WITH_OUTLIERS.replace('8.8,0.8', '8.8,6')}")
    assert before["cards"]["fit"]["pointer"]["setting"] == "outliers"
    assert best_line(after, "MAE") == pytest.approx(best_line(before, "MAE"), abs=1e-6)
    assert best_line(after, "MSE")[-1] > best_line(before, "MSE")[-1] + 1


def test_delta_takes_huber_from_the_mae_to_the_mse():
    both = ask("/#data=outliers")
    for delta, loss in ((1e-4, "MAE"), (50, "MSE")):
        huber = best_line(ask(f"/#data=outliers&loss=huber&delta={delta}"), "Huber loss")
        assert huber == pytest.approx(best_line(both, loss), abs=1e-2)


def test_a_constant_rate_never_settles_on_the_mae():
    *_, comparison = read_experiment(values_of(f"/#{EXAMPLES['Outliers']}&steps=2000"))
    [shown] = comparison.runs
    assert np.linalg.norm(np.diff(shown.run.theta, axis=0), axis=1).min() > 0.1
    assert shown.verdict.kind == "hovering"


@pytest.mark.parametrize("degree", [1, 2, 4])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_a_penalised_run_ends_at_the_overfitting_pages_fit(penalty, degree):
    shared = f"data=curve&degree={degree}&penalty={penalty}&lambda=0.3"
    setup, _, _, comparison = read_experiment(values_of(f"/#{shared}&runs=batch&steps=3000"))
    sample = read_overfitting(values_of(f"/overfitting#view=penalty&rows=80&{shared}")).sample
    expected = penalty_path(sample, degree, penalty, np.array([0.3])).coefficients[:, 0]
    expected = np.append(penalised_for(sample, degree).intercept, expected)
    for theta in (setup.problem.minima[0], comparison.runs[0].run.theta[-1]):
        assert theta == pytest.approx(expected, abs=1e-6)
        assert list(theta == 0) == list(expected == 0)


@pytest.mark.parametrize(("penalty", "shape"), [("ridge", "circle"), ("lasso", "diamond")])
def test_one_button_leads_from_the_default_line_to_the_shape(penalty, shape):
    reply = ask(f"/#penalty={penalty}")
    [[_, button, _]] = find(reply["panels"]["intro"], "button")
    changes = "&".join(map("=".join, button["set"].items()))
    assert shape not in reply["cards"]["contour"]["title"]
    assert shape in ask(f"/#penalty={penalty}&{changes}")["cards"]["contour"]["title"]


def test_a_corner_is_claimed_only_where_a_coefficient_is_zero():
    for strength, zeros in ((0.5, 0), (4, 1), (20, 2)):
        address = f"/#data=mpg&degree=2&penalty=lasso&lambda={strength}"
        text = said(ask(address))
        assert (read_experiment(values_of(address))[0].problem.minima == 0).sum() == zeros
        assert ("That is a corner" in text, "to a point" in text) == (zeros == 1, zeros == 2)


def test_the_marked_step_has_the_lowest_test_error():
    address = f"/#{EXAMPLES['Early stopping']}"
    setup, _, _, comparison = read_experiment(values_of(address))
    basis = setup.problem.polynomial.at(setup.sample.x_test)
    errors = ((comparison.runs[0].run.theta @ basis.T - setup.sample.y_test) ** 2).mean(axis=1)
    reply = ask(address)
    [mark] = marks(reply, "curves", kind="dots")
    assert np.ravel(mark["at"]) == pytest.approx([errors.argmin(), errors.min()])
    assert errors[-1] > 2 * errors.min()
    assert WORSE in said(reply)
    assert "validation set" not in said(reply)
    assert "validation set" in said(ask(f"{address}&at={errors.argmin()}"))


@pytest.mark.parametrize("settings", ["", "rate=5", "rate=0.2", "loss=mae&rate=3", "split=none"])
def test_a_run_that_hovers_or_diverges_is_not_said_to_overfit(settings):
    assert WORSE not in said(ask(f"/#{settings}"))


def test_only_an_estimated_surface_says_so():
    assert "estimated from 1,600 of 2,400 rows" in said(ask("/#size=3000&loss=huber&steps=5"))
    assert "estimated" not in said(ask("/#size=3000&penalty=lasso&steps=5"))
    assert "estimated" not in said(ask("/#size=2000&loss=huber&steps=5"))


@pytest.mark.parametrize(
    "settings",
    [
        *EXAMPLES.values(),
        "loss=mae&noise=0",
        "loss=mae&from=400,-90&zoom=16",
        "loss=huber&delta=1e-12",
        "loss=mae&data=drawn&points=1,1;2,5",
        "loss=mae&data=drawn&points=1,0;2,0;3,0&penalty=lasso&degree=2",
        "loss=mae&data=mpg&features=raw&degree=6",
        "penalty=lasso&lambda=1e12&degree=3",
        "penalty=ridge&lambda=1e-12&degree=10&across=9&up=7",
        "penalty=lasso&data=mpg&features=raw&degree=4",
        "penalty=lasso&degree=3&across=auto",
        'data=tips&loss=mae&intercept=0&terms=[["x","size"]]',
        'data=tips&loss=huber&terms=[["onehot","day"]]',
        'data=tips&penalty=lasso&intercept=0&terms=[["onehot","sex"]]',
        "data=iris-apart&x2=none&from=50,90",
        "data=iris-apart&penalty=lasso",
    ],
)
def test_awkward_problems_still_get_a_picture(settings):
    reply = ask(f"/#steps=20&{settings}")
    frame = reply["cards"]["contour"]["figure"]["frame"]
    assert not reply["complaints"]
    for axis in "xy":
        assert -np.inf < frame[axis]["span"][0] < frame[axis]["span"][1] < np.inf

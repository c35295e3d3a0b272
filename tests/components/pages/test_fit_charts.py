"""The charts of the Overfitting and Validation pages show their lesson."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

from components.plotting.scatter import without_far
from core.data.datasets import synthetic
from tests.components.replies import ask, column, find, marks, said, text_of, uploaded

VIEWS = [f"/overfitting#view={view}" for view in ("fit", "samples", "more", "penalty")]
VIEWS += [f"/validation#data=wave&view={view}" for view in ("folds", "stability", "final")]


def span(reply, card, axis):
    return reply["cards"][card]["figure"]["frame"][axis]["span"]


def heights(reply, role):
    return column(marks(reply, "choice", kind="line", color=role)[0]["at"][1])


def test_each_view_has_an_opening_line_of_its_own():
    assert len({text_of(*ask(address)["panels"]["intro"]) for address in VIEWS}) == len(VIEWS)


def test_validation_opens_on_a_u_with_the_training_error_below_it():
    reply = ask("/validation")
    (low, high), errors = span(reply, "choice", "y"), heights(reply, "validation")
    train = heights(reply, "train")
    assert errors[0] < high < errors[-1] and errors[0] - errors.min() > (high - low) / 4
    assert (low < train).all() and (train < errors).all() and (np.diff(train) <= 0).all()
    assert {mark["kind"] for mark in marks(reply, "choice")} == {"rule", "line", "dots"}


def test_the_training_error_is_that_of_a_fit_to_all_the_rows():
    reply = ask("/validation#data=wave&size=40&noise=1&draw=3&split=none&highest=6&metric=mse")
    x, y = synthetic("wave", 40, 1, 3).frame.to_numpy().T
    wanted = [np.mean((Polynomial.fit(x, y, degree)(x) - y) ** 2) for degree in range(1, 7)]
    assert_allclose(heights(reply, "train"), wanted)


@pytest.mark.usefixtures("every_digit")
def test_hold_out_has_no_player_and_its_curve_ignores_the_held_out_rows():
    reply = ask("/validation#data=wave&method=holdout&degree=3")
    assert "speed" not in reply["controls"] and not reply.get("tracks")
    x, y = map(column, reply["cards"]["fit"]["figure"]["marks"][-1]["at"])
    kept = ~np.isin(x, column(marks(reply, "fit", color="validation")[0]["at"][0]))
    grid, curve = map(column, marks(reply, "fit", kind="line")[0]["at"])
    assert not kept.all()
    assert_allclose(curve, Polynomial.fit(x[kept], y[kept], 3)(grid), atol=1e-9)


@pytest.mark.usefixtures("every_digit")
def test_wild_fits_are_shown_three_at_a_time_with_their_own_points():
    reply = ask("/overfitting#view=samples&data=mpg&rows=6&degree=5")
    assert reply["cards"]["fit"]["title"] == "3 of 50 fits of degree 5"
    for color in ("run1", "run2", "run3"):
        _, solid, dots = (list(map(column, m["at"])) for m in marks(reply, "fit", color=color))
        assert_allclose(solid[1], Polynomial.fit(*dots, 5)(solid[0]), atol=1e-6)


def test_fits_that_stay_in_the_plot_are_all_shown():
    reply = ask("/overfitting#view=samples&data=wave&rows=20&degree=15")
    assert reply["cards"]["fit"]["title"] == "50 fits of degree 15"


@pytest.mark.parametrize("page", ["/", "/overfitting", "/validation"])
def test_one_far_x_is_marked_at_the_edge_and_flattens_nothing(page):
    reply = ask(f"{page}#{uploaded('one_far_x.csv')}&split=none")
    assert span(reply, "fit", "x")[1] < 25 and "(99,999, 21)" in said(reply)
    assert marks(reply, "fit", kind="dots", color="train")[0]["at"] == [[99999], [21]]


@pytest.mark.parametrize("values", [2.0 ** np.arange(20), [0] * 30 + [1], [1, 1000], [5]])
def test_growth_rare_values_and_tiny_samples_are_not_clipped(values):
    assert len(without_far(np.array(values, float))) == len(values)


def test_tests_are_folded_and_more_digits_come_on_request():
    content = ask("/validation#view=final")["cards"]["summary"]["content"]
    assert find(content, "table") == find(find(content, "details"), "table") != []
    assert "Train MSE 4.836 " in said(ask("/overfitting"))
    assert len(said(ask("/overfitting#digits=1")).split("Train MSE ")[1].split()[0]) == 8

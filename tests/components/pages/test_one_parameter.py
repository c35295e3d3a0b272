"""A constant or a slope alone, and the step panel's working, against sums done by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.components.replies import ask, column, find, marks, said, step_cells, text_of

X, Y = np.arange(1.0, 6), np.array([2.0, 3, 7, 8, 10])


def number(text):
    digits, _, power = text.replace(",", "").replace("−", "-").partition("×10")
    return float(f"{digits}e{power.translate(str.maketrans('⁰¹²³⁴⁵⁶⁷⁸⁹⁻', '0123456789-')) or 0}")


def worked(reply):
    """Each column of the working, by its heading and then by its rows' labels."""
    found = {}
    for part in find(reply["panels"]["working"], "table"):
        (_, *names), *rows = ([*map(text_of, row[2:])] for row in find(part, "tr"))
        for k, name in enumerate(names, start=1):
            found[name] = {row[0]: row[k] for row in rows if row[k]}
    return found


def by_row(cells):
    return np.array([number(text) for label, text in cells.items() if label[0].isdigit()])


@pytest.mark.parametrize(
    ("settings", "best"),
    [
        ("model=constant", Y.mean()),
        ("model=slope", X @ Y / (X @ X)),
        ("model=slope&penalty=ridge&lambda=3", X @ Y / (X @ X + 15)),
        ("model=slope&penalty=lasso&lambda=3", (X @ Y - 7.5) / (X @ X)),
        ("model=constant&penalty=ridge&lambda=3", Y.mean()),
        ("model=constant&loss=huber&delta=0.5", np.median(Y)),
    ],
)
def test_one_batch_run_finds_the_best_parameter(settings, best):
    (track,) = ask(f"/#data=five&steps=300&{settings}")["tracks"]
    assert_allclose(column(track["columns"]["theta0"])[-1], best, rtol=1e-3)


def test_the_first_screen_has_a_line_to_drag_and_a_slider_with_the_same_stops():
    reply = ask("/#data=five")
    slider, pointer = reply["controls"]["start"], reply["cards"]["fit"]["pointer"]
    assert (slider["widget"], pointer["mode"], pointer["setting"]) == ("slider", "line", "start")
    assert all(slider[name] == pointer[name] for name in ("low", "high", "step"))
    assert slider["low"] <= 0 and slider["high"] >= 4
    assert marks(reply, "fit", kind="squares") and marks(reply, "contour", kind="tangent")
    assert not {"batch", "degree", "zoom", "features"} & set(reply["controls"])


def test_only_a_squared_loss_has_squares():
    assert not marks(ask("/#data=five&loss=mae"), "fit", kind="squares")


def test_the_tangent_includes_the_slope_of_the_lasso():
    (track,) = ask("/#data=five&penalty=lasso&lambda=3&start=1")["tracks"]
    assert_allclose(column(track["columns"]["slope"])[0], np.mean(-2 * (Y - X) * X) + 3)


def test_the_first_step_is_worked_out_and_asking_hides_only_where_it_ends():
    reply = ask("/#data=five&start=1&rate=0.01&ask=1")
    assert [*worked(reply)["−2r·x"].values()] == ["−2", "−4", "−24", "−32", "−50", "−22.4"]
    assert "1.224" not in said(reply) and "2.018" not in said(reply)
    assert "1.224" in said(ask("/#data=five&start=1&rate=0.01"))


RULES = {
    "mse": ("−2r", lambda r: -2 * r),
    "half": ("−r", lambda r: -r),
    "mae": ("−sign(r)", lambda r: -np.sign(r)),
    "huber": ("−clip(r, −δ, δ)", lambda r: -r.clip(-1, 1)),
    "log": ("−r", lambda r: -r),
}


@pytest.mark.parametrize("loss", RULES)
@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
@pytest.mark.parametrize("at", [0, 7, 40])
def test_the_rows_shown_follow_the_formula_and_add_up_to_the_gradient_shown(loss, penalty, at):
    data = "iris&x2=none" if loss == "log" else "mpg"
    reply = ask(f"/#data={data}&loss={loss}&penalty={penalty}&runs=mini&batch=6&at={at}")
    cells, (term, slope) = worked(reply), RULES[loss]
    x, y, r = (by_row(cells[name]) for name in "xyr")
    theta, gradient = ([*map(text_of, step_cells(reply)[name])] for name in ("θ now", "g"))
    score = number(theta[0]) + number(theta[1]) * x
    predicted = 1 / (1 + np.exp(-score)) if loss == "log" else score
    assert len(x) == 6 and f"g₁ = mean({term}·x)" in said(reply)
    assert_allclose(by_row(cells["p" if loss == "log" else "ŷ"]), predicted, 2e-3, 2e-3)
    assert_allclose(r, y - predicted, atol=0.03)
    for name, feature, shown in zip((term, f"{term}·x"), (1, x), gradient, strict=True):
        parts = by_row(cells[name])
        assert_allclose(parts, slope(r) * feature, rtol=2e-3)
        total = parts.mean() + number(cells[name].get("penalty", "0"))
        assert [*cells[name].values()][-1] == shown
        assert_allclose(float(f"{total:.4g}"), number(shown), atol=1e-12)
    assert ("+ 2λ·θ₁" in said(reply)) == (penalty == "ridge")


def test_rows_that_cancel_beyond_the_digits_shown_say_so():
    assert "almost cancel" in said(ask("/#data=five&steps=200&at=100"))


def test_a_large_batch_gets_only_the_formula():
    reply = ask("/#runs=batch&at=0")
    assert "g₀ = mean(−2r)" in said(reply) and not worked(reply)


def test_a_landscape_gets_its_partial_derivatives():
    assert "∂L/∂θ₀ = 16θ₀ + 3θ₁ g₁ = ∂L/∂θ₁ = 3θ₀" in said(ask("/#data=saddle&at=0"))

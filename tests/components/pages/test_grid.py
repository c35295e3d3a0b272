"""Fits kept side by side, points drawn alone, and log axes."""

from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tests.components.replies import ask, column, find, marks, said, settings_of, text_of
from tests.facts import columns

CARS = "/overfitting#data=mpg&split=none&digits=1"
LOGS = 'data=mpg&split=none&logy=1&terms=[["log","horsepower"]]'


def drawn(reply):
    return reply["cards"]["grid"]["figure"]["marks"][0]


def titles(reply):
    return [tile["title"] for tile in drawn(reply)["tiles"]]


def rows(reply):
    found = find(reply["cards"]["kept"]["content"], "tr")[1:]
    return [[text_of(cell) for cell in find(row, "td")] for row in found]


def number(text):
    mantissa, _, power = text.replace("−", "-").replace(",", "").partition("×10")
    power = power.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789"))
    return float(f"{mantissa}e{power or 0}")


def press(address, label, **changes):
    """The address after this button is pressed, and these other changes are made."""
    reply, request = ask(address), settings_of(address)
    places = [*reply["panels"].values(), reply["cards"].get("kept", {}).get("content")]
    found = next(b for b in find(places, "button") if label in (b[2], b[1].get("aria-label")))
    settings = request["settings"] | found[1]["set"] | changes
    return f"{request['page']}#{urlencode({k: v for k, v in settings.items() if v is not None})}"


def test_each_degree_has_the_curve_error_and_coefficients_of_numpy():
    reply, (x, y) = ask(press(CARS, "Degrees 0 to 7")), columns("mpg")
    assert titles(reply) == [f"Degree {k}" for k in range(8)]
    for degree, (tile, row) in enumerate(zip(drawn(reply)["tiles"], rows(reply), strict=True)):
        fit = np.polynomial.Polynomial.fit(x, y, degree)
        expected = [np.mean((fit(x) - y) ** 2), *fit.convert().coef]
        assert [number(cell) for cell in row if cell] == pytest.approx(expected, rel=1e-5)
        across, up = map(column, tile["curve"]["at"])
        assert up == pytest.approx(fit(across), abs=0.1)


def test_penalised_fits_match_scikit_learn():
    grid = "lambda:0.5;penalty:lasso+lambda:0.5;penalty:none"
    reply, (x, y) = ask(f"{CARS}&view=penalty&degree=3&grid={grid}"), columns("mpg")
    assert titles(reply) == ["Ridge, λ = 0.5", "Lasso, λ = 0.5", "No penalty"]
    models = Ridge(0.5 * len(x)), Lasso(0.25, tol=1e-12, max_iter=10**5), Ridge(1e-12)
    for model, row in zip(models, rows(reply), strict=True):
        steps = StandardScaler(), PolynomialFeatures(3, include_bias=False), StandardScaler()
        predicted = make_pipeline(*steps, model).fit(x[:, None], y).predict(x[:, None])
        error, *coefficients = map(number, row)
        assert error == pytest.approx(np.mean((predicted - y) ** 2), rel=1e-5)
        assert np.polyval(coefficients[::-1], x) == pytest.approx(predicted, abs=1e-3)


def test_guessed_lines_on_logs_have_numpys_errors_and_stay_in_view():
    reply = ask(f"/#{LOGS}&features=raw&digits=1&at=0&grid=start:3,0;start:9,-0.84")
    x, y = np.log(columns("mpg"))
    assert titles(reply) == ["θ = (3, 0)", "θ = (9, −0.84)"]
    expected = [np.mean((a + b * x - y) ** 2) for a, b in ((3, 0), (9, -0.84))]
    assert [number(row[0]) for row in rows(reply)] == pytest.approx(expected, rel=1e-6)
    assert drawn(reply)["axes"][1]["span"][1] > 9 - 0.84 * x.mean()


@pytest.mark.parametrize(
    ("address", "changes"),
    [
        ("/overfitting#degree=2", {"degree": "9", "rows": "12", "view": "penalty", "draw": "4"}),
        ("/overfitting#view=penalty", {"penalty": "lasso", "noise": "2", "seed": "3"}),
        ("/#at=3&from=1,1", {"at": "9", "rate": "0.01", "from": "2,2", "loss": "mae"}),
        ("/#compare=optimizers", {"compare": "batches", "degree": "3", "clock": "epochs"}),
        ("/#data=five", {"model": "line"}),
    ],
)
def test_a_kept_fit_stays_as_it_was(address, changes):
    kept, moved = press(address, "Keep this fit"), press(address, "Keep this fit", **changes)
    assert rows(ask(moved)) == rows(ask(kept)) and not ask(moved)["complaints"]
    assert len(set(titles(ask(press(moved, "Keep this fit"))))) == 2


@pytest.mark.parametrize(
    ("address", "fill", "second"),
    [
        ("/overfitting#data=mpg&rows=6", "Six samples", "Sample 2"),
        ("/overfitting#view=penalty", "Six values of λ", "λ = "),
        ("/overfitting#view=samples", "Degrees 1 to 4", "Degree 2"),
        ("/#", "Epochs 5 to 20", "Epoch 10"),
        ("/#data=five&model=constant", "First steps", "Step 1"),
    ],
)
def test_one_click_fills_a_grid_of_different_fits(address, fill, second):
    reply = ask(press(address, fill))
    assert titles(reply)[1].startswith(second) and not reply["complaints"]
    assert len(set(map(tuple, rows(reply)))) == len(rows(reply)) >= 4


def test_a_tenth_fit_is_refused_and_any_fit_can_be_removed():
    full = f"{CARS}&grid=" + ";".join(f"degree:{k}" for k in range(9))
    reply = ask(press(full, "Keep this fit"))
    assert "nine fits at most" in said(reply)
    assert reply["corrected"]["grid"] == settings_of(full)["settings"]["grid"]
    assert titles(ask(press(full, "Remove: Degree 1")))[:2] == ["Degree 0", "Degree 2"]
    assert "errors" in ask(press(full, "Put away"))["cards"]


@pytest.mark.parametrize(
    ("bad", "message", "left"),
    [
        ("degree:99", "is capped", ";degree:20"),
        ("degree:two+sample:1", "not a number", ";sample:1"),
        ("file:other", "cannot set “file”", ""),
        ("<b>", "cannot set “<b>”", ""),
    ],
)
def test_a_bad_fit_is_named_and_the_others_stay(bad, message, left):
    reply = ask(f"{CARS}&grid=degree:1;{bad}")
    [complaint] = reply["complaints"]
    assert "fit 2" in complaint and message in complaint
    assert reply["corrected"]["grid"] == f"degree:1{left}"


def test_a_model_without_a_curve_says_so_and_keeps_the_grid():
    reply = ask("/#data=moons&grid=at:1")
    assert "one feature" in said(reply) and not reply["corrected"]


def test_the_test_errors_of_every_split_count_as_seen():
    saw = ask("/overfitting#data=mpg&grid=seed:1;seed:2")["saw"]
    for seed in range(4):
        reply = ask(f"/validation#data=mpg&seed={seed}", seen=[saw])
        assert ("been seen" in said(reply)) == (seed < 3)


@pytest.mark.parametrize("address", ["/overfitting#grid=degree:1", "/#grid=at:2"])
def test_asking_hides_the_test_points_and_errors(address):
    shown, hidden = ask(address), ask(f"{address}&ask=1")
    assert [layer["color"] for layer in drawn(hidden)["points"][0]] == ["train"]
    assert rows(hidden)[0][1] == "?" and "saw" not in hidden
    assert rows(shown)[0][1] in str(shown["cards"]["grid"])
    assert rows(shown)[0][1] not in str(hidden["cards"]["grid"])
    assert drawn(hidden)["axes"] == drawn(shown)["axes"]


@pytest.mark.parametrize(
    ("change", "points", "curves"),
    [("show=train", 6, 1), ("show=train&curve=0", 6, 0), ("ask=1", 6, 1), ("show=test", 78, 1)],
)
def test_some_points_can_be_drawn_alone_on_the_same_axes(change, points, curves):
    address = "/overfitting#data=mpg&rows=6&degree=5"
    whole, reply = ask(address), ask(f"{address}&{change}")
    figure = reply["cards"]["fit"]["figure"]
    assert [len(column(dots["at"][0])) for dots in figure["marks"]] == [points]
    assert len(marks(reply, "fit", color="model")) == curves
    assert figure["frame"] == whole["cards"]["fit"]["figure"]["frame"]


def test_a_fit_of_logs_is_straight_on_log_axes():
    reply = ask(f"/features#{LOGS}")
    frame = reply["cards"]["plot"]["figure"]["frame"]
    assert frame["x"]["log"] and frame["y"]["log"]
    x, y = np.log([*map(column, marks(reply, "plot", color="model")[0]["at"])])
    assert y == pytest.approx(np.polyval(np.polyfit(*np.log(columns("mpg")), 1), x))

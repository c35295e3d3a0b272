"""What the Validation page says is true of what it shows."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy.stats import sem
from sklearn.model_selection import KFold

from components.pages.validation.stability import tally_text
from core.data import drawn, splits
from core.data.datasets import SYNTHETIC, synthetic
from core.validation.cross_validation import CrossValidation
from tests.components.replies import ask, column, marks, said, uploaded
from tests.components.words import all_words


def curve(reply):
    return column(marks(reply, "fit", kind="line", color="model")[0]["at"][1])


@pytest.mark.parametrize("later", ["method=holdout", "degree=7", "tune=ridge", "highest=1"])
def test_final_model_shows_the_model_whose_test_error_is_beside_it(later):
    first, reply = (ask(f"/validation#view=final&commit=2&{rest}") for rest in ("", later))
    assert reply["cards"]["fit"]["title"] == "Committed: degree 2"
    assert "poly(sqft_living, 2)" in said(reply) and "for degree 2," in said(reply)
    np.testing.assert_array_equal(curve(reply), curve(first))


@pytest.mark.parametrize(
    ("file", "settings", "expected", "false"),
    [
        ("constant_y", "view=final&tune=ridge", "R² undefined", "R² 0"),
        ("constant_y", "view=final", "R² undefined", "R² 1"),
        ("no_pattern", "", "A flat line (degree 0) does at least as well", "A simpler model"),
        ("growth", "method=holdout&validation=5", "from only one held-out row", "within one"),
        ("growth", "view=stability&folds=2", "Each method picks among", "are left out"),
        ("huge_error", "test=60&commit=20", "Test RMSE too large to compute", "10¹⁵⁰"),
        ("huge_error", "highest=20&split=none", "too large to compute", "different values"),
        ("huge_error", "tune=ridge&degree=20&split=none", "Lower the degree", "∞"),
    ],
)
def test_awkward_files_are_described_truly(file, settings, expected, false):
    text = all_words(ask(f"/validation#{uploaded(file + '.csv')}&{settings}"))
    assert expected in text and false not in text


def test_tied_favourites_are_all_named():
    assert tally_text(np.array([0, 20, 10, 20])) == (
        "picks 3 different degrees; most often degrees 1 and 3, 20 of 50 times each."
    )
    assert tally_text(np.array([0, 50])) == "picks degree 1 every time."


def test_errors_too_large_to_square_still_have_a_standard_error():
    errors = np.array([[1e200], [3e200]])
    assert CrossValidation(errors, errors.mean(axis=0)).standard_error == pytest.approx([1e200])


@pytest.mark.parametrize("seed", range(25))
def test_the_recommendation_agrees_with_refitting_every_fold(seed):
    random = np.random.default_rng(seed)
    name = random.choice(list(SYNTHETIC))
    size, noise, k = random.integers(12, 60), random.choice([0.2, 1, 30]), random.integers(3, 8)
    link = f"data={name}&size={size}&noise={noise}&draw={seed}&folds={k}&highest=5&split=none"
    x, y = synthetic(name, size, noise, seed).frame.to_numpy().T
    errors = np.array(
        [
            [np.mean((Polynomial.fit(x[a], y[a], d)(x[b]) - y[b]) ** 2) for d in range(6)]
            for a, b in KFold(k, shuffle=True, random_state=1).split(x)
        ]
    )
    mse, text = errors.mean(axis=0), said(ask(f"/validation#{link}"))
    best = 1 + mse[1:].argmin()
    simple = 1 + np.argmax(mse[1:] <= mse[best] + sem(errors[:, best]))
    assert f"picks degree {best}." in text
    assert (f"A simpler model, degree {simple}, is about as good" in text) == (simple < best)
    assert ("A simpler model" in text) == (simple < best)
    assert ("A flat line" in text) == (mse[0] <= mse[best])


def drawn_points(count):
    return ";".join(f"{k / 4},{k * 7 % 10}" for k in range(count))


@pytest.mark.parametrize("view", ["folds", "final"])
def test_every_drawn_point_is_on_the_plot_and_can_be_edited(view):
    reply = ask(f"/validation#data=drawn&view={view}&points={drawn_points(12)}")
    shown = [marks(reply, "fit", color=role)[0]["at"][0] for role in ("train", "test")]
    assert sorted(np.concatenate([column(x) for x in shown])) == [k / 4 for k in range(12)]
    assert reply["cards"]["fit"]["pointer"]["mode"] == "points" and "saw" not in reply


@pytest.mark.parametrize("share", [0.05, 0.2, 0.33, 0.5])
def test_adding_a_drawn_point_changes_no_other_points_role(share):
    for seed in range(5):
        roles = [
            splits.test_rows(drawn.dataset(drawn_points(n)), splits.Split("shares", share, seed))
            for n in range(4, 41)
        ]
        for some in roles:
            assert (some == roles[-1][: len(some)]).all()
            assert some.any() and abs(some.sum() - share * len(some)) <= 1


@pytest.mark.parametrize("view", ["/validation#view=stability", "/cost#view=batches"])
def test_a_view_asks_for_clicks_only_if_it_has_a_plot_to_draw_on(view):
    reply = ask(f"{view}&data=drawn")
    modes = [(card.get("pointer") or {}).get("mode") for card in reply["cards"].values()]
    assert ("Click the plot" in said(reply)) == ("points" in modes)

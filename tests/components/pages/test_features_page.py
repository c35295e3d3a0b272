"""What the Features page says is true of what it shows."""

import pytest

from tests.components.replies import ask, said, uploaded
from tests.components.words import all_words

WIDE = 'data=line&size=5&terms=[["powers","x",6]]'
PINNED = 'terms=[["x","size"]]&pinned=["tip",[],true,false]'


@pytest.mark.parametrize(
    ("settings", "expected", "false"),
    [
        ("", "Test RMSE no test rows", "held out"),
        ("data=tips", "Fitted to 195 rows, with 49 held out", "no test rows"),
        (WIDE, "They differ on the test rows", "dummy-variable trap"),
        ("data=tips&intercept=1", "fit those rows equally well", "They differ"),
        (PINNED, "can never raise", "too large"),
        (f"{PINNED}&logy=1", "training error", "can never raise"),
        ('terms=[["log","size"]]', "such as log(size), is 0", "features are 0"),
        ('terms=[["product","size","total_bill"]]&logy=1', "slope of log(tip) in size", "%"),
    ],
)
def test_models_are_described_truly(settings, expected, false):
    text = said(ask(f"/features#{settings}"))
    assert expected in text and false not in text


@pytest.mark.parametrize(
    ("file", "settings", "expected", "false"),
    [
        ("constant_y", "", "Train R² undefined", "more y"),
        ("constant_y", 'terms=[["sqrt","x"]]', "predicts the same y", "less y"),
        ("one_far_x", "logy=1&seed=1&test=60", "Test RMSE too large to compute", "10¹⁵⁰"),
    ],
)
def test_awkward_files_are_described_truly(file, settings, expected, false):
    text = all_words(ask(f"/features#{uploaded(file + '.csv')}&{settings}"))
    assert expected in text and false not in text


def test_a_huge_change_in_a_logged_target_is_not_a_percentage():
    text = said(ask("/features#data=drawn&logy=1&points=1,9;1.01,3;1.02,1"))
    assert "predicts 110 less log(y)" in text


def test_an_exact_fit_has_no_residuals_to_plot():
    card = ask("/features#data=line&noise=0&plot=residuals")["cards"]["plot"]
    assert card["summary"] == "Training residuals run from 0 to 0."

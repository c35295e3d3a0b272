"""Every link of docs/figures.md opens, and gives the numbers that R and scikit-learn give."""

import re

import numpy as np
import pytest

from components.framework.values import Values
from components.framework.view import View
from components.pages.catalogue import PAGES
from tests.components.replies import ask, said, settings_of
from tests.facts import VALUES
from tests.servers import ROOT

TEXT = (ROOT / "docs/figures.md").read_text("utf-8")
LINKS = dict(re.findall(r"\[(.+?)\]\(http://127\.0\.0\.1:8050(\S+)\)", TEXT))
LINE, CARS, TIPS = VALUES["tutorial_line"], VALUES["mpg"], VALUES["tips"]
PATH, CARS_MSE = LINE["path_learning_rate_0.05"], CARS["train_mse_degree_0_to_7"]
HOUSES = VALUES["house"]["fit_on_train_and_validation"]
TRAIN, TEST = np.square(HOUSES["train_rmse"]), np.square(HOUSES["test_rmse"])


def each_fit(name, numbers):
    return {f"fit{k}.{name}": number for k, number in enumerate(numbers, 1)}


KNOWN = {
    "The best line, on log axes": {"coefficients": CARS["log_mpg_on_log_horsepower"]},
    "Three guesses and their losses": each_fit("train", LINE["mse_at"].values()),
    "The loss surface": {"lowest": LINE["optimum_mse"], "optimum": LINE["optimum"]},
    "The loss surface of the tips": {"optimum": [*TIPS["tip_on_total_bill"].values()][:2]},
    "The gradient of a formula": {"gradient": [16 * 1 + 3 * 2, 3 * 1]},
    "The gradient at the start": {"gradient": LINE["gradient_at_start"], "theta_next": PATH[1]},
    "Two steps": {"theta1": PATH[2]},
    "Nineteen steps": {"theta1": PATH[19]},
    "The line at epochs 5, 10, 15 and 20": each_fit("coefficients", PATH[5::5]),
    "One-hot columns, and their coefficients": {
        "coefficients": [*TIPS["one_hot_no_intercept"].values()]
    },
    "One-hot columns with an intercept": {"columns": 7, "rank": 6},
    "One level dropped": {"columns": 6, "rank": 6},
    "A line through the cars": {"train": CARS_MSE[1]},
    "A parabola through the cars": {"train": CARS_MSE[2]},
    "Degrees 2, 3 and 4": each_fit("train", CARS_MSE[2:5]),
    "Degrees 0 to 7": each_fit("train", CARS_MSE),
    "Degree 4 through any five points": each_fit("train", [0] * 3),
    "Degree 5 on several samples": each_fit("train", [0] * 6),
    "Degrees 1 to 4 on the houses": each_fit("train", TRAIN[:4]) | each_fit("test", TEST[:4]),
    "Degree 13 on its training points": {"train": TRAIN[12]},
    "Degree 13 on the test points": {"test": TEST[12]},
    "Training and test error against degree": {"best": HOUSES["best_test_degree"]},
    "Training and validation error against degree": {"best": 9},
    "Degree 9 on the test points": {"test": TEST[8]},
    "The summary of a degree 10 model": {
        "r_squared": VALUES["house"]["degree_10_orthonormal_on_train_and_validation"]["r2"]
    },
}


def facts_of(address):
    request, view = settings_of(address), View(drawn=False)
    del request["settings"]["v"]
    PAGES[request["page"]].render(Values(request["settings"]), view)
    return view.facts


def test_every_row_has_a_link():
    assert len(LINKS) == TEXT.count("\n| [") > 40


@pytest.mark.parametrize("figure", LINKS)
def test_a_figure_opens_without_complaint(figure):
    reply = ask(LINKS[figure])
    assert not reply["complaints"] and not reply.get("blocked"), said(reply)
    settings = settings_of(LINKS[figure])["settings"]
    assert settings.get("focus", next(iter(reply["cards"]))) in reply["cards"]
    assert ("grid" in settings) == ("grid" in reply["cards"])


@pytest.mark.parametrize("figure", KNOWN)
def test_a_figure_gives_its_known_numbers(figure):
    facts = facts_of(LINKS[figure])
    for name, expected in KNOWN[figure].items():
        assert facts[name] == pytest.approx(expected, rel=1e-7, abs=1e-9), name

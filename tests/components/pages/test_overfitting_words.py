"""What the Overfitting page says is true of what it shows."""

import re

import numpy as np
import pytest

from components.lessons.facts import facts_at
from components.plotting.error_axes import TOO_LARGE
from tests.components.replies import ask, column, find, marks, said, settings_of, uploaded
from tests.components.words import all_words


def facts(settings):
    return facts_at(*settings_of(f"/overfitting#{settings}").values())


def verdict(settings):
    return facts(settings)["verdict"]


def words(address):
    return all_words(ask(address))


def test_stiff_curves_underfit_growth_and_two_test_rows_praise_nothing():
    kinds = [verdict(f"{uploaded('growth.csv')}&degree={degree}") for degree in range(8)]
    assert kinds == ["underfits"] * 5 + ["few"] * 3


def test_no_degree_is_praised_where_there_is_no_pattern():
    kinds = {verdict(f"{uploaded('no_pattern.csv')}&degree={degree}") for degree in range(21)}
    assert kinds == {"poor", "overfits"}


@pytest.mark.parametrize(
    "settings, kind",
    [
        ("rows=10&sample=3&degree=1", "poor"),
        ("data=mpg&rows=6&sample=3&degree=1", "poor"),
        ("data=mpg&degree=1", "underfits"),
        ("data=mpg&degree=2", "fits"),
        ("data=tips&degree=1", "behind"),
        ("data=line&noise=0&degree=1", "fits"),
        ("data=houses&degree=13", "overfits"),
        ("data=mpg&rows=6&degree=5", "overfits"),
    ],
)
def test_verdicts_of_known_cases(settings, kind):
    assert verdict(settings) == kind


@pytest.mark.parametrize("view", ["fit", "samples", "more", "penalty"])
@pytest.mark.parametrize("metric", ["mse", "rmse"])
def test_an_overflow_is_never_printed_as_a_number(view, metric):
    settings = f"{uploaded('huge_error.csv')}&degree=20&test=60&view={view}&metric={metric}"
    text = words(f"/overfitting#{settings}")
    assert not re.search("∞| 1×10(³⁰⁰|¹⁵⁰)", text)
    assert view != "fit" or TOO_LARGE in text


def test_the_variance_of_wild_fits_is_measured_and_not_clipped():
    settings = f"{uploaded('huge_error.csv')}&split=none&view=samples&rows=30"
    variances = [facts(f"{settings}&degree={degree}")["variance"] for degree in range(10, 21)]
    assert (np.diff(np.log10(variances[:8])) > 10).all() and variances[-1] == np.inf
    assert f"predictions is {TOO_LARGE}" in words(f"/overfitting#{settings}&degree=20")


@pytest.mark.parametrize("view", ["fit", "samples", "more", "penalty", "penalty&penalty=lasso"])
def test_rounding_in_a_constant_y_is_not_reported(view):
    text = words(f"/overfitting#{uploaded('constant_y.csv')}&view={view}")
    assert not re.search("×10⁻[¹²³][⁰¹²³⁴⁵⁶⁷⁸⁹]|R² [01−]|keeps", text)


@pytest.mark.parametrize("data", ["data=mpg&rows=40", "data=tips", "data=wave"])
@pytest.mark.usefixtures("every_digit")
def test_new_sample_replaces_every_one_of_the_many_fits(data):
    address = f"/overfitting#view=samples&degree=2&{data}"
    before = ask(address)
    step = find(before["panels"]["new"], "button")[0][1]["set"]["sample"]
    old, new = (
        column(marks(reply, "fit", kind="lines")[0]["ys"]).reshape(50, -1)[:, 0]
        for reply in (before, ask(f"{address}&sample={step}"))
    )
    assert not np.isclose(old[:, None], new, rtol=1e-9).any()


@pytest.mark.parametrize(
    "settings, expected",
    [
        ("penalty=lasso&data=mpg&degree=2&lambda=0.001", "keeps all 2 coefficients"),
        ("penalty=lasso&data=mpg&degree=2&lambda=8", "keeps 1 of 2 coefficients, and sets 1 to"),
        ("penalty=lasso&data=mpg&degree=1&lambda=99", "sets its one coefficient to zero"),
        ("data=line&noise=0&degree=1&lambda=1e-10", "No λ on the chart gives a lower"),
        ("lambda=100", "A weaker penalty"),
        ("data=curve&rows=20&lambda=1e-8", "A stronger penalty"),
    ],
)
def test_the_penaltys_sentences(settings, expected):
    assert expected in said(ask(f"/overfitting#view=penalty&{settings}"))


def test_a_drawn_mean_that_strays_more_than_the_bias_is_explained():
    address = "/overfitting#view=samples&rows=20"
    assert "still wobbles" in said(ask(f"{address}&degree=15"))
    assert "still wobbles" not in said(ask(f"{address}&degree=1"))
    assert "still wobbles" not in said(ask(f"{address}&degree=15&ask=1"))

"""Coefficient bars are drawn to scale, and keep the exact equation."""

import numpy as np
import pytest

from components.plotting.coefficient_bars import coefficient_bars, polynomial_or_bars
from tests.components.replies import find, text_of


def places(node):
    return [[float(end[:-1]) for end in bar[1]["style"].values()] for bar in find(node, "i")]


def test_bars_share_a_zero_and_a_scale_and_a_zero_has_none():
    bars = coefficient_bars("abcd", np.array([3.0, -1.0, 0.0, 1.0]))
    assert find(bars, "ul")[0][1]["style"] == {"--zero": "25.00%"}
    assert places(bars) == [[25, 75], [0, 25], [25, 25]]


@pytest.mark.parametrize("values", [[0, 0], [np.inf, 1], [np.nan, -1], [1e308, -1e308]])
def test_bars_stay_in_their_box(values):
    found = places(coefficient_bars("ab", np.array(values, float)))
    assert all(0 <= start <= start + size <= 100 for start, size in found)


def test_a_short_equation_is_written_and_a_long_one_is_folded_under_bars():
    short = polynomial_or_bars("y = 1 + 2·x", np.array([1.0, 2.0]), "x")
    assert text_of(short) == "y = 1 + 2·x"
    written = "y = 9" + " + 1.234·z" * 8
    long = polynomial_or_bars(written, np.array([9, *[1.234] * 8]), "x")
    assert len(places(long)) == 8 and written in text_of(find(long, "details")[0])
    assert "Longest bar: 1.23, for z." in text_of(long)

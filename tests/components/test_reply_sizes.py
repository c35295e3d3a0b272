"""A slider's replies must be small, or the stops of a drag cannot be fetched in time."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose

from components.plotting.letters import spell
from components.plotting.rounding import pack_grid
from components.server.callback import to_json
from components.server.serving import gzipped
from tests.components.replies import ask, column, marks, spelled


@pytest.mark.parametrize(
    ("address", "change"),
    [
        *((f"/#seed={seed}", "rate=0.012345") for seed in (0, 5, 12)),
        ("/validation#folds=10", "folds=11"),
        ("/overfitting#view=penalty", "lambda=0.1"),
        ("/cost#n=100", "n=200"),
    ],
)
def test_a_reply_to_a_slider_is_at_most_6_kb(address, change):
    have = {name: card.get("key") for name, card in ask(address)["cards"].items()}
    assert len(gzipped(to_json(ask(f"{address}&{change}", have=have)))) <= 6000


def test_letters_give_the_numbers_back():
    rough = np.random.default_rng(0).integers(-(10**13), 10**13, 80) >> np.arange(80) // 2
    rows = np.array([rough, np.arange(-40, 40) ** 3, np.zeros(80, int)])
    texts = spell(np.diff(rows, prepend=0))
    assert [sums for _, sums in texts] == [1, 2, 1]
    assert np.array_equal([spelled(*each) for each in texts], rows)


@given(
    arrays(float, array_shapes(max_dims=2), elements=st.floats(-50, 50) | st.just(np.nan)),
    st.floats(1e-3, 1e3),
)
def test_a_grid_comes_back_in_order_to_half_a_part(grid, width):
    found = column(pack_grid(grid, width, 8000))
    assert_allclose(found, grid.ravel(), rtol=0, atol=1.0001 * width / 16000)


@pytest.mark.parametrize(("link", "rounds"), [("", 1), ("&method=repeated&repeats=3", 3)])
def test_each_round_of_folds_marks_each_drawn_row_once(link, rounds):
    reply = ask(f"/validation#data=tips&folds=7{link}")
    x, _ = map(column, reply["cards"]["fit"]["figure"]["model"]["drawn"]["at"])
    found = [np.array(mark["when"]) for mark in marks(reply, "fit", takes="drawn")]
    assert [set(each) for each in found] == [
        set(range(7 * k + 1, 7 * k + 8)) for k in range(rounds)
    ]
    for each in found:
        assert len(each) == len(x) and np.ptp(np.unique(each, return_counts=True)[1]) <= 1

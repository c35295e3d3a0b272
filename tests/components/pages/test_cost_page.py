"""What the Cost page says and exports is true of what it shows."""

import numpy as np
import pytest

from components.framework.values import Values
from components.pages.cost.page import table
from tests.components.replies import ask, column, marks, said, settings_of, uploaded

BATCHES = "/cost#view=batches"


def exported(address):
    return table(Values(settings_of(address)["settings"]))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("batch=80", "Batches of 80 rows need 14 steps to come within 1% of the best loss."),
        ("", "least with batches of 75 rows: 1,050 rows read"),
        ("b=16", "Batches of 16 rows need"),
        ("b=16&batch=4", "Batches of 4 rows need"),
        ("data=houses&features=raw", "batches of 1 row: 1.051×10¹⁰ rows"),
        ("noise=0", "cut the loss to a millionth of its first"),
        ("noise=0", "there is no noise"),
        ("noise=100", "already within 1% of the best"),
    ],
)
def test_the_trade_off_says_what_it_finds(settings, expected):
    assert expected in said(ask(f"{BATCHES}&{settings}"))


def test_no_size_is_the_cheapest_where_none_arrives():
    text = said(ask(f"{BATCHES}&features=raw&{uploaded('huge_error.csv')}"))
    assert "Every size needs more than" in text and "is least" not in text and "∞" not in text


def test_the_trade_off_leaves_the_other_views_batch_size_alone():
    reply = ask(f"{BATCHES}&b=5000")
    assert not reply["corrected"] and not reply["complaints"] and "b" not in reply["controls"]
    assert reply["cards"]["reads"]["pointer"]["setting"] == "batch"
    assert ask("/cost#batch=4")["controls"]["b"]["value"] == "32"


def test_the_table_holds_the_three_curves_and_the_chosen_size():
    address = f"{BATCHES}&batch=33"
    reply, frame = ask(address), exported(address)
    assert {33, 75} <= set(frame.sizes)
    for name in ("noise", "updates", "reads"):
        drawn = [column(part) for part in marks(reply, name, kind="line")[0]["at"]]
        np.testing.assert_array_equal(drawn, frame[["sizes", name]].replace(0, np.nan).T)


@pytest.mark.usefixtures("every_digit")
def test_the_table_holds_every_count_and_timing_that_is_drawn():
    address = "/cost#n=100&d=7&t=10&measure=1"
    reply, frame = ask(address), exported(address).set_index("features")
    for method, color in {"normal": "run4", "batch": "run1", "mini": "run2"}.items():
        for card, name in (("counts", method), ("times", f"{method}_seconds")):
            found = marks(reply, card, color=color, **{"kind": "dots"} if card == "times" else {})
            assert found
            for mark in found:
                x, y = map(column, mark["at"])
                np.testing.assert_allclose(frame.loc[x, name], y)


def test_a_cost_that_crosses_twice_is_dearer_only_in_between():
    # 1000·min(b, n)·d against n·d² + d³: they meet at n = 10⁶/90,000 and at n = 900.
    text = said(ask("/cost#along=rows&d=100&b=100&t=1000"))
    assert "Mini-batch descent costs more than the normal equation from n = 11.1 to 900." in text

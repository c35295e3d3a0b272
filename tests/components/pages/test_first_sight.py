"""The Features, Cost and Data pages open simply, and show detail when it matters or is wanted."""

import pandas as pd
import pytest

from components.inputs import frames
from tests.components import replies
from tests.components.replies import ask, find, said, text_of

DRAWN = [
    "/data#",
    "/cost#view=batches&",
    "/features#",
    "/features#logy=1&",
    "/features#y=x&",
    "/features#terms=[]&",
    "/features#plot=actual&",
    "/features#plot=residuals&",
]
POWERS = 'data=mpg&terms=[["powers","weight",3]]'


@pytest.mark.parametrize("address", DRAWN)
def test_drawn_data_has_one_plot_to_draw_on(address):
    cards = ask(f"{address}data=drawn")["cards"].values()
    [card] = [card for card in cards if (card.get("pointer") or {}).get("mode") == "points"]
    frame = card["figure"]["frame"]
    assert frame["x"]["span"] == frame["y"]["span"] == [0, 10]


def test_a_view_without_the_points_links_to_a_plot_of_them():
    text = said(ask('/#data=drawn&terms=[["log","x"]]'))
    assert "Draw your points" in text and "Click the plot" not in text


@pytest.mark.parametrize("address", ["/features", "/cost", "/cost#view=batches", "/data"])
def test_each_view_opens_with_a_line_and_no_empty_card(address):
    reply = ask(address)
    assert text_of(reply["panels"]["intro"][0]) and "absent" not in str(reply["cards"])


@pytest.mark.parametrize(
    ("settings", "shown"),
    [
        ("", []),
        ("stats=1", ["rank", "condition number", "Standard error"]),
        ("intercept=1", ["rank"]),
        (POWERS, ["rank", "condition number"]),
    ],
)
def test_statistics_appear_when_they_matter_or_are_asked_for(settings, shown):
    reply = ask(f"/features#{settings}")
    words = ("rank", "condition number", "Standard error")
    assert [word for word in words if word in said(reply)] == shown
    assert ("matrix" in reply["controls"]) == bool(shown)


def test_more_digits_bring_the_long_equation():
    short, long = said(ask("/features")), said(ask("/features#digits=1"))
    assert "0.7458 " in short and "tip ≈" not in short
    assert "0.74578" in long and "tip ≈" in long


def test_the_seed_is_put_away_where_it_decides_nothing():
    assert "seed" in ask("/cost#view=batches&split=shares")["controls"]
    assert "seed" not in ask("/cost#view=batches&split=none")["controls"]
    assert "seed" in ask("/features#split=none")["controls"]


def test_the_bars_of_cost_are_in_proportion_to_the_operations():
    content = ask("/cost#n=100000&d=3000")["cards"]["here"]["content"]
    widths = [div[1]["style"]["width"] for div in find(content, "div") if "style" in div[1]]
    assert widths == ["100.00%", f"{100 * 9e10 / 9.27e11:.2f}%", "0.00%"]
    assert "9.27×10¹¹" in text_of(content)


def test_only_a_file_is_said_to_stay_on_the_server():
    assert "stays on this server" in said(ask(f"/data#{replies.uploaded('constant_y.csv')}"))
    key = frames.hold(pd.DataFrame({"x": [1.0, 2.0, 3.0], "y": [2.0, 1.0, 5.0]}), ())
    reply = ask(f"/data#data=upload&file={key}")
    assert "not saved anywhere" in said(reply) and "this server" not in said(reply)
    assert "separator" not in reply["controls"]

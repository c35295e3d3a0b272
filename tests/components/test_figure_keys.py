"""A figure that the server leaves out must be the one that the browser has under that key."""

import random

import pytest

from tests.components.replies import ask

CHANGES = [
    *("penalty=ridge", "penalty=lasso", "penalty=none", "lambda=0.3", "lambda=4", "delta=0.2"),
    *("loss=mse", "loss=mae", "loss=huber", "loss=log", "loss=half", "degree=1", "degree=2"),
    *("features=raw", "features=standardised", "model=slope", "model=constant", "model=line"),
    *("residuals=1", "seed=1", "split=none", "ask=1", "ask=0", "zoom=4", "show=fit"),
]


@pytest.mark.parametrize(
    "data",
    ["line", "five", "outliers", "blobs", "iris&x2=none", 'tips&terms=[["x","size"],["x","tip"]]'],
)
def test_one_key_never_names_two_figures(data):
    chance, link, figures, reused = random.Random(data), f"/#steps=5&data={data}", {}, 0
    for change in chance.sample(CHANGES, len(CHANGES)):
        reply = ask(f"{link}&{change}")
        link += "" if reply.get("blocked") else f"&{change}"
        for name, card in reply["cards"].items():
            if "key" in card:
                reused += (name, card["key"]) in figures
                assert figures.setdefault((name, card["key"]), card["figure"]) == card["figure"]
    assert reused


@pytest.mark.parametrize(
    ("address", "change"),
    [
        ("/#penalty=ridge", "lambda=0.2"),
        ("/#loss=huber", "delta=0.5"),
        ("/#data=moons&penalty=lasso", "lambda=0.02"),
    ],
)
def test_a_new_loss_does_not_send_the_points_again(address, change):
    have = {name: card.get("key") for name, card in ask(address)["cards"].items()}
    cards = ask(f"{address}&{change}", have=have)["cards"]
    assert "figure" in cards["contour"] and "figure" not in cards["fit"]


@pytest.mark.parametrize(
    ("penalty", "flat", "left_out"),
    [("ridge", False, False), ("ridge", True, True), ("lasso", False, True)],
)
def test_a_drag_leaves_out_a_slow_surface_and_no_other_figure_or_text(penalty, flat, left_out):
    whole, hurried = (ask(f"/#penalty={penalty}", hurried=on, flat=flat) for on in (False, True))
    if left_out:
        del whole["cards"]["surface"]["figure"]
    assert hurried | {"tracks": whole["tracks"]} == whole


@pytest.mark.parametrize(
    "link", ["/#penalty=ridge&lambda=", "/#penalty=lasso&lambda=", "/#loss=huber&delta="]
)
def test_the_contours_axes_hold_still_between_most_stops(link):
    figures = [ask(f"{link}{0.1 * 0.9**k:.3g}")["cards"]["contour"]["figure"] for k in range(12)]
    assert len({str(each["frame"]) for each in figures}) < 12 / 2
    assert len({str(each["marks"]) for each in figures}) == 12

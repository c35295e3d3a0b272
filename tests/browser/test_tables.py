"""Features, Cost and Data can be drawn on, and their numbers keep their right side."""

import pytest

CUT = """() => [...document.querySelectorAll(".card .table, .card > .body, .says")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText)"""


@pytest.mark.parametrize(
    ("address", "card"),
    [("/data#", "points"), ("/cost#view=batches&", "points"), ("/features#", "plot")],
)
def test_a_click_adds_a_drawn_point(visit, address, card):
    lab = visit(f"{address}data=drawn")
    before = lab.ink(card)
    lab.page.mouse.click(*lab.pixel(card, 2, 8))
    *_, added = lab.settle().link()["points"].split(";")
    assert list(map(float, added.split(","))) == pytest.approx([2, 8], abs=0.1)
    assert lab.ink(card) != before


@pytest.mark.parametrize(
    "address",
    [
        "/features#stats=1",
        "/features#stats=1&intercept=1&lesson=one-hot&part=2",
        "/cost#n=100000&d=3000&lesson=cost&part=1",
    ],
)
def test_nothing_is_cut_on_a_projector(visit, address):
    assert visit(f"{address}&present=1").page.evaluate(CUT) == []

"""Sliders that move faster than replies come, or than frames are drawn."""

import math

import pytest

from components.server.ahead import ROUTE as AHEAD
from tests.browser.ahead import SET, hover, requests_to, slider, until_answered_ahead
from tests.servers import CALLBACK

SLIDE = """(input, value) => {
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, value);
    input.dispatchEvent(new Event("input", { bubbles: true }));
}"""
MOVES = """async () => {
    const shown = [];
    await new Promise(requestAnimationFrame);
    for (const degree of ["3", "4", "1"]) {
        lab.modules["state/link.js"].set({ degree });
        await null;
        shown.push(lab.state.answered.degree);
    }
    await new Promise(requestAnimationFrame);
    return [...shown, lab.state.answered.degree];
}"""
DRAGGING = """() => {
    const now = performance.now();
    performance.now = () => now;
    for (let moves = 0; moves < 3; moves++) lab.modules["state/pace.js"].noteMove(1);
}"""


def test_a_drag_shows_no_digit_that_it_lacks_and_ends_in_the_whole_reply(open_page):
    lab, held = open_page("/#at=40"), []
    until_answered_ahead(lab, lambda: hover(lab, slider(lab, "Learning rate")))
    lab.page.route(f"**/{CALLBACK}", lambda route: held.append(route))
    with lab.page.expect_request(f"**/{CALLBACK}"):
        slider(lab, "Learning rate").press("ArrowLeft")
    assert lab.page.evaluate("lab.player.tracks.every((track) => track.readable)")
    read = "(frame) => lab.modules['player/columns.js'].readout(lab.player.tracks[1], frame, 2)"
    assert lab.page.evaluate(read, 39) == ["MSE = …", "θ = …"]
    early, names = lab.text(".readout"), lab.rest().plot("contour", "plot.named.names")
    held[0].continue_()
    assert "…" not in early and lab.settle().text(".readout") == early
    assert "…" not in str(lab.page.evaluate(read, 39)) and len(held) == 1
    assert lab.plot("contour", "plot.named.names") == names


def test_a_drags_pace_counts_the_stops_that_its_moves_skip(visit):
    lab, pace = visit("/#steps=10"), "lab.modules['state/pace.js'].pace()"
    lab.page.evaluate("() => { window.clock = 1e6; performance.now = () => clock; }")
    for size in (10, 14, 18, 22):
        lab.page.evaluate("clock += 50")
        slider(lab, "Batch size").evaluate(SLIDE, math.log10(size))
    assert lab.page.evaluate(pace) == pytest.approx(12 / 150)


def test_of_several_moves_before_a_frame_only_the_first_and_the_last_are_shown(open_page):
    lab = open_page("/overfitting#degree=2")
    until_answered_ahead(lab, slider(lab, "Polynomial degree").focus)
    assert lab.page.evaluate(MOVES) == ["3", "3", "3", "1"]


def test_in_a_drag_only_the_last_move_before_a_frame_is_shown(open_page):
    lab = open_page("/overfitting#degree=2")
    until_answered_ahead(lab, slider(lab, "Polynomial degree").focus)
    lab.page.evaluate(DRAGGING)
    assert lab.page.evaluate(MOVES) == ["2", "2", "2", "1"]


def test_in_a_drag_a_stop_that_is_on_its_way_is_not_asked_for_again(open_page):
    lab, held = open_page("/overfitting#degree=2"), []
    lab.page.route(f"**/{AHEAD}", lambda route: held.append(route))
    with lab.page.expect_request(f"**/{AHEAD}"):
        slider(lab, "Polynomial degree").focus()
    sent = requests_to(lab, CALLBACK)
    lab.page.evaluate(DRAGGING)
    lab.page.evaluate(SET, {"degree": "3"})
    lab.page.wait_for_timeout(200)
    assert not sent and "Degree 2" in lab.text(".cards")
    held[0].continue_()
    lab.page.wait_for_function("() => lab.state.answered.degree === '3'")


@pytest.mark.parametrize(
    ("dragging", "skipped"), [(True, [0, 1, 1, 0, 1]), (False, [0, 1, 0, 0, 0])]
)
def test_after_a_late_frame_a_surfaces_marks_take_every_third_one_in_a_drag(
    visit, dragging, skipped
):
    lab = visit("/#at=3")
    if dragging:
        lab.page.evaluate(DRAGGING)
    skips = """(gaps) => {
        const turn = new lab.modules["plot/surface-turn.js"].SurfaceTurn(() => {});
        return gaps.map((gap) => Number(turn.skips(gap)));
    }"""
    assert lab.page.evaluate(skips, [17, 34, 17, 17, 17]) == skipped

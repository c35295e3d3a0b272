"""A model of one parameter in a real browser: the line follows a mouse and a finger."""

import numpy as np

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
RECTANGLES = """(() => {
    const context = plot.canvas.getContext("2d"), found = [];
    context.strokeRect = (x, y, width, height) => found.push([width, height].map(Math.abs));
    plot.paint();
    delete context.strokeRect;
    return found;
})()"""


def test_the_line_is_dragged_and_its_squares_are_true_and_average_to_the_mse(visit):
    lab = visit("/#data=five")
    assert lab.time == 0
    lab.drag(lab.pixel("fit", 4, 4), lab.pixel("fit", 4, 6))
    assert abs(float(lab.link()["start"]) - 1.5) < 0.015
    lab.press("ArrowRight")
    assert lab.time == 1
    lab.type("Start slope θ₀, typed", "3")
    assert lab.time == 0
    unit = lab.pixel("fit", 0, 0)[1] - lab.pixel("fit", 0, 1)[1]
    widths, heights = np.array(lab.plot("fit", RECTANGLES)).T / unit
    assert np.allclose(widths, heights) and np.allclose(heights[:5], [1, 3, 2, 4, 5], atol=0.01)
    assert np.isclose(heights[5] ** 2, 11, rtol=0.01)


def test_a_finger_drags_the_line_straight_up(visit):
    lab = visit("/#data=five&model=constant", **PHONE)
    touch = lab.page.context.new_cdp_session(lab.page)
    places = [lab.pixel("fit", 3, height) for height in range(3, 9)]
    for step, (x, y) in enumerate(places):
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert abs(float(lab.settle().link()["start"]) - 8) < 0.15


def test_the_run_waits_until_it_is_played_and_another_model_starts_again(visit):
    lab = visit("/#data=five&steps=2", reduced_motion="no-preference")
    assert lab.time == 0 and "Step 0 → 1" in lab.text(".this-step")
    lab.click("Play")
    lab.page.wait_for_function("() => lab.state.values.at === '2'")
    assert "has ended" in lab.settle().text(".this-step")
    lab.page.locator("[data-setting=model]").get_by_role("radio", name="Constant").click()
    assert lab.settle().time == 0 and "mean(−2r)" in lab.text(".this-step")

"""Two classes in a real browser: what is painted is where the model puts it."""

import numpy as np
from scipy.special import expit

BLUE = [0x14, 0x64, 0xD8]
PAINT_AT = """[...plot.canvas.getContext("2d").getImageData(
    ...plot.projection.pixel(plot.projection.unit.map((unit, k) => unit(argument[k]))), 1, 1
).data]"""
# At step 0 the model is the start, so its picture is known without a fit.
STILL = "features=raw&runs=batch&at=0&focus=fit&split=none"


def blue_points(lab):
    """Where the batch run's line is, in the data's units."""
    found = lab.pixels(lab.page.locator("[data-card=fit] .plot").screenshot(), BLUE, 12)
    top = lab.plot("fit", "plot.projection.box.top")
    below = [pixel for pixel in found if pixel[1] > top]
    return np.array(lab.plot("fit", "argument.map((at) => plot.projection.data(...at))", below)).T


def test_a_boundary_of_degree_two_is_its_circle_and_the_shade_is_the_probability(visit):
    lab = visit(f"/#data=circles&start=2,0,0,-1,0,-1&{STILL}")
    x, y = blue_points(lab)
    assert np.abs(np.hypot(x, y) - np.sqrt(2)).max() < 0.03
    assert len(np.unique((np.arctan2(y, x) * 6 // np.pi).astype(int))) == 12
    for place in ((0, 0), (0.3, 1), (1, -1.3), (-2, 1.5)):
        red, _, blue, opacity = lab.plot("fit", PAINT_AT, place)
        lean = 2 * expit(2 - np.dot(place, place)) - 1
        assert abs(opacity / 255 - 0.34 * abs(lean)) < 0.015 and (red > blue) == (lean > 0)


def test_the_s_curve_is_the_sigmoid_of_the_score(visit):
    x, y = blue_points(visit(f"/#data=blobs&x2=none&start=-1,2&{STILL}"))
    assert np.ptp(x) > 5 and np.abs(y - expit(2 * x - 1)).max() < 0.01


def test_the_boundary_moves_with_the_player_and_bends_with_the_degree(visit):
    lab = visit("/#data=moons&at=1")
    before = lab.ink("fit")
    assert lab.click("Step forward").ink("fit") != before
    lab.type("Polynomial degree", "3")
    assert lab.page.evaluate("lab.player.tracks[0].dimension") == 10


def test_a_new_point_takes_the_pens_class_and_a_dragged_one_keeps_its_own(visit):
    lab = visit("/#data=drawn-classes&dots=1,1,0;2,6,0;8,8,1;7,3,1&pen=1")
    lab.page.mouse.click(*lab.pixel("fit", 4, 9))
    lab.settle().drag(lab.pixel("fit", 1, 1), lab.pixel("fit", 3, 2))
    points = np.array([point.split(",") for point in lab.link()["dots"].split(";")], float)
    assert np.allclose(points[[0, -1]], [[3, 2, 0], [4, 9, 1]], atol=0.06)


def test_the_menus_lead_into_logistic_regression_and_out_again(visit):
    lab = visit("/#data=tips").choose("y column", "smoker")
    assert "S-curve" in lab.text("[data-card=fit]")
    assert "Decision boundary" in lab.choose("Second feature", "tip").text("[data-card=fit]")
    assert "Data and fit" in lab.choose("Data set", "Cars: mpg").text("[data-card=fit]")
    assert not {"loss", "x2"} & set(lab.link())

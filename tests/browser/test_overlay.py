"""A surface's overlay rests on private parts of plotly.js, so it is compared with a real marker."""

import numpy as np
import pytest

POINT = (4.0, 0.5, 30.0)
ADD_MARKER = """Plotly.addTraces(plot.graph, {type: 'scatter3d',
    mode: 'markers', x: [argument[0]], y: [argument[1]], z: [argument[2]],
    marker: {color: '#00ff00', size: 6}}).then(() => null)"""


def assert_aligned(lab, name, point):
    lab.plot(name, ADD_MARKER, point)
    lab.settle()
    picture = lab.page.screenshot(style=".overlay { visibility: hidden }")
    marker = np.mean(lab.pixels(picture, (0, 255, 0), 70), axis=0) / lab.page.evaluate(
        "devicePixelRatio"
    )
    assert lab.pixel(name, *point) == pytest.approx(marker, abs=2)
    lab.plot(name, "Plotly.deleteTraces(plot.graph, -1).then(() => null)")
    lab.rest()


@pytest.mark.parametrize("ratio", [1, 2])
def test_the_overlay_stays_on_a_real_marker(visit, ratio):
    lab = visit(device_scale_factor=ratio)
    assert_aligned(lab, "surface", POINT)
    x, y = before = lab.pixel("surface", *POINT)
    lab.drag((x, y), (x - 40, y + 25)).page.wait_for_url("**camera=*")
    assert_aligned(lab, "surface", POINT)
    turned = lab.pixel("surface", *POINT)
    address = lab.page.url
    for _ in range(4):
        lab.page.mouse.wheel(0, 50)
    lab.page.wait_for_url(lambda url: url != address)
    assert_aligned(lab.settle(), "surface", POINT)
    assert len({before, turned, lab.pixel("surface", *POINT)}) == 3
    lab.page.set_viewport_size({"width": 1100, "height": 900})
    assert_aligned(lab.settle(), "surface", POINT)


def test_changing_page_fifty_times_leaves_the_surface_alive(visit):
    lab = visit()
    for _ in range(25):
        lab.click("Cost", "link").click("Descent", "link")
    assert_aligned(lab, "surface", POINT)

"""What the 3D surface shows and hides, and the names beside the paths."""

from itertools import combinations

import numpy as np
import pytest

from components.framework.values import Values
from components.pages.descent.comparison import read_experiment
from components.pages.descent.surface_view import read_surface_view
from core.data.datasets import BUNDLED, SYNTHETIC
from core.descent.landscapes import LANDSCAPES
from tests.components.replies import ask, settings_of

SURFACES = [name for name, landscape in LANDSCAPES.items() if landscape.dimension == 2]
SOURCES = (*SYNTHETIC, *BUNDLED, "drawn", *SURFACES, "formula")
ADDRESSES = [f"/#data={name}&model=line" for name in SOURCES]
EYE = "Object.values(plot.graph.layout.scene.camera.eye)"
HIDDEN = """argument.map((point) =>
    plot.terrain.hides(plot.projection.unit.map((unit, k) => unit(point[k]))))"""


def hidden_shares(lab, address):
    """For the start, the minima and each run, the share that the true loss hides from the eye."""
    values = Values(settings_of(address)["settings"])
    setup, plane, start, comparison = read_experiment(values)
    surface = read_surface_view(values, setup, plane, start)
    box = np.array(surface.box)
    size, loss = np.ptp(box, axis=1), setup.problem.objective.loss
    eye = box[:, 0] + (np.array(lab.plot("surface", EYE)) / surface.sides + 0.5) * size

    def inside(points):
        return ((points >= box[:, 0]) & (points <= box[:, 1])).all(axis=-1)

    def share(theta):
        points = np.column_stack([plane.project(theta), loss(theta) + 0.01 * size[2]])
        points = points[inside(points)]
        rays = points + np.linspace(0, 1, 400)[:, None, None] * (eye - points)
        under = inside(rays) & (rays[..., 2] < loss(plane.theta_at(rays[..., :2])))
        return under.any(axis=0).sum() / max(len(points), 1)

    ends = np.vstack([start, setup.problem.minima])
    return [share(ends), *(share(shown.run.theta) for shown in comparison.runs)]


def test_the_usual_camera_sees_the_start_the_paths_and_the_minima(visit):
    lab = visit()
    for address in [*ADDRESSES, "/#degree=3", "/#data=mpg&features=raw"]:
        shares = hidden_shares(lab.visit(address), address)
        assert not any(shares), (address, shares)


def test_a_wall_hides_what_is_behind_it_and_what_is_on_its_far_side(visit):
    bottom, near_wall, far_wall = (0, 0, 0), (0, -1.2, 28.8), (0, 1.9, 72.2)
    points = [bottom, near_wall, far_wall]
    lab = visit("/#data=valley&camera=0,-0.1,2.5,0,0,0")
    assert lab.plot("surface", HIDDEN, points) == [False, False, False]
    lab.visit("/#data=valley&camera=0,-2.5,0.3,0,0,0").rest()
    assert lab.plot("surface", HIDDEN, points)[:2] == [True, True]


def test_a_hidden_path_is_faint(visit):
    opacity = """plot.canvas.getContext("2d").getImageData(
        ...plot.projection.pixel(plot.projection.unit.map((unit) => unit(0))), 1, 1).data[3]"""
    link = "/#data=valley&race=gd&steps=1&camera="
    lab = visit(link + "0,-0.1,2.5,0,0,0")
    assert lab.plot("surface", opacity) == 255
    assert 0 < lab.visit(link + "0,-2.5,0.5,0,0,0").rest().plot("surface", opacity) < 160


@pytest.mark.parametrize("width", [1366, 390])
def test_every_run_is_named_clear_of_the_others_and_the_names_hold_still(visit, width):
    lab = visit(viewport={"width": width, "height": 768})
    for address, runs in (("/#at=0", 3), ("/#rate=5", 3), ("/#data=rosenbrock", 3)):
        lab.visit(address)
        for card in ("surface", "contour", "curves"):
            names, box = lab.plot(card, "[plot.named.names, plot.projection.box]")
            assert sum("shape" in name["style"] for name in names) >= runs
            for a, b in combinations(names, 2):
                gaps = np.abs(np.subtract(a["centre"], b["centre"])) - a["half"] - b["half"]
                assert gaps.max() >= 0, (address, card, a["name"], b["name"])
            for name in names:
                offset = np.subtract(name["centre"], (box["left"], box["top"]))
                assert (offset >= name["half"]).all()
                assert (offset + name["half"] <= (box["width"], box["height"])).all()
    at_start = lab.visit("/#at=0").plot("curves", "plot.named.names")
    assert lab.visit("/#at=60").plot("curves", "plot.named.names") == at_start


DRAG = """async () => {
    const plot = lab.plots["/"].surface;
    const [clock, now] = [performance.now, performance.now()];
    performance.now = () => now; // However slow this computer is, the changes make one drag.
    for (let stops = 0; stops < 3; stops++) lab.modules["state/pace.js"].noteMove();
    Object.assign(plot.turn, { pause: 2000, time() {} });
    for (const lambda of ["0.2", "0.3", "0.2"]) {
        lab.modules["state/link.js"].set({ lambda });
        do await new Promise(requestAnimationFrame);
        while (lab.state.answered.lambda !== lambda || plot.turn.figure !== plot.version);
    }
    performance.now = clock;
    return plot.node.classList.contains("behind");
}"""


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_a_slow_surface_waits_in_a_drag_and_then_catches_up(visit, penalty):
    lab = visit(f"/#penalty={penalty}&lambda=0.1")
    assert lab.page.evaluate(DRAG)
    lab.settle()
    fresh = ask(f"/#penalty={penalty}&lambda=0.2")["cards"]["surface"]["figure"]["layout"]["scene"]
    drawn = lab.plot("surface", "plot.graph.layout.scene.yaxis.range")
    assert drawn == pytest.approx(fresh["yaxis"]["range"])
    assert not lab.plot("surface", "plot.node.classList.contains('behind')")


COUNT_DRAWINGS = """() => {
    const { clear } = WebGLRenderingContext.prototype;
    window.cleared = [];
    WebGLRenderingContext.prototype.clear = function (parts) {
        cleared.push(this.getParameter(this.FRAMEBUFFER_BINDING) ? "hidden" : "shown");
        clear.call(this, parts);
    };
}"""
FRAMES_STOP = """async () => {
    const ask = requestAnimationFrame;
    let asked = 0;
    window.requestAnimationFrame = (callback) => (asked++, ask(callback));
    for (let looks = 0; looks < 100; looks++) {
        asked = 0;
        for (let frames = 0; frames < 5; frames++) await new Promise(ask);
        if (!asked) return true;
    }
    return false;
}"""


def test_a_new_surface_is_drawn_once_and_then_no_frames_are_asked_for(visit):
    lab = visit("/#at=3").rest()
    lab.page.evaluate(COUNT_DRAWINGS)
    lab.type("Learning rate", "0.01")
    assert lab.page.evaluate("cleared") == []
    lab.choose("Data set", "Restaurant tips")
    assert lab.page.evaluate(FRAMES_STOP)
    assert lab.page.evaluate("cleared") == ["shown"]


def test_the_surface_is_there_after_the_window_was_resized_on_another_page(visit):
    lab = visit("/#at=3").rest()
    surface = lab.page.locator("[data-card=surface] .plot")
    before, size = surface.screenshot(), lab.page.viewport_size
    lab.click("Cost", "link")
    for each in ({"width": 900, "height": 700}, size):
        lab.page.set_viewport_size(each)
        lab.settle()
    lab.click("Descent", "link").page.mouse.move(0, 0)
    assert surface.screenshot() == before


def test_a_surface_whose_context_is_lost_is_drawn_again(visit):
    lab = visit("/#at=3").rest()
    surface = lab.page.locator("[data-card=surface] .plot")
    before = surface.screenshot()
    lose = """new Promise((done) => {
        const canvas = plot.graph.querySelector(".gl-container canvas");
        canvas.addEventListener("webglcontextlost", () => done());
        canvas.getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
    })"""
    lab.plot("surface", lose)
    lab.settle().rest()
    assert surface.screenshot() == before

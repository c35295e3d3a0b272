import pytest

from tests import chromium

CARDS = ("surface", "contour", "fit", "curves")


def test_the_first_screen_plays_in_all_four_views_without_a_click(visit):
    lab = visit(reduced_motion="no-preference")
    before, began = [lab.ink(name) for name in CARDS], lab.time
    lab.page.wait_for_function("(time) => lab.player.time > time + 3", arg=began)
    assert all(lab.ink(name) != ink for name, ink in zip(CARDS, before, strict=True))


def test_reduced_motion_shows_the_finished_runs_instead(visit):
    lab = visit()
    assert (lab.time, lab.page.evaluate("lab.player.playing")) == (120, False)


def test_the_transport_answers_buttons_keys_and_scrubbing(visit):
    lab = visit("/#data=tutorial&runs=batch&rate=0.05")
    assert (
        lab.click("Rewind").click("Step forward").click("Step forward").click("Step back").time == 1
    )
    assert "θ = (3.697, 0.4189)" in lab.text(".readout") and "Step 1 → 2" in lab.text(".says")
    assert lab.press("ArrowRight").time == 2
    assert 55 <= lab.slide("Playhead", 0.1, 0.5).time <= 65
    lab.press(" ")
    assert lab.text("button.play") == "Pause" and "at" not in lab.link()
    assert lab.press(" ").time == int(lab.link()["at"])


def test_sliders_keep_the_playhead_and_the_camera(visit):
    lab = visit("/#at=9").rest()
    x, y = lab.pixel("surface", 1, 2, 20)
    lab.drag((x, y), (x + 70, y + 20)).page.wait_for_url("**camera=*")
    camera = lab.link()["camera"]
    lab.slide("Learning rate", 0.5, 0.3).slide("Batch size", 0.4, 0.7).slide(
        "Polynomial degree", 0.02, 0.35
    )
    assert lab.link().keys() == {"v", "at", "camera", "rate", "batch", "degree"} and lab.time == 9
    eye = lab.plot("surface", "Object.values(plot.graph.layout.scene.camera.eye)")
    assert eye == pytest.approx([float(part) for part in camera.split(",")[:3]], abs=1e-3)


def test_a_slider_repaints_while_it_is_still_held(visit):
    lab = visit()
    box, before = (
        lab.page.get_by_role("slider", name="Learning rate").bounding_box(),
        lab.ink("contour"),
    )
    lab.page.mouse.move(box["x"] + box["width"] * 0.5, box["y"] + 10)
    lab.page.mouse.down()
    lab.page.mouse.move(box["x"] + box["width"] * 0.95, box["y"] + 10, steps=4)
    assert lab.settle().ink("contour") != before and "Diverged" in lab.text(".says")
    lab.page.mouse.up()
    assert "Diverged" not in lab.click("Good rate").text(".says")


def test_the_start_and_its_residuals_follow_a_drag_on_the_contour(visit):
    lab = visit("/#residuals=1&at=0")
    before = lab.ink("fit")
    lab.drag(lab.pixel("contour", -3.5, 7), lab.pixel("contour", 5, -1))
    assert [float(part) for part in lab.link()["from"].split(",")] == pytest.approx(
        [5, -1], abs=0.1
    )
    assert lab.ink("fit") != before


def test_a_drag_ends_even_if_its_plot_has_left_the_page(visit):
    lab = visit()
    lab.page.mouse.move(*lab.pixel("contour", 2, 0))
    lab.page.mouse.down()
    lab.press("1").page.mouse.up()
    start = lab.press("Escape").link()["from"]
    lab.page.mouse.move(*lab.pixel("contour", -4, 4), steps=3)
    assert lab.settle().link()["from"] == start


def test_hovering_a_path_gives_its_step_parameters_and_loss(visit):
    lab = visit("/#data=tutorial&runs=batch&rate=0.05")
    for name, point in (("contour", (3.697, 0.4189)), ("surface", (3.697, 0.4189, 26.27))):
        lab.page.mouse.move(*lab.pixel(name, *point))
        assert lab.text(".tip") == "Batch, step 1\nMSE = 26.27\nθ = (3.697, 0.4189)"


def test_reloading_the_address_returns_the_same_picture(visit):
    lab = (
        visit()
        .choose("Data set", "Cars: mpg")
        .type("Polynomial degree", "3")
        .type("Learning rate", "0.0123")
    )
    lab.slide("Playhead", 0.9, 0.2).link()
    pictures, words = [lab.ink(name) for name in CARDS[1:]], lab.text(".says")
    marks, point = (
        lab.plot("surface", "JSON.stringify(plot.marks)"),
        lab.pixel("surface", -9, 4, 200),
    )
    lab.page.reload()
    assert [lab.settle().ink(name) for name in CARDS[1:]] == pictures and lab.text(".says") == words
    # Plotly eases its camera into place, so the surface returns to within a part of a pixel.
    assert lab.plot("surface", "JSON.stringify(plot.marks)") == marks
    assert lab.pixel("surface", -9, 4, 200) == pytest.approx(point, abs=0.5)


def test_a_bad_value_gets_a_message_and_loses_nothing(visit):
    lab = visit("/#rate=0.02&degree=many&start=1,1")
    assert "Polynomial degree “many” is not usable" in lab.text(".notices")
    assert "“fast” is not usable" in lab.type("Learning rate", "fast").text(".notices")
    assert lab.type("Polynomial degree", "x").link() == {"v": "1", "rate": "0.02", "start": "1,1"}


def test_a_drag_is_one_entry_in_the_history(visit):
    lab = visit("/#batch=4")
    dragged = lab.slide("Learning rate", 0.5, 0.2).link()
    lab.page.go_back()
    assert lab.settle().link().keys() - {"v"} == {"batch"}
    lab.page.go_forward()
    assert lab.settle().link() == dragged


def test_a_faulty_formula_stays_in_its_box_with_the_cause(visit):
    lab = visit("/#data=formula").type("Loss formula", "t0^2 + banana")
    assert "cannot contain “banana”" in lab.text(".notices")
    assert lab.page.get_by_label("Loss formula").input_value() == "t0^2 + banana"
    assert "slope" in lab.type("Loss formula", "t0^2").text(".cards")


def test_without_webgl_the_other_three_views_work(visit, playwright):
    lab = visit(browser=chromium.launch(playwright, "--disable-3d-apis"))
    assert "needs WebGL" in lab.text("[data-card=surface]")
    assert "Diverged" in lab.type("Learning rate", "0.9").text(".says")
    assert lab.page.locator(".plot").count() == 3


def test_the_player_and_the_step_panel_agree_after_a_change_of_clock(visit):
    lab = visit("/#at=100").choose("Clock", "epochs")
    assert "epoch 20 of 20" in lab.text(".readout") and "run has ended" in lab.text(".says")
    lab.choose("Clock", "steps")
    assert "step 100 of 120" in lab.text(".readout") and "Step 100 → 101" in lab.text(".says")


def test_stepping_back_from_the_end_reads_out_the_same_run(visit):
    lab = visit()
    assert "Mini-batch" in lab.text(".readout")
    assert "Mini-batch" in lab.click("Step back").text(".readout")

import numpy as np
import pytest
from playwright.sync_api import expect


def test_a_lesson_sets_up_asks_lets_the_student_try_and_explains(visit):
    lab = visit("/cost").click("Lessons").click("Too small, too large", "link")
    assert lab.link()["data"] == "tutorial" and "Drag the learning rate" not in lab.text(".drawer")
    assert "Drag the learning rate" in lab.click("Run out of steps on the way").text(".drawer")
    lab.type("Learning rate", "0.01").click("Explain", "link")
    assert "You predicted it" in lab.text(".drawer") and "still 7.815" in lab.text(".drawer")
    assert lab.link()["rate"] == "0.002"
    assert "Step 2 of 3" in lab.press("PageDown").text(".drawer")


def test_a_shared_link_holds_the_playhead_and_its_locks(visit):
    lab = visit("/#at=7&rate=0.02").click("Share")
    assert "works on this computer only" in lab.text("dialog")
    expect(lab.page.get_by_alt_text("QR code of the link")).to_be_visible()
    lab.page.get_by_text("Lock or hide controls").click()
    for label, limit in (("Learning rate", "Locked"), ("Batch size", "Hidden")):
        lab.page.locator(".limits").get_by_label(label).select_option(label=limit)
    assert "Copied" in lab.click("Copy link").text("dialog")
    student = visit(lab.page.get_by_label("Link", exact=True).input_value().removeprefix(lab.url))
    assert student.time == 7 and student.ink("contour") == lab.ink("contour")
    assert student.page.get_by_role("slider", name="Learning rate").is_disabled()
    assert student.page.get_by_role("slider", name="Batch size").count() == 0
    assert student.type("Polynomial degree", "2").link()["rate"] == "0.02"


@pytest.mark.parametrize("address", ["/features", "/overfitting", "/#data=valley", "/validation"])
def test_locking_every_control_changes_nothing_that_the_class_sees(visit, address):
    lab = visit(address).click("Share")
    lab.page.get_by_text("Lock or hide controls").click()
    lab.click("Lock all")
    link = lab.page.get_by_label("Link", exact=True).input_value()
    assert visit(link.removeprefix(lab.url)).text(".says") == lab.text(".says")


def test_presenter_mode_the_theme_and_the_keys(visit):
    lab = visit(color_scheme="dark")
    theme = "document.documentElement.dataset.theme"
    usual = np.ptp(lab.labels("curves")[-1]["y"])
    assert np.ptp(lab.press("p").labels("curves")[-1]["y"]) > 1.25 * usual
    assert lab.press("2").page.locator(".card").count() == 1
    assert lab.press("Escape").page.locator(".card").count() == 4
    assert lab.page.evaluate(theme) == "dark" and lab.press("t").page.evaluate(theme) == "light"
    assert "Play or pause" in lab.press("?").text("dialog")


def test_saved_pictures_include_the_paths(visit):
    lab = visit().click("Export")
    for title, surface in (("Loss surface", (0x2A, 0x90, 0xA0)), ("Contour", (0xBB, 0xE8, 0xE2))):
        with lab.page.expect_download() as download:
            lab.page.locator("dialog").get_by_role("button", name=title).click()
        png = download.value.path().read_bytes()
        stochastic = (0xC9, 0x25, 0x7A)
        assert sum(y > 150 for _, y in lab.pixels(png, stochastic, 12)) > 300  # below the legend
        assert len(lab.pixels(png, surface, 12)) > 1000
    with lab.page.expect_download() as download:
        lab.click("PyTorch notebook")
    assert download.value.suggested_filename == "descent-lab-descent.ipynb"

"""Chromium, with the limits of an iPhone on iOS 15.0."""

import re
from pathlib import Path

import pytest

from tests.browser.lab import Lab
from tests.browser.test_everyone import CLIPPED, OVERFLOW, PAGES, PHONE

NEWER_CSS = re.compile(
    r"(?<=:)(has|focus-visible|backdrop)\b|(?<=\d)dvh|color-mix|container|accent-color"
    r"|(?<= )(appearance|contain|scrollbar-width)(?=:)"
)
SMALL_FIELDS = """() => [...document.querySelectorAll("input, select, textarea")]
    .filter((node) => parseFloat(getComputedStyle(node).fontSize) < 16)
    .map((node) => node.outerHTML.slice(0, 80))"""


def without_newer_css(route):
    response = route.fetch()
    route.fulfill(response=response, body=NEWER_CSS.sub("unknown", response.text()))


@pytest.fixture
def old(browser, server):
    with browser.new_context(reduced_motion="reduce", **PHONE) as context:
        context.add_init_script(path=Path(__file__).with_name("safari_15.js"))
        context.route("**/*.css", without_newer_css)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        yield Lab(page, server.url)
    assert errors == []


def test_every_page_draws_and_fits(old):
    for address in PAGES:
        old.visit(address)
        assert old.page.locator(".card").count() and "Reconnecting" not in old.text(), address
        assert old.page.evaluate(OVERFLOW)[0] == 0 and old.page.evaluate(CLIPPED) == [], address
    assert old.page.evaluate("[AbortSignal.timeout, [].with]") == [None, None]


def test_dialogs_open_in_view_and_close_and_a_picture_is_saved(old):
    dialog = old.visit("/").click("Export").page.get_by_role("dialog")
    box = dialog.bounding_box()
    assert 0 < box["y"] < box["y"] + box["height"] < PHONE["viewport"]["height"]
    with old.page.expect_download() as saved:
        dialog.locator(".action").first.click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
    old.click("Close")
    assert dialog.count() == 0
    old.click("Share").press("Escape")
    assert dialog.count() == 0


def test_a_flood_of_changes_stays_within_the_history_limit_and_keeps_the_last(old):
    old.visit("/overfitting").page.evaluate(
        """() => { for (let k = 0; k <= 300; k++)
            document.querySelectorAll("nav a")[k % 2 ? 1 : 3].click(); }"""
    )
    old.page.wait_for_url("**/features")
    old.settle().click("Overfitting", "link").type("Polynomial degree", "7")
    assert old.link()["degree"] == "7" and old.page.evaluate("refusedWrites") == 0


def test_a_refused_write_is_made_later_as_its_own_entry(old):
    old.visit("/overfitting#degree=2").page.evaluate("historyIsFull = true")
    assert "Degree 7" in old.type("Polynomial degree", "7").text(".cards")
    assert old.page.evaluate("historyIsFull = false, refusedWrites") > 0
    assert old.link()["degree"] == "7"
    old.page.go_back()
    assert "Degree 2" in old.settle().text(".cards")


@pytest.mark.parametrize("size", [(390, 760), (932, 430), (1024, 768)])
def test_no_field_is_small_enough_to_make_a_touch_screen_zoom(visit, size):
    lab = visit(**PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))})
    for address in [*PAGES, "/#present=1"]:
        assert lab.visit(address).page.evaluate(SMALL_FIELDS) == [], address
    assert lab.click("Share").page.evaluate(SMALL_FIELDS) == []

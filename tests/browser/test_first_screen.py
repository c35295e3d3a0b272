"""What a newcomer meets: the opening line, the verdicts, the step table and the glossary."""

import pytest

from components.framework.glossary import GLOSSARY
from tests.browser.test_everyone import PHONE, serious

SIX = "compare=optimizers&race=gd,momentum,nesterov,adagrad,rmsprop,adam"
# The text of each match that the window, or a scrolling part of the page, cuts off.
CUT = """([selector, sides]) => [...document.querySelectorAll(selector)].filter((node) => {
    const inner = node.getBoundingClientRect();
    for (let part = node.parentElement; part; part = part.parentElement) {
        if (part !== document.body && getComputedStyle(part).overflow === "visible") continue;
        const outer = part.getBoundingClientRect();
        if (sides.some((side) => inner[side] > outer[side] + 1)) return true;
    }
    return !inner.height;
}).map((node) => node.textContent)"""


def cut(lab, selector, *sides):
    assert lab.page.locator(selector).count()
    return lab.page.evaluate(CUT, [selector, sides])


def test_start_here_opens_the_first_lesson(visit):
    lab = visit()
    assert "Try a higher learning rate" in lab.text(".intro")
    assert "One number to learn" in lab.click("Start here", "link").text(".drawer")
    assert (lab.link()["lesson"], lab.link()["data"]) == ("first-rung", "five")


def test_the_surface_has_the_largest_card(visit):
    lab = visit()
    for address in ("/", "/#data=formula"):
        boxes = [card.bounding_box() for card in lab.visit(address).page.locator(".card").all()]
        surface, *others = (box["width"] * box["height"] for box in boxes)
        assert surface > 1.2 * max(others)


@pytest.mark.parametrize(
    ("settings", "runs"),
    [
        ("", 3),
        (SIX, 6),
        (f"{SIX}&data=formula&steps=2000", 6),
        (f"{SIX}&data=mpg&features=raw&degree=2&rate=0.5", 6),
        ('rate=0.5&pins=[{"rate":"0.4"},{"rate":"0.001"},{"rate":"0.3","batch":"2"}]', 6),
    ],
)
def test_every_verdict_is_in_view_paused_or_not_and_with_more_open(visit, settings, runs):
    lab = visit(f"/#{settings}")
    assert lab.page.locator(".runs li").count() == runs
    for change in (lambda: None, lambda: lab.click("Rewind")):
        change()
        for _ in ("open", "closed"):
            lab.page.get_by_text("More", exact=True).click()
            assert cut(lab, ".runs li", "bottom", "right") == []


def test_the_step_table_keeps_its_right_side(visit):
    lab = visit(viewport={"width": 1024, "height": 768})
    for settings in (
        "degree=10&optimizer=adam",
        "degree=10&optimizer=adam&digits=1",
        "data=houses&features=raw&optimizer=adam&digits=1&present=1",
    ):
        lab.visit(f"/#at=3&{settings}")
        assert cut(lab, ".this-step td", "right") == [], settings


@pytest.mark.parametrize("width", [861, 915, 1041])
def test_the_top_bar_fits_a_narrow_window(visit, width):
    lab = visit("/data", viewport={"width": width, "height": 700})
    assert cut(lab, ".top a, .top button", "right") == []


def test_a_term_opens_by_keyboard_and_leaves_the_other_keys_alone(visit):
    lab = visit("/#focus=contour")
    lab.page.locator(".intro .defined").first.focus()
    assert GLOSSARY["Gradient descent"] in lab.press(" ").text(".definition")
    assert not lab.page.evaluate("lab.player.playing") and serious(lab) == []
    assert lab.press("Escape").page.locator(".definition").count() == 0
    assert lab.link()["focus"] == "contour"


def test_a_term_opens_by_tap_inside_the_screen_and_closes_on_a_tap_elsewhere(visit):
    lab = visit(**PHONE)
    lab.page.locator(".runs .defined", has_text="Stochastic").tap()
    box = lab.page.locator(".definition").bounding_box()
    assert "one random row" in lab.text(".definition")
    assert 0 <= box["x"] <= 390 - box["width"] and 0 <= box["y"] <= 760 - box["height"]
    lab.page.locator(".top h1").tap()
    assert lab.page.locator(".definition").count() == 0


def test_a_term_in_a_label_opens_and_the_control_keeps_its_name(visit):
    lab = visit("/overfitting")
    lab.page.locator("[data-setting=degree] .defined").click()
    assert "highest power of x" in lab.text(".definition")
    assert lab.type("Polynomial degree", "4").link()["degree"] == "4"


def test_a_term_is_marked_once_in_a_block_and_never_inside_a_button(visit):
    lab = visit("/#lesson=best-line")
    assert lab.text(".runs").count("Hovering") == 2
    assert lab.page.locator(".runs .defined", has_text="Hovering").count() == 1
    assert lab.page.locator(":is(a, button, option, .chip) .defined").count() == 0

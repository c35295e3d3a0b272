"""What a phone shows at once, upright and sideways."""

import pytest

from components.lessons.files import library
from tests.browser.test_everyone import PHONE

SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
SMALL_SIDEWAYS = PHONE | {"viewport": {"width": 667, "height": 340}}
# Whether the top and the bottom of an element are on the screen, with nothing over them.
# A table may be taller than a phone, so for a table it is the first 200 px.
IN_VIEW = """(node) => {
    const {left, right, top, bottom} = node.getBoundingClientRect();
    const scrolls = node.matches(".written");
    const ends = [top + 3, scrolls ? Math.min(bottom - 3, top + 200) : bottom - 3];
    return ends.every((y) => node.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


def top_card(lab):
    return min(lab.page.locator(".card").all(), key=lambda card: card.bounding_box()["y"])


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_every_lesson_shows_its_question_with_its_plot(visit, screen):
    lessons = library()[0].values()
    lab = visit("/cost#lesson=all", **screen).click(next(iter(lessons)).title, "link")
    for step in (step for lesson in lessons for step in lesson.steps):
        card = top_card(lab)
        assert step.plot in ("", card.get_attribute("data-card")), step.ask
        assert card.evaluate(IN_VIEW), step.ask
        assert lab.page.locator(".lesson h3 + p").first.evaluate(IN_VIEW), step.ask
        if step.choices:
            assert lab.page.locator(".choices button").last.evaluate(IN_VIEW), step.ask
        if step.choices and step.task:
            lab.page.locator(".choices button").first.click()
            assert lab.settle().page.locator(".newest + p").evaluate(IN_VIEW), step.ask
        for _ in range(1 if step.kind == "stop" else 2):
            lab.press("PageDown")


@pytest.mark.parametrize("screen", [SIDEWAYS, SMALL_SIDEWAYS], ids=["large", "small"])
def test_held_sideways_a_phone_shows_a_whole_plot_beside_the_controls(visit, screen):
    lab = visit(**screen)
    for address in ("/", "/overfitting", "/validation", "/cost"):
        card = top_card(lab.visit(address))
        assert card.evaluate(IN_VIEW) and card.bounding_box()["height"] > 220, address
        assert lab.page.locator(".dock .control").first.evaluate(IN_VIEW), address
        assert (
            lab.page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
        )


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_one_plot_alone_fills_the_screen(visit, screen):
    card = top_card(visit("/#only=1&focus=contour", **screen))
    assert card.evaluate(IN_VIEW)
    assert card.bounding_box()["height"] > 0.7 * screen["viewport"]["height"]

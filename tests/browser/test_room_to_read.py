"""What a student has to read is on the screen whole, without scrolling."""

from tests.browser.test_everyone import PHONE
from tests.browser.test_phone_views import IN_VIEW

SIDEWAYS_OVERFLOW = "(node) => node.scrollWidth - node.clientWidth"
NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}


def test_a_laptop_shows_the_whole_working_for_the_five_points(visit):
    lab = visit("/#data=five")
    assert lab.page.locator("[data-panel=working] .total").last.evaluate(IN_VIEW)
    assert lab.text(".readout").endswith("θ = 1")


def test_a_laptop_shows_every_coefficient_of_eight_degrees(visit):
    degrees = ";".join(f"degree:{degree}" for degree in range(8))
    table = visit(f"/overfitting#data=mpg&grid={degrees}").page.locator("[data-card=kept] .table")
    assert table.evaluate(SIDEWAYS_OVERFLOW) == 0


def test_the_narrowest_phone_keeps_its_top_bar_and_its_player_tidy(visit):
    page = visit("/#ask=1&present=1", **NARROW).page
    assert page.locator(".top nav").evaluate(SIDEWAYS_OVERFLOW) == 0
    assert not page.locator(".top h1 img").is_visible()
    assert page.locator(".transport").bounding_box()["height"] < 80

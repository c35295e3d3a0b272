"""Screen readers, keyboards, projectors and phones."""

import pytest
from axe_playwright_python.sync_playwright import Axe

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
PAGES = [
    "/#data=tips&at=3&lesson=one-step&answer=1",
    "/overfitting#view=penalty",
    "/validation#view=final&commit=2&degree=3",
    "/validation",
    "/features#intercept=1",
    "/cost#rate=1",
    "/data#lesson=all",
]
# Plot labels that leave their plot, and headings or readouts that do not fit.
CLIPPED = """() => [...document.querySelectorAll(".plot text, .card > header > *, .readout span")]
    .filter((node) => {
        const inner = node.getBoundingClientRect();
        const outer = node.closest(".plot, .card, .transport").getBoundingClientRect();
        const beyond = Math.max(outer.left - inner.left, inner.right - outer.right);
        const below = node.matches("text") && inner.bottom > outer.bottom + 2;
        return inner.width && (beyond > 1 || below);
    }).map((node) => node.textContent)"""
OVERFLOW = (
    "() => [document.documentElement.scrollWidth - innerWidth, "
    "document.documentElement.scrollHeight - innerHeight]"
)


def serious(lab):
    found = Axe().run(lab.page).response["violations"]
    return [
        (each["id"], each["nodes"][0]["html"])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious_and_nothing_is_clipped_on_a_laptop(visit, theme):
    lab = visit(color_scheme=theme)
    for address in PAGES:
        lab.visit(address)
        assert lab.page.evaluate(OVERFLOW) == [0, 0] and lab.page.evaluate(CLIPPED) == [], address
        lab.page.evaluate("document.querySelector('.more').open = true")
        assert serious(lab) == [], address
    for dialog in ("Share", "Export", "Keys"):
        assert serious(lab.click(dialog)) == []
        lab.press("Escape")


def test_every_plot_has_a_summary_in_words(visit):
    labels = [
        plot.get_attribute("aria-label") for plot in visit().page.locator(".card [role=img]").all()
    ]
    assert len(labels) == 4 and "Converged" in labels[0] and "best fit: y =" in labels[2]


def test_sliders_work_from_the_keyboard(visit):
    lab = visit()
    for label in ("Learning rate", "Batch size", "Polynomial degree"):
        lab.page.get_by_role("slider", name=label).press("ArrowRight")
    assert lab.settle().link() == {"v": "1", "rate": "0.055", "batch": "9", "degree": "2"}


def test_on_a_phone_nothing_is_clipped_and_sliders_share_the_screen_with_each_plot(visit):
    lab = visit(**PHONE)
    for address in PAGES:
        lab.visit(address)
        assert lab.page.evaluate(OVERFLOW)[0] == 0 and lab.page.evaluate(CLIPPED) == [], address
    lab.visit("/#data=mpg")
    for card in lab.page.locator(".card").all():
        card.evaluate("(node) => scrollBy(0, node.getBoundingClientRect().top - 100)")
        plot, slider = (
            card.bounding_box(),
            lab.page.get_by_role("slider", name="Polynomial degree").bounding_box(),
        )
        assert (
            plot["y"] + plot["height"]
            <= lab.page.locator(".dock").bounding_box()["y"]
            < slider["y"]
            < 760
        )


def test_touch_sets_the_start_scrolls_and_rotates(visit):
    lab = visit(**PHONE)
    touch = lab.page.context.new_cdp_session(lab.page)

    def swipe(x, y, across, down):
        for step in range(11):
            point = {"x": x + across * step / 10, "y": y + down * step / 10}
            touch.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return lab.settle()

    lab.page.touchscreen.tap(*lab.pixel("contour", 5, -1))
    start = lab.settle().link()["from"]
    assert [float(part) for part in start.split(",")] == pytest.approx([5, -1], abs=0.2)
    assert swipe(*lab.pixel("contour", 0, 0), 0, -120).page.evaluate("scrollY") > 50
    assert lab.link()["from"] == start
    lab.page.locator("[data-card=surface]").evaluate(
        "(node) => node.scrollIntoView({block: 'center'})"
    )
    swipe(*lab.rest().pixel("surface", 1, 2, 20), 90, 0).page.wait_for_url("**camera=*")

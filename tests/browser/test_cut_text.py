"""No view cuts off its text, on a laptop, a projector or a phone."""

from pathlib import Path

import pytest

from components.pages.catalogue import PAGES
from tests.browser.test_everyone import PHONE

SCRIPT = Path(__file__).with_name("cut_text.js")
# The settings that choose what a page or a card shows. Each of their options is a view.
CHOOSERS = ("view", "show", "chart", "matrix", "plot")
VIEWS = [
    *PAGES,
    *(
        f"{path}#{setting.name}={option[0]}"
        for path, page in PAGES.items()
        for setting in page.settings
        if setting.name in CHOOSERS
        for option in setting.options
        if option[0] != setting.default
    ),
    # These have the longest numbers and the widest tables.
    "/#data=tips&at=3&lesson=one-step&answer=1",
    "/#data=himmelblau&compare=optimizers&at=3",
    "/validation#view=final&commit=2&degree=3",
    '/features#intercept=1&terms=[["x","total_bill"],["onehot","day","Thur"]]',
    "/cost#n=100000&d=3000",
    "/data#data=mpg",
]
SCREENS = {"laptop": {}, "projector": {}, "phone": PHONE}
# Loading the app anew for each view would take several times as long.
GO = """(address) => {
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
OPEN_MORE = "document.querySelector('.more')?.setAttribute('open', '')"


def watched(visit, address, **options):
    lab = visit("/cost", **options)
    lab.page.evaluate(SCRIPT.read_text("utf-8"))
    lab.page.evaluate(GO, address)
    return lab.settle()


@pytest.mark.parametrize("screen", SCREENS)
def test_no_view_cuts_off_its_text(visit, screen):
    lab = watched(visit, f"/cost#present={int(screen == 'projector')}", **SCREENS[screen])
    cut = {}
    for address in VIEWS:
        lab.page.evaluate(GO, address)
        lab.settle().page.evaluate(OPEN_MORE)
        if found := lab.page.evaluate("cutText()"):
            cut[address] = found
    assert not cut, "\n".join(f"{address} {found[:6]}" for address, found in cut.items())


def test_each_kind_of_cut_is_found(visit):
    page = watched(visit, "/cost").page
    page.evaluate(
        """() => {
        const box = Object.assign(document.createElement("div"), {className: "made"});
        box.innerHTML = `<p>clipped</p><p>scrolled</p><p>squashed</p><p>whole</p>
            <input type="text" value="typed"><canvas width="20" height="20"></canvas>`;
        const styles = ["width: 20px; overflow: hidden", "width: 20px; overflow: auto",
            "height: 6px; overflow: hidden", "", "width: 24px"];
        styles.forEach((style, k) => (box.children[k].style.cssText = style));
        document.querySelector(".app").append(box);
        box.lastChild.getContext("2d").fillText("painted", 5, 12);
    }"""
    )
    found = [text for text in page.evaluate("cutText()") if text.startswith("made")]
    assert found == [
        f"made: {text}" for text in ("clipped", "scrolled", "squashed", "typed", "painted")
    ]

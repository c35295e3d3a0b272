"""Kept replies equal fresh ones, and are shown only while they hold."""

import random

import pytest

from components.server.ahead import CHECK_ROUTE as CHECK
from components.server.ahead import ROUTE as AHEAD
from tests.browser.ahead import SET, hover, requests_to, slider, until_answered_ahead
from tests.servers import CALLBACK

SHOWN = """() => {
    const { controls, cards, panels, notices } = lab.state;
    const plots = Object.entries(lab.plots[lab.state.page])
        .filter(([name]) => cards[name] && !cards[name].content)
        .map(([name, plot]) => [name, [plot.key, plot.figure, plot.marks]]);
    const { tracks, clock } = lab.player;
    const parts = { controls, cards, panels, notices, tracks, clock };
    return JSON.parse(JSON.stringify({ ...parts, plots: Object.fromEntries(plots) }));
}"""
EXPIRE = "() => { const now = Date.now; Date.now = () => now() + 1e6; }"
OPEN = """(values) => {
    history.pushState(null, "", `#${new URLSearchParams(values)}`);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
WAIT = "() => { const now = Date.now; Date.now = () => now() + 6000; }"
RETURN = "document.dispatchEvent(new Event('visibilitychange'))"
ROWS = "x,y\n" + "".join(f"{x},{x * x % 17}\n" for x in range(40))
SEEN = "sessionStorage['descent-lab.seen']"


def rename(route):
    response = route.fetch()
    route.fulfill(response=response, headers=response.headers | {"x-release": "next"})


@pytest.mark.parametrize(
    "address", ["/#at=3", "/#penalty=ridge", "/overfitting#view=penalty", "/validation"]
)
def test_kept_and_fresh_replies_agree_over_random_sequences(open_page, address):
    lab, chance = open_page(address), random.Random(address)
    sent, sliders = requests_to(lab, CALLBACK), lab.page.locator(".slide input:visible")
    shown, presses = [], 0
    for _ in range(4):
        chosen = sliders.nth(chance.randrange(sliders.count()))
        chosen.focus()
        lab.page.wait_for_timeout(300)
        there = chance.choices(["ArrowLeft", "ArrowRight"], k=chance.randint(1, 3))
        for key in [*there, "ArrowLeft", "ArrowRight", "ArrowLeft"]:
            chosen.press(key)
            presses += 1
        shown.append((lab.settle().page.evaluate("lab.state.values"), lab.page.evaluate(SHOWN)))
    assert len(sent) < presses
    lab.page.evaluate("document.activeElement.blur()")
    for values, kept in shown:
        before = len(sent)
        lab.page.evaluate(EXPIRE)
        lab.page.evaluate(OPEN, values)
        assert lab.settle().page.evaluate(SHOWN) == kept and len(sent) > before


def test_a_reply_that_is_only_kept_has_not_been_seen(open_page):
    lab = open_page("/overfitting")
    before = lab.page.evaluate(SEEN)

    def mark(route):
        response = route.fetch()
        answer = response.json()
        if answer:
            answer[1]["saw"] = ["new"] * answer[0]
        route.fulfill(response=response, json=answer)

    lab.page.route(f"**/{AHEAD}", mark)
    until_answered_ahead(lab, slider(lab, "Polynomial degree").focus)
    lab.page.unroute_all(behavior="wait")
    lab.page.route(f"**/{AHEAD}", lambda route: route.fulfill(json=[]))
    assert lab.page.evaluate(SEEN) == before
    slider(lab, "Polynomial degree").press("ArrowRight")
    assert '"new"' in lab.settle().page.evaluate(SEEN)
    # What was kept before that no longer counts.
    with lab.page.expect_request(f"**/{CALLBACK}"):
        lab.page.evaluate(SET, {"degree": "2"})


def test_pointing_at_the_button_that_opens_the_test_set_shows_nothing_of_it(open_page):
    lab = open_page("/validation#degree=9")
    before = lab.page.evaluate(SEEN)
    commit = lab.page.get_by_role("button", name="Commit")
    until_answered_ahead(lab, lambda: hover(lab, commit))
    assert lab.page.evaluate(SEEN) == before and "319,797" not in lab.text()
    commit.click()
    assert "319,797" in lab.settle().text() and lab.page.evaluate(SEEN) != before


def test_another_release_ends_what_was_kept(visit):
    lab = visit("/cost")
    sent = requests_to(lab, CALLBACK)

    def count_after(*rows):
        for text in rows:
            lab.page.evaluate(SET, {"n": text})
            lab.settle()
        return len(sent)

    assert count_after("100", "200", "100") == 2
    lab.page.route(f"**/{CALLBACK}", rename)
    assert count_after("300", "100") == 4


def test_an_approached_slider_learns_of_another_release(visit):
    lab = visit("/overfitting#degree=2")
    lab.type("Polynomial degree, typed", "3")
    lab.page.route(f"**/{AHEAD}", lambda route: route.fulfill(json=[]))
    lab.page.route(f"**/{CHECK}", rename)
    lab.page.evaluate(WAIT)
    with lab.page.expect_response(f"**/{CHECK}"):
        slider(lab, "Polynomial degree").focus()
    with lab.settle().page.expect_request(f"**/{CALLBACK}"):
        slider(lab, "Polynomial degree").press("ArrowLeft")


def open_upload(open_page):
    """A page on pasted cells, with the degrees beside 3 kept."""
    lab = open_page("/overfitting#data=upload")
    lab.page.get_by_role("textbox", name="Pasted cells").first.fill(ROWS)
    lab.click("Use these cells").page.wait_for_function("() => lab.state.controls.degree")
    lab.type("Polynomial degree, typed", "3")
    return until_answered_ahead(lab, slider(lab, "Polynomial degree").focus)


@pytest.mark.parametrize("meanwhile", [WAIT, RETURN], ids=["time passes", "the tab returns"])
def test_an_upload_is_kept_until_it_is_deleted_elsewhere(open_page, meanwhile):
    lab = open_upload(open_page)
    lab.page.evaluate(RETURN)  # A slow answer ahead may have outlasted the upload's confirmation.
    with lab.page.expect_response(f"**/{CHECK}"):
        slider(lab, "Polynomial degree").focus()
    sent = requests_to(lab.rest(), CALLBACK)
    slider(lab, "Polynomial degree").press("ArrowRight")
    assert "Degree 4" in lab.settle().text(".cards") and not sent
    [(key, own)] = lab.page.evaluate("JSON.parse(localStorage['descent-lab.uploads'])").items()
    lab.page.request.post(f"{lab.url}/delete", data={"key": key, "token": own["token"]})
    with lab.page.expect_response(f"**/{CHECK}"):
        lab.page.evaluate(meanwhile)
    slider(lab.settle(), "Polynomial degree").press("ArrowRight")
    assert lab.settle().page.evaluate("lab.state.blocked") and sent


def test_no_other_reading_of_an_upload_is_asked_for_ahead(open_page):
    lab = open_upload(open_page).click("Data", role="link")
    lab.page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    sent = requests_to(lab, AHEAD)
    lab.page.get_by_role("combobox", name="Separator").focus()
    lab.rest()
    assert not sent


def test_nothing_is_shown_for_an_upload_that_was_deleted_here(open_page):
    lab = open_upload(open_page)
    values = lab.page.evaluate("lab.state.values")
    lab.page.on("dialog", lambda dialog: dialog.accept())
    lab.page.get_by_role("link", name="Data", exact=True).first.click()
    with lab.settle().page.expect_response("**/delete"):
        lab.click("Delete pasted cells")
    lab.settle().page.evaluate(OPEN.replace("`#", "`/overfitting#"), values)
    assert lab.settle().page.evaluate("lab.state.blocked")


def test_a_kept_reply_is_not_shown_long_after_the_server_last_answered(visit):
    lab = visit("/cost#n=100")
    lab.page.evaluate(SET, {"n": "200"})
    lab.settle().page.evaluate(WAIT)
    with lab.page.expect_request(f"**/{CALLBACK}"):
        lab.page.evaluate(SET, {"n": "100"})

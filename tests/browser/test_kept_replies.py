"""Replies that the browser keeps, or asks for ahead."""

import math
import random

import pytest

from components.server.ahead import CHECK_ROUTE as CHECK
from components.server.ahead import ROUTE as AHEAD
from tests.servers import CALLBACK, Server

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
SET = "(changes) => lab.modules['state/link.js'].set(changes)"
OPEN = """(values) => {
    history.pushState(null, "", `#${new URLSearchParams(values)}`);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
SLIDE = """(input, value) => {
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, value);
    input.dispatchEvent(new Event("input", { bubbles: true }));
}"""
WAIT = "() => { const now = Date.now; Date.now = () => now() + 6000; }"
RETURN = "document.dispatchEvent(new Event('visibilitychange'))"
ROWS = "x,y\n" + "".join(f"{x},{x * x % 17}\n" for x in range(40))
SEEN = "sessionStorage['descent-lab.seen']"


@pytest.fixture
def open_page(visit):
    """A server that other tests have kept busy would answer nothing ahead."""
    labs = []

    def open_at(address="/"):
        labs.append(visit(address, url=server.url))
        return labs[-1]

    with Server() as server:
        yield open_at
        for lab in labs:  # A page that outlived its server would log a failed check.
            lab.page.close()


def requests_to(lab, route):
    sent = []
    lab.page.on("request", lambda request: request.url.endswith(route) and sent.append(request))
    return sent


def rename(route):
    response = route.fetch()
    route.fulfill(response=response, headers=response.headers | {"x-release": "next"})


def slider(lab, label):
    return lab.page.get_by_role("slider", name=label)


def until_answered_ahead(lab, act):
    """After a refusal the page rests, and then some tries make no request."""
    sent = requests_to(lab, AHEAD)
    for _ in range(30):
        act()
        lab.page.wait_for_timeout(1500)
        lab.page.evaluate("document.activeElement.blur()")
        if sent and sent[0].response().json():
            return lab.settle()
        sent.clear()
    pytest.fail("The server answered nothing ahead.")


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


def test_a_drag_shows_no_digit_that_it_lacks_and_ends_in_the_whole_reply(open_page):
    lab, held = open_page("/#at=40"), []
    until_answered_ahead(lab, lambda: hover(lab, slider(lab, "Learning rate")))
    lab.page.route(f"**/{CALLBACK}", lambda route: held.append(route))
    with lab.page.expect_request(f"**/{CALLBACK}"):
        slider(lab, "Learning rate").press("ArrowLeft")
    assert lab.page.evaluate("lab.player.tracks.every((track) => track.readable)")
    read = "(frame) => lab.modules['player/columns.js'].readout(lab.player.tracks[1], frame, 2)"
    assert lab.page.evaluate(read, 39) == ["MSE = …", "θ = …"]
    early, names = lab.text(".readout"), lab.rest().plot("contour", "plot.named.names")
    held[0].continue_()
    assert "…" not in early and lab.settle().text(".readout") == early
    assert "…" not in str(lab.page.evaluate(read, 39)) and len(held) == 1
    assert lab.plot("contour", "plot.named.names") == names


def test_a_drags_pace_counts_the_stops_that_its_moves_skip(visit):
    lab, pace = visit("/#steps=10"), "lab.modules['state/pace.js'].pace()"
    lab.page.evaluate("() => { window.clock = 1e6; performance.now = () => clock; }")
    for size in (10, 14, 18, 22):
        lab.page.evaluate("clock += 50")
        slider(lab, "Batch size").evaluate(SLIDE, math.log10(size))
    assert lab.page.evaluate(pace) == pytest.approx(12 / 150)


def test_an_approached_slider_needs_no_request_and_a_late_reply_replaces_nothing(open_page):
    lab, held = open_page("/overfitting#degree=2"), []
    lab.type("Polynomial degree, typed", "3")
    until_answered_ahead(lab, slider(lab, "Polynomial degree").focus)
    lab.page.route(f"**/{AHEAD}", lambda route: route.fulfill(json=[]))
    lab.page.route(f"**/{CALLBACK}", lambda route: held.append(route))
    slider(lab, "Polynomial degree").press("ArrowRight")
    assert "Degree 4" in lab.settle().text(".cards") and not held
    with lab.page.expect_request(f"**/{CALLBACK}"):
        lab.page.evaluate(SET, {"degree": "15"})
    lab.page.evaluate(SET, {"degree": "3"})
    assert "Degree 3" in lab.settle().text(".cards")
    with lab.page.expect_response(f"**/{CALLBACK}"):
        held[0].continue_()
    assert "Degree 3" in lab.rest().text(".cards") and len(held) == 1


def hover(lab, target):
    lab.page.mouse.move(0, 0)
    target.hover()


@pytest.mark.parametrize(
    ("address", "role", "name", "result"),
    [
        ("/overfitting", "radio", "Many samples", "fits of degree"),
        ("/", "link", "Validation", "Which rows are held out"),
        ("/", "button", "Pin", "Unpin"),
        ("/validation", "checkbox", "Spread", "one standard error"),
    ],
)
def test_a_choice_under_the_mouse_needs_no_request(open_page, address, role, name, result):
    lab = open_page(address)
    found = lab.page.get_by_role(role, name=name)
    until_answered_ahead(lab, lambda: hover(lab, found.first))
    sent = requests_to(lab, CALLBACK)
    assert result not in lab.text()
    found.first.click()
    assert result in lab.settle().text() and not sent


def test_an_open_menu_asks_for_the_options_beside_its_own(open_page):
    lab = open_page("/validation")
    menu = lab.page.get_by_role("combobox", name="Method", exact=True)
    until_answered_ahead(lab, menu.focus)
    sent = requests_to(lab, CALLBACK)
    assert "Hold-out picks" in lab.choose("Method", "Hold-out").text() and not sent


def test_a_slider_that_keeps_the_focus_is_not_asked_for_while_the_start_is_dragged(open_page):
    lab = open_page()
    until_answered_ahead(lab, slider(lab, "Learning rate").focus)
    slider(lab, "Learning rate").focus()
    sent = requests_to(lab.rest(), AHEAD)
    lab.drag(lab.pixel("contour", 0, 4), lab.pixel("contour", 3, 4)).rest()
    assert "from" in lab.link() and not sent


def test_each_key_on_validations_lambda_reaches_the_next_one_tried(visit):
    lab, shown = visit("/validation#tune=ridge&lambda=0.001"), []
    for _ in range(3):
        slider(lab, "Penalty strength λ").press("ArrowRight")
        shown.append(float(lab.settle().page.evaluate("lab.state.controls.lambda.shown")))
    assert shown == [0.0018, 0.0032, 0.0056]


def test_a_step_while_paused_needs_no_request(open_page):
    lab = open_page("/#at=3")
    until_answered_ahead(lab, lambda: lab.click("Step forward"))
    sent, time = requests_to(lab, CALLBACK), lab.time
    lab.click("Step forward")
    assert lab.page.evaluate("lab.state.controls.at.value") == str(time + 1) and not sent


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
    sent = requests_to(lab, CALLBACK)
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


@pytest.mark.parametrize(
    ("address", "hidden"), [("/cost", True), ("/cost#n=200&t=20&measure=1", False)]
)
def test_nothing_is_asked_ahead_in_a_hidden_tab_or_beside_timings(visit, address, hidden):
    lab = visit(address)
    sent = requests_to(lab, AHEAD)
    lab.page.evaluate("(value) => { Object.defineProperty(document, 'hidden', {value}) }", hidden)
    slider(lab, "Rows n").focus()
    lab.rest()
    assert not sent


def test_of_several_moves_before_a_frame_only_the_first_and_the_last_are_shown(open_page):
    lab = open_page("/overfitting#degree=2")
    until_answered_ahead(lab, slider(lab, "Polynomial degree").focus)
    moves = """async () => {
        const shown = [];
        await new Promise(requestAnimationFrame);
        for (const degree of ["3", "4", "1"]) {
            lab.modules["state/link.js"].set({ degree });
            await null;
            shown.push(lab.state.answered.degree);
        }
        await new Promise(requestAnimationFrame);
        return [...shown, lab.state.answered.degree];
    }"""
    assert lab.page.evaluate(moves) == ["3", "3", "3", "1"]

"""What the browser asks for ahead, and when it does not."""

import pytest

from components.server.ahead import ROUTE as AHEAD
from tests.browser.ahead import SET, hover, requests_to, slider, until_answered_ahead
from tests.servers import CALLBACK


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


def test_a_damaged_answer_ahead_leaves_the_slider_working(visit):
    lab = visit("/overfitting#degree=2")
    lab.page.route(f"**/{AHEAD}", lambda route: route.fulfill(body="<html>"))
    with lab.page.expect_response(f"**/{AHEAD}"):
        slider(lab, "Polynomial degree").focus()
    slider(lab, "Polynomial degree").press("ArrowRight")
    assert "Degree 3" in lab.settle().text(".cards")

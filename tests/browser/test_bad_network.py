"""Files and replies that fail, hang or are only slow."""

import pytest
from playwright.sync_api import expect

from components.server.ahead import ROUTE as AHEAD
from tests.browser.lab import Lab
from tests.browser.network import Network
from tests.servers import CALLBACK

FILES = [
    "plotly.min",
    "dash-renderer",
    "main.js",
    "all.css",
    "woff2",
    "-layout",
    "-dependencies",
]


@pytest.fixture
def network(server):
    with Network(server.port) as network:
        network.spoil(AHEAD, *["fail"] * 100)  # so that each change needs a reply of its own
        yield network


@pytest.fixture
def lab(browser, network):
    """A tab that has loaded nothing yet."""
    with browser.new_context(reduced_motion="reduce") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error.stack))
        yield Lab(page, network.url)
    assert errors == []


def begin(lab):
    lab.page.goto(lab.url + "/overfitting#degree=2", wait_until="commit")


def is_whole(lab):
    styled = lab.settle().page.evaluate("getComputedStyle(document.querySelector('.app')).display")
    lab.page.evaluate("plotlyLoaded")
    return styled == "grid" and "Degree 2 underfits" in lab.text()


def raise_degree(lab):
    lab.page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")


def test_a_good_network_carries_each_file_once_and_a_second_visit_none(lab, network):
    begin(lab)
    assert is_whole(lab)
    files = [path for path in network.requests if not path.endswith((CALLBACK, ".svg"))]
    assert len(files) == len(set(files)) > 6
    lab.page.reload()
    assert is_whole(lab) and network.count("plotly.min") == network.count("main.js") == 1


@pytest.mark.parametrize("fault", ["fail", "cut", "hang", "stall"])
def test_each_kind_of_file_is_asked_for_again_without_a_reload(lab, network, fault):
    for name in FILES:
        network.spoil(name, fault, 0.5)
    begin(lab)
    expect(lab.page.locator("#loading")).to_contain_text("Trying again")
    assert is_whole(lab) and network.count("/overfitting") == 1
    # How many more copies are sent depends on how long each one takes.
    assert all(network.count(name) >= 2 for name in FILES)
    assert lab.page.locator("#loading").count() == 0


def test_there_are_words_to_read_before_any_file_arrives(lab, network):
    network.spoil("/_dash-", *["hang"] * 100)
    network.spoil("/assets/", *["hang"] * 100)
    begin(lab)
    expect(lab.page.get_by_text("See how a model is fitted")).to_be_visible()


def test_all_but_the_surface_works_before_plotly_arrives(lab, network):
    network.spoil("plotly.min", *["fail"] * 100)
    begin(lab)
    expect(lab.page.locator(".app")).to_contain_text("Degree 2 underfits", timeout=20_000)
    before = lab.settle().ink("fit")
    raise_degree(lab)
    assert lab.settle().ink("fit") != before and "Degree 3" in lab.text(".cards")
    lab.page.get_by_role("link", name="Descent", exact=True).click()
    lab.page.wait_for_function("lab.plots['/']?.contour.projection")
    lab.page.locator("[data-card=surface] .plot").click()
    expect(lab.page.locator("#loading")).to_contain_text("Trying again")
    network.spoil("plotly.min")
    assert lab.settle().plot("surface", "!!plot.projection")
    expect(lab.page.locator("#loading, #welcome")).to_have_count(0)


def test_a_slow_download_is_left_to_finish(lab, network):
    network.spoil("plotly.min", "trickle")
    begin(lab)
    expect(lab.page.locator("#loading")).to_contain_text("still loading", timeout=10_000)
    assert is_whole(lab) and network.count("plotly.min") == 1


def test_a_late_file_keeps_its_place_in_the_cache(lab, network):
    network.spoil("plotly.min", 3.0, "hang")
    begin(lab)
    assert is_whole(lab) and network.count("plotly.min") <= 2


def test_a_file_that_keeps_failing_leaves_a_message_and_the_page_starts_when_it_comes(lab, network):
    network.spoil("main.js", *["fail"] * 100)
    begin(lab)
    expect(lab.page.get_by_role("button", name="Reload")).to_be_visible()
    lab.page.wait_for_timeout(3000)
    assert network.count("main.js") < 10
    network.spoil("main.js")
    assert is_whole(lab) and network.count("/overfitting") == 1


def test_the_page_starts_without_its_font(lab, network):
    network.spoil("woff2", *["fail"] * 100)
    begin(lab)
    assert is_whole(lab)


@pytest.mark.parametrize("script", ["**/main.js", "**/plotly.min.js"])
def test_a_script_that_cannot_run_leaves_a_message(browser, server, script):
    with browser.new_context() as context:
        page = context.new_page()
        page.route(script, lambda route: route.fulfill(content_type="text/javascript", body="?"))
        page.goto(server.url)
        expect(page.locator("#loading")).to_contain_text("could not start", timeout=20_000)


@pytest.mark.parametrize("fault", ["hang", "stall"])
def test_a_lost_reply_is_asked_for_again_with_a_notice(lab, network, fault):
    begin(lab)
    before = is_whole(lab) and network.count(CALLBACK)
    network.spoil(CALLBACK, fault, 1.0)
    raise_degree(lab)
    expect(lab.page.get_by_text("Asking again")).to_be_visible()
    assert "Degree 3" in lab.settle().text(".cards") and "Asking again" not in lab.text()
    assert network.count(CALLBACK) - before == 2


def test_a_slow_server_gets_one_copy_in_all_and_its_first_reply_counts(lab, network):
    begin(lab)
    before = is_whole(lab) and network.count(CALLBACK)
    network.spoil(CALLBACK, 3.0, "hang", 3.0, 3.0)
    for degree in (3, 4, 5):
        raise_degree(lab)
        assert f"Degree {degree}" in lab.settle().text(".cards")
    assert network.count(CALLBACK) - before == 4


def test_the_policy_still_refuses_scripts_written_into_the_page(visit):
    page = visit(expect_errors=True).page
    page.evaluate(
        "document.head.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert page.evaluate("window.ran") is None

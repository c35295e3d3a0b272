import pytest
from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.lab import Lab
from tests.servers import Server


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture(scope="session")
def server():
    with Server() as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens the app. The test fails on a console error or a request to another host."""
    contexts, faults = [], []

    def visit(address="/", browser=browser, url=server.url, expect_errors=False, **options):
        usual = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**usual | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on(
            "request",
            lambda sent: sent.url.startswith((url, "blob:", "data:")) or faults.append(sent.url),
        )
        if not expect_errors:
            page.on(
                "console", lambda message: message.type == "error" and faults.append(message.text)
            )
        return Lab(page, url).visit(address)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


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

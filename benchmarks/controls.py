"""Every control of every view, with nothing cached for it.

First in CPU time through the callback, and then in Chromium over the slow link.
"""

import time
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from app import server
from benchmarks.changes import UNTIMED, other_values
from benchmarks.network import OPEN
from benchmarks.pages import VIEWPORT
from benchmarks.report import row
from benchmarks.slow_link import SlowLink
from components.pages.catalogue import PAGES
from tests import chromium
from tests.browser.lab import Lab
from tests.servers import CALLBACK, Server, callback_body

DATA = ("mpg", "houses-all")
VIEWS = [
    ("/", {}),
    ("/", {"compare": "optimizers", "chart": "rates", "at": "5"}),
    ("/", {"loss": "huber", "chart": "rates"}),
    ("/", {"penalty": "lasso", "degree": "3"}),
    *(("/overfitting", {"view": view}) for view in ("fit", "samples", "more", "penalty")),
    *(("/validation", {"view": view}) for view in ("folds", "stability", "final")),
    ("/validation", {"tune": "ridge"}),
    ("/features", {}),
    ("/cost", {"view": "methods"}),
    ("/cost", {"view": "batches"}),
    ("/data", {}),
]
# Milliseconds from a change until the end of the frame that completes its first reply's picture.
CHANGE = """async (changes) => {
    const { set } = lab.modules["state/link.js"];
    const [before, began] = [lab.state.answered, performance.now()];
    set(changes);
    do {
        await new Promise(requestAnimationFrame);
        await scheduler.postTask(() => {}, { priority: "user-blocking" });
    } while (lab.state.answered === before || "drawing" in document.body.dataset);
    return performance.now() - began;
}"""

ANSWERED = "() => lab.state.answered === lab.state.values && !('drawing' in document.body.dataset)"


def report(page, settings, opening, times):
    times = sorted(times) or [(opening, "")]
    title = f"{page} {' '.join(settings.values())}"
    row(title, opening, times[len(times) // 2][0], times[-1][0], f"  {times[-1][1]}")


def timed(client, page, settings):
    """The CPU time of all the pieces of a reply, and the last of them."""
    began, progress = time.process_time(), {"carry": None}
    while progress:
        body = callback_body(page, settings, carry=progress["carry"])
        reply = client.post(f"/{CALLBACK}", json=body).json
        progress = reply.get("progress")
    return 1000 * (time.process_time() - began), reply


def through_callback():
    client = server.test_client()
    for data in DATA:
        row(f"\n{data}: milliseconds of CPU time", "opening", "median", "slowest")
        for page, settings in VIEWS:
            opening, reply = timed(client, page, settings | {"data": data})
            times = [
                (timed(client, page, settings | {"data": data, name: value})[0], f"{name}={value}")
                for name, control in reply["controls"].items()
                if name not in UNTIMED and name not in settings
                for value in other_values(page, name, control)
            ]
            report(page, settings, opening, times)


def time_view(lab, page, settings, data):
    """Change each control once, with no warning. Shared ones are timed in a page's first view."""
    address = f"{page}#{urlencode(settings | {'data': data})}"
    began = time.perf_counter()
    lab.page.evaluate(OPEN, address)
    lab.page.wait_for_function(ANSWERED)
    controls = lab.page.evaluate("lab.state.controls")
    opening, times = 1000 * (time.perf_counter() - began), []
    first = settings == next(each for path, each in VIEWS if path == page)
    skipped = {each.name for each in PAGES[page].settings if each.shared and not first}
    for name in sorted(controls.keys() - UNTIMED - skipped - settings.keys()):
        if values := other_values(page, name, controls[name]):
            value = values[(len(values) - 1) // 2]
            times.append((float(lab.page.evaluate(CHANGE, {name: value})), f"{name}={value}"))
            lab.page.evaluate(OPEN, address)
            lab.page.wait_for_function(ANSWERED)
    report(page, settings, opening, times)


def through_page(sets=DATA, views=VIEWS):
    with Server() as served, SlowLink(served.port) as link, sync_playwright() as playwright:
        tab = chromium.launch(playwright).new_page(viewport=VIEWPORT, reduced_motion="reduce")
        lab = Lab(tab, link.url).visit("/cost")
        for data in sets:
            row(f"\n{data}: milliseconds over the slow link", "opening", "median", "slowest")
            for page, settings in views:
                time_view(lab, page, settings, data)


def main():
    through_callback()
    through_page()

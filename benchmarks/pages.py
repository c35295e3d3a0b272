"""The pages in Chromium, beside the baseline app. Both run under the same gunicorn settings."""

import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.report import RUNS, ratio, row, spread
from tests import chromium
from tests.browser.lab import Lab
from tests.servers import CALLBACK, GUNICORN, Server

BASELINE = (*GUNICORN, "benchmarks.baseline:server")
VIEWPORT = {"width": 1366, "height": 768}
REPLIES = """(route) => performance.getEntriesByType("resource")
    .filter((entry) => entry.name.split("?")[0].endsWith(route)).map((entry) => entry.toJSON())"""
CHOOSE_DATA = """(name) => probe.latency(() => {
    if (!window.lab) return dash_clientside.set_props("data", {value: name});
    const select = document.getElementById("control-data");
    select.value = name;
    select.dispatchEvent(new Event("change", {bubbles: true}));
})"""


def typed_rate_reply(lab):
    """The browser's record of one reply to a typed rate, which it cannot have had in memory."""
    lab.page.get_by_role("textbox", name="Learning rate").fill("0.012345")
    lab.page.wait_for_timeout(300)
    lab.page.evaluate("performance.clearResourceTimings()")
    return lab.press("Enter").page.evaluate(REPLIES, CALLBACK)[0]


def median_answered(times):
    return statistics.median(each for each in times if each is not None)


class App:
    def __init__(self, browser, url, ours):
        self.browser, self.url, self.ours, self.page = browser, url, ours, None

    def visit(self, address, playing=False):
        """A first visit: nothing is cached."""
        self.close()
        motion = "no-preference" if playing else "reduce"
        self.page = self.browser.new_page(viewport=VIEWPORT, reduced_motion=motion)
        self.page.add_init_script(path=Path(__file__).with_name("probe.js"))
        self.page.goto(self.url + address)
        if self.ours:
            Lab(self.page, self.url).settle()
        else:
            self.page.wait_for_function(
                "document.querySelectorAll('.cartesianlayer .trace').length > 3"
            )
        self.page.wait_for_timeout(500)
        return self

    def close(self):
        if self.page:
            self.page.close()

    def slider(self, name):
        return self.page.locator(f"#control-{name}" if self.ours else f"#{name} [role=slider]")

    def timed(self, act):
        self.page.evaluate("() => { window.timing = probe.latency(); }")
        act()
        latency = self.page.evaluate("timing")
        self.page.wait_for_timeout(150)
        return latency

    def latency(self, name, key="ArrowRight", presses=5):
        """Each press goes to a value that the page has not shown."""
        self.slider(name).focus()
        self.page.wait_for_timeout(500)
        return median_answered(
            self.timed(lambda: self.page.keyboard.press(key)) for _ in range(presses)
        )

    def data_latency(self):
        times = []
        for name in ("tips", "mpg", "wave", "houses-all", "line"):
            times.append(self.page.evaluate(CHOOSE_DATA, name))
            self.page.wait_for_timeout(300)
        return median_answered(times)

    def drag(self, name, seconds=2):
        """Repaints a second while the slider is swept to and fro."""
        track = self.page.locator(
            f"#control-{name}" if self.ours else f"#{name} .dash-slider-root"
        ).bounding_box()
        y, began = track["y"] + track["height"] / 2, time.perf_counter()
        self.page.mouse.move(track["x"] + track["width"] / 3, y)
        self.page.mouse.down()
        self.page.evaluate(
            "() => { window.held = true; window.counting = probe.rates(() => held); }"
        )
        while (elapsed := time.perf_counter() - began) < seconds:
            reach = 0.9 if name == "degree" else 0.5
            self.page.mouse.move(
                track["x"] + track["width"] * (0.05 + reach * abs(2.5 * elapsed % 2 - 1)), y
            )
        self.page.mouse.up()
        return self.page.evaluate("() => { held = false; return counting; }")["repaints"]

    def playback(self):
        if not self.ours:
            return self.page.evaluate("probe.playBaseline(2000)")
        return self.page.evaluate("probe.rates((ms) => ms < 2000 && lab.player.playing)")["frames"]

    def transferred(self):
        """kB on the wire so far."""
        entries = self.page.evaluate("performance.getEntries().map((entry) => entry.toJSON())")
        return sum(each.get("transferSize", 0) for each in entries) / 1000

    def rate_reply(self):
        """kB before compression. The baseline's is its last reply."""
        if self.ours:
            return typed_rate_reply(Lab(self.page, self.url))["decodedBodySize"] / 1000
        return self.page.evaluate(REPLIES, "_dash-update-component")[-1]["decodedBodySize"] / 1000


def descent(app):
    found = {"first visit, kB on the wire": app.visit("/", playing=True).transferred()}
    found["playback, frames/s"] = app.playback()
    app.visit("/")
    found["rate slider to paint, ms"] = app.latency("rate", "ArrowLeft")
    found["reply to the rate slider, kB"] = app.rate_reply()
    found["batch slider to paint, ms"] = app.latency("batch")
    found["rate drag, repaints/s"] = app.drag("rate")
    found["data set to paint, ms"] = app.data_latency()
    found["degree slider to paint, ms"] = app.latency("degree")
    return found


def overfitting(app):
    app.visit("/overfitting" if app.ours else "/overfitting/")
    app.page.evaluate(CHOOSE_DATA, "mpg")
    app.page.wait_for_timeout(1000)
    return {
        "Overfitting: degree slider to paint, ms": app.latency("degree"),
        "Overfitting: degree drag, repaints/s": app.drag("degree"),
    }


def one_run(browser):
    """Our results and the baseline's, from new servers, so that nothing is cached."""
    with Server() as lab, Server(BASELINE, health="/") as baseline:
        results = []
        for app in App(browser, lab.url, ours=True), App(browser, baseline.url, ours=False):
            results.append(descent(app) | overfitting(app))
            app.close()
        return results


def ratio_text(pairs, more_is_better):
    """A run in which the baseline never repainted has no ratio, so it is counted and left out."""
    ratios = [ratio(ours, baseline, more_is_better) for ours, baseline in pairs if baseline]
    if len(ratios) == len(pairs):
        return spread(ratios, "×")
    left_out = f"the baseline gave 0 in {len(pairs) - len(ratios)} of {len(pairs)} runs"
    return f"  {spread(ratios, '×') if ratios else 'no ratio'}; {left_out}"


def main():
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        runs = [one_run(browser) for _ in range(RUNS)]
    row(f"median of {RUNS} runs (range)", "ours", "baseline", "ratio", width=22)
    for name in runs[0][0]:
        pairs = [(ours[name], baseline[name]) for ours, baseline in runs]
        ratios = ratio_text(pairs, more_is_better=name.endswith("/s"))
        row(name, *map(spread, zip(*pairs, strict=True)), ratios, width=22)

"""The pages in Chromium, beside the baseline app. Both run under the same gunicorn settings."""

import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.report import compare, row
from tests import chromium
from tests.browser.lab import Lab
from tests.servers import CALLBACK, GUNICORN, Server

BASELINE = (*GUNICORN, "benchmarks.baseline:server")
CALLBACKS = (CALLBACK, "_dash-update-component")  # ours, and the baseline's
CHOOSE_DATA = """(name) => probe.latency(() => {
    if (!window.lab) return dash_clientside.set_props("data", {value: name});
    const select = document.getElementById("control-data");
    select.value = name;
    select.dispatchEvent(new Event("change", {bubbles: true}));
})"""


class App:
    def __init__(self, browser, url, ours):
        self.browser, self.url, self.ours, self.page = browser, url, ours, None

    def visit(self, address, playing=False):
        """A first visit: nothing is cached."""
        self.close()
        motion = "no-preference" if playing else "reduce"
        self.page = self.browser.new_page(
            viewport={"width": 1366, "height": 768}, reduced_motion=motion
        )
        self.page.add_init_script(path=Path(__file__).with_name("probe.js"))
        self.page.goto(self.url + address)
        if self.ours:
            Lab(self.page, self.url).settle()
        else:
            self.page.wait_for_function(
                "document.querySelectorAll('.cartesianlayer .trace').length > 3"
            )
        self.page.wait_for_timeout(1000)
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

    def latency(self, name, key="ArrowRight", presses=9):
        """Each press goes to a value that the server has not seen."""
        self.slider(name).focus()
        return statistics.median(
            self.timed(lambda: self.page.keyboard.press(key)) for _ in range(presses)
        )

    def data_latency(self):
        times = []
        for name in ("tips", "mpg", "wave", "houses-all", "line"):
            times.append(self.page.evaluate(CHOOSE_DATA, name))
            self.page.wait_for_timeout(300)
        return statistics.median(times)

    def drag(self, name, seconds=4):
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
            return self.page.evaluate("probe.playBaseline(5000)")
        return self.page.evaluate("probe.rates((ms) => ms < 7000 && lab.player.playing)")["frames"]

    def transferred(self, last_reply=False):
        """kB on the wire in all, or the size of the last reply before compression."""
        entries = self.page.evaluate("performance.getEntries().map((entry) => entry.toJSON())")
        if last_reply:
            return [
                each["decodedBodySize"] for each in entries if each["name"].endswith(CALLBACKS)
            ][-1] / 1000
        return sum(each.get("transferSize", 0) for each in entries) / 1000


def descent(app):
    found = {"first visit, kB on the wire": app.visit("/", playing=True).transferred()}
    found["playback, frames/s"] = app.playback()
    app.visit("/")
    found["rate slider to paint, ms"] = app.latency("rate", "ArrowLeft")
    found["reply to the rate slider, kB"] = app.transferred(last_reply=True)
    found["batch slider to paint, ms"] = app.latency("batch")
    found["rate drag, repaints/s"] = app.drag("rate")
    found["degree slider to paint, ms"] = app.visit("/").latency("degree")
    found["data set to paint, ms"] = app.visit("/").data_latency()
    return found


def overfitting(app):
    app.visit("/overfitting" if app.ours else "/overfitting/")
    app.page.evaluate(CHOOSE_DATA, "mpg")
    app.page.wait_for_timeout(1000)
    return {
        "Overfitting: degree slider to paint, ms": app.latency("degree"),
        "Overfitting: degree drag, repaints/s": app.drag("degree"),
    }


def ours_alone(app):
    comparison = "/#compare=optimizers&race=gd,momentum,nesterov,adagrad,rmsprop,adam&batch=4"
    row("six runs: playback, frames/s", app.visit(comparison, playing=True).playback())
    row("six runs: rate slider to paint, ms", app.visit(comparison).latency("rate", "ArrowLeft"))
    row(
        "six runs of 20,000: playback, frames/s",
        app.visit(comparison + "&steps=20000", playing=True).playback(),
    )
    row("rate drag during playback, repaints/s", app.visit("/", playing=True).drag("rate"))
    row(
        "all houses: rate slider to paint, ms",
        app.visit("/#data=houses-all").latency("rate", "ArrowLeft"),
    )

    row("\nOverfitting: degree slider to paint, ms", "30 rows", "392", "21,613")
    for view in ("fit", "samples", "more", "penalty"):
        links = (
            f"/overfitting#view={view}&degree=4&data={name}"
            for name in ("wave", "mpg", "houses-all")
        )
        row(view, *(app.visit(link).latency("degree", presses=5) for link in links))
    row("\nValidation: slider to paint, ms", "392 rows", "1,916", "21,613")
    for name in ("degree", "folds"):
        links = (f"/validation#degree=2&data={data}" for data in ("mpg", "houses", "houses-all"))
        row(name, *(app.visit(link).latency(name, presses=5) for link in links))

    row("\nFeatures: a new model to paint, ms")
    zip_codes = '#data=houses-all&terms=[["x","sqft_living"],["onehot","zipcode","98001"]]'
    for title, link in (("tips", ""), ("21,613 houses with one-hot zip codes", zip_codes)):
        chips = app.visit("/features" + link).page.locator("[data-panel=kinds] input")
        row(
            title,
            statistics.median(
                app.timed(lambda k=k, chips=chips: chips.nth(k).press(" ")) for k in (2, 3, 1)
            ),
        )


def main():
    with Server() as lab, Server(BASELINE, health="/") as baseline, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        apps = App(browser, lab.url, ours=True), App(browser, baseline.url, ours=False)
        row("", "ours", "baseline", "ratio")
        for measure in (descent, overfitting):
            results = []
            for app in apps:
                results.append(measure(app))
                app.close()
            for name in results[0]:
                compare(
                    name, results[0][name], results[1][name], more_is_better=name.endswith("/s")
                )
        ours_alone(apps[0])

"""The views that the baseline app does not have, in Chromium on loopback."""

import statistics

from playwright.sync_api import sync_playwright

from benchmarks.pages import App
from benchmarks.report import row
from tests import chromium
from tests.servers import Server


def measure(app):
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
    with Server() as lab, sync_playwright() as playwright:
        measure(App(chromium.launch(playwright), lab.url, ours=True))

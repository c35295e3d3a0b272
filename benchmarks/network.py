"""The pages in Chromium over a slow link, beside plain loopback."""

import itertools
import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.pages import VIEWPORT, typed_rate_reply
from benchmarks.report import RUNS, row, spread
from benchmarks.slow_link import SlowLink
from tests import chromium
from tests.browser.lab import Lab
from tests.servers import SERVERS, Server

MOMENT_MS = 500  # between reaching a slider and moving it
BETWEEN_KEYS_MS = 200
DRAG_SECONDS = 1.0
DRAGS = [  # the address, the slider, a card that it changes, and the share of its length to cover
    ("/", "rate", "contour", -0.35),
    ("/", "batch", "contour", 0.45),
    ("/", "degree", "fit", 0.9),
    ("/#degree=3", "rate", "contour", -0.35),
    ("/#data=houses-all", "rate", "contour", -0.35),
    ("/#data=moons", "rate", "contour", -0.35),
    ("/#data=five", "start", "fit", 0.3),
    ("/#penalty=ridge", "lambda", "contour", -0.3),
    ("/#penalty=lasso", "lambda", "contour", -0.3),
    ("/#loss=huber", "delta", "contour", -0.3),
    ("/overfitting", "degree", "fit", 0.7),
    ("/overfitting", "rows", "fit", 0.4),
    ("/overfitting#view=samples", "degree", "fit", 0.7),
    ("/overfitting#view=more", "degree", "fit", 0.7),
    ("/overfitting#view=penalty", "lambda", "errors", 0.35),
    ("/validation", "folds", "diagram", 0.4),
    ("/validation#degree=1", "degree", "choice", 0.9),
    ("/validation#tune=ridge&lambda=1e-6", "lambda", "choice", 0.35),
    ("/cost", "n", "counts", 0.35),
    ("/cost", "d", "counts", 0.35),
    ("/cost#view=batches", "batch", "reads", 0.45),
]
OPEN = """(address) => {
    document.activeElement.blur();
    lab.player.time = lab.player.clock?.end ?? 0;
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
seeds = itertools.count(1)


def show(lab, address):
    """Open a page on data that neither the browser nor the server has seen."""
    lab.page.mouse.move(0, 0)
    lab.page.evaluate(OPEN, f"{address}{'&' if '#' in address else '#'}seed={next(seeds)}")
    assert not lab.settle().page.evaluate("lab.player.playing"), "playback would change the pixels"
    return lab.page


def press(page, key, cards, texts=()):
    page.evaluate("(what) => { window.timing = pixels.keyToPaint(...what); }", [cards, texts])
    page.keyboard.press(key)
    return page.evaluate("timing")


def presses(page, key, cards, texts=(), count=5):
    """For each press at a human pace, the wait for each card and text."""
    page.wait_for_timeout(MOMENT_MS - BETWEEN_KEYS_MS)
    waits = []
    for _ in range(count):
        page.wait_for_timeout(BETWEEN_KEYS_MS)
        waits.append(press(page, key, cards, texts))
    return waits


def keys(lab):
    found = {}
    for name, key in (("rate", "ArrowLeft"), ("batch", "ArrowRight")):
        show(lab, "/").focus(f"#control-{name}")
        waits = presses(lab.page, key, ["contour"])
        found[f"{name}: key to paint, ms"] = statistics.median(map(max, waits))
    show(lab, "/").focus("#control-rate")
    found["rate: a key with no warning, ms"] = max(press(lab.page, "ArrowLeft", ["contour"]))
    found["a reply to the rate, kB on the wire"] = (
        typed_rate_reply(lab.settle())["encodedBodySize"] / 1000
    )
    show(lab, "/").focus("#control-degree")
    waits = presses(lab.page, "ArrowRight", ["contour", "fit", "curves", "surface"], count=3)
    found["degree: key to the 2D views, ms"] = statistics.median(max(each[:3]) for each in waits)
    found["degree: key to the surface, ms"] = statistics.median(each[3] for each in waits)
    waits = presses(show(lab, "/#at=3"), "ArrowRight", ["contour"], ["[data-panel=step]"])
    found["a step while paused, with its numbers, ms"] = statistics.median(map(max, waits))
    return found


def drag(lab, link, address, name, card, reach):
    """Take the thumb, and move it one way at an even speed, 60 times a second."""
    page = show(lab, address)
    slider = page.locator(f"#control-{name}")
    box = slider.bounding_box()
    share = slider.evaluate("({value, min, max}) => (value - min) / (max - min)")
    x, y = box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2
    sent = link.down.bytes
    page.mouse.move(x, y)
    page.wait_for_timeout(MOMENT_MS)
    page.mouse.down()
    page.evaluate("(what) => { window.counting = pixels.drag(...what); }", [name, card])
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < DRAG_SECONDS:
        page.mouse.move(x + reach * box["width"] * elapsed / DRAG_SECONDS, y)
        time.sleep(max(0, began + elapsed + 1 / 60 - time.perf_counter()))
    stops, repaints = page.evaluate("() => { pixels.held = false; return counting; }")
    page.mouse.up()
    title = f"drag {name} on {address}"
    lab.settle().page.wait_for_timeout(MOMENT_MS)
    found = {"stops crossed/s": stops, "repaints/s": repaints}
    found["kB through the link"] = (link.down.bytes - sent) / 1000
    return {f"{title}: {name}": value for name, value in found.items()}


def measure(browser, url, link):
    found = {}
    with browser.new_context(viewport=VIEWPORT) as context:
        context.add_init_script(path=Path(__file__).with_name("pixels.js"))
        for visit in ("first visit", "returning visit"):
            for earlier in context.pages:
                earlier.close()
            link.hang_up()
            page = context.new_page()
            page.goto(url, wait_until="commit")
            read, moved = page.evaluate("pixels.opening")
            found |= {f"{visit}: something to read, ms": read, f"{visit}: first motion, ms": moved}
        page.emulate_media(reduced_motion="reduce")  # so that only the controls change the pixels
        lab = Lab(page, url)
        found |= keys(lab)
        for each in DRAGS:
            found |= drag(lab, link, *each)
    return found


def main():
    served = Server(SERVERS["descent-lab"])
    with served as server, SlowLink(server.port) as link, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        runs = [
            [measure(browser, url, link) for url in (link.url, server.url)] for _ in range(RUNS)
        ]
    row(f"median of {RUNS} runs (range)", "100 ms, 10 Mbit/s", "loopback", width=24)
    for name in runs[0][0]:
        row(name, *(spread([run[k][name] for run in runs]) for k in (0, 1)), width=24)

"""The pages in Chromium over a slow link, beside plain loopback."""

import itertools
import json
import statistics
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.pages import VIEWPORT, typed_rate_reply
from benchmarks.report import RUNS, row, spread, yardstick
from benchmarks.slow_link import SlowLink
from tests import chromium
from tests.browser.lab import Lab
from tests.servers import SERVERS, Server

MOMENT_MS = 500  # between reaching a slider and moving it
BETWEEN_KEYS_MS = 200
STOPS_A_SECOND = 45
OPENING = ("something to read", "first motion", "the surface")
DRAGS = [  # the address, the slider, a card that it changes, and the way to go
    ("/", "rate", "contour", -1),
    ("/", "batch", "contour", 1),
    ("/", "degree", "fit", 1),
    ("/#degree=3", "rate", "contour", -1),
    ("/#data=houses-all", "rate", "contour", -1),
    ("/#data=moons", "rate", "contour", -1),
    ("/#data=five", "start", "fit", 1),
    ("/#penalty=ridge", "lambda", "contour", -1),
    ("/#penalty=lasso", "lambda", "contour", -1),
    ("/#loss=huber", "delta", "contour", -1),
    ("/overfitting", "degree", "fit", 1),
    ("/overfitting", "rows", "fit", 1),
    ("/overfitting#view=samples", "degree", "fit", 1),
    ("/overfitting#view=more", "degree", "fit", 1),
    ("/overfitting#view=penalty", "lambda", "errors", 1),
    ("/validation", "folds", "diagram", 1),
    ("/validation#degree=1", "degree", "choice", 1),
    ("/validation#tune=ridge&lambda=1e-6", "lambda", "choice", 1),
    ("/cost", "n", "counts", 1),
    ("/cost", "d", "counts", 1),
    ("/cost#view=batches", "batch", "reads", 1),
]
OPEN = """(address) => {
    document.activeElement.blur();
    lab.player.time = lab.player.clock?.end ?? 0;
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
PLACES = """(input, [name, way, most]) => {
    const setting = { ...lab.modules["state/link.js"].declared(name), ...lab.state.controls[name] };
    const [low, high] = setting.span ?? [setting.low, setting.high];
    const { beside } = lab.modules["ui/stops.js"].stopsOf({ ...setting, low, high });
    const stops = [Number(setting.value)];
    while (stops.length <= most && beside(stops.at(-1), way) !== undefined)
        stops.push(beside(stops.at(-1), way));
    const { left, width } = input.getBoundingClientRect();
    const shares = stops.map(setting.log ? Math.log10 : Number)
        .map((at) => (at - input.min) / (input.max - input.min));
    return shares.map((share) => left + 8 + share * (width - 16));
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


def mouse_of(page):
    """A function that moves the held mouse. Like a hand, it does not wait for the page."""
    session = page.context.new_cdp_session(page)
    target = session.send("Target.getTargetInfo")["targetInfo"]["targetId"]
    inner = session.send("Target.attachToTarget", {"targetId": target})

    def move(x, y):
        event = {"type": "mouseMoved", "button": "left", "x": x, "y": y}
        message = json.dumps({"id": 1, "method": "Input.dispatchMouseEvent", "params": event})
        session.send("Target.sendMessageToTarget", inner | {"message": message})

    return move


def drag(lab, link, address, name, card, way):
    """Take the thumb, and cross 45 stops in a second, or as many as are left."""
    page = show(lab, address)
    slider = page.locator(f"#control-{name}")
    box = slider.bounding_box()
    first, *places = slider.evaluate(PLACES, [name, way, STOPS_A_SECOND])
    y = box["y"] + box["height"] / 2
    move = mouse_of(page)
    sent = link.down.bytes
    page.mouse.move(first, y)
    page.wait_for_timeout(MOMENT_MS)
    page.mouse.down()
    page.evaluate("(card) => { window.counting = pixels.repaints(card); }", card)
    began = time.perf_counter()
    for done, x in enumerate(places):
        time.sleep(max(0, began + done / len(places) - time.perf_counter()))
        move(x, y)
    time.sleep(1 / STOPS_A_SECOND)  # The last stop has as long as the others.
    repaints = page.evaluate("() => { pixels.held = false; return counting; }")
    page.mouse.up()
    lab.settle().page.wait_for_timeout(MOMENT_MS)
    title = f"drag {name} on {address}"
    found = {"repaints": repaints, "stops": len(places), "kB": (link.down.bytes - sent) / 1000}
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
            for event, time_taken in zip(OPENING, page.evaluate("pixels.opening"), strict=True):
                found[f"{visit}: {event}, ms"] = time_taken
        page.emulate_media(reduced_motion="reduce")  # so that only the controls change the pixels
        lab = Lab(page, url)
        found |= keys(lab)
        loops = []
        for each in DRAGS:
            loops.append(yardstick())
            found |= drag(lab, link, *each)
    return found | {"the yardstick between drags, ms": statistics.median(loops)}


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

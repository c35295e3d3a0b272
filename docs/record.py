"""Records the README's picture and animation from the real app. Needs ImageMagick's convert.

python -m docs.record
"""

import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import chromium
from tests.browser.lab import Lab
from tests.servers import Server

HERE = Path(__file__).parent

with Server() as server, sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    page = chromium.launch(playwright).new_page(viewport={"width": 1366, "height": 768})
    # The page's clock is ours, so that screenshots can take their time.
    page.clock.install()
    lab, frames = Lab(page, server.url).visit("/").click("Rewind"), []

    def shoot(hundredths):
        frames.extend(["-delay", str(hundredths), f"{folder}/{len(frames)}.png"])
        return page.screenshot(path=frames[-1])

    lab.click("Play").page.clock.pause_at(page.evaluate("Date.now() + 100") / 1000)
    for frame in range(34):
        picture = shoot(14)
        if frame == 19:
            (HERE / "descent.png").write_bytes(picture)
        page.clock.run_for(300)
    page.clock.resume()
    for rate in ("0.07", "0.1", "0.14", "0.19", "0.25", "0.3", "0.35"):
        lab.type("Learning rate", rate)
        shoot(150 if rate == "0.35" else 45)
    shrink = ["-resize", "900x", "+dither", "-colors", "96", "-layers", "Optimize"]
    subprocess.run(["convert", *frames, *shrink, HERE / "descent.gif"], check=True)

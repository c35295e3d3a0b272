"""Finds Chromium. `python -m tests.chromium` installs it if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
ARGUMENTS = [
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
]


def find(playwright):
    places = [
        os.environ.get("CHROMIUM"),
        *map(shutil.which, NAMES),
        playwright.chromium.executable_path,
    ]
    return next((place for place in places if place and Path(place).exists()), None)


def launch(playwright, *arguments):
    path = find(playwright)
    if path is None:
        raise RuntimeError("Chromium was not found. Run `make test`, or set CHROMIUM to its path.")
    return playwright.chromium.launch(executable_path=path, args=[*ARGUMENTS, *arguments])


def install():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run("apt-get update -qq && apt-get install -y -qq chromium", shell=True)
    if not any(map(shutil.which, NAMES)):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        missing = find(playwright) is None
    if missing:
        install()

"""Runs `show` in a real JupyterLab, in Chromium, directly and through a hub's proxy.

`python -m tests.checks.notebook [PYTHON]` takes a Python that has the app's requirements,
jupyterlab and jupyter-server-proxy. Without one, it installs the last two in a temporary folder.
"""

import json
import re
import secrets
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.lab import Lab
from tests.library.use import wait_until_ended
from tests.servers import ROOT, Server

CELLS = [
    "import core, descent_lab, os, pandas as pd\ndescent_lab.show()",
    'cars = pd.read_csv("descent_lab/core/data/files/mpg.csv")\n'
    'descent_lab.show(cars, x="weight", y="mpg", rate=0.01)',
    'print(f"kernel {os.getpid()}")\ndescent_lab.show(cars, x="wieght")',
]


def install_jupyterlab(folder):
    venv.create(folder)
    python = folder / "bin/python"
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "app.pth").write_text(sysconfig.get_path("purelib"))
    pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check", "install"]
    subprocess.run([*pip, "--no-compile", "jupyterlab", "jupyter-server-proxy"], check=True)
    return python


def write_notebook(folder):
    (folder / "descent_lab").symlink_to(ROOT)
    (folder / "core.py").write_text("MINE = True\n")
    empty = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "cells": [empty | {"source": source} for source in CELLS],
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    (folder / "cars.ipynb").write_text(json.dumps(notebook))


def run_notebook(page, address):
    page.goto(address)
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".jp-Notebook")).to_contain_text("“wieght” is not usable", timeout=90_000)
    frames = page.locator("iframe[title='Descent Lab']")
    expect(frames).to_have_count(2)
    for frame in frames.all():
        frame.scroll_into_view_if_needed()
        lab = Lab(frame.element_handle().content_frame(), "").settle()
    shown = "['x', 'y', 'rate'].map((name) => lab.state.controls[name].value)"
    assert lab.page.evaluate(shown) == ["weight", "mpg", "0.01"]
    assert "Diverged" not in lab.text()
    assert "Diverged" in lab.type("Learning rate", "5").text()
    lab.click("Data", "link")
    assert "392 rows" in lab.text() and "kept until" not in lab.text()
    kernel = psutil.Process(int(re.search(r"kernel (\d+)", page.inner_text(".jp-Notebook"))[1]))
    [server] = kernel.children()
    listening = [each.laddr.ip for each in server.net_connections() if each.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    kernel.kill()
    wait_until_ended(server)


with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
    python = sys.argv[1] if sys.argv[1:] else install_jupyterlab(Path(name, "venv"))
    browser = chromium.launch(playwright)
    for base, hub in (("/", {}), ("/user/a/", {"JUPYTERHUB_SERVICE_PREFIX": "/user/a/"})):
        folder, token = Path(tempfile.mkdtemp(dir=name)), secrets.token_hex()
        write_notebook(folder)
        command = [
            *(python, "-m", "jupyterlab", "--no-browser", "--allow-root", "--log-level=ERROR"),
            *("--ip=127.0.0.1", "--port={port}", f"--ServerApp.base_url={base}"),
            *("--LabApp.news_url=", "--LabApp.extension_manager=readonly"),
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            # JupyterLab hangs if it is stopped while it restarts the kernel that is killed above.
            "--KernelManager.autorestart=False",
        ]
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "DESCENT_LAB_UPLOADS")
        environment = {place: folder / place for place in places} | hub
        with Server(command, folder, health=f"{base}api", JUPYTER_TOKEN=token, **environment) as at:
            page = browser.new_page(viewport={"width": 1366, "height": 2000})
            page.set_default_timeout(60_000)
            run_notebook(page, f"{at.url}{base}lab/tree/cars.ipynb?token={token}")
            page.close()
        assert not list(folder.glob("DESCENT_LAB_UPLOADS/*.*")), "the frame is not written to disk"
print("show() works in JupyterLab, directly and through a proxy, and ends with the kernel.")

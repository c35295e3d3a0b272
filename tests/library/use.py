"""Runs user.py in a folder whose own modules have the same names as the project's."""

import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import psutil

from tests.checks import view


def wait_until_ended(process):
    for _ in range(300):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.1)
    raise AssertionError("The server has outlived its parent.")


def use_as_a_library(python, folder):
    for name in ("app", "cli", "core", "components"):
        (folder / f"{name}.py").write_text("MINE = True\n")
    shutil.copy(Path(__file__).with_name("user.py"), folder)
    uploads = folder / "kept"
    with subprocess.Popen(
        [python, "user.py"],
        cwd=folder,
        env=os.environ | {"DESCENT_LAB_UPLOADS": str(uploads)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as user:
        lines = [user.stdout.readline() for _ in range(3)]
        assert lines[2] == "Finished\n"
        first, second = (urlsplit(line.split()[-1]) for line in lines[:2])
        assert first.netloc == second.netloc and first.hostname == "127.0.0.1"
        settings = dict(parse_qsl(first.fragment))
        assert view(f"http://{first.netloc}/", "/", **settings)["controls"]["y"]["value"] == "b"
        assert not list(uploads.glob("*.*")), "the frame is not written to disk"
        [server] = psutil.Process(user.pid).children()
        user.kill()
        wait_until_ended(server)

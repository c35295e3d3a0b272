"""Installs the last commit in three ways, and uses it as a command and as a library."""

import subprocess
import tempfile
import venv
from pathlib import Path

from tests.checks import main_job
from tests.library.use import use_as_a_library
from tests.servers import ROOT, Server

with tempfile.TemporaryDirectory() as name:
    folder, source = Path(name), f"git+{ROOT.as_uri()}"
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, source], check=True)
    subprocess.run(["git", "clone", "--quiet", ROOT, folder / "descent-lab"], check=True)
    again = ["--force-reinstall", "--no-deps"]
    for how in (
        [next(folder.glob("*.whl"))],
        [*again, source],
        [*again, "--editable", folder / "descent-lab"],
    ):
        subprocess.run([*pip, "install", *how], check=True)
        use_as_a_library(folder / "venv/bin/python", folder)
        command = [folder / "venv/bin/descent-lab", "--port", "{port}"]
        with Server(command, folder, DESCENT_LAB_UPLOADS=folder / "uploads") as server:
            main_job(server.url)
        assert not list(folder.glob("venv/lib/*/site-packages/core")), (
            "only descent_lab is installed"
        )
print("Installed from a wheel, from git and as editable. The command and the library work in each.")

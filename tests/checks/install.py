"""Installs the last commit from a wheel and from a git URL, and runs it outside the checkout."""

import subprocess
import tempfile
import venv
from pathlib import Path

from tests.checks import main_job
from tests.servers import ROOT, Server

with tempfile.TemporaryDirectory() as name:
    folder, source = Path(name), f"git+{ROOT.as_uri()}"
    venv.create(folder / "venv", with_pip=True)
    pip = [folder / "venv/bin/pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, source], check=True)
    for how in ([next(folder.glob("*.whl"))], ["--force-reinstall", "--no-deps", source]):
        subprocess.run([*pip, "install", *how], check=True)
        command = [folder / "venv/bin/descent-lab", "--port", "{port}"]
        with Server(command, folder, DESCENT_LAB_UPLOADS=folder / "uploads") as server:
            main_job(server.url)
        assert not list(folder.glob("venv/lib/*/site-packages/core")), (
            "only descent_lab is installed"
        )
print("Installed from a wheel and from git, and both run.")

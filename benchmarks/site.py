"""The size of the built-in course as a static site, and the time to publish it."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import row
from tests.servers import ROOT


def main():
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        command = [sys.executable, "cli.py", "publish", folder]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - began
        sizes = [path.stat().st_size / 1e6 for path in Path(folder).rglob("*") if path.is_file()]
    row("", "measured", "target")
    row("Time to publish (s)", seconds, 180)
    row("Size (MB)", sum(sizes), 100)
    row("Files", len(sizes))
    row("Largest file (MB)", max(sizes))

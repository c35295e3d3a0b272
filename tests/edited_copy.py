"""Running code in a copy of the project in which one file has been edited."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_in_edited_copy(folder, file, edit, code):
    """What `code` prints, in a new process, once `edit` has rewritten the text of `file`."""
    for name in ("core", "components", "lessons", "tests"):
        shutil.copytree(ROOT / name, folder / name)
    path = folder / file
    path.write_text(edit(path.read_text("utf-8")), "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout

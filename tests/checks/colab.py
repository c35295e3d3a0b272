"""Runs the exported script and notebook of every view on Colab's versions of their libraries.

They have wheels for Python 3.13 at the latest, so the argument names such a Python. The test suite
runs the same scripts on the versions that the app uses, against the same tables.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.components.export.exports import ADDRESSES, check_notebooks, check_scripts

COLAB = ["scikit-learn==1.6.1", "numpy==2.1.*", "pandas==2.2.*", "matplotlib==3.10.*"]

with tempfile.TemporaryDirectory() as folder:
    subprocess.run([sys.argv[1], "-m", "venv", "--without-pip", folder], check=True)
    python = Path(folder, "bin/python")
    pip = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "--quiet",
        "--disable-pip-version-check",
    ]
    subprocess.run([*pip, "install", "--no-compile", "--only-binary=:all:", *COLAB], check=True)
    check_scripts(python, ADDRESSES)
    check_notebooks(python, ADDRESSES)
print(f"All {len(ADDRESSES)} scripts and notebooks run on {', '.join(COLAB)}.")

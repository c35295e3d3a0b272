"""A page's experiment as a file: a CSV table, or a script or notebook zipped with its data."""

import io
import zipfile
from textwrap import fill

import orjson

from components.export.spreadsheets import to_csv
from components.framework.page import Page, Script
from components.framework.values import Values
from core.errors import InputError

# A notebook can show any character, so only a script needs this.
_ANY_CHARACTER = """import io
import sys

# A file or pipe may have an encoding without some letter. Print its code then, and carry on.
if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="backslashreplace")"""


def download(page: Page, values: Values, kind: object, library: object) -> tuple[str, bytes]:
    """The file's name and content."""
    stem = f"descent-lab-{page.title.lower()}"
    if kind == "table" and page.table:
        return f"{stem}.csv", to_csv(page.table(values))
    if not (page.script and kind in ("script", "notebook") and library in page.libraries):
        raise InputError(f"The {page.title} page has no such export.")
    script, archive = page.script(values, str(library)), io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        if kind == "script":
            files.writestr("experiment.py", _as_python(script))
        else:
            files.writestr("experiment.ipynb", _as_notebook(script))
        if script.data is not None:
            files.writestr("data.csv", to_csv(script.data))
        for name, frame in script.other_files.items():
            files.writestr(name, to_csv(frame))
    return f"{stem}-{kind}.zip", archive.getvalue()


def _commented(script: Script) -> list[str]:
    """Each cell under its description, which may quote column names and so is only a comment."""
    return [
        fill(
            "".join(c if c.isprintable() else " " for c in about),
            96,
            initial_indent="# ",
            subsequent_indent="# ",
        )
        + f"\n{code}"
        for about, code in script.cells
    ]


def _introduction(script: Script) -> str:
    names = " and ".join(["data.csv", *script.other_files])
    beside = f" Run it in the folder that holds {names}." if script.data is not None else ""
    return f"An experiment exported from Descent Lab.{beside}"


def _as_python(script: Script) -> str:
    heading = f'"""{script.title}\n\n{_introduction(script)}\n"""\n\n{_ANY_CHARACTER}'
    return "\n\n\n".join([heading, *_commented(script)]) + "\n"


def _as_notebook(script: Script) -> bytes:
    heading = {
        "cell_type": "markdown",
        "metadata": {},
        "source": f"# {script.title}\n\n{_introduction(script)}",
    }
    cells: list[object] = [
        {
            "cell_type": "code",
            "metadata": {},
            "source": code,
            "outputs": [],
            "execution_count": None,
        }
        for code in _commented(script)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": kernel},
        "cells": [heading, *cells],
    }
    return orjson.dumps(notebook, option=orjson.OPT_INDENT_2)

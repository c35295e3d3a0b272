"""A script as a notebook: its cells with their text between them, then plots and any exercise."""

import re
from collections.abc import Mapping

import orjson

from components.export.plots import SETUP
from components.framework.markup import Json
from components.framework.page import Cell, Folded, Script

# Users' text cannot start a line, since `repr` writes no line break.
_READ = re.compile(r'^(data = pd\.read_csv\()("\w+\.csv")', re.MULTILINE)
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _text(markdown: str) -> Json:
    return {"cell_type": "markdown", "metadata": {}, "source": markdown}


def _code(source: str, **metadata: object) -> Json:
    unrun: Json = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "metadata": metadata, "source": source, **unrun}


def _shown(cell: Cell) -> list[Json]:
    about, code = cell
    if isinstance(cell, Folded):  # Colab folds a form under its title, and Jupyter has its own key.
        return [
            _code(f"# @title {about}\n{code}", cellView="form", jupyter={"source_hidden": True})
        ]
    return [_text(about), _code(code)]


def _data(files: Mapping[str, bytes]) -> Folded:
    """The files stay in memory, so that running the notebook overwrites nothing."""
    lines = ["from io import StringIO", "", "files = {}"]
    for name, content in files.items():
        rows = content.decode("utf-8-sig").splitlines(keepends=True)
        lines += [f'files["{name}"] = (', *map(repr, rows), ")"]
    return Folded("The data", "\n".join(lines))


def as_notebook(script: Script, origin: str, inside: Mapping[str, bytes]) -> bytes:
    """`inside` holds the data files that the notebook carries itself: all of them, or none."""
    own = [_data(inside)] if inside else []
    cells = [
        _text(
            f"# {script.title}\n\n{script.aim}\n\n{origin} Choose **Run All**, and read from the "
            "top. Then change a number, and run it again.\n\n## The experiment"
        ),
        *(part for cell in [*own, *script.cells] for part in _shown(cell)),
    ]
    for cell in cells if inside else []:
        cell["source"] = _READ.sub(r"\1StringIO(files[\2])", cell["source"])
    cells += [part for cell in [SETUP, *script.notebook_cells] for part in _shown(cell)]
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": _KERNEL}}
    return orjson.dumps(notebook | {"cells": cells}, option=orjson.OPT_INDENT_2)

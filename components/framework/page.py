"""What a page consists of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd
from dash.development.base_component import Component

from components.framework.settings import Setting
from components.framework.values import Values
from components.framework.view import View

Cell = tuple[str, str]  # (what it does, code)
Cells = list[Cell]


class Folded(NamedTuple):
    """A cell that a notebook shows only by its title, until it is opened."""

    title: str
    code: str


@dataclass(frozen=True)
class Script:
    """An experiment as code that reads `data` from data.csv.

    Users' text enters only the code, by `repr`. The text above a cell is Markdown in a notebook.

    The code computes the page's table anew, as `table`. Numbers that hold for the whole view, which
    the page's table repeats in every row, are in `figures`.
    """

    title: str
    aim: str  # A notebook opens with this.
    cells: Cells
    notebook_cells: Cells  # Only a notebook has these plots and exercises, after `cells`.
    data: pd.DataFrame | None
    other_files: dict[str, pd.DataFrame] = field(default_factory=dict)


@dataclass(frozen=True)
class Page:
    path: str
    title: str
    settings: tuple[Setting[Any], ...]
    layout: Component
    render: Callable[[Values, View], None]
    table: Callable[[Values], pd.DataFrame] | None = None  # its numbers, for a spreadsheet
    script: Callable[[Values, str], Script] | None = None  # given one of `libraries`
    libraries: tuple[str, ...] = ("scikit-learn",)

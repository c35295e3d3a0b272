"""What a page consists of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from dash.development.base_component import Component

from components.settings import Setting
from components.values import Values
from components.view import View


@dataclass(frozen=True)
class Script:
    """An experiment as code that reads `data` from data.csv. Users' text enters only by `repr`."""

    title: str
    cells: list[tuple[str, str]]  # (what it does, code)
    data: pd.DataFrame | None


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

"""Tables for a spreadsheet: their error columns, and CSV in which users' text stays text."""

import csv
import io
from itertools import islice
from typing import Any

import numpy as np
import orjson
import pandas as pd

from components.plotting.error_axes import ErrorMetric
from core.arrays import Floats
from core.priority import give_way

ROWS_AT_ONCE = 2000  # of one column
CELLS_AT_ONCE = 2000


def error_columns(metric: ErrorMetric, **mse: Any) -> dict[str, Any]:
    """Give each error in the page's metric, and as an MSE. An error of None is left blank."""
    shown = {
        f"{name}_{metric.name.lower()}": None if value is None else metric(value)[()]
        for name, value in mse.items()
    }
    return shown | {f"{name}_mse": value for name, value in mse.items()}


def as_text(text: str) -> str:
    """A spreadsheet runs a cell that begins like a formula, unless an apostrophe comes first."""
    return (
        "'" + text
        if text.lstrip().startswith(("=", "+", "-", "@")) or text[:1] in ("\t", "\r")
        else text
    )


def _digits(numbers: Floats) -> list[str]:
    """Every digit, as pandas writes it. orjson is many times quicker, but has its own exponents."""
    texts = orjson.dumps(numbers.tolist()).decode()[1:-1].split(",")
    size = np.abs(numbers)
    for row in np.flatnonzero(~((size >= 1e-4) & (size < 1e15) | (size == 0))):
        texts[row] = "" if np.isnan(size[row]) else repr(float(numbers[row]))
    return texts


def _cells(column: pd.Series) -> list[Any]:
    if column.dtype == np.float64:
        return _digits(column.to_numpy())
    cells = column.to_numpy(object, na_value="").tolist()
    if pd.api.types.is_numeric_dtype(column):
        return cells
    return list(map({text: as_text(text) for text in set(cells)}.get, cells))


def to_csv(frame: pd.DataFrame) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(as_text, frame.columns))
    columns = [column for _, column in frame.items()]
    for first in range(0, len(frame), ROWS_AT_ONCE):
        parts = []
        for column in columns:
            give_way()
            parts.append(_cells(column.iloc[first : first + ROWS_AT_ONCE]))
        rows = zip(*parts, strict=True)
        while some := list(islice(rows, CELLS_AT_ONCE // len(columns) + 1)):
            give_way()
            writer.writerows(some)
    return text.getvalue().encode("utf-8-sig")  # the byte-order mark tells Excel that it is UTF-8

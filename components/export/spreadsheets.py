"""Tables for a spreadsheet: their error columns, and CSV in which users' text stays text."""

import io
from typing import Any

import pandas as pd

from components.plotting.error_axes import ErrorMetric
from core.priority import give_way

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


class _Text(io.StringIO):
    """Writing a large table takes seconds, and this is the one place where pandas calls back."""

    def write(self, line: str) -> int:
        give_way()
        return super().write(line)


def to_csv(frame: pd.DataFrame) -> bytes:
    safe = frame.copy()
    for name in frame.select_dtypes(exclude=["number", "bool"]).columns:
        safe[name] = frame[name].map(as_text, na_action="ignore").to_numpy()
    text = _Text()
    rows = CELLS_AT_ONCE // max(safe.shape[1], 1) + 1
    safe.rename(columns=as_text).to_csv(text, index=False, lineterminator="\n", chunksize=rows)
    return text.getvalue().encode("utf-8-sig")  # the byte-order mark tells Excel that it is UTF-8

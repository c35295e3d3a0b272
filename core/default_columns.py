"""The columns that an uploaded table opens with."""

import re

import numpy as np
import pandas as pd

ROW_NUMBER = "row number"
CLEAR, WEAK = 0.5, 0.3  # sizes of the rank correlation
MOST_ROWS, MOST_COLUMNS = 1000, 40  # that are looked at

_ID = re.compile(r"(?i:(\b|_)(id|index|key|code|zip|zipcode)$|^(no|nr|#)\.?$|^unnamed)|[a-z]I[Dd]$")
_CALENDAR = re.compile(r"(model[ _])?(year|yr|quarter|month|week|day|hour)([ _](no|number))?", re.I)


def default_columns(frame: pd.DataFrame, named: bool) -> tuple[str, str]:
    """The last measurement as y and the first as x, unless only another pair shows a relation."""
    roles = {name: _role(frame, name, named) for name in _plottable(frame)}

    def having(*wanted: str) -> list[str]:
        return [name for name, role in roles.items() if role in wanted]

    ys, xs = having("measurement"), having("measurement", "x only")
    if ys and len(xs) > 1:
        return _related(frame, xs, ys, WEAK) or (next(x for x in xs if x != ys[-1]), ys[-1])
    # Hours of study and a pass mark of 0 or 1 are a relation, and no single series.
    if ys and (pair := _related(frame, ys, having("flag"), CLEAR)):
        return pair
    if ys and (order := having("count", "row")):
        return order[0], ys[0]
    # Little is measured, so the columns keep their order.
    names = having("measurement", "x only", "count", "flag", "constant") or having("id")
    y = ([name for name in names if frame[name].dtype.kind == "f"] or having("id", "row"))[-1]
    return next((name for name in (*names, *having("row"), *roles) if name != y), y), y


def add_row_numbers(frame: pd.DataFrame, named: bool) -> bool:
    """Give a single series an x, and say whether it needed one. `named` means it had a header."""
    roles = (_role(frame, name, named) for name in _plottable(frame))
    usable = (role for role in roles if role not in ("id", "flag"))
    if ROW_NUMBER in frame or (next(usable, None) and next(usable, None)):
        return False
    frame[ROW_NUMBER] = np.arange(1.0, len(frame) + 1)
    return True


def _plottable(frame: pd.DataFrame) -> list[str]:
    return [str(name) for name, kind in frame.dtypes.items() if kind.kind in "fM"]


def _role(frame: pd.DataFrame, name: str, named: bool) -> str:
    """What a column of numbers or dates is good for. Times are "x only"."""
    column = frame[name].to_numpy()
    if name == ROW_NUMBER or column.dtype.kind == "M":
        return "row" if name == ROW_NUMBER else "x only"
    column = column[~np.isnan(column)]
    if column.min() == column.max():
        return "constant" if len(column) > 1 else "measurement"
    values = column[:: len(column) // MOST_ROWS + 1]
    if (values % 1).any():
        return "measurement"
    steps, levels = np.diff(column[:MOST_ROWS]), np.unique(values)
    years = levels[0] >= 1700 and levels[-1] <= 2100 and (steps >= 0).all()
    if _CALENDAR.fullmatch(name) or (years and not _ID.search(name)):
        return "x only"
    # pandas and R leave the column of row names without a name.
    if _ID.search(name) or (named and name == "column 1"):
        return "id"
    if len(steps) > 1 and (steps == 1).all():
        return "count"
    if set(levels) <= {0, 1} and len(values) > 2:
        return "flag"
    # A few repeated levels, such as 1, 2 and 3, suit x but make a poor y.
    return "x only" if len(levels) <= 3 and len(values) >= 12 else "measurement"


def _related(
    frame: pd.DataFrame, xs: list[str], ys: list[str], least: float
) -> tuple[str, str] | None:
    """For the last y that has a relation: the first x with a clear one, or else the best."""
    xs, ys = xs[:MOST_COLUMNS], ys[-MOST_COLUMNS:]
    rows = frame.iloc[:: len(frame) // MOST_ROWS + 1]
    strength = rows[list(dict.fromkeys(xs + ys))].rank().corr(min_periods=3).abs().fillna(0)
    for y in reversed(ys):
        others = strength[y].loc[[x for x in xs if x != y]].clip(upper=CLEAR)
        if others.max() >= least:
            return str(others.idxmax()), y
    return None

"""Gives a user's DataFrame the three kinds of column that a table has, without parsing text."""

import numpy as np
import pandas as pd

from ..default_columns import ROW_NUMBER, add_row_numbers
from ..errors import InputError
from ..tables.limits import MAX_ROWS, check_grid
from ..tables.notes import Notes, quote

_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "boolean")
_DATES = ("datetime64", "datetime", "date")


def typed_frame(frame: pd.DataFrame) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """A copy with float64, datetime64 and category columns, and a note of every change."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The data must be a pandas DataFrame, not a {type(frame).__name__}.")
    if frame.empty:
        raise InputError("This DataFrame is empty.")
    check_grid(*frame.shape, MAX_ROWS)
    columns = [(_name(label), column) for label, column in frame.items()]
    # An index is data if it has a name or holds dates.
    for level, label in enumerate(frame.index.names):
        values = frame.index.get_level_values(level)
        is_data = label is not None or isinstance(values, pd.DatetimeIndex | pd.PeriodIndex)
        name = "date" if label is None else _name(label)
        if is_data and name not in dict(columns):
            columns.insert(level, (name, values.to_series()))

    notes, typed = Notes(), {}
    for name, column in columns:
        if name in typed:
            raise InputError(f"Two columns are called {quote(name)}. Rename one of them.")
        typed[name] = _typed(column.reset_index(drop=True), name, notes)
    for name in [name for name, column in typed.items() if column.isna().all()]:
        notes.add("dropped, because there are no values.", name)
        del typed[name]
    if not any(column.dtype == "float64" for column in typed.values()):
        raise InputError(
            "This DataFrame has no column of numbers, so there is nothing to fit. "
            "pandas.to_numeric converts numbers that are held as text."
        )
    result = pd.DataFrame(typed)
    if add_row_numbers(result, named=True):
        notes.add("added to serve as x, because the data has a single series.", ROW_NUMBER)
    return result, notes.sentences()


def _name(label: object) -> str:
    return " ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label)


def _typed(column: pd.Series, name: str, notes: Notes) -> pd.Series:
    if isinstance(column.dtype, pd.PeriodDtype):
        notes.add("each period is the date on which it starts.", name)
        column = column.dt.start_time
    elif column.dtype.kind == "m":
        notes.add("lengths of time are in seconds.", name)
        column = column.dt.total_seconds()
    kind = pd.api.types.infer_dtype(column)
    if kind in _DATES:
        if getattr(next(iter(column.dropna()), None), "tzinfo", None):
            notes.add("times are in UTC.", name)
        return pd.to_datetime(column, utc=True).dt.tz_localize(None)
    if kind in _NUMBERS:
        numbers = pd.Series(column.to_numpy(float, na_value=np.nan))
        if kind == "boolean":
            notes.add("True is 1 and False is 0.", name)
        if kind == "integer" and (numbers.abs() >= 2**53).any():
            notes.add("whole numbers are rounded to about 16 digits.", name)
        if np.isinf(numbers).any():
            notes.add("infinite values count as missing.", name)
        return numbers.where(np.isfinite(numbers))
    labels = column.astype(object).map(str, na_action="ignore")
    order = None
    if isinstance(column.dtype, pd.CategoricalDtype):
        order = list(dict.fromkeys(map(str, column.cat.remove_unused_categories().cat.categories)))
    return pd.Series(pd.Categorical(labels, categories=order))

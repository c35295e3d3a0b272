"""Drops the rows that are not observations: empty or long ones, comments, totals and footnotes."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from ..notation import count
from .cells import Column, Row, as_labels, cell_at, is_blank
from .layout import Layout, is_comment, is_value, kind_of
from .limits import HEAD_ROWS, check_grid
from .notes import Notes, quote_row

_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|totale|totaal|sum|summe|gesamt|average|mean|median)( \(.*\))?:?",
    re.IGNORECASE,
)
# Among labels these could be a name or a state, so they count only in place of a number.
_STATISTIC = re.compile(r"(s\.?d\.?|std|st ?dev|min|max|count|n|total .*|avg\.?):?", re.I)
_WAY_BACK = "If that is wrong, choose “Keep every row”."


class Ragged:
    """Pads short rows. A long row is dropped, since nothing says which of its cells was split."""

    def __init__(self, width: int, keep: bool) -> None:
        self.width, self.keep, self.short = width, keep, False
        self.long: dict[str, list[str]] = {}

    def even(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if long := "".join(row[self.width :]).strip():
                what = "comment line" if is_comment(row) else "row"
                self.long.setdefault(what, []).append(quote_row(row[:60]))
                check_grid(len(self.long[what]), 0)
            elif len(row) < self.width and not self.short:
                self.short = any(map(is_value, row)) and not is_comment(row)
            if len(row) == self.width or (any(row) and (self.keep or not long)):
                yield (row + [""] * self.width)[: self.width]

    def report(self, notes: Notes) -> None:
        if self.short:
            notes.add(
                f"Some rows have fewer than {self.width} cells. "
                "The cells they lack were taken to be the last ones, and are missing."
            )
        for what, rows in self.long.items():
            notes.add(
                f"{'Cut short' if self.keep else 'Dropped'} {count(len(rows), what)} with more "
                f"than {count(self.width, 'cell')}: {rows[0]}. "
                "Put quotes around cells that hold the separator, or correct the separator."
            )


def drop_other_rows(
    columns: list[Column], layout: Layout, keep_rows: bool, notes: Notes
) -> list[Column]:
    blanks = [is_blank(column) for column in columns]
    keep = ~np.logical_and.reduce(blanks)
    if not keep.all():
        notes.add(f"Dropped {count(int((~keep).sum()), 'empty row')}.")
    first = next((c for c, blank in enumerate(blanks) if not blank.all()), 0)
    dropped: dict[str, list[Row]] = {}

    def drop(i: int, last: bool) -> bool:
        row = [cell_at(column, i) for column in columns]
        if what := not keep_rows and _other_kind(row, last, columns, layout):
            keep[i] = False
            dropped.setdefault(what, []).insert(0, row)
        return bool(what)

    # Only the last rows, and those that open suspiciously, are looked at one by one.
    for i in _opening_with(columns[first], layout.header[first])[10 * HEAD_ROWS :: -1]:
        drop(i, last=False)
    for i in np.flatnonzero(keep)[:-HEAD_ROWS:-1].tolist() if layout.numeric else []:
        if not drop(i, last=True):
            break
    for what, rows in dropped.items():
        notes.add(f"Dropped {count(len(rows), what)}: {quote_row(rows[0])}. {_WAY_BACK}")
    columns = columns if keep.all() else [column[keep] for column in columns]
    if isinstance(labels := columns[first], pd.Categorical) and len(labels.categories) < 10_000:
        totals = [label for label in labels.categories if _TOTAL.fullmatch(label)]
        if n := int(labels.isin(totals).sum()):
            notes.add(f"Kept {count(n, 'row')} labelled {quote_row(totals)}, which may be sums.")
    return columns


def _other_kind(row: Row, last: bool, columns: list[Column], layout: Layout) -> str | None:
    """What a row is, if it is not an observation."""
    values = sum(kind_of(row[c]) == "v" for c in layout.numeric)
    if row == layout.header:
        return "repeated header"
    if is_comment(row) and (0 in layout.numeric or not values):
        return "comment line"
    if not last:
        return None
    place, label = next(((c, cell) for c, cell in enumerate(row) if cell), (0, ""))
    # A label that recurs, as "Total" does beside "Male" and "Female", is a category.
    if (_TOTAL.fullmatch(label) and np.sum(as_labels(columns[place]) == label) <= 1) or (
        place in layout.numeric and _STATISTIC.fullmatch(label)
    ):
        return "summary row"
    words = {row[c] for c in layout.numeric if kind_of(row[c]) == "w"}
    sparse = not values and sum(map(bool, row)) <= len(row) / 2
    return "footnote line" if len(words) > values or sparse else None


def without_summary(typed: dict[str, Column], notes: Notes) -> dict[str, Column]:
    """Drop a last row that is the sum or mean of the others, if its label agrees or is blank."""
    numbers = [c for c in typed.values() if isinstance(c, np.ndarray) and c.dtype.kind == "f"]
    numbers = [c for c in numbers if len(c) > 4 and abs(c[-1]) > 0]
    with np.errstate(all="ignore"):
        parts = [(c[-1], c[:-1][~np.isnan(c[:-1])]) for c in numbers]
        parts = [(last, rest) for last, rest in parts if len(rest) > 1 and np.ptp(rest)]
        sums = sum(abs(rest.sum() - last) <= 1e-6 * abs(last) for last, rest in parts)
        means = sum(
            abs(rest.mean() - last) <= 0.01 * min(rest.std(), abs(last)) for last, rest in parts
        )
    if max(sums, means) <= len(parts) / 2:
        return typed
    what = "sum" if sums >= means else "mean"
    labels = [c for c in typed.values() if isinstance(c, pd.Categorical)]
    if any(
        _TOTAL.search(str(c[-1])) or (pd.isna(c[-1]) and pd.notna(c[:-1]).all()) for c in labels
    ):
        notes.add(f"Dropped the last row, which is the {what} of the others. {_WAY_BACK}")
        return {
            name: c[:-1].remove_unused_categories() if isinstance(c, pd.Categorical) else c[:-1]
            for name, c in typed.items()
        }
    notes.add(
        f"The last row was kept, but is the {what} of the others. Delete it if it is a summary."
    )
    return typed


def _opening_with(column: Column, name: str) -> np.ndarray:
    """The rows whose cell starts with a comment mark or repeats the column's name."""
    if isinstance(column, pd.Categorical):
        labels = column.categories.tolist()
        found = np.array([text[:1] in "#%/" or text == name for text in labels], dtype=bool)
        return np.flatnonzero(found[column.codes] & ~is_blank(column))
    if column.dtype.kind == "f":
        return np.array([], dtype=int)
    initial = column.view(np.uint8)[:: column.itemsize]
    marked = np.flatnonzero(np.isin(initial, list(b"#%/" + name.encode()[:1])))
    return marked[np.isin(initial[marked], list(b"#%/")) | (column[marked] == name.encode())]

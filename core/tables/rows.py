"""Drops the rows that are not observations: empty ones, comments, totals and footnotes."""

import re

import numpy as np
import pandas as pd

from core.notation import count
from core.tables.cells import Column, Row, cell_at, is_blank
from core.tables.layout import Layout, is_comment, kind_of
from core.tables.limits import HEAD_ROWS
from core.tables.notes import Notes, quote_row

_TOTAL = re.compile(
    r"((grand |sub-? ?)?totals?|totale|totaal|sum|summe|gesamt|average|mean|median)( \(.*\))?:?",
    re.IGNORECASE,
)
# Among labels these could be a name or a state, so they count only in place of a number.
_STATISTIC = re.compile(r"(s\.?d\.?|std|st ?dev|min|max|count|n|total .*|avg\.?):?", re.I)


def drop_other_rows(columns: list[Column], layout: Layout, notes: Notes) -> list[Column]:
    def row_at(i: int) -> Row:
        return [cell_at(column, i) for column in columns]

    def kinds(row: Row) -> list[str]:
        return [kind_of(row[c]) for c in layout.numeric]

    blanks = [is_blank(column) for column in columns]
    keep = ~np.logical_and.reduce(blanks)
    if not keep.all():
        notes.add(f"Dropped {count(int((~keep).sum()), 'empty row')}.")

    # Only rows that open suspiciously are looked at one by one.
    first = next((c for c, blank in enumerate(blanks) if not blank.all()), 0)
    dropped: dict[str, list[Row]] = {}
    for i in _opening_with(columns[first], layout.header[first])[: 10 * HEAD_ROWS]:
        row = row_at(i)
        if row == layout.header:
            what = "repeated header"
        elif is_comment(row) and (_is_remark(row, layout) or "v" not in kinds(row)):
            what = "comment line"
        else:
            continue
        keep[i] = False
        dropped.setdefault(what, []).append(row)

    for i in np.flatnonzero(keep)[:-HEAD_ROWS:-1] if layout.numeric else []:
        row = row_at(i)
        place = next((c for c, cell in enumerate(row) if cell), 0)
        size, seen = sum(map(bool, row)), kinds(row)
        if (_TOTAL.fullmatch(row[place]) and _occurs_once(columns[place], row[place])) or (
            place in layout.numeric and _STATISTIC.fullmatch(row[place])
        ):
            what = "summary row"
        elif "v" not in seen and ("w" in seen or size <= len(row) / 2):
            what = "footnote line"
        else:
            break
        keep[i] = False
        dropped.setdefault(what, []).insert(0, row)

    for what, rows in dropped.items():
        notes.add(f"Dropped {count(len(rows), what)}: {quote_row(rows[0])}.")
    columns = columns if keep.all() else [column[keep] for column in columns]
    if isinstance(labels := columns[first], pd.Categorical) and len(labels.categories) < 10_000:
        totals = [label for label in labels.categories if _TOTAL.fullmatch(label)]
        if n := int(labels.isin(totals).sum()):
            notes.add(f"Kept {count(n, 'row')} labelled {quote_row(totals)}, which may be sums.")
    return columns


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
        notes.add(f"Dropped the last row, which is the {what} of the others.")
        return {
            name: c[:-1].remove_unused_categories() if isinstance(c, pd.Categorical) else c[:-1]
            for name, c in typed.items()
        }
    notes.add(
        f"The last row was kept, but is the {what} of the others. Delete it if it is a summary."
    )
    return typed


def _is_remark(row: Row, layout: Layout) -> bool:
    """A comment mark where a number belongs, other than a spreadsheet's #N/A."""
    return 0 in layout.numeric and kind_of(row[0]) == "w"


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


def _occurs_once(column: Column, label: str) -> bool:
    """A label that recurs, as "Total" does beside "Male" and "Female", is a category."""
    same = column == (label if column.dtype.kind == "O" else label.encode())
    return int(np.count_nonzero(same)) <= 1

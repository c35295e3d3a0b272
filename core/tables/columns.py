"""Gives each column its type: number, date or category."""

import re
from dataclasses import dataclass, field
from itertools import filterfalse

import numpy as np
import pandas as pd

from ..notation import count
from . import cells
from .cells import NO_LABEL, NO_VALUE, Column, Group, cell_at
from .dates import are_seasons, date_form, read_dates
from .layout import is_value
from .limits import NeedsCorrection
from .notes import Notes, quote, quote_some
from .numbers import looks_like_codes, number_form, proven_marks, read_numbers

USUAL_CODES = (-99, -99.9, -99.99, -200, -999, -999.9, -999.99, -9999, -99999)
_TWO_LETTERS = re.compile("[A-Z]{2}")


@dataclass
class Conventions:
    """What the whole file says about the cells that cannot speak for themselves."""

    notes: Notes
    missing: tuple[str, ...]
    decimal: str | None  # the user's, which nothing overrules
    continental: bool  # semicolons suggest decimal commas and day-first dates
    marks: set[str] = field(default_factory=set)  # decimal marks that some cell proves

    @property
    def mark(self) -> str:
        if self.decimal or len(self.marks) == 1:
            return self.decimal or min(self.marks)
        return "," if self.continental else "."


class ColumnReader:
    """Made for all columns before any is read, since each adds evidence to the conventions."""

    def __init__(self, name: str, column: Column, wanted: str | None, file: Conventions) -> None:
        self.name, self.column, self.wanted, self.file = name, column, wanted, file
        self.groups: list[Group] = []
        self.is_float = isinstance(column, np.ndarray) and column.dtype.kind == "f"
        if wanted == "category" or (self.is_float and wanted in (None, "number")):
            return
        if wanted or _may_hold_values(column):
            text = cells.as_bytes(column)
            if file.missing:
                text = np.where(np.isin(text, [code.encode() for code in file.missing]), b"", text)
            self.groups = [g for g in cells.group_by_shape(text) if not NO_VALUE.fullmatch(g.shape)]
        self.filled = sum(len(group.rows) for group in self.groups)
        if self.mostly(sum(len(g.rows) for g in self.groups if number_form(g.shape))):
            file.marks |= proven_marks(self.groups)

    def read(self) -> Column:
        values: np.ndarray | None = None
        if self.wanted in (None, "number") and self.is_float:
            return self.without_codes(np.asarray(self.column))
        if self.wanted in (None, "number"):
            values = self.numbers()
        if values is None and self.wanted not in ("number", "category"):
            values = self.dates()
        if values is None and self.wanted not in (None, "category"):
            raise NeedsCorrection(
                f"No cell of {quote(self.name)} reads as that type. "
                "Change the column's type, or correct the decimal mark."
            )
        return self.categories() if values is None else values

    def note(self, sentence: str) -> None:
        self.file.notes.add(sentence, self.name)

    def mostly(self, good: int) -> bool:
        """Whether the cells that do not fit a type are few enough to be slips."""
        if self.wanted:
            return good > 0
        return good > 0 and (good >= 0.8 * self.filled or good == self.filled - 1 >= 2)

    def accept(self, values: np.ndarray, kind: str) -> bool:
        unread = np.isnan(values)
        good = len(values) - int(unread.sum())
        if good == self.filled:
            return good > 0
        strays = np.sort(np.concatenate([g.rows[unread[g.rows]] for g in self.groups]))
        examples = quote_some(list({cell_at(self.column, row): 0 for row in strays[:50]})[:3])
        if self.mostly(good):
            self.note(
                f"{count(len(strays), 'cell')} could not be read as a {kind} and became missing "
                f"({examples}). To keep every cell, set the type to category."
            )
        elif good >= 0.4 * self.filled:
            self.note(
                f"read as a category, because {count(len(strays), 'cell')} cannot be a {kind} "
                f"({examples}). Set the type to {kind} to treat those as missing."
            )
        return self.mostly(good)

    def numbers(self) -> np.ndarray | None:
        file = self.file
        forms = [(group, form) for group in self.groups if (form := number_form(group.shape))]
        if not forms:
            return None
        units = sorted({form.unit for _, form in forms} - {""})
        if not self.wanted and self.mostly(sum(len(group.rows) for group, _ in forms)):
            if looks_like_codes(self.groups):
                self.note(
                    "read as a category, because zeros in front or a great length suggest codes. "
                    "Set the type to number if they are amounts."
                )
                return None
            if len(units) > 1:
                self.note(
                    f"read as a category, because it mixes the units {quote_some(units)}. "
                    "Set the type to number to ignore them."
                )
                return None
        own = proven_marks(self.groups)
        mark = min(own) if len(own) == 1 and not file.decimal else file.mark
        values = np.full(len(self.column), np.nan)
        for group, form in forms:
            if mark in form.decimals:
                values[group.rows] = read_numbers(group, form, mark)
            elif not file.decimal:
                values[group.rows] = read_numbers(group, form, min(form.decimals))
        if not self.accept(values, "number"):
            return None
        doubtful = [(group, form) for group, form in forms if form.ambiguous]
        if doubtful and not file.decimal and len(own or file.marks) != 1:
            row = doubtful[0][0].rows[0]
            self.note(
                f"{quote(cell_at(self.column, row))} is ambiguous, as its mark could separate "
                f"decimals or thousands. It was read as {cells.plain(values[row])}; "
                "if that is wrong, correct the decimal mark."
            )
        elif any(f.grouped or (f.ambiguous and not f.decimals[mark]) for _, f in forms):
            self.note("thousands separators were removed.")
        if len(own) > 1 and not file.decimal:
            self.note("both decimal points and decimal commas appear, and both were accepted.")
        bare = [group.rows for group, form in forms if not form.unit]
        if units and any(values[rows].any() for rows in bare):
            self.note(
                f"only some cells have the unit {quote_some(units)}. All were taken "
                "as written, so check that they share one scale."
            )
        if units == ["%"]:
            self.note("the percent sign was removed, so 12% is 12.")
        elif units:
            self.note(f"{quote_some(units)} was removed from the numbers.")
        if any("(" in group.shape for group, _ in forms):
            self.note("numbers in brackets were read as negative.")
        if any(not form.digits for _, form in forms):
            self.note("a currency sign with a dash was read as 0.")
        return self.without_codes(values)

    def without_codes(self, values: np.ndarray) -> np.ndarray:
        if (infinite := np.isinf(values)).any():
            values[infinite] = np.nan
            self.note("infinite values became missing.")
        for code in self.file.missing:
            text = code.replace("−", "-").replace(",", ".")
            if re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?", text):
                values[values == float(text)] = np.nan
        lowest = np.fmin.reduce(values)
        if not self.wanted and lowest >= 10_000 and re.search(r"\bdat(e|um)\b", self.name, re.I):
            self.note("read as numbers. If they are dates, set the type to date.")
        if lowest in USUAL_CODES and not ((values > lowest) & (values < lowest / 2)).any():
            self.note(
                f"{lowest:g} lies far below the other values and was kept. "
                "If it means “missing”, enter it as a missing code."
            )
        return values

    def dates(self) -> np.ndarray | None:
        forms = [(g, form) for g in self.groups if (form := date_form(g.shape, bool(self.wanted)))]
        if not forms:
            return None
        if not self.wanted and are_seasons(self.groups):
            self.note("read as a category, because the cells look like seasons, not months.")
            return None
        parts = [form.groupdict() for _, form in forms]

        def read(order: str) -> np.ndarray:
            values = np.full(len(self.column), np.datetime64("NaT", "us"))
            for group, form in forms:
                values[group.rows] = read_dates(group, form, order)
            return values

        values, doubt = read((self.wanted or "").partition("-")[2] or "dmy"), ""
        if self.wanted in (None, "date") and any("former" in part for part in parts):
            other = read("mdy")
            needs_day = (np.isnat(other) & ~np.isnat(values)).any()
            needs_month = (np.isnat(values) & ~np.isnat(other)).any()
            if needs_day and needs_month and not self.wanted:
                self.note(
                    "read as a category, because some dates put the day first and some the month. "
                    "Set the type to “date, day first” or “date, month first”."
                )
                return None
            day_first = bool(needs_day)
            if not needs_day and not needs_month:
                dotted = any(part.get("gap") == "." for part in parts)
                monthly = (values == values.astype("M8[M]"))[~np.isnat(values)].all()
                day_first = dotted or bool(monthly) or self.file.mark == ","
                doubt = (
                    "dates such as 01/02/2024 are ambiguous, and none here settles the order. "
                    f"They were read {'day' if day_first else 'month'} first; if that is wrong, "
                    f"set the type to “date, {'month' if day_first else 'day'} first”."
                )
            values = values if day_first else other
            doubt = doubt or f"dates were read {'day' if day_first else 'month'} first."
            short = all(part.get("gap") == "-" and part.get("year") == "99" for part in parts)
            if short and (~np.isnat(read("ymd"))).sum() == self.filled:
                doubt += " If instead the year comes first, set the type to “date, year first”."
        if not self.accept(values, "date"):
            return None
        if doubt:
            self.note(doubt)
        if any(part.get("year") == "99" for part in parts):
            self.note("two-digit years were placed between 1969 and 2068.")
        if any(part.get("zone") for part in parts):
            self.note("times with a time zone were converted to UTC.")
        return values

    def categories(self) -> pd.Categorical:
        column = cells.as_labels(self.column)
        labels = np.array(column.categories, dtype=object)
        used = np.bincount(column.codes, minlength=len(labels)) > 0
        absent = NO_LABEL | set(self.file.missing)
        real = list(filterfalse(absent.__contains__, labels[used].tolist()))
        # Among two-letter codes, NA is Namibia or North America.
        if real and "NA" not in self.file.missing and all(map(_TWO_LETTERS.fullmatch, real)):
            absent = absent - {"NA"}
            if "NA" in labels:
                self.note("“NA” was kept as a category. If it is not one, make it a missing code.")
        if "\n" in "".join(real):
            self.note("some cells span several lines. If rows are missing, look for a stray quote.")
        used[column.categories.isin(absent)] = False
        keep = np.flatnonzero(used)
        if len(keep) <= 10_000:  # sorting more than anyone would look through only costs time
            keep = keep[np.argsort(labels[keep])]
        renumber = np.full(len(labels), -1, dtype=np.int32)
        renumber[keep] = np.arange(len(keep))
        return cells.categorical(renumber[column.codes], pd.Index(labels[keep], dtype=str))


def _may_hold_values(column: Column) -> bool:
    """Free text has as many shapes as cells, so a few labels are tried before all are grouped."""
    if not isinstance(column, pd.Categorical):
        return True
    tried = list(map(str, column[:: len(column) // 200 + 1]))
    words = [cell for cell in tried if not NO_VALUE.fullmatch(cell) and not is_value(cell)]
    return len(tried) < 30 or len(words) < 0.7 * len(tried) or len(column.categories) < 30

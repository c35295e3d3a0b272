"""Finds the table among the first rows of a file: its header, its width and its first row."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from statistics import median_high

from ..notation import count
from .cells import NO_VALUE, WIDEST_VALUE, Column, Row, shape_of
from .corrections import MAX_NAME, NO_HEADER
from .dates import date_form
from .limits import NeedsCorrection, check_grid
from .notes import Notes, quote, quote_row
from .numbers import MEASURE, number_form

_ASK = "Set the header row if wrong."
_UNIT = re.compile(rf"[(\[].*[)\]]|{MEASURE}|[-s$€£]|\w{{1,3}}/\w{{1,3}}|[-=:+]{{3,}}")


def is_value(cell: str) -> bool:
    if len(cell) > WIDEST_VALUE:
        return False
    shape = shape_of(cell)
    return bool(number_form(shape) or ("9" in shape and date_form(shape)))


@lru_cache(maxsize=4096)
def _kind_of_shape(shape: str) -> str:
    return "v" if is_value(shape) else " " if NO_VALUE.fullmatch(shape) else "w"


def kind_of(cell: str) -> str:
    """One letter: v for a number or date, w for a word, and a space for nothing."""
    return "w" if len(cell) > WIDEST_VALUE else _kind_of_shape(shape_of(cell))


def is_comment(row: Row) -> bool:
    """A spreadsheet's #DIV/0! is a missing value, and opens no comment."""
    mark = row[0] if row else ""
    return mark in ("##", "###", "//") or (
        mark.startswith(("#", "%", "//")) and kind_of(mark) == "w"
    )


def trimmed_length(row: Row) -> int:
    return next((n for n in range(len(row), 0, -1) if row[n - 1]), 0)


@dataclass(frozen=True)
class Layout:
    header_row: int  # counted from 1, or NO_HEADER
    header: Row  # one name a column, as written; some may be empty
    start: int  # index of the first row of data
    numeric: list[int]  # the columns that seem to hold numbers or dates


@dataclass(frozen=True)
class Grid:
    layout: Layout
    columns: list[Column]
    marks: set[str] = field(default_factory=set)  # decimal marks proven by columns already read
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def find_layout(rows: list[Row], header_row: int | None, spaced: bool, notes: Notes) -> Layout:
    """`spaced` says that spaces separate the cells, so that a title has as many as it has words."""
    if header_row and not (header_row <= len(rows) and any(rows[header_row - 1])):
        raise NeedsCorrection(f"Row {header_row} is empty. Choose another header row.")
    head = _Head(rows, header_row or 0, spaced)
    named, start = head.find_header() if header_row is None else (header_row, header_row)
    if above := list(filter(any, rows[: named - 1 if named else start])):
        notes.add(f"Skipped {count(len(above), 'line')} above the table: {quote_row(above[0])}.")
    if named == NO_HEADER:
        if header_row is None:
            notes.add(f"No header was found, so the columns are numbered. {_ASK}")
        return Layout(NO_HEADER, [""] * head.width, start, head.numeric)
    if header_row is None and (above or "v" in head.kinds[named - 1]):
        notes.add(f"Row {named} was taken as the header. {_ASK}")
    if start < len(rows) and _is_units(rows[start]) and "v" not in head.kinds[start]:
        start += 1
    for row in filter(any, rows[named:start]):
        notes.add(f"Skipped a row of units or labels under the header: {quote_row(row)}.")
    header = _aligned(_without_comment_mark(rows[named - 1], spaced), head, start, notes)
    width = max(head.width, trimmed_length(header))
    return Layout(named, (header + [""] * width)[:width], start, head.numeric)


class _Head:
    """The first rows of a file, measured by those that hold values from index `start` on."""

    def __init__(self, rows: list[Row], start: int, spaced: bool) -> None:
        self.rows, self.spaced = rows, spaced
        self.kinds = kinds = ["".join(map(kind_of, row)) for row in rows[: max(300, start + 50)]]
        if sum("v" in k and not is_comment(row) for k, row in zip(kinds, rows, strict=False)) < 100:
            kinds += ["".join(map(kind_of, row)) for row in rows[len(kinds) :]]
        self.filled = [i for i in range(start, len(kinds)) if any(rows[i])]
        valued = [i for i in self.filled if "v" in kinds[i]]
        body = [i for i in valued if not is_comment(rows[i])] or valued or self.filled
        if not body:
            raise NeedsCorrection("There are no rows of data below the header row.")
        # Weighted by cells, so that many lines of "key, value" do not outvote a short table.
        lengths = Counter(len(rows[i]) for i in body)
        self.width = width = max(lengths, key=lambda n: (lengths[n] * min(n, 8), n))
        check_grid(0, max(trimmed_length(rows[i]) for i in body if len(rows[i]) == width))
        columns = zip(*(kinds[i].ljust(width) for i in body[len(body) // 4 :]), strict=False)
        self.numeric = [c for c, k in enumerate(columns) if k.count("v") >= (k.count("w") or 1)]
        self.sizes = [sum(map(bool, row)) for row in rows]
        self.usual = min(median_high(self.sizes[i] for i in body), width)

    def cells(self, i: int, kind: str) -> Row:
        """The cells of one kind that a row has in the columns of values."""
        return [self.rows[i][c] for c in self.numeric if self.kinds[i][c : c + 1] == kind]

    def is_wide(self, i: int) -> bool:
        """R writes a header one name short, but a comment must name every column to be one."""
        row = _without_comment_mark(self.rows[i], self.spaced)
        if self.spaced:
            least = self.width if is_comment(self.rows[i]) else max(self.width - 1, 2)
            return len(row) in (least, self.width)
        return sum(map(bool, row)) > self.usual / 2

    def is_data(self, i: int) -> bool:
        remark = is_comment(self.rows[i]) and 0 in self.numeric
        return len(self.cells(i, "v")) > len(self.cells(i, "w")) and not remark

    def tables(self) -> list[tuple[list[int], list[int]]]:
        """Each run of rows of names, with the rows of data under it."""
        tables: list[tuple[list[int], list[int]]] = [([], [])]
        for i in self.filled:
            names, data = tables[-1]
            if self.is_data(i) or (names and data and self.continues(names[-1], data[-1], i)):
                if names or data or self.is_wide(i):
                    data.append(i)
            elif self.is_wide(i) and self.cells(i, "w"):
                if data:
                    tables.append(([], []))
                tables[-1][0].append(i)
        return tables

    def continues(self, header: int, last: int, i: int) -> bool:
        """Words with no gap above them are a slip or a comment, and start no new table."""
        fits = self.sizes[i] <= self.sizes[header] or is_comment(self.rows[i])
        return fits and last == i - 1 and self.is_whole(header) and self.is_whole(last)

    def is_whole(self, i: int) -> bool:
        return self.is_wide(i) and not is_comment(self.rows[i])

    def find_header(self) -> tuple[int, int]:
        """The header row, counted from 1, and the index of the first row of data."""
        if not self.numeric:
            first = next(i for i in self.filled if len(self.rows[i]) >= self.width)
            return first + 1, first + 1
        # The first table of a fair length: a short one before a long one is a caption.
        names, data = max(self.tables(), key=lambda t: min(sum(map(self.is_whole, t[1])), 5))
        units = names and self.spaced and any(map(_UNIT.fullmatch, self.rows[names[-1]]))
        names = list(filter(self.is_whole, names)) or names[-2 if units else -1 :]
        while names and self.has_slips(names):
            data.insert(0, names.pop())
        fuller = data[1:] and (not names or self.sizes[data[0]] > self.sizes[names[-1]])
        if fuller and self.is_sequence(data[0]) and not any(map(self.is_sequence, data[1:20])):
            return data[0] + 1, data[0] + 1  # a header such as "Country, 2019, 2020"
        if not names:
            return NO_HEADER, (data or self.filled)[0]
        return self.best_names(names) + 1, names[-1] + 1

    def has_slips(self, names: list[int]) -> bool:
        """Whether the last row of names is data: it has values too, or one word like "absent"."""
        values, words = self.cells(names[-1], "v"), self.cells(names[-1], "w")
        if len(names) == 1:
            return len(values) >= len(words) and self.is_whole(names[0])
        absent = len(set(words)) == 1 < len(words) < self.sizes[names[-1]]
        return bool(values) or (absent and not _is_units(self.rows[names[-1]]))

    def is_sequence(self, i: int) -> bool:
        """Dates, years, the 0, 1, 2 that pandas writes above decimals, or a word and 1, 2, 3."""
        cells = self.cells(i, "v")
        if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in cells):
            return len(cells) > 1 and all(date_form(shape_of(cell)) for cell in cells)
        steps = [int(b) - int(a) for a, b in pairwise(cells)]
        if int(cells[0]) <= 1 and len(steps) > 1 and set(steps) == {1}:
            decimals = cells[0] == "0" and any("." in "".join(row) for row in self.rows[i : i + 2])
            return decimals or bool(self.cells(i, "w"))
        return 1800 <= int(cells[0]) <= 2100 and all(0 < abs(step) <= 10 for step in steps)

    def best_names(self, names: list[int]) -> int:
        """The fullest row below any gap. Of equals the first, unless it could be a short title."""
        names = [i for i in names if not _is_units(self.rows[i])] or names[:1]
        top = max((below for above, below in pairwise(names) if below - above > 1), default=0)
        names = [i for i in names if i >= top][:: -1 if len(self.numeric) == self.width <= 2 else 1]
        return min(names, key=lambda i: abs(len(set(self.rows[i]) - {""}) - self.width))


def _aligned(header: Row, head: _Head, start: int, notes: Notes) -> Row:
    """The header, with a name added if it is one short and the rows show where."""
    data = [row for row in head.rows[start:] if len(row) == head.width]
    timed = (":" in row[1] and date_form(shape_of(" ".join(row[:2]))) for row in data)
    if 0 < len(header) == head.width - 1 and head.spaced and all(timed):
        notes.add("The first column holds a date and a time, which were read as two columns.")
        return [header[0], f"{header[0]} (time of day)", *header[1:]]
    if len(header) == head.width - 1 and _has_row_names(data, head.spaced):
        notes.add(
            "The header is one name short, so the first column was taken as row names. "
            "If instead a number was split at its comma, put quotes around such numbers."
        )
        return ["", *header]
    if any(any(row[len(header) :]) for row in data):
        notes.add(
            "The rows have more cells than the header has names. "
            "If numbers were split in two, correct the separator."
        )
    return header


def _is_units(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return bool(cells) and sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells) / 2


def _without_comment_mark(row: Row, spaced: bool) -> Row:
    if spaced and row and row[0] in ("#", "%", "//"):
        return row[1:]
    if row and ((row[0].startswith("#") and spaced) or re.fullmatch(r"# \w+", row[0])):
        return [row[0].lstrip("# "), *row[1:]]
    return row


def _has_row_names(data: list[Row], spaced: bool) -> bool:
    """R and pandas write a name or a number before each row, and nothing above them."""
    first = [row[0] for row in data]
    # Between commas, whole numbers out of order are more likely halves of numbers such as 3,5.
    numbered = all(c.isdecimal() and (spaced or c == str(n)) for n, c in enumerate(first, 1))
    distinct = len(set(first)) == len(first) and all(row[-1] for row in data)
    return distinct and (numbered or not any(map(is_value, first)))


def unique_names(header: Row, notes: Notes) -> list[str]:
    names = [" ".join(name.split())[: MAX_NAME - 10].strip() for name in header]
    for place, name in enumerate(names):
        if not name or name in names[:place]:
            base, taken = name or f"column {place + 1}", set(names)
            copies = [base, *(f"{base} ({n})" for n in range(2, len(names) + 2))]
            names[place] = next(copy for copy in copies if copy not in taken)
            if name:
                notes.add(f"The name {quote(name)} is repeated, so its copies are numbered.")
    return names

"""Cuts a text file into columns. The first rows give the layout, and pandas reads the bulk."""

from dataclasses import replace
from itertools import islice

from .bulk import read_bulk
from .cells import Column, Row, as_labels
from .corrections import ENCODINGS, ONE_COLUMN, SEPARATORS, Corrections
from .layout import Grid, find_layout, is_value, trimmed_length, unique_names
from .limits import HEAD_ROWS, MAX_COLUMNS, MAX_LINES, NeedsCorrection, check_grid
from .notes import Notes
from .rows import Ragged
from .text import decode, find_separator, split_rows
from .weka import ARFF, as_csv

HEAD_CHARACTERS = 250_000


def read_delimited(data: bytes, corrections: Corrections, notes: Notes) -> Grid:
    text, encoding = decode(data, corrections.encoding)
    if encoding != "utf_8" and not corrections.encoding and not data.isascii():
        label = ENCODINGS.get(encoding, encoding)
        notes.add(f"The text was read as {label}. If characters look wrong, correct the encoding.")
    if ARFF.match(text) and corrections.separator is None and corrections.header_row is None:
        text, corrections = as_csv(text), replace(corrections, separator=",", header_row=1)
    separator = corrections.separator or find_separator(text)
    if separator not in (",", ONE_COLUMN) and not corrections.separator:
        notes.add(f"Columns are separated by {SEPARATORS[separator]}.")
    elif separator == ONE_COLUMN and not corrections.separator:
        notes.add("The file was read as one column. If it has more, correct the separator.")

    head, offsets = _head(text, separator)
    if separator != ONE_COLUMN and _is_wrapped(head, separator):
        lines = islice(split_rows(text, separator), MAX_LINES + 1)
        text = "\n".join("".join(row) for row, _ in lines)
        head, offsets = _head(text, separator)
        notes.add("Each line was one quoted cell, and was split. If wrong, correct the separator.")
    layout = find_layout(head, corrections.header_row, separator == " ", notes)
    rest = head[layout.start :]
    check_grid(0, trimmed_length(layout.header))
    ragged = Ragged(len(layout.header), corrections.keep_rows)
    columns: list[Column]
    marks: set[str] = set()
    if offsets[-1] >= len(text):
        rows = list(ragged.even(rest))
        columns = [as_labels([row[c] for row in rows]) for c in range(ragged.width)]
    else:
        names = unique_names(layout.header, Notes())
        typed = {names.index(name) for name, _ in corrections.types if name in names}
        columns, marks = read_bulk(
            text, offsets[layout.start], separator, rest, ragged, typed, corrections.decimal
        )
    ragged.report(notes)
    return Grid(layout, columns, marks, separator, encoding)


def _is_wrapped(head: list[Row], separator: str) -> bool:
    """A spreadsheet that opened a file with the wrong separator saves each line in quotes."""
    rows = list(filter(any, head))
    return not is_value(rows[0][0]) and all(len(row) == 1 and separator in row[0] for row in rows)


def _head(text: str, separator: str) -> tuple[list[Row], list[int]]:
    """The first rows, and where in the text each of them starts and the last one ends."""
    head, offsets = [], [0]
    for row, end in islice(split_rows(text, separator), HEAD_ROWS):
        if len(row) > 2 * MAX_COLUMNS:
            check_grid(0, trimmed_length(row))
            row = row[: MAX_COLUMNS + 1]
        head.append([cell.strip() for cell in row])
        offsets.append(end)
        if end > HEAD_CHARACTERS and len(head) > 50:
            break
    if not any(map(any, head)):
        raise NeedsCorrection(f"The first {len(head):,} rows of this file are empty.")
    return head, offsets

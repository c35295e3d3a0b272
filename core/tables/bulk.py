"""Reads a long text file with pandas, by a plan made from its first rows.

pandas converts the columns of plain numbers. The others come as bytes or labels, to be typed as a
short file's are. The text goes in pieces, so that a ragged row slows only its own piece and a
file with too many rows is refused early.
"""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from . import cells
from .cells import NO_VALUE, WIDEST_VALUE, Column, Row
from .layout import is_comment, is_value
from .limits import MAX_COLUMNS, check_grid
from .numbers import EXACT_DIGITS, proven_marks
from .rows import Ragged
from .text import delimiter_of, split_rows

PIECE_CHARACTERS = 2**20


class ParsePlan:
    """`dtypes` lists the columns that pandas must leave as they are written."""

    def __init__(
        self, sample: list[Row], width: int, separator: str, typed: set[int], decimal: str | None
    ) -> None:
        self.width, self.separator, self.delimiter = width, separator, delimiter_of(separator)
        sample = [row for row in sample if not is_comment(row)] or sample
        self.text_dtypes: list[Any] = []
        self.gaps = {"", "NA", "?"}
        numeric = {}
        for c in range(width):
            texts = [row[c] for row in sample if c < len(row)] or [""]
            written = np.array([text.encode()[: WIDEST_VALUE + 1] for text in texts])
            groups = cells.group_by_shape(written)
            self.gaps.update(texts[g.rows[0]] for g in groups if NO_VALUE.fullmatch(g.shape))
            groups = [group for group in groups if not NO_VALUE.fullmatch(group.shape)]
            if sum(len(g.rows) * (1 if is_value(texts[g.rows[0]]) else -1) for g in groups) > 0:
                numeric[c] = groups
            short = c in numeric and written.itemsize < WIDEST_VALUE
            self.text_dtypes.append(f"S{(written.itemsize + 11) // 8 * 8}" if short else object)

        self.marks = proven_marks(group for groups in numeric.values() for group in groups)
        mark = decimal or (min(self.marks) if len(self.marks) == 1 else None)
        # Until the decimal mark is settled, pandas is trusted with whole numbers only.
        self.mark = mark if mark != separator else None
        simple = re.compile(rf"[-+]?9*[{self.mark}]?9*([eE][-+]?9+)?" if self.mark else r"[-+]?9+")
        self.dtypes = dict(enumerate(self.text_dtypes))
        for c, groups in numeric.items():
            if c not in typed and all(simple.fullmatch(group.shape) for group in groups):
                del self.dtypes[c]
        self.whole = [c for c in numeric if all(g.shape.isdecimal() for g in numeric[c])]

    def read(self, piece: str, only: list[int] | None = None) -> dict[int, np.ndarray]:
        # pandas does not check the length of the first row, so it gets one of ours.
        dtypes: Any = self.dtypes
        gaps: Any = {c: sorted(self.gaps) for c in range(self.width) if c not in dtypes}
        frame = pd.read_csv(
            io.BytesIO(f"{self.delimiter.join('0' * self.width)}\n{piece}".encode()),
            sep=r"\s+" if self.delimiter == " " else self.delimiter,
            header=None,
            usecols=only,
            dtype=dtypes,
            decimal=self.mark or ".",
            skipinitialspace=True,
            keep_default_na=False,
            na_values=gaps,
            low_memory=False,
        )
        return {int(str(c)): column.to_numpy()[1:] for c, column in frame.items()}

    def is_sound(self, c: int, part: np.ndarray) -> bool:
        if part.dtype.kind == "S":  # a cell that fills the width may have been cut
            return not part.view("u1")[part.itemsize - 1 :: part.itemsize].any()
        if part.dtype.kind in "fi" and np.fmax.reduce(part, initial=0) < 10**EXACT_DIGITS:
            return (
                bool(self.mark)
                or part.dtype.kind == "i"
                or not (np.abs(np.modf(part)[0]) > 0).any()
            )
        return c in self.dtypes


def read_bulk(
    text: str,
    start: int,
    separator: str,
    sample: list[Row],
    ragged: Ragged,
    typed: set[int],
    decimal: str | None,
) -> tuple[list[Column], set[str]]:
    """The columns from `start` on, and the decimal marks that the sample proves."""
    plan = ParsePlan(sample, ragged.width, separator, typed, decimal)
    if plan.whole and _has_leading_zeros(text, separator):  # pandas would read 0123 as 123
        plan.dtypes |= {c: plan.text_dtypes[c] for c in plan.whole}
    pieces, found, rows = [], [], 0
    for piece, parts in _pieces(text, start, plan, ragged):
        pieces.append(piece)
        found.append(parts)
        rows += len(parts[0])
        check_grid(rows, min(plan.width, MAX_COLUMNS))

    # Columns that later rows show to be otherwise are read again: as bytes, then as labels.
    while again := [c for c in range(plan.width) if not all(plan.is_sound(c, p[c]) for p in found)]:
        plan.dtypes |= {c: object if c in plan.dtypes else plan.text_dtypes[c] for c in again}
        for piece, parts in zip(pieces, found, strict=True):
            parts |= plan.read(piece, again)

    columns: list[Column] = []
    for c in range(plan.width):
        own = [parts.pop(c) for parts in found] or [np.array([], dtype=plan.dtypes.get(c))]
        column = np.concatenate(own, dtype=None if c in plan.dtypes else float)
        columns.append(cells.as_labels(column) if column.dtype == object else column)
    if cells.is_blank(columns[-1]).any():  # pandas pads short rows and says nothing
        sizes = (len(p.split()) if separator == " " else p.count(separator) for p in pieces)
        ragged.short |= sum(sizes) < rows * (plan.width - (separator != " "))
    return columns, plan.marks


def _has_leading_zeros(text: str, separator: str) -> bool:
    """Whether 0 and two more digits follow a separator, a quote or white space anywhere."""
    for start in range(0, len(text), 2**17):
        raw = np.frombuffer(text[start : start + 2**17 + 4].encode() + b"    ", np.uint8)
        opens = (raw[:-1] <= ord('"')) | (raw[:-1] == ord(delimiter_of(separator)))
        at = np.flatnonzero(opens & (raw[1:] == ord("0")))
        if ((raw[at + 2] - 48 < 10) & (raw[at + 3] - 48 < 10) & (raw[at + 4] != ord("."))).any():
            return True
    return False


def _pieces(
    text: str, start: int, plan: ParsePlan, ragged: Ragged
) -> Iterator[tuple[str, dict[int, np.ndarray]]]:
    # Spreadsheets can export a million rows of bare separators below the data.
    delimiter, end = plan.delimiter, len(text)
    if not text[-1000:].strip(f"\n{delimiter}"):
        end = text.find("\n", len(text.rstrip(f"\n{delimiter}"))) + 1 or end
    size = PIECE_CHARACTERS * (1 + plan.width // 60)  # each call costs a little for every column
    while start < end:
        stop = min(text.find("\n", start + size) + 1 or end, end)
        piece = text[start:stop]
        if plan.width > 20:  # short rows are padded, so a small piece can make a huge grid
            check_grid(piece.count("\n") - piece.count("\n\n"), min(plan.width, MAX_COLUMNS))
        try:
            parts = plan.read(piece)
        except pd.errors.ParserError:  # a long row, or a cut inside a quoted cell
            rows = []
            for row, reached in split_rows(text, plan.separator, start):
                rows.append(row)
                if reached >= stop:
                    stop = reached
                    break
            mended = io.StringIO()
            quoting: Any = csv.QUOTE_ALL if delimiter == " " else csv.QUOTE_MINIMAL
            writer = csv.writer(mended, delimiter=delimiter, lineterminator="\n", quoting=quoting)
            writer.writerows(ragged.even(rows))
            piece = mended.getvalue()
            parts = plan.read(piece)
        yield piece, parts
        start = stop

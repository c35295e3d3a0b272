"""Columns of cells that have no type yet, and their shapes.

A cell's shape is its text with every digit replaced by 9. Half a million prices have a dozen
shapes, such as "$9,999.99", so patterns are matched once a shape and NumPy reads the digits.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..notation import exact

# Floats that need no more reading, UTF-8 bytes of a fixed width, or trimmed labels.
type Column = np.ndarray | pd.Categorical
type Row = list[str]

WIDEST_VALUE = 48  # bytes; no number or date is longer
NO_LABEL = {"", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>", r"\N"}
# Among numbers and dates, more things mean "missing" than among labels.
NO_VALUE = re.compile(
    r"[-?*._:–—/]*|n\.?/?[ad]\.?|-?nan|nat|null|none|nil|missing|<na>|\\n|[-+]?(inf(inity)?|∞)"
    r"|#(n/a|div/9!|value!|ref!|num!|name\?|null!|#+)",
    re.IGNORECASE,
)
_NINES = str.maketrans("012345678−–’", "999999999--'")
_WIDE_DIGITS = {ord("０") + digit: str(digit) for digit in range(10)}


def shape_of(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell.translate(_NINES)).strip()


def plain(number: float) -> str:
    return "" if number != number else exact(number)


def _tidy(text: str) -> str:
    """Labels that look the same should be the same category."""
    return unicodedata.normalize("NFC", text.replace("\xa0", " ").strip("\u200b\ufeff")).strip()


def as_labels(cells: Column | Sequence[str]) -> pd.Categorical:
    """Trimmed labels in order of appearance. An empty cell has the label ""."""
    if isinstance(cells, pd.Categorical):
        return cells
    array = cells if isinstance(cells, np.ndarray) else np.array(cells, dtype=object)
    codes, distinct = pd.factorize(array)
    texts = distinct.tolist()
    if array.dtype.kind == "f":
        texts = list(map(plain, texts))
    elif array.dtype.kind == "S":
        texts = [text.decode(errors="ignore") for text in texts]
    trimmed = list(map(str.strip if "".join(texts).isascii() else _tidy, texts))
    labels = np.array(trimmed, dtype=object)
    if trimmed != texts or array.dtype != object or codes.min(initial=0) < 0:
        merged, labels = pd.factorize(np.append(labels, ""))  # "" is for -1, the code of NaN
        codes = merged[codes]
    return categorical(codes, pd.Index(labels, dtype=object))


def categorical(codes: np.ndarray, labels: pd.Index) -> pd.Categorical:
    """pandas keeps the hash table with which it checks the labels: 17 MB for a column of ids."""
    column = pd.Categorical.from_codes(codes, labels)
    column.categories._cleanup()  # type: ignore[attr-defined]
    return column


def as_bytes(column: Column) -> np.ndarray:
    if isinstance(column, np.ndarray) and column.dtype.kind == "S":
        return column
    labels = as_labels(column)
    texts = [
        (text if text.isascii() else text.translate(_WIDE_DIGITS)).encode()
        for text in labels.categories.tolist()
    ]
    cut = [text if len(text) <= WIDEST_VALUE else text[:40] + "…".encode() for text in texts]
    return np.array(cut, dtype="S")[labels.codes]


def cell_at(column: Column, row: int) -> str:
    cell: Any = column[row]
    if isinstance(cell, bytes):
        return cell.decode(errors="ignore").strip()
    return cell if isinstance(cell, str) else plain(cell)


def is_blank(column: Column) -> np.ndarray:
    if isinstance(column, pd.Categorical):
        return np.asarray(column.categories == "")[column.codes]
    if column.dtype.kind == "f":
        return np.isnan(column)
    return column.view(np.uint8)[:: column.itemsize] == 0


@dataclass(frozen=True)
class Group:
    """The cells of a column that share a shape."""

    shape: str
    rows: np.ndarray
    digits: np.ndarray  # (digits in the shape, rows), each from 0 to 9

    def integer(self, start: int, stop: int) -> np.ndarray:
        """The digits from `start` to `stop` of every cell, as one whole number a cell."""
        total: np.ndarray = np.zeros(len(self.rows), np.int32 if stop - start < 10 else np.int64)
        for digit in self.digits[start:stop]:
            total *= 10
            total += digit
        return total


def group_by_shape(cells: np.ndarray) -> list[Group]:
    width = -(-cells.itemsize // 8) * 8
    grid = np.ascontiguousarray(cells, dtype=f"S{width}").view(np.uint8).reshape(-1, width)
    digits = grid - np.uint8(ord("0"))
    # Zeroing each digit leaves a key for the shape, compared eight bytes at a time.
    words = (digits * (digits > 9)).view(np.uint64)
    codes = pd.factorize(words[:, 0])[0]
    for word in words.T[1:]:
        if (word != word[:1]).any():
            more, distinct = pd.factorize(word)
            codes = pd.factorize(codes * len(distinct) + more)[0]
    counts = np.bincount(codes)
    order = np.argsort(codes.astype(np.min_scalar_type(len(counts))), kind="stable")
    groups = []
    for stop, size in zip(np.cumsum(counts), counts, strict=True):
        rows = order[stop - size : stop]
        places = digits.take(rows, axis=0).T[digits[rows[0]] <= 9]
        groups.append(Group(shape_of(cell_at(cells, rows[0])), rows, places))
    return groups

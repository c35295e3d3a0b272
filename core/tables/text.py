"""Bytes to text, and text to rows: the encoding and the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import charset_normalizer
import clevercsv

from ..errors import InputError
from .cells import Row
from .corrections import ENCODINGS, ONE_COLUMN
from .layout import is_value
from .limits import HEAD_ROWS, NeedsCorrection

_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_DOCUMENT = re.compile(r'%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table[ >]|\[?\s*\{\s*"', re.I)
_NOT_A_TABLE = "Save the table as CSV or as an Excel workbook."
_END = "\0"  # a last line that only an open quote can swallow


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with newlines for line ends, and the name of its encoding."""
    allowed = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    # Its measure of "mess" is made for prose. On a table it refuses a column of £, and prefers
    # Î” to Δ, so it is given too little text to measure: an encoding need only decode the file.
    match = charset_normalizer.from_bytes(
        data, cp_isolation=allowed, steps=1, chunk_size=1, threshold=10
    ).best()
    if match is None and (encoding or b"\0" not in data):
        raise NeedsCorrection("This file's text cannot be decoded. Choose another encoding.")
    text = "" if match is None else str(match).lstrip("\ufeff").rstrip("\0\x1a")
    start = text[:4096]
    if match is None or "\0" in text or len(_CONTROL.findall(start)) > 4:
        if "\0" in start and re.search(r"\d", start) and not _CONTROL.search(start):
            raise NeedsCorrection(
                "This text holds null characters. It is damaged, or needs the encoding "
                f"“{ENCODINGS['utf_16_le']}”."
            )
        raise InputError(f"This is a binary file, not text. {_NOT_A_TABLE}")
    if _DOCUMENT.match(start.lstrip()):
        raise InputError(f"This is a document (PDF, HTML, XML or JSON). {_NOT_A_TABLE}")
    if not re.search(r"\d", text):
        state = "holds only text" if text.strip() else "is empty"
        raise InputError(f"This file {state}. With no numbers, there is nothing to fit.")
    if "\r" in text:
        text = text.replace("\r", "" if text.count("\r\n") == text.count("\r") else "\n")
    return text, match.encoding


def find_separator(text: str) -> str:
    if declared := re.match(r'"?sep=([,;\t|])"?[,;\t|]*\n', text):
        return declared[1]
    lines = text[:200_000].split("\n", HEAD_ROWS)[:HEAD_ROWS]
    lines = [line[:4000] for line in lines if line.strip(",;\t| ")]
    lines = [line for line in lines if not line.startswith(("#", "%", "```"))] or lines
    # Titles come first and footnotes last, so the middle speaks for the table.
    reach = 20 if sum(map(len, lines)) < 200 * len(lines) else 3
    middle = lines[max(len(lines) // 2 - reach, 0) :][: 2 * reach]
    separator = _likeliest(middle)
    # "2,5" and "25 March 2024" are single values, unless the first line splits there too.
    if separator in ", " and all(is_value(line.strip(' "')) for line in lines[1:]):
        worded = separator == " " and re.search(r"[^-+\d\s.,]", "".join(lines[1:]))
        return ONE_COLUMN if worded or separator not in lines[0].strip() else separator
    return separator


def _likeliest(lines: list[str]) -> str:
    """The detector knows neither padded columns nor that "1 000" and "2,5" are single numbers."""
    guess = None
    with suppress(clevercsv.Error):
        dialect = clevercsv.Sniffer().sniff("\n".join(lines), delimiters=",;\t| ")
        guess = dialect and dialect.delimiter
    only_values = all(map(is_value, " ".join(lines[1:]).split()))
    widths = {s: _widths(lines, s) for s in ("\t;| ," if only_values else "\t;|, ")}
    if len(widths["\t"]) > len(widths[" "]) == 1 and widths[" "].total() >= widths["\t"].total():
        return " "  # columns lined up with runs of tabs
    # Spaces and commas also occur inside cells, so they need more lines to agree.
    weights = {guess: 1.25, ",": 1, " ": 1 if only_values else 0.8}
    scores = {s: weights.get(s, 1) * max(widths[s].values()) for s in widths if widths[s]}
    return max(scores, key=scores.__getitem__, default=(guess or "").strip(" ") or ONE_COLUMN)


def _widths(lines: list[str], separator: str) -> Counter[int]:
    """How the lines split, counting only those in which a number then shows."""
    rows = (next(_reader([line], separator), []) for line in lines)
    return Counter(len(row) for row in rows if row[1:] and any(map(is_value, row)))


def delimiter_of(separator: str) -> str:
    return "\x1f" if separator == ONE_COLUMN else separator


def _reader(lines: Iterator[str] | list[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter_of(separator), skipinitialspace=True)


def split_rows(text: str, separator: str, start: int = 0) -> Iterator[tuple[Row, int]]:
    """Each row from `start` on, and where in the text it ends."""
    reached = start

    def lines() -> Iterator[str]:
        nonlocal reached
        while reached < len(text):
            begin, reached = reached, text.find("\n", reached) + 1 or len(text)
            yield text[begin:reached]
        yield _END

    with suppress(csv.Error):
        for row in _reader(lines(), separator):
            if row == [_END]:
                return
            if row and _END in row[-1]:
                break
            start = reached
            yield row, reached
    line = text.count("\n", 0, start) + 1
    raise NeedsCorrection(
        f"Line {line} opens a quotation mark that is never closed, or holds a very long cell. "
        "Mend that line, or correct the separator."
    )

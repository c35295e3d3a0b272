"""Finds the table among the first rows of a file: its header, its width and its first row."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from core.notation import count
from core.tables.cells import NO_VALUE, WIDEST_VALUE, Row, shape_of
from core.tables.corrections import MAX_NAME, NO_HEADER
from core.tables.dates import date_form
from core.tables.limits import NeedsCorrection, check_grid
from core.tables.notes import Notes, quote, quote_row
from core.tables.numbers import MEASURE, number_form

_UNIT = re.compile(rf"[(\[].*[)\]]|{MEASURE}|[-s$€£]|\w{{1,3}}/\w{{1,3}}")
_RULE = re.compile(r"[-=:+]*(---|===)[-=:+]*")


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
    return bool(row) and row[0].startswith(("#", "%", "//")) and kind_of(row[0]) != "v"


def trimmed_length(row: Row) -> int:
    return next((n for n in range(len(row), 0, -1) if row[n - 1]), 0)


@dataclass(frozen=True)
class Layout:
    header_row: int  # counted from 1, or NO_HEADER
    header: Row  # one name a column, as written; some may be empty
    start: int  # index of the first row of data
    numeric: list[int]  # the columns that seem to hold numbers or dates


def find_layout(head: list[Row], header_row: int | None, spaced: bool, notes: Notes) -> Layout:
    """`spaced` says that spaces separate the cells, so that a title has as many as it has words."""
    if header_row and not (header_row <= len(head) and any(head[header_row - 1])):
        raise NeedsCorrection(f"Row {header_row} is empty. Choose another header row.")
    kinds = ["".join(map(kind_of, row)) for row in head[: max(300, (header_row or 0) + 50)]]
    if sum("v" in k and not is_comment(row) for k, row in zip(kinds, head, strict=False)) < 100:
        kinds += ["".join(map(kind_of, row)) for row in head[len(kinds) :]]
    filled = [i for i in range(header_row or 0, len(kinds)) if any(head[i])]
    rows = [i for i in filled if not is_comment(head[i])]
    rows = [i for i in rows if "v" in kinds[i]] or [i for i in filled if "v" in kinds[i]] or filled
    if not rows:
        raise NeedsCorrection("There are no rows of data below the header row.")
    # Weighted by cells, so that many lines of "key, value" do not outvote a short table.
    lengths = Counter(len(head[i]) for i in rows)
    width = max(lengths, key=lambda n: (lengths[n] * min(n, 8), n))
    check_grid(0, max(trimmed_length(head[i]) for i in rows if len(head[i]) == width))
    body = [kinds[i].ljust(width) for i in rows[len(rows) // 4 :]]
    columns = ["".join(column) for column in zip(*body, strict=False)][:width]
    numeric = [
        c for c, column in enumerate(columns) if column.count("v") >= (column.count("w") or 1)
    ]

    if header_row is None:
        block, start = _header_block(head, kinds, numeric, width, spaced)
        named = _best_names(head, block, numeric, width) if block else None
    else:
        named = header_row - 1 if header_row else None
        start = header_row
        if header_row and start < len(head) and _is_units(head[start]) and "v" not in kinds[start]:
            start += 1
    header = _without_comment_mark(head[named], spaced) if named is not None else []

    if named is not None and start < len(head) and _RULE.fullmatch("".join(head[start])):
        start += 1
    above = [row for row in head[: start if named is None else named] if any(row)]
    if above:
        notes.add(f"Skipped {count(len(above), 'line')} above the table: {quote_row(above[0])}.")
    if named is None and header_row is None:
        notes.add("No header was found, so the columns are numbered. Set the header row if wrong.")
    elif named is not None:
        if header_row is None and (above or "v" in kinds[named]):
            notes.add(f"Row {named + 1} was taken as the header. Set the header row if wrong.")
        for row in filter(any, head[named + 1 : start]):
            notes.add(f"Skipped a row of units or labels under the header: {quote_row(row)}.")
        data = [row for row in head[start:] if len(row) == width]
        if len(header) == width - 1 and spaced and _open_with_a_moment(data):
            header = [header[0], f"{header[0]} (time of day)", *header[1:]]
            notes.add("The first column holds a date and a time, which were read as two columns.")
        elif len(header) == width - 1 and _has_row_names(data, spaced):
            header = ["", *header]
            notes.add(
                "The header is one name short, so the first column was taken as row names. "
                "If instead a number was split at its comma, put quotes around such numbers."
            )
        elif len(header) < width and any(any(row[len(header) :]) for row in data):
            notes.add(
                "The rows have more cells than the header has names. "
                "If numbers were split in two, correct the separator."
            )
    width = max(width, trimmed_length(header))
    header = (header + [""] * width)[:width]
    return Layout(NO_HEADER if named is None else named + 1, header, start, numeric)


def _header_block(
    head: list[Row], kinds: list[str], numeric: list[int], width: int, spaced: bool
) -> tuple[list[int], int]:
    """The rows that could name the columns, and the index of the row where the data starts."""
    filled = [i for i in range(len(kinds)) if any(head[i])]
    if not numeric:
        first = next((i for i in filled if len(head[i]) >= width), filled[0])
        return [first], first + 1
    seen = {i: "".join(kinds[i][c : c + 1] for c in numeric) for i in filled}
    sizes = sorted(sum(map(bool, head[i])) for i in filled if "v" in seen[i])
    usual = min(sizes[len(sizes) // 2], width)

    def is_wide(row: Row) -> bool:
        if spaced:
            return len(row) in (width, max(width - 1, 2))
        return sum(map(bool, row)) > usual / 2

    # A run is some rows of names and the rows of values under them.
    runs: list[tuple[list[int], list[int]]] = [([], [])]
    for i in filled:
        values, words = seen[i].count("v"), seen[i].count("w")
        row = _without_comment_mark(head[i], spaced)
        if values > words and not (is_comment(head[i]) and 0 in numeric):
            if is_wide(row) or runs[-1][0] or runs[-1][1]:
                runs[-1][1].append(i)
        elif is_wide(row) and (words or (runs[-1][0] and not runs[-1][1] and _is_units(row))):
            if runs[-1][1]:
                runs.append(([], []))
            runs[-1][0].append(i)
    # The first run of a fair length: a short one before a long one is a caption.
    scores = [sum(is_wide(head[i]) and not is_comment(head[i]) for i in data) for _, data in runs]
    scores = scores if any(scores) else [len(data) for _, data in runs]
    at = next(n for n, score in enumerate(scores) if score >= min(5, max(scores)))
    # A row of words soon after the header is a slip, unless a gap or a repeat marks a new table.
    while at and runs[at - 1][0] and scores[at - 1] and runs[at - 1][1][-1] + 1 == runs[at][0][0]:
        if len(head[runs[at - 1][0][-1]]) < width or is_comment(head[runs[at - 1][0][-1]]):
            break
        at -= 1
    block, data = runs[at]
    with_units = bool(block) and any(map(_UNIT.fullmatch, head[block[-1]]))
    block = [i for i in block if not is_comment(head[i])] or block[-1 - (spaced and with_units) :]
    if len(data) > 1 and _names_are_numbers(head, kinds, data, numeric):
        above = sum(map(bool, head[block[-1]])) if block else 0
        if above < sum(map(bool, head[data[0]])):
            return [data[0]], data[0] + 1
    if not block:
        return [], data[0] if data else filled[0]
    while len(block) > 1 and ("v" in seen[block[-1]] or _is_absent(head[block[-1]], numeric)):
        block.pop()  # a first row of data with some words in it
    for n in range(len(block) - 1, 0, -1):
        if block[n] - block[n - 1] > 1 and not _is_units(head[block[n]]):
            return block[n:], block[-1] + 1
    return block, block[-1] + 1


def _is_absent(row: Row, numeric: list[int]) -> bool:
    """A label, and one word such as "absent" in place of every number."""
    words = {row[c] for c in numeric if c < len(row)}
    return len(words) == 1 < len(numeric) < sum(map(bool, row)) and not _is_units(row)


def _names_are_numbers(
    head: list[Row], kinds: list[str], data: list[int], numeric: list[int]
) -> bool:
    """Whether the first row of values is a header, such as "Country, 2019, 2020" or "0, 1, 2"."""

    def counts_up(i: int) -> bool:
        row = [head[i][c] for c in numeric if c < len(head[i]) and head[i][c]]
        if len(row) < 2 or not all(cell.isdecimal() and len(cell) < 5 for cell in row):
            return False
        steps = [int(b) - int(a) for a, b in pairwise(row)]
        if row[0] == "0":
            return set(steps) == {1} and "." in "".join(head[data[1]]) and len(row) > 2
        return 1800 <= int(row[0]) <= 2100 and all(0 < abs(step) <= 10 for step in steps)

    def has_word(i: int) -> bool:
        return any(kinds[i][c : c + 1] == "w" for c in numeric)

    def all_dates(i: int) -> bool:
        cells = [head[i][c] for c in numeric if c < len(head[i])]
        return len(cells) > 1 and all(date_form(shape_of(cell)) for cell in cells)

    tests = (counts_up, has_word, all_dates)
    return any(test(data[0]) and not any(map(test, data[1:20])) for test in tests)


def _best_names(head: list[Row], block: list[int], numeric: list[int], width: int) -> int:
    """The fullest row that is not units. Of equals the first, unless it could be a short title."""
    rows = [i for i in block if not _is_units(head[i])] or block[:1]
    if width <= 2 and len(numeric) == width:
        rows.reverse()
    return min(rows, key=lambda i: abs(len(set(head[i]) - {""}) - width))


def _is_units(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return bool(cells) and sum(bool(_UNIT.fullmatch(cell)) for cell in cells) >= len(cells) / 2


def _without_comment_mark(row: Row, spaced: bool) -> Row:
    if spaced and row and row[0] in ("#", "%", "//"):
        return row[1:]
    if row and ((row[0].startswith("#") and spaced) or re.fullmatch(r"# \w+", row[0])):
        return [row[0].lstrip("# "), *row[1:]]
    return row


def _open_with_a_moment(data: list[Row]) -> bool:
    return all(":" in row[1] and date_form(shape_of(" ".join(row[:2]))) for row in data)


def _has_row_names(data: list[Row], spaced: bool) -> bool:
    """R and pandas write a name or a number before each row, and nothing above them."""
    first = [row[0] for row in data]
    numbered = first == [str(n + 1) for n in range(len(first))]
    # Between commas, other whole numbers are more likely halves of numbers such as 3,5.
    numbered |= spaced and len(set(first)) == len(first) and all(map(str.isdecimal, first))
    named = len(set(first)) == len(first) and not any(map(is_value, first))
    return (numbered or named) and all(row[-1] for row in data)


def unique_names(header: Row, notes: Notes) -> list[str]:
    names = [" ".join(name.split())[: MAX_NAME - 10].strip() for name in header]
    taken = set(names)
    for place, name in enumerate(names):
        if name and name not in names[:place]:
            continue
        base = new = name or f"column {place + 1}"
        copy = 1
        while new in taken:
            copy += 1
            new = f"{base} ({copy})"
        if name:
            notes.add(f"The name {quote(name)} is repeated, so its copies are numbered.")
        names[place] = new
        taken.add(new)
    return names

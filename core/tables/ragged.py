"""Rows with too few or too many cells."""

from collections.abc import Iterable, Iterator

from ..notation import count
from .cells import Row
from .layout import is_comment, is_value
from .limits import check_grid
from .notes import Notes, quote_row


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

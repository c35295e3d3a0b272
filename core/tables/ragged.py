"""Rows with too few or too many cells."""

from collections import Counter
from collections.abc import Iterable, Iterator

from core.notation import count
from core.tables.cells import Row
from core.tables.layout import is_comment, is_value
from core.tables.limits import check_grid
from core.tables.notes import Notes, quote_row


class Ragged:
    """Pads short rows. A long row is dropped, since nothing says which of its cells was split."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.short = False
        self._dropped: Counter[str] = Counter()
        self._examples: dict[str, Row] = {}

    def even(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            if len(row) == self.width:
                yield row
            elif "".join(row[self.width :]).strip():
                fault = "comment" if is_comment(row) else "long"
                self._dropped[fault] += 1
                self._examples.setdefault(fault, row[:60])
                check_grid(self._dropped[fault], 0)
            elif any(row):
                if len(row) < self.width and not self.short:
                    self.short = any(map(is_value, row)) and not is_comment(row)
                yield (row + [""] * self.width)[: self.width]

    def report(self, notes: Notes) -> None:
        if self.short:
            notes.add(
                f"Some rows have fewer than {self.width} cells. "
                "The cells they lack were taken to be the last ones, and are missing."
            )
        if n := self._dropped["comment"]:
            example = quote_row(self._examples["comment"])
            notes.add(f"Dropped {count(n, 'comment line')}: {example}.")
        if n := self._dropped["long"]:
            notes.add(
                f"Dropped {count(n, 'row')} with more than {count(self.width, 'cell')}: "
                f"{quote_row(self._examples['long'])}. "
                "Put quotes around cells that hold the separator, or correct the separator."
            )

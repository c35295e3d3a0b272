"""From the bytes of a file to a typed table, with a note of every assumption."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..default_columns import ROW_NUMBER, add_row_numbers
from ..errors import InputError
from .cells import Column, is_blank
from .columns import ColumnReader, Conventions
from .corrections import Corrections
from .delimited import read_delimited
from .layout import Grid, unique_names
from .limits import MAX_ROWS, NeedsCorrection, check_bytes, check_grid
from .notes import Notes, quote
from .rows import drop_other_rows, without_summary
from .workbook import is_workbook, read_workbook

UNCORRECTED = Corrections()


@dataclass(frozen=True, eq=False)
class Table:
    """A table and how it was read. Each decision is a value that `Corrections` accepts."""

    name: str
    frame: pd.DataFrame  # float64, datetime64 and category columns
    notes: tuple[str, ...]
    separator: str | None  # None for a workbook
    decimal: str
    header_row: int
    encoding: str | None  # None for a workbook
    sheet: str | None  # None for text
    sheets: tuple[str, ...]

    @property
    def types(self) -> dict[str, str]:
        kinds = {"f": "number", "M": "date"}
        return {str(c): kinds.get(dtype.kind, "category") for c, dtype in self.frame.dtypes.items()}


class NoNumbers(NeedsCorrection):
    """Every column came out as text. `table` is that reading, for a preview."""

    def __init__(self, message: str, table: Table) -> None:
        super().__init__(message, table.sheets)
        self.table = table


def read_table(data: bytes, name: str, corrections: Corrections = UNCORRECTED) -> Table:
    r"""Read delimited text or an Excel workbook. The bytes say which it is; the name never does.

    Args:
        data: The contents of the file, as from `Path("air.csv").read_bytes()`.
        name: What to call the table in messages.
        corrections: Decisions that overrule the reader's own, such as the separator.

    Returns:
        The table. Its `frame` has shape (rows, columns), and its `notes` say what was assumed.

    Raises:
        InputError: The file is empty, is past a limit, or has no column of numbers.

    Example:
        >>> table = read_table(b"hours;mark\n1,5;52\n4;71\n2,5;60\n", name="marks.csv")
        >>> table.frame["hours"].tolist(), table.decimal
        ([1.5, 4.0, 2.5], ',')
    """
    check_bytes(data)
    notes = Notes()
    grid = (read_workbook if is_workbook(data) else read_delimited)(data, corrections, notes)
    names = unique_names(grid.layout.header, notes)
    columns = drop_other_rows(grid.columns, grid.layout, corrections.keep_rows, notes)
    if not len(columns[0]):
        raise NeedsCorrection("There are no rows of data below the header row.", grid.sheets)

    file = Conventions(
        notes, corrections.missing, corrections.decimal, grid.separator == ";", set(grid.marks)
    )
    wanted = dict(corrections.types)
    readers = [
        ColumnReader(label, column, wanted.get(label), file)
        for label, column in zip(names, columns, strict=True)
        if not is_blank(column).all()
    ]
    check_grid(len(columns[0]), len(readers), MAX_ROWS)
    if file.marks == {","} and not corrections.decimal:
        notes.add("The decimal mark is a comma.")
    try:
        typed = {reader.name: reader.read() for reader in readers}
    except NeedsCorrection as error:
        error.sheets = grid.sheets
        raise
    typed = {label: column for label, column in typed.items() if not pd.isna(column).all()}
    for label in (label for label in names if label not in typed):
        notes.add("dropped, because there are no values.", label)
    if len(typed) > 1 and names[0] not in wanted and _is_index(typed.get(names[0]), grid):
        del typed[names[0]]
        notes.add("The first column only numbers the rows, and was dropped.")
    for label in sorted(wanted.keys() - set(names)):
        notes.add("there is no such column, so the type set for it was ignored.", label)
    typed = typed if corrections.keep_rows else without_summary(typed, notes)
    frame = pd.DataFrame(typed, copy=False)
    has_numbers = any(kind == "float64" for kind in frame.dtypes)
    if has_numbers and add_row_numbers(frame, bool(grid.layout.header_row)):
        notes.add("added to serve as x, because the file has a single series.", ROW_NUMBER)

    table = Table(
        name=name,
        frame=frame,
        notes=notes.sentences(),
        separator=grid.separator,
        decimal=file.mark,
        header_row=grid.layout.header_row,
        encoding=grid.encoding,
        sheet=grid.sheet,
        sheets=grid.sheets,
    )
    if not has_numbers:
        raise _no_numbers(table, corrections)
    return table


def _is_index(column: Column | None, grid: Grid) -> bool:
    """An unnamed first column that counts up from 0 or 1, as pandas and R write it."""
    unnamed = grid.layout.header_row and grid.layout.header[0] in ("", "Unnamed: 0")
    if not unnamed or not isinstance(column, np.ndarray) or column.dtype.kind != "f":
        return False
    return bool(column[0] in (0, 1) and (np.diff(column) == 1).all())


def _no_numbers(table: Table, corrections: Corrections) -> InputError:
    message = f"{quote(table.name)} has no column of numbers, so there is nothing to fit."
    cells = table.frame.iloc[:: len(table.frame) // 50 + 1].to_csv(index=False)
    if corrections == UNCORRECTED and len(table.sheets) < 2 and not re.search(r"\d", cells):
        return InputError(f"{message} It holds only text.")
    options = "sheet" if table.sheets else "separator"
    return NoNumbers(
        f"{message} If it should have one, correct the {options}, the decimal mark, "
        "the header row or a column's type.",
        table,
    )

"""Cuts one sheet of an Excel workbook into columns, after checking that it is safe to open."""

import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np
from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ..errors import InputError
from .cells import Column, as_labels, plain
from .corrections import Corrections
from .layout import Grid, find_layout
from .limits import HEAD_ROWS, MAX_UNPACKED_BYTES, NeedsCorrection, check_grid
from .notes import Notes, quote, quote_some

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_DAMAGED = "This file is damaged, or is not an Excel workbook. Save it again as .xlsx or CSV."
# Tags that close themselves are only formatting, and take no room.
_PLACE = re.compile(rb"""[<:]c\s(?:[^<>]*?\s)??r\s*=\s*["']([A-Za-z]+)(\d{1,12})[^<>]*(?<!/)>""")
_ROW = re.compile(rb"""<(?:\w+:)?row\b(?:[^<>]*?\sr\s*=\s*["'](\d{1,12}))?""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, corrections: Corrections, notes: Notes) -> Grid:
    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        sheet, sheets, rows = _open_sheet(data, corrections.sheet)
    except InputError, KeyboardInterrupt, SystemExit:
        raise
    except PasswordError:
        raise InputError("This workbook has a password. Save a copy without one.") from None
    except BaseException as error:  # a panic in the Rust reader is not an Exception
        raise InputError(_DAMAGED) from error
    if len(sheets) > 1 and corrections.sheet is None:
        others = quote_some(name for name in sheets if name != sheet)
        notes.add(f"Read the sheet {quote(sheet)}. The workbook also has {others}.")
    mark = corrections.decimal or "."
    head = [[_text(cell, ".") for cell in row] for row in rows[:HEAD_ROWS]]
    try:
        layout = find_layout(head, corrections.header_row, False, notes)
    except NeedsCorrection as error:
        error.sheets = sheets
        raise
    body = rows[layout.start :]
    columns = [_column([row[c] for row in body], mark) for c in range(len(layout.header))]
    return Grid(layout, columns, sheet=sheet, sheets=sheets)


def _open_sheet(data: bytes, wanted: str | None) -> tuple[str, tuple[str, ...], list[list[Any]]]:
    """The chosen sheet, or the first that holds some rows of numbers; all names; and its rows."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    found = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets = tuple(sheet.name for sheet in found)
    if wanted is not None and wanted not in sheets:
        raise NeedsCorrection(f"There is no sheet named {quote(wanted)}.", sheets)
    visible = [sheet.name for sheet in found if sheet.visible == SheetVisibleEnum.Visible]
    best, most = None, -1
    for name in [wanted] if wanted is not None else visible or sheets:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            continue
        check_grid(sheet.end[0] + 1, sheet.end[1] + 1)
        top = sheet.to_python(nrows=100)
        numbers = sum(any(type(cell) in (int, float) for cell in row) for row in top)
        if numbers > most:
            best, most = sheet, numbers
        if numbers >= 3:
            break
    if best is None and wanted is not None:
        raise NeedsCorrection(f"The sheet {quote(wanted)} is empty. Choose another.", sheets)
    if best is None:
        raise InputError("This workbook is empty.")
    return best.name, sheets, best.to_python(skip_empty_area=False)


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"This workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB."
                " Save the sheet you need as CSV."
            )
        if not any(member.filename.lower().endswith("workbook.xml") for member in members):
            raise InputError(
                "This is an archive, or a kind of document that cannot be read. "
                "Unpack it, or save the table as .xlsx or CSV."
            )
        for member in members:
            # Reading checks the checksum, so a member cannot lie about its size.
            with archive.open(member) as stream:
                _check_extent(stream.read(member.file_size + 1))


def _check_extent(xml: bytes) -> None:
    """A sheet is loaded as a dense grid, so one far-flung cell could take gigabytes."""
    if b"sheetData" not in xml:
        return
    rows = columns = start = 0
    while start < len(xml):
        stop = xml.find(b"row>", start + 2**20) + 1 or len(xml)
        piece, start = xml[start:stop], stop
        places = _PLACE.findall(piece)
        if places:
            letters, numbers = zip(*places, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        if len(places) < piece.count(b"</c>") + piece.count(b":c>"):
            # Cells without an address follow the one before them.
            parts = _ROW.split(piece)
            for number, row in zip(parts[1::2], parts[2::2], strict=True):
                rows = max(rows, int(number)) if number else rows + 1
                columns = max(columns, len(re.findall(rb"<(?:\w+:)?c[\s/>]", row)))
        try:
            check_grid(rows, columns)
        except InputError as error:
            raise InputError(
                f"{error} Delete any stray cells far from the table, or save one sheet as CSV."
            ) from None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1][:8]))


def _text(cell: object, mark: str) -> str:
    if isinstance(cell, float):
        # A true number among text must not look like 1.234, which could mean 1234.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", plain(cell)).replace(".", mark)
    return str(cell).strip()


def _column(cells: Sequence[Any], mark: str) -> Column:
    if all(type(cell) in (int, float) or cell == "" for cell in cells):
        return np.array([np.nan if cell == "" else cell for cell in cells], dtype=float)
    return as_labels([_text(cell, mark) for cell in cells])

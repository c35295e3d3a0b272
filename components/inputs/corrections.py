"""The settings that name an upload and correct its reading."""

import re
from typing import Any

from components.framework.settings import Choice, Setting, Switch, Text
from components.framework.values import Values
from core.errors import InputError
from core.tables import DECIMALS, ENCODINGS, SEPARATORS, Corrections

_BETWEEN_CODES = re.compile(r";|,\s+|,(?=-)|(?<=\d)\s+(?=-?\d)")  # but not the comma of -99,9
_DETECT = (("", "Detect"),)

FILE = Text("file", "File", "", longest=64, shared=True)
SHEET = Choice("sheet", "Sheet", "", shared=True, reset_by=("file",))
SEPARATOR = Choice(
    "separator",
    "Separator",
    "",
    options=(*_DETECT, *SEPARATORS.items()),
    shared=True,
    reset_by=("file",),
)
DECIMAL = Choice(
    "decimal",
    "Decimal mark",
    "",
    options=(*_DETECT, *DECIMALS.items()),
    shared=True,
    reset_by=("file",),
)
ENCODING = Choice(
    "encoding",
    "Encoding",
    "",
    options=(*_DETECT, *ENCODINGS.items()),
    shared=True,
    reset_by=("file",),
)
HEADER = Text(
    "header",
    "Header row",
    "",
    longest=10,
    shared=True,
    reset_by=("file", "sheet"),
    help="Counted from 1, or 0 for none.",
)
MISSING = Text(
    "missing",
    "Codes for “missing”",
    "",
    shared=True,
    reset_by=("file",),
    help="Such as -200. Put semicolons between several.",
)
KEEP_ROWS = Switch(
    "keep",
    "Keep every row",
    False,
    shared=True,
    reset_by=("file", "sheet"),
    help="Even those that look like totals, footnotes or comments.",
)
TYPES = Text("types", "Column types", "", longest=20_000, shared=True, reset_by=("file", "sheet"))


def read_corrections(values: Values) -> Corrections:
    """An unusable correction is dropped with a message, and the others are kept."""
    header = values.read(HEADER).strip()
    wanted: dict[Setting[Any], tuple[str, Any]] = {
        SEPARATOR: ("separator", values.read(SEPARATOR) or None),
        DECIMAL: ("decimal", values.read(DECIMAL) or None),
        ENCODING: ("encoding", values.read(ENCODING) or None),
        SHEET: ("sheet", values.given(SHEET) or None),
        HEADER: ("header_row", int(header) if header.isdecimal() else header or None),
        MISSING: ("missing", _BETWEEN_CODES.split(values.read(MISSING).replace("−", "-"))),
        TYPES: ("types", values.read_json(TYPES, dict)),
        KEEP_ROWS: ("keep_rows", values.read(KEEP_ROWS)),
    }
    sound: dict[str, Any] = {}
    for setting, (field, value) in wanted.items():
        try:
            Corrections(**sound | {field: value})
            sound[field] = value
        except InputError as error:
            values.reject(setting, str(error)[0].lower() + str(error)[1:].rstrip("."))
    return Corrections(**sound)


def read_types(values: Values) -> dict[str, str]:
    """The corrected column types, once `read_corrections` has checked them."""
    return values.read_json(TYPES, dict) if values.given(TYPES) else {}

"""An uploaded file as a data set. The link holds its key and any corrections to its reading."""

import re
from functools import cache
from typing import Any

import numpy as np

from components.config import CONFIG
from components.markup import el, link
from components.settings import Choice, Setting, Text
from components.values import Values
from components.view import Blocked
from core.cache import remember
from core.datasets import Dataset
from core.errors import InputError
from core.tables import DECIMALS, ENCODINGS, SEPARATORS, Corrections, NeedsCorrection, Table
from core.uploads import UploadGone, Uploads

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
TYPES = Text("types", "Column types", "", longest=20_000, shared=True, reset_by=("file", "sheet"))


@cache
def store() -> Uploads:
    try:
        return Uploads(CONFIG.uploads, CONFIG.upload_room_mb * 2**20, CONFIG.upload_days)
    except OSError:
        raise InputError("This server has no folder that it may keep uploads in.") from None


def read_corrections(values: Values) -> Corrections:
    """A correction that cannot be used is dropped by itself, with a message."""
    header = values.read(HEADER).strip()
    wanted: dict[Setting[str], tuple[str, Any]] = {
        SEPARATOR: ("separator", values.read(SEPARATOR) or None),
        DECIMAL: ("decimal", values.read(DECIMAL) or None),
        ENCODING: ("encoding", values.read(ENCODING) or None),
        SHEET: ("sheet", values.given(SHEET) or None),
        HEADER: ("header_row", int(header) if header.isdecimal() else header or None),
        MISSING: ("missing", _BETWEEN_CODES.split(values.read(MISSING).replace("−", "-"))),
        TYPES: ("types", values.read_json(TYPES, dict)),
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


def read_table(values: Values) -> tuple[Table, Corrections]:
    key = values.read(FILE)
    if not key:
        raise Blocked("Choose a file, or paste cells from a spreadsheet.", el("upload"))
    corrections = read_corrections(values)
    try:
        return store().table(key, corrections), corrections
    except UploadGone as error:
        raise Blocked(
            f"{error} The link's other settings are kept.", el("upload", keep=True)
        ) from None


def read_dataset(values: Values) -> Dataset:
    try:
        return dataset_of(values.read(FILE), *read_table(values))
    except NeedsCorrection as error:
        raise Blocked(str(error), link("Correct the reading", "/data", kind="action")) from None


def dataset_of(file: str, table: Table, corrections: Corrections) -> Dataset:
    def usual_columns() -> tuple[str, str]:
        """y is the last column of numbers. x is the first other that does more than count rows."""
        kinds = table.types
        y = [name for name, kind in kinds.items() if kind == "number"][-1]
        others = [name for name, kind in kinds.items() if kind != "category" and name != y]

        def dull(name: str) -> bool:
            head = table.frame[name].dropna().iloc[:1000].to_numpy()
            counts = head.dtype.kind == "f" and head[0] <= 1 and (np.diff(head) == 1).all()
            return bool(counts or (head == head[0]).all())

        return next((name for name in others if not dull(name)), (others or [y])[0]), y

    key = (file, corrections)
    return Dataset(
        key, table.name, table.frame, *remember(("columns", key), usual_columns), uploaded=True
    )

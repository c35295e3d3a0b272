"""An uploaded file as a data set. The link holds its key and any corrections to its reading."""

from functools import cache

from components.config import CONFIG
from components.corrections import *  # noqa: F403  A page that declares this module gets them all.
from components.corrections import FILE, read_corrections
from components.markup import el, link
from components.values import Values
from components.view import Blocked
from core.cache import remember
from core.datasets import Dataset
from core.default_columns import default_columns
from core.errors import InputError
from core.tables import Corrections, NeedsCorrection, Table
from core.uploads import UploadGone, Uploads


@cache
def store() -> Uploads:
    try:
        return Uploads(CONFIG.uploads, CONFIG.upload_room_mb * 2**20, CONFIG.upload_days)
    except OSError:
        raise InputError("This server has no folder that it may keep uploads in.") from None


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
    key = (file, corrections)
    x, y = remember(("columns", key), lambda: default_columns(table))
    return Dataset(key, table.name, table.frame, x, y, uploaded=True)

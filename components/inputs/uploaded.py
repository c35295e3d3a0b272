"""An uploaded file as a data set. The link holds its key and any corrections to its reading."""

from datetime import datetime
from functools import cache

from components.framework.markup import el, link
from components.framework.values import Values
from components.framework.view import Blocked
from components.inputs import frames, lesson_data
from components.inputs.corrections import FILE, read_corrections
from components.server.config import CONFIG
from core.data.datasets import Dataset
from core.tables import Corrections, NeedsCorrection, Table
from core.uploads.parsed import Parsed
from core.uploads.store import UploadGone, Uploads


@cache
def store() -> Uploads:
    return Uploads(CONFIG.uploads, CONFIG.upload_room_mb * 2**20, CONFIG.upload_days)


def expiry(key: str) -> datetime | None:
    """When an upload expires, or None if it does not. Raises UploadGone once it has."""
    in_memory = key.startswith(lesson_data.PREFIX) or frames.holds(key)
    return None if in_memory else store().info(key).expires


def _parsed(key: str, corrections: Corrections) -> Parsed:
    """A key names a lesson's file, a notebook's DataFrame or a stored upload."""
    if key.startswith(lesson_data.PREFIX):
        return lesson_data.parsed(key, corrections)
    if frames.holds(key):
        return frames.parsed(key, corrections)
    return store().parsed(key, corrections)


def read_upload(values: Values) -> tuple[Dataset, Table]:
    """The data set, and how it was read."""
    key = values.read(FILE)
    if not key:
        raise Blocked("Choose a file, or paste cells from a spreadsheet.", el("upload"))
    corrections = read_corrections(values)
    try:
        parsed = _parsed(key, corrections)
    except UploadGone as error:
        raise Blocked(
            f"{error} The link's other settings are kept.", el("upload", keep=True)
        ) from None
    table = parsed.usable()
    x, y = parsed.opening
    return Dataset((key, corrections), table.name, table.frame, x, y, uploaded=True), table


def read_dataset(values: Values) -> Dataset:
    try:
        return read_upload(values)[0]
    except NeedsCorrection as error:
        raise Blocked(str(error), link("Correct the reading", "/data", kind="action")) from None

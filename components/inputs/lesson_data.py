"""The data files of lessons. Pages open one as an upload that every worker has, and that lasts."""

import hashlib
from functools import partial
from pathlib import Path

from components.server.config import CONFIG
from core.cache import remember
from core.errors import InputError
from core.tables import MAX_BYTES, Corrections
from core.tables.limits import check_bytes
from core.uploads.parsed import Parsed, load_arrays, unpack
from core.uploads.parsing import queue_for

SOURCE = "lesson"  # A lesson's links ask for its file with data=lesson.
PREFIX = "lesson-"  # No upload's key begins so.
_FILES: dict[str, tuple[str, bytes]] = {}


def hold(folder: Path, name: str) -> str:
    """Read a file of this folder. Its key comes from its contents, so all workers agree on it."""
    try:
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise InputError("It must be inside the lesson's folder.")
        if not path.is_file():
            raise InputError("There is no such file beside the lesson.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, RuntimeError) as error:
        raise InputError("It cannot be opened.") from error
    check_bytes(data)
    key = PREFIX + hashlib.sha256(Path(name).name.encode() + data).hexdigest()[:16]
    _FILES[key] = Path(name).name, data
    return key


def resolved(settings: dict[str, str], key: str) -> dict[str, str]:
    """The settings with `key` in place of data=lesson, or of a lesson's file that has changed."""
    file = settings.get("file", "")
    outdated = settings.get("data") == "upload" and file.startswith(PREFIX) and file not in _FILES
    if key and (outdated or settings.get("data") == SOURCE):
        return settings | {"data": "upload", "file": key}
    return settings


def parsed(key: str, corrections: Corrections) -> Parsed:
    if key not in _FILES:
        raise InputError(
            "This link's data came with a lesson, and that file has since been changed or removed. "
            "Open the lesson again."
        )
    name, data = _FILES[key]

    def parse() -> bytes:
        queue = queue_for(len(data))
        with queue.turn(Path(CONFIG.uploads)):
            return queue.parse(data, name, corrections)

    packed, label = remember(("packed", key, corrections), parse), (SOURCE, key, corrections)
    return remember(label, lambda: unpack(label, partial(load_arrays, packed)))

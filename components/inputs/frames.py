"""A notebook's DataFrames. The pages open them as uploads, but they are held only in memory."""

import hmac
import pickle
import re
import secrets
from dataclasses import replace
from typing import Any, cast
from urllib.parse import urlencode

import pandas as pd

from components.framework.values import LINK_VERSION
from components.inputs import uploaded
from components.pages.catalogue import PAGES
from components.server.callback import respond
from components.server.config import CONFIG
from core.cache import remember
from core.default_columns import default_columns
from core.errors import InputError
from core.tables import UNCORRECTED, Corrections, Table, read_table
from core.uploads.parsed import Parsed
from core.uploads.store import Upload, Uploads

NAME = "Your DataFrame"
_SECRET = secrets.token_bytes()
_TABLES: dict[str, Table] = {}
# A page mends a bad link and says so. `show` refuses it instead, so these words would be untrue.
_MENDED = re.compile(r" It was set back\.$|, so it was left out(?=\.$)")


class _UploadsAndFrames(Uploads):
    def info(self, key: str) -> Upload:
        if key in _TABLES:
            return Upload(NAME, 0, expires=cast(Any, None))  # it lasts as long as the kernel
        return super().info(key)

    def parsed(self, key: str, corrections: Corrections = UNCORRECTED) -> Parsed:
        if key in _TABLES:
            return remember(("frame", key, corrections), lambda: _read(_TABLES[key], corrections))
        return super().parsed(key, corrections)


def _read(table: Table, corrections: Corrections) -> Parsed:
    if corrections != UNCORRECTED:  # the Data page's corrections apply to text
        types = tuple((table.types | dict(corrections.types)).items())
        text = table.frame.to_csv(index=False).encode()
        table = read_table(text, NAME, replace(corrections, types=types, keep_rows=True))
    return Parsed(table, default_columns(table.frame, bool(table.header_row)), None, None)


def add_to_store() -> None:
    """Make the pages look for an upload among the frames first."""
    uploaded.Uploads = _UploadsAndFrames  # type: ignore[misc]
    uploaded.store.cache_clear()


def hold(frame: pd.DataFrame, notes: tuple[str, ...]) -> str:
    """Returns a key that nobody can guess. Running a cell again gives the same one, and no copy."""
    rows = pd.util.hash_pandas_object(frame).to_numpy().tobytes()
    levels = [list(frame[name].cat.categories) for name in frame.select_dtypes("category")]
    contents = pickle.dumps((rows, ascii((frame.dtypes.to_dict(), levels, notes))))
    key = hmac.digest(_SECRET, contents, "sha256").hex()[:32]
    _TABLES.setdefault(key, Table(NAME, frame, notes, ",", ".", 1, "utf-8", None, ()))
    return key


def checked_link(
    name: str, settings: dict[str, str], data: tuple[pd.DataFrame, tuple[str, ...]] | None
) -> str:
    """The address of a page with these settings, once the page has accepted all of them."""
    paths = {path[1:] or "descent": path for path in PAGES}
    path = paths.get(name.lower().strip("/") or "descent")
    if path is None:
        raise InputError(f"There is no page “{name}”. The pages are {', '.join(paths)}.")
    if data:
        if settings.keys() & {"data", "file"}:
            raise InputError("Give a DataFrame or the name of a data set, but not both.")
        settings = {"data": "upload", "file": hold(*data), **settings}
    reply = respond({"page": path, "settings": settings})
    faults = [_MENDED.sub("", complaint) for complaint in reply["complaints"]]
    if reply.get("blocked"):
        faults += [notice["text"] for notice in reply["notices"]]
    if faults:
        raise InputError(" ".join(faults).replace(" is capped:", " is too large:"))
    return f"{CONFIG.prefix}{path[1:]}#{urlencode({'v': LINK_VERSION, **settings})}"

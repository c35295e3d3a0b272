"""A notebook's DataFrames. The pages open them as uploads, but they are held only in memory."""

import hmac
import pickle
import secrets
from dataclasses import replace

import pandas as pd

from core.cache import remember
from core.default_columns import default_columns
from core.tables import UNCORRECTED, Corrections, Table, read_table
from core.uploads.parsed import Parsed

NAME = "Your DataFrame"
_SECRET = secrets.token_bytes()
_TABLES: dict[str, Table] = {}


def _read(table: Table, corrections: Corrections) -> Parsed:
    if corrections != UNCORRECTED:  # the Data page's corrections apply to text
        types = tuple((table.types | dict(corrections.types)).items())
        text = table.frame.to_csv(index=False).encode()
        table = read_table(text, NAME, replace(corrections, types=types, keep_rows=True))
    return Parsed(table, default_columns(table.frame, bool(table.header_row)), None, None)


def hold(frame: pd.DataFrame, notes: tuple[str, ...]) -> str:
    """Returns a key that nobody can guess. Running a cell again gives the same one, and no copy."""
    rows = pd.util.hash_pandas_object(frame).to_numpy().tobytes()
    levels = [list(frame[name].cat.categories) for name in frame.select_dtypes("category")]
    contents = pickle.dumps((rows, ascii((frame.dtypes.to_dict(), levels, notes))))
    key = hmac.digest(_SECRET, contents, "sha256").hex()[:32]
    _TABLES.setdefault(key, Table(NAME, frame, notes, ",", ".", 1, "utf-8", None, ()))
    return key


def holds(key: str) -> bool:
    return key in _TABLES


def parsed(key: str, corrections: Corrections) -> Parsed:
    return remember(("frame", key, corrections), lambda: _read(_TABLES[key], corrections))

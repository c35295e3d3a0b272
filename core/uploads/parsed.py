"""What the reader made of a file, packed so that one column can be loaded without the others.

The form is numpy's .npz: arrays for each column, and a summary in JSON. It holds no pickles.
"""

import hashlib
import io
import json
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, fields
from functools import cache
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Rows
from ..cache import remember
from ..default_columns import default_columns
from ..errors import InputError
from ..tables import Corrections, NeedsCorrection, NoNumbers, Table, read_table

HEAD_ROWS, HEAD_CHARACTERS = 15, 100
LIBRARIES = ("numpy", "pandas", "python-calamine", "clevercsv", "charset-normalizer", "liac-arff")

Load = Callable[[Sequence[str]], list[np.ndarray]]  # the packed arrays that have these names


@cache
def reader_version() -> str:
    """Changes with any code that decides what `pack` returns."""
    sources = [Path(__file__), *sorted(Path(read_table.__code__.co_filename).parent.glob("*.py"))]
    code = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(code + " ".join(map(version, LIBRARIES)).encode()).hexdigest()


def pack(data: bytes, name: str, corrections: Corrections) -> bytes:
    """Read a file. A refusal is packed too, since finding it can cost as much as a table."""
    summary: dict[str, Any] = {}
    arrays: dict[str, Any] = {}
    table: Table | None
    try:
        table = read_table(data, name, corrections)
        summary["opening"] = default_columns(table.frame, bool(table.header_row))
    except InputError as error:
        if _ran_out_of_memory(error):
            raise MemoryError from None
        table = error.table if isinstance(error, NoNumbers) else None
        summary["refusal"] = str(error)
        summary["sheets"] = error.sheets if isinstance(error, NeedsCorrection) else None
    if table:
        frame = table.frame
        others = (field.name for field in fields(table) if field.name != "frame")
        summary["table"] = {field: getattr(table, field) for field in others}
        summary["dtypes"] = {column: str(dtype) for column, dtype in frame.dtypes.items()}
        summary["rows"], summary["preview"] = len(frame), vars(preview_of(frame))
        for place, label in enumerate(summary["dtypes"]):
            # Each column is let go once it is packed, since ids take far more room as objects.
            arrays |= {f"{place}{part}": array for part, array in _parts(frame.pop(label)).items()}
    packed = io.BytesIO()
    np.savez(packed, summary=np.frombuffer(json.dumps(summary).encode(), np.uint8), **arrays)
    return packed.getvalue()


def _parts(column: pd.Series) -> dict[str, np.ndarray]:
    """A category's labels are joined as UTF-8, with the places where each starts and ends."""
    if column.dtype != "category":
        return {"": column.to_numpy()}
    labels = np.asarray(column.cat.categories)
    sizes = np.fromiter((len(label.encode()) for label in labels), np.int32, len(labels))
    return {
        "": column.cat.codes.to_numpy(),
        ".text": np.frombuffer("".join(labels).encode(), np.uint8),
        ".edges": np.cumulative_sum(sizes, dtype=np.int32, include_initial=True),
    }


def _ran_out_of_memory(error: BaseException | None) -> bool:
    """The reader takes any failure of a library for a damaged file."""
    if error is None:
        return False
    # The first is how the workbook library fails, and the second how pandas does.
    worded = not isinstance(error, InputError) and any(
        words in str(error) for words in ("PyObject pointer is null", "out of memory")
    )
    return worded or isinstance(error, MemoryError) or _ran_out_of_memory(error.__context__)


def load_arrays(packed: Path | bytes, names: Sequence[str]) -> list[np.ndarray]:
    with (
        io.BytesIO(packed) if isinstance(packed, bytes) else packed.open("rb") as file,
        np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays,
    ):
        return [arrays[name] for name in names]


@dataclass(frozen=True)
class Preview:
    head: Sequence[Sequence[float | str]]  # the first rows, with NaN for a missing cell
    gaps: Sequence[int]  # how many cells each column is missing


def preview_of(frame: pd.DataFrame | PackedFrame) -> Preview:
    if isinstance(frame, PackedFrame):
        return frame.preview

    def plain(cell: Any) -> float | str:
        if pd.isna(cell):
            return np.nan
        return cell if isinstance(cell, float) else str(cell)[:HEAD_CHARACTERS]

    head = [list(map(plain, row)) for row in frame.iloc[:HEAD_ROWS].to_numpy(object)]
    return Preview(head, frame.isna().sum().tolist())


@dataclass(frozen=True, eq=False)
class PackedFrame:
    """Stands in for a DataFrame, and loads a column when it is asked for."""

    key: Hashable
    dtypes: dict[str, Any]
    rows: int
    preview: Preview
    load: Load

    @property
    def columns(self) -> list[str]:
        return list(self.dtypes)

    def __len__(self) -> int:
        return self.rows

    def __getitem__(self, name: str) -> pd.Series:
        values, *labels = self._arrays(name)
        if not labels:
            return pd.Series(values, name=name, copy=False)
        text = labels[0].tobytes()
        levels = [text[start:end].decode() for start, end in pairwise(labels[1].tolist())]
        return pd.Series(pd.Categorical.from_codes(values, pd.Index(levels)), name=name)

    def cells(self, name: str, rows: Rows) -> list[Any]:
        """A few cells, without decoding every label of a column of ids."""
        values, *labels = self._arrays(name)
        if not labels:
            return pd.Series(values[rows]).tolist()
        text, edges = labels
        return [
            text[edges[code] : edges[code + 1]].tobytes().decode() if code >= 0 else np.nan
            for code in values[rows].tolist()
        ]

    def whole(self) -> pd.DataFrame:
        return pd.DataFrame({name: self[name] for name in self.columns}, copy=False)

    def _arrays(self, name: str) -> list[np.ndarray]:
        parts = ("", ".text", ".edges") if self.dtypes[name] == "category" else ("",)
        names = [f"{self.columns.index(name)}{part}" for part in parts]
        return remember(("column", self.key, name), lambda: self.load(names))


@dataclass(frozen=True, eq=False)
class Parsed:
    table: Table | None  # its frame is a PackedFrame
    opening: tuple[str, str]  # the x and y that it opens with
    refusal: str | None
    sheets: tuple[str, ...] | None  # of a refusal that a correction may mend; else None

    def usable(self) -> Table:
        """The table, or the error that `read_table` gave instead."""
        if self.refusal is None:
            assert self.table
            return self.table
        if self.table:
            raise NoNumbers(self.refusal, self.table)
        if self.sheets is None:
            raise InputError(self.refusal)
        raise NeedsCorrection(self.refusal, self.sheets)


def unpack(key: Hashable, load: Load) -> Parsed:
    """`key` names the contents, for caches."""
    summary = _frozen(json.loads(load(["summary"])[0].tobytes()))
    table = None
    if "table" in summary:
        dtypes = {name: pd.api.types.pandas_dtype(kind) for name, kind in summary["dtypes"].items()}
        frame: Any = PackedFrame(key, dtypes, summary["rows"], Preview(**summary["preview"]), load)
        table = Table(frame=frame, **summary["table"])
    return Parsed(
        table, summary.get("opening", ("", "")), summary.get("refusal"), summary.get("sheets")
    )


def _frozen(value: Any) -> Any:
    """JSON gives lists where there were tuples."""
    if isinstance(value, dict):
        return {name: _frozen(item) for name, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value

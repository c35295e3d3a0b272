"""Reads the tables that people bring: delimited text, pasted cells and Excel workbooks."""

from .corrections import DECIMALS, ENCODINGS, SEPARATORS, TYPES, Corrections
from .limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, NeedsCorrection
from .reader import UNCORRECTED, NoNumbers, Table, read_table

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "MAX_BYTES",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "SEPARATORS",
    "TYPES",
    "UNCORRECTED",
    "Corrections",
    "NeedsCorrection",
    "NoNumbers",
    "Table",
    "read_table",
]

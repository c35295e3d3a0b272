"""How large a table may be, and the refusals that more than one part of the reader gives."""

from ..errors import InputError

MAX_BYTES = 25 * 2**20
MAX_ROWS = 500_000
MAX_COLUMNS = 500
MAX_CELLS = MAX_BYTES // 2  # what a full text file holds; only a mostly empty grid has more
MAX_UNPACKED_BYTES = 150 * 2**20
HEAD_ROWS = 1000  # the header, and the plan for the rest of the file, come from these
MAX_LINES = MAX_ROWS + HEAD_ROWS  # titles and footnotes are not rows


class NeedsCorrection(InputError):
    """The file gives no usable table as it is read now, but a correction may change that."""

    def __init__(self, message: str, sheets: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.sheets = sheets  # a workbook's, so that another can be offered


def check_bytes(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"This file is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if not data or data.isspace():
        raise InputError("This file is empty.")


def check_grid(rows: int, columns: int, max_rows: int = MAX_LINES) -> None:
    if rows > max_rows:
        raise InputError(f"This table has more rows than the limit of {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise InputError(f"This table has {columns:,} columns; the limit is {MAX_COLUMNS}.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"This table spans {rows:,} rows by {columns} columns; "
            f"the limit is {MAX_CELLS:,} cells, counting empty ones."
        )

"""What a user can say about a file. It arrives in a link, so every field is checked."""

from collections.abc import Collection
from dataclasses import dataclass

from ..errors import InputError
from .limits import HEAD_ROWS, MAX_COLUMNS

ONE_COLUMN = "none"
SEPARATORS = {
    ",": "commas",
    ";": "semicolons",
    "\t": "tabs",
    "|": "vertical bars",
    " ": "spaces",
    ONE_COLUMN: "nothing (one column)",
}
DECIMALS = {".": "point", ",": "comma"}
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16 without a byte order mark",
    "cp1252": "Windows-1252 (Western)",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp932": "Shift JIS (Japanese)",
    "cp949": "Windows-949 (Korean)",
    "gb18030": "GB 18030 (Chinese)",
    "big5": "Big5 (Chinese)",
}
TYPES = {
    "number": "number",
    "category": "category",
    "date": "date",
    "date-dmy": "date, day first",
    "date-mdy": "date, month first",
    "date-ymd": "date, year first",
}
NO_HEADER = 0
MAX_NAME = 200
MAX_CODES = 20


@dataclass(frozen=True)
class Corrections:
    """None leaves a choice to the reader. Lists, and a dict of types, are stored as tuples."""

    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # counted from 1, as a spreadsheet does; or NO_HEADER
    encoding: str | None = None
    sheet: str | None = None
    types: tuple[tuple[str, str], ...] = ()  # (column name, one of TYPES)
    missing: tuple[str, ...] = ()  # codes such as "-200"
    keep_rows: bool = False  # even those that look like totals, footnotes or comments

    def __post_init__(self) -> None:
        _check_choice("separator", self.separator, SEPARATORS)
        _check_choice("decimal mark", self.decimal, DECIMALS)
        _check_choice("encoding", self.encoding, ENCODINGS)
        if not isinstance(self.keep_rows, bool):
            raise InputError("Whether to keep every row must be true or false.")
        row = self.header_row
        if row is not None and not (type(row) is int and NO_HEADER <= row < HEAD_ROWS):
            raise InputError(f"The header row must be from 1 to {HEAD_ROWS - 1}, or 0 for none.")
        if self.sheet is not None:
            _text("A sheet's name", self.sheet)
        given = list(self.types.items()) if isinstance(self.types, dict) else self.types
        types = {}
        for pair in _items("Column types", given, MAX_COLUMNS):
            if not isinstance(pair, list | tuple) or len(pair) != 2 or pair[1] is None:
                raise InputError("Each column type must be a column's name and a type.")
            _check_choice("column type", pair[1], TYPES)
            types[_text("A column's name", pair[0])] = pair[1]
        codes = {
            _text("A missing code", str(code) if type(code) in (int, float) else code).strip()
            for code in _items("Missing codes", self.missing, MAX_CODES)
        }
        # Sorted, so that equal corrections share one cache entry.
        object.__setattr__(self, "types", tuple(sorted(types.items())))
        object.__setattr__(self, "missing", tuple(sorted(codes - {""})))


def _check_choice(what: str, value: object, choices: Collection[str]) -> None:
    if value is not None and not (isinstance(value, str) and value in choices):
        raise InputError(f"The {what} {value!r:.40} is not one of {', '.join(map(repr, choices))}.")


def _text(what: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_NAME:
        raise InputError(f"{what} must be text of at most {MAX_NAME} characters.")
    return value.encode(errors="replace").decode()  # JSON can carry half a surrogate pair


def _items(what: str, value: object, most: int) -> list[object]:
    if not isinstance(value, list | tuple) or len(value) > most:
        raise InputError(f"{what} must be a list of at most {most}.")
    return list(value)

"""A file cut into columns of cells: what text files and workbooks both become."""

from dataclasses import dataclass, field

from .cells import Column
from .layout import Layout


@dataclass(frozen=True)
class Grid:
    layout: Layout
    columns: list[Column]
    marks: set[str] = field(default_factory=set)  # decimal marks proven by columns already read
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()

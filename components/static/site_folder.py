"""The folder of a course site. A new site replaces the last one in a single step, or not at all.

Every file but the front page is named after its contents. So new files never overwrite those that
the last site needs, and a browser's cache never mixes two sites.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from core.errors import InputError

INDEX = "index.html"
FILES = "course"  # the folder of everything else
MARK = "made-by-descent-lab.txt"
_UNFINISHED = "unfinished.tmp"
_OWN_NAME = re.compile(r"[0-9a-f]{20}\.bin")


@dataclass
class SiteFolder:
    path: Path
    needed: set[str]  # the names of the files that the present front page needs
    names: set[str] = field(default_factory=set)  # of the files that the new site needs

    def add(self, content: bytes) -> str:
        """Write a file, and return its address from the front page."""
        name = f"{blake2b(content, digest_size=10).hexdigest()}.bin"
        self.names.add(name)
        self._write(self.path / FILES / name, content)
        return f"{FILES}/{name}"

    def finish(self, index: bytes) -> None:
        self._write(self.path / INDEX, index)
        self.needed = self.names

    def size(self) -> int:
        paths = [self.path / INDEX, *(self.path / FILES / name for name in self.names)]
        return sum(path.stat().st_size for path in paths)

    def _write(self, path: Path, content: bytes) -> None:
        unfinished = self.path / FILES / _UNFINISHED
        unfinished.write_bytes(content)
        unfinished.replace(path)


def refuse_if_taken(path: Path) -> None:
    if path.exists() and not path.is_dir():
        raise InputError(f"“{path}” is a file. Name a new or empty folder.")
    if path.exists() and any(path.iterdir()) and not (path / FILES / MARK).is_file():
        raise InputError(
            f"“{path}” is not empty, and is not a site that Descent Lab made. "
            "Name a new or empty folder."
        )


def _own_names(path: Path) -> set[str]:
    return {each.name for each in (path / FILES).iterdir() if _OWN_NAME.fullmatch(each.name)}


@contextmanager
def replacing(path: Path) -> Iterator[SiteFolder]:
    """Afterwards the last site's files are removed, or on a failure those of the new one."""
    refuse_if_taken(path)
    (path / FILES).mkdir(parents=True, exist_ok=True)
    (path / FILES / MARK).write_text("`descent-lab publish` may replace this site.\n", "utf-8")
    folder = SiteFolder(path, _own_names(path))
    try:
        yield folder
    finally:
        for name in (_own_names(path) - folder.needed) | {_UNFINISHED}:
            (path / FILES / name).unlink(missing_ok=True)

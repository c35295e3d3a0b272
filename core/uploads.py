"""Uploaded files, on a disk that every worker shares.

An upload is KEY.data, the original bytes, and KEY.json, which is written last and removed first:
an upload exists exactly while its JSON does. Later releases must keep reading version 1.
"""

import hashlib
import hmac
import json
import os
import re
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from core.cache import remember
from core.errors import InputError
from core.tables import UNCORRECTED, Corrections, NeedsCorrection, Table, read_table

VERSION = 1
OVERHEAD_BYTES = 8192  # charged for each upload, so that tiny files cannot be endless
SWEEP_SECONDS = 3600
_KEY = re.compile(r"[0-9a-f]{32}")  # one letter case, as some disks ignore it


class UploadGone(InputError):
    """The link names an upload that has expired, was deleted, or never existed."""

    def __init__(self) -> None:
        super().__init__("The uploaded file has expired or was deleted. Upload it again.")


class StoreFull(InputError):
    """There is no room until some uploads expire or are deleted."""


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    expires: datetime


class Uploads:
    def __init__(self, folder: Path | str, room_bytes: int, keep_days: float) -> None:
        self.folder, self.room_bytes, self.keep_days = Path(folder), room_bytes, keep_days
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.sweep()

    def put(self, data: bytes, name: str) -> tuple[str, str]:
        """Store a file, and return its key and the token that deletes it.

        A file that a correction could mend is stored, and `table` raises NeedsCorrection for it.
        """
        name = "".join(filter(str.isprintable, re.split(r"[/\\]", name)[-1]))[:200] or "data"
        key, token = secrets.token_hex(16), secrets.token_urlsafe(24)
        table = None
        with suppress(NeedsCorrection):
            table = read_table(data, name)
        record = {
            "version": VERSION,
            "name": name,
            "size": len(data),
            "expires": time.time() + self.keep_days * 86400,
            "token_sha256": _digest(token),
        }
        with _locked(self.folder):
            if self._sweep() + len(data) + OVERHEAD_BYTES > self.room_bytes:
                raise StoreFull("There is no room for this upload. Try a smaller file, or later.")
            try:
                _write(self._path(key, "data"), data)
                _write(self._path(key, "part"), json.dumps(record).encode())
                os.replace(self._path(key, "part"), self._path(key, "json"))
            except OSError as error:
                self._remove(key)
                raise StoreFull("The server could not save this upload. Try later.") from error
        if table is not None:
            remember(("upload", key, UNCORRECTED), lambda: table)
        return key, token

    def info(self, key: str) -> Upload:
        record = self._live_record(key)
        return Upload(
            record["name"], record["size"], datetime.fromtimestamp(record["expires"], UTC)
        )

    def table(self, key: str, corrections: Corrections = UNCORRECTED) -> Table:
        # The disk is asked every time, since another worker may have deleted the upload.
        name = self._live_record(key)["name"]

        def read() -> Table:
            try:
                data = self._path(key, "data").read_bytes()
            except FileNotFoundError:
                raise UploadGone from None
            return read_table(data, name, corrections)

        return remember(("upload", key, corrections), read)

    def delete(self, key: str, token: str) -> None:
        expected = self._live_record(key)["token_sha256"]
        if not isinstance(token, str) or not hmac.compare_digest(_digest(token), expected):
            raise InputError("Only the browser that uploaded this file can delete it.")
        with _locked(self.folder):
            if not self._remove(key):
                raise InputError("The file is in use and was not deleted. Try again.")

    def sweep(self) -> int:
        """Remove expired uploads and what a crash left behind. Returns the bytes in use."""
        with _locked(self.folder):
            return self._sweep()

    def sweep_if_due(self) -> None:
        if time.time() > self._swept + SWEEP_SECONDS:
            self.sweep()

    def _sweep(self) -> int:
        self._swept = time.time()
        used = 0
        for key in {path.stem for path in self.folder.iterdir() if _KEY.fullmatch(path.stem)}:
            try:
                dead = self._record(key)["expires"] <= time.time()
            except FileNotFoundError:
                dead = True  # writers hold the lock, so nobody is about to finish this one
            except (OSError, ValueError):
                dead = False  # perhaps a later release's; what may be live is never dropped
            if dead:
                self._remove(key)
            with suppress(FileNotFoundError):
                used += self._path(key, "data").stat().st_size + OVERHEAD_BYTES
        return used

    def _path(self, key: str, kind: str) -> Path:
        if not isinstance(key, str) or not _KEY.fullmatch(key):
            raise UploadGone
        return self.folder / f"{key}.{kind}"

    def _record(self, key: str) -> dict[str, Any]:
        record = json.loads(self._path(key, "json").read_bytes())
        fields = {"name": str, "size": int, "expires": (int, float), "token_sha256": str}
        if not isinstance(record, dict) or record.get("version") != VERSION:
            raise ValueError("unknown version")
        if not all(isinstance(record.get(field), kind) for field, kind in fields.items()):  # type: ignore[arg-type]
            raise ValueError("damaged record")
        return record

    def _live_record(self, key: str) -> dict[str, Any]:
        self.sweep_if_due()
        try:
            record = self._record(key)
        except (FileNotFoundError, PermissionError, ValueError):  # Windows denies while deleting
            raise UploadGone from None
        if record["expires"] <= time.time():
            self.sweep()
            raise UploadGone
        return record

    def _remove(self, key: str) -> bool:
        """Whether the upload is gone. Windows cannot remove a file while a reader has it open."""
        for _ in range(20):
            try:
                for kind in ("json", "part", "data"):
                    self._path(key, kind).unlink(missing_ok=True)
                break
            except PermissionError:
                time.sleep(0.02)
        return not self._path(key, "json").exists()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _write(path: Path, data: bytes) -> None:
    with open(path, "xb", opener=_private) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One writer at a time, among threads and processes. The system frees a dead one's lock."""
    with open(folder / "lock", "ab", opener=_private) as file:
        if sys.platform == "win32":
            import msvcrt

            for _ in range(3000):
                with suppress(PermissionError):
                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                    break
                time.sleep(0.02)
            else:
                raise InputError("The server is busy saving other uploads. Try again.")
            try:
                yield
            finally:
                msvcrt.locking(file.fileno(), msvcrt.LK_UNLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
            yield

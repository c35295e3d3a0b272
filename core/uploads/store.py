"""Uploaded files, on a disk that every worker shares.

An upload is KEY.data, the original bytes, and KEY.json, which is written last and removed first:
an upload exists exactly while its JSON does. Later releases must keep reading version 1.

KEY.DIGEST.npz is a cache of one way of reading it, which may be removed at any time.
"""

import hashlib
import hmac
import json
import os
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, cast
from zipfile import BadZipFile

import numpy as np

from ..cache import recall, remember
from ..errors import InputError
from ..tables import UNCORRECTED, Corrections, NeedsCorrection, NoNumbers, Table
from .parsed import PackedFrame, Parsed, load_arrays, reader_version, unpack
from .parsing import locked, queue_for

VERSION = 1
OVERHEAD_BYTES = 8192  # charged for each upload and cache, so that tiny files cannot be endless
MOST_CACHES = 16  # of one upload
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
        self._swept = 0.0
        self.sweep_if_due()

    def put(self, data: bytes, name: str) -> tuple[str, str]:
        """Store a file, and return its key and the token that deletes it.

        A file that a correction could mend is stored, and `table` raises NeedsCorrection for it.
        """
        name = "".join(filter(str.isprintable, re.split(r"[/\\]", name)[-1]))[:200] or "data"
        key, token = secrets.token_hex(16), secrets.token_urlsafe(24)
        queue = queue_for(len(data))
        with queue.turn(self.folder):
            packed = queue.parse(data, name, UNCORRECTED)
        with suppress(NeedsCorrection):
            unpack(None, partial(load_arrays, packed)).usable()
        record = {
            "version": VERSION,
            "name": name,
            "size": len(data),
            "expires": time.time() + self.keep_days * 86400,
            "token_sha256": _digest(token),
        }
        try:
            with locked(self.folder, "lock"):
                if not self._make_room(len(data)):
                    raise StoreFull(
                        "There is no room for this upload. Try a smaller file, or later."
                    )
                try:
                    _write(self._path(key, "data"), data)
                    self._publish(key, self._path(key, "json"), json.dumps(record).encode())
                except OSError:
                    _remove(self._files()[key])
                    raise
        except OSError as error:
            raise StoreFull(
                "The server could not save this upload: its folder for uploads is full or "
                "cannot be written to."
            ) from error
        self._keep(key, UNCORRECTED, packed)
        return key, token

    def info(self, key: str) -> Upload:
        record = self._live_record(key)
        return Upload(
            record["name"], record["size"], datetime.fromtimestamp(record["expires"], UTC)
        )

    def parsed(self, key: str, corrections: Corrections = UNCORRECTED) -> Parsed:
        """What the reader made of an upload. Its columns stay on the disk until they are used."""
        self._live_record(key)  # asked every time, since another worker may have deleted it
        name = ("upload", self.folder, key, corrections)
        return remember(name, lambda: unpack(name, partial(self._load, key, corrections)))

    def table(self, key: str, corrections: Corrections = UNCORRECTED) -> Table:
        """The table with every column loaded."""

        def whole(table: Table) -> Table:
            frame = cast(PackedFrame, table.frame)
            return remember(("table", frame.key), lambda: replace(table, frame=frame.whole()))

        try:
            return whole(self.parsed(key, corrections).usable())
        except NoNumbers as error:
            error.table = whole(error.table)
            raise

    def delete(self, key: str, token: str) -> None:
        expected = self._live_record(key)["token_sha256"]
        if not isinstance(token, str) or not hmac.compare_digest(_digest(token), expected):
            raise InputError("Only the browser that uploaded this file can delete it.")
        with suppress(OSError), locked(self.folder, "lock"):
            for _ in range(20):  # Windows cannot remove a file while a reader has it open
                if _remove(self._files()[key]):
                    return
                time.sleep(0.02)
        if os.path.exists(self._path(key, "json")):
            raise InputError(
                "The file was not deleted: it is in use, or the server's folder for uploads "
                "cannot be written to. Try again later."
            )

    def sweep(self) -> int:
        """Remove expired uploads and what a crash left behind. Returns the bytes in use."""
        with locked(self.folder, "lock"):
            return sum(self._sweep().values())

    def sweep_if_due(self) -> None:
        if time.time() > self._swept + SWEEP_SECONDS:
            self._try_to_sweep()

    def _try_to_sweep(self) -> None:
        self._swept = time.time()
        with suppress(OSError, InputError):  # uploads in a read-only or busy folder still open
            self.sweep()

    def _sweep(self) -> dict[Path, int]:
        """Returns the room that each remaining upload and cache takes, the oldest first."""
        kept = {}
        for key, paths in self._files().items():
            try:
                dead = self._record(key)["expires"] <= time.time()
            except FileNotFoundError:
                dead = True  # writers hold the lock, so nobody is about to finish this one
            except OSError, ValueError:
                dead = False  # perhaps a later release's; what may be live is never dropped
            _remove([path for path in paths if dead or path.suffix == ".part"])
            for path in paths:
                if path.suffix in (".data", ".npz"):
                    with suppress(FileNotFoundError):
                        kept[path] = path.stat()
        by_age = sorted(kept, key=lambda path: kept[path].st_mtime_ns)
        return {path: kept[path].st_size + OVERHEAD_BYTES for path in by_age}

    def _make_room(self, size: int) -> bool:
        """Whether a file fits, once the oldest caches have made way for it."""
        used = self._sweep()
        caches = [path for path in used if path.suffix == ".npz"]
        lacking = sum(used.values()) + size + OVERHEAD_BYTES - self.room_bytes
        if lacking > sum(used[path] for path in caches):
            return False
        for path in caches:
            if lacking > 0 and _remove([path]):
                lacking -= used[path]
        return lacking <= 0

    def _load(self, key: str, corrections: Corrections, names: Sequence[str]) -> list[np.ndarray]:
        path = self._cache_path(key, corrections)

        def cached() -> list[np.ndarray] | None:
            try:
                return load_arrays(recall(("packed", path)) or path, names)
            except OSError, EOFError, ValueError, KeyError, BadZipFile:  # absent or damaged
                return None

        if arrays := cached():
            return arrays
        record = self._live_record(key)
        queue = queue_for(record["size"])
        with queue.turn(self.folder):
            if arrays := cached():  # whoever had the turn before may have parsed it
                return arrays
            try:
                data = self._path(key, "data").read_bytes()
            except OSError:
                raise UploadGone from None
            packed = queue.parse(data, record["name"], corrections)
            self._keep(key, corrections, packed)
        return load_arrays(packed, names)

    def _keep(self, key: str, corrections: Corrections, packed: bytes) -> None:
        """On the disk for every worker if that can be done, and otherwise in this one's memory."""
        path = self._cache_path(key, corrections)
        with suppress(OSError, InputError), locked(self.folder, "lock"):
            others = sorted(self.folder.glob(f"{key}.*.npz"), key=os.path.getmtime, reverse=True)
            _remove(others[MOST_CACHES - 1 :])
            if self._make_room(len(packed)) and self._path(key, "json").exists():
                self._publish(key, path, packed)
                return
        remember(("packed", path), lambda: packed)

    def _publish(self, key: str, path: Path, data: bytes) -> None:
        """Write a file so that no reader sees half of it."""
        part = self._path(key, "part")
        try:
            _write(part, data)
            os.replace(part, path)
        finally:
            _remove([part])

    def _files(self) -> defaultdict[str, list[Path]]:
        found = defaultdict(list)
        for path in self.folder.iterdir():
            if _KEY.fullmatch(key := path.name.partition(".")[0]):
                found[key].append(path)
        return found

    def _cache_path(self, key: str, corrections: Corrections) -> Path:
        return self._path(key, f"{_digest(reader_version() + ascii(corrections))[:32]}.npz")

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
        except OSError, ValueError:
            raise UploadGone from None
        if record["expires"] <= time.time():
            self._try_to_sweep()
            raise UploadGone
        return record


def _remove(paths: list[Path]) -> bool:
    """Whether they are all gone. An upload's JSON goes first."""
    try:
        for path in sorted(paths, key=lambda path: path.suffix != ".json"):
            path.unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _write(path: Path, data: bytes) -> None:
    with open(path, "xb", opener=_private) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())

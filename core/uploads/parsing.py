"""Takes turns to parse files, each within limits of memory and time."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Lock

from cachetools import TTLCache
from filelock import FileLock, Timeout

from ..errors import InputError
from ..tables import Corrections
from . import child_process
from .parsed import pack

LARGE_FROM = 2**20
WAIT_SECONDS = 15
BUSY = "The server is busy with other files. Try again in a moment."
_ADVICE = "Delete stray cells and the columns that you do not need, or save the table as CSV."


class Queue:
    """Parses one file at a time, among all the threads and processes that share a folder."""

    def __init__(self, name: str) -> None:
        self._name, self._lock, self._child = name, Lock(), child_process.Child()
        # A limit may have been passed only because the machine was busy, so this is soon forgotten.
        self._refused: TTLCache[tuple[int, Corrections], str] = TTLCache(100, ttl=60)

    @contextmanager
    def turn(self, folder: Path) -> Iterator[None]:
        with ExitStack() as held:
            if not self._lock.acquire(timeout=WAIT_SECONDS):
                raise InputError(BUSY)
            held.callback(self._lock.release)
            with suppress(OSError):  # in a read-only folder, each worker minds its own threads
                held.enter_context(locked(folder, f"lock-{self._name}"))
            yield

    def parse(self, data: bytes, name: str, corrections: Corrections) -> bytes:
        """What `pack` returns. Call it during a turn."""
        key = hash(data), corrections
        if refusal := self._refused.get(key):
            raise InputError(refusal)
        try:
            return self._child.call(pack, data, name, corrections)
        except MemoryError:
            limit = f"{child_process.MOST_BYTES // 10**6} MB of memory"
            refusal = f"Reading this file takes more than the limit of {limit}. {_ADVICE}"
        except TimeoutError:
            limit = f"{child_process.MOST_SECONDS} seconds"
            refusal = f"Reading this file takes longer than the limit of {limit}. {_ADVICE}"
        except OSError:
            logging.getLogger(__name__).exception("The reader failed")
            raise InputError("The reader failed on this file. The fault has been logged.") from None
        self._refused[key] = refusal
        raise InputError(refusal)


_SMALL, _LARGE = Queue("small"), Queue("large")


def queue_for(size: int) -> Queue:
    """Small files have a queue of their own, so that they never wait for a large one."""
    return _SMALL if size < LARGE_FROM else _LARGE


@contextmanager
def locked(folder: Path, name: str) -> Iterator[None]:
    """One holder at a time, among threads and processes. The system frees a dead one's lock."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(folder / name, mode=0o600).acquire(WAIT_SECONDS, poll_interval=0.01)
    except Timeout:
        raise InputError(BUSY) from None
    with held:
        yield

"""What a worker remembers between requests, bounded in bytes."""

import sys
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Any, cast

import numpy as np
import pandas as pd
from cachetools import LRUCache

# Results of the size that only large uploads give have room of their own. They cannot push a
# whole class's results out, and a worker that sees none stays small.
USUAL_BYTES, LARGE_BYTES, LARGE_FROM = 64 * 2**20, 192 * 2**20, 10 * 2**20
ENTRY_BYTES = 4096  # the key and the bookkeeping, so that tiny results cannot pile up


def size_of(value: object) -> int:
    """The bytes that a result keeps alive, counting the arrays and tables inside it."""
    if isinstance(value, np.ndarray):
        return max(value.nbytes, getattr(value.base, "nbytes", 0)) + 128
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage(deep=True).sum())
    if isinstance(value, dict):
        return sys.getsizeof(value) + sum(map(size_of, value.values()))
    if isinstance(value, list | tuple):
        return sys.getsizeof(value) + sum(map(size_of, value))
    if hasattr(value, "__dataclass_fields__"):
        return size_of(vars(value))
    return sys.getsizeof(value)


# Each entry is (its size, the result).
_usual: LRUCache[Hashable, tuple[int, object]] = LRUCache(USUAL_BYTES, lambda entry: entry[0])
_large: LRUCache[Hashable, tuple[int, object]] = LRUCache(LARGE_BYTES, lambda entry: entry[0])
_lock = Lock()


def recall(key: Hashable) -> Any:
    """The result that is remembered under this key, or None."""
    with _lock:
        entry = _usual.get(key) or _large.get(key)
    return entry[1] if entry else None


def remember[T](key: Hashable, compute: Callable[[], T]) -> T:
    """Return `compute()`, reusing an earlier result with this key. Callers must not change it.

    The key names everything that the result depends on, starting with what it is.
    """
    with _lock:
        if entry := _usual.get(key) or _large.get(key):
            return cast(T, entry[1])
    value = compute()
    size = size_of(value) + ENTRY_BYTES
    if size <= LARGE_BYTES:
        with _lock:
            (_usual if size < LARGE_FROM else _large)[key] = size, value
    return value

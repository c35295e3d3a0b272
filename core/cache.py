"""One cache for each worker, bounded in bytes and shared by everything that remembers results."""

import sys
from collections.abc import Callable, Hashable
from threading import Lock
from typing import TypeVar, cast

import numpy as np
import pandas as pd
from cachetools import LRUCache

T = TypeVar("T")

CACHE_BYTES = 128 * 2**20
ENTRY_BYTES = 4096  # the key and the bookkeeping, so that tiny results cannot pile up


def size_of(value: object) -> int:
    """The bytes that a result holds, counting the arrays and tables inside it."""
    if isinstance(value, np.ndarray):
        return value.nbytes + 128
    if isinstance(value, pd.DataFrame):
        return int(value.memory_usage(deep=True).sum())
    if isinstance(value, dict):
        return sys.getsizeof(value) + sum(map(size_of, value.values()))
    if isinstance(value, list | tuple):
        return sys.getsizeof(value) + sum(map(size_of, value))
    if hasattr(value, "__dataclass_fields__"):
        return size_of(vars(value))
    return sys.getsizeof(value)


_results: LRUCache[Hashable, object] = LRUCache(
    CACHE_BYTES, getsizeof=lambda value: size_of(value) + ENTRY_BYTES
)
_lock = Lock()


def remember(key: Hashable, compute: Callable[[], T]) -> T:
    """Return `compute()`, reusing an earlier result with this key. Callers must not change it.

    The key names everything that the result depends on, starting with what it is.
    """
    with _lock:
        if key in _results:
            return cast(T, _results[key])
    value = compute()
    if size_of(value) + ENTRY_BYTES <= CACHE_BYTES:
        with _lock:
            _results[key] = value
    return value

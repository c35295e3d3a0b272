"""Lets quick requests go before long ones, which share one interpreter with them.

Python gives each thread an equal share, so five long requests would slow every other one
sixfold or more. A loop that can run for long therefore calls `give_way` on each pass.

Quick requests go one after another. numpy hands the interpreter to another thread at most calls,
so two that compute at once can take twice the CPU time.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from time import perf_counter, thread_time
from typing import cast

from .errors import InputError

LONG_FROM = 0.04  # seconds of computing, after which a request counts as long
ALONE_FOR = 0.08  # seconds for which a quick request keeps the next one waiting
SLICE = 0.002  # seconds that a long request computes for before it looks for others
LEAST_SHARE = 0.04  # Long requests get this share of the time, so that they make progress.
LONGEST_PAUSE = 1.0  # seconds
QUICK_FOR = 0.25  # seconds; a request that takes longer without computing is waiting for something
MOST_LONG = 16
BUSY = f"The server is busy with {MOST_LONG} long calculations. Try again in a moment."


class Busy(InputError):
    """There are too many long requests to begin another."""


class OutOfTime(BaseException):
    """Work in spare time has used up its limit. No handler of errors may take it for one."""


@dataclass(eq=False)
class _Request:
    began: float
    cpu_at_start: float
    next_look: float
    long: bool = False
    cpu_limit: float | None = None  # set for work in spare time

    def alone_for(self) -> float:
        return self.began + ALONE_FOR - perf_counter()


class _Current(threading.local):
    request: _Request | None = None


_current = _Current()
_running: list[_Request] = []  # long requests take turns in this order
_changed = threading.Condition()


@contextmanager
def as_request() -> Iterator[None]:
    """Count what this thread does as one request, which begins after the quick ones before it."""
    now = perf_counter()
    request = _current.request = _Request(now, thread_time(), now + LONG_FROM)
    with _changed:
        before = [other for other in _running if not other.long]
        _running.append(request)
        for other in before:
            while other in _running and not other.long and (left := other.alone_for()) > 0:
                _changed.wait(left)
        request.began = perf_counter()
    try:
        yield
    finally:
        _current.request = None
        with _changed:
            _running.remove(request)
            _changed.notify_all()


@contextmanager
def in_spare_time(seconds: float) -> Iterator[None]:
    """Make this request pause for all quick ones, and end it after `seconds` of computing."""
    with nullcontext() if _current.request else as_request():
        request = cast(_Request, _current.request)
        with _changed:
            request.long, request.next_look = True, perf_counter()
            request.cpu_limit = thread_time() + seconds
            _changed.notify_all()
        yield


def _has_turn(request: _Request) -> bool:
    since = perf_counter() - QUICK_FOR
    if any(not other.long and other.began > since for other in _running):
        return False
    # Work in spare time is done in order, since what was asked for first is needed first.
    spare = sorted((other for other in _running if other.cpu_limit), key=lambda other: other.began)
    return request is next(other for other in _running if other.long and other not in spare[1:])


def give_way() -> None:
    """Pause a long request while a quick one runs, or another long one has its turn."""
    request = _current.request
    if request is None or perf_counter() < request.next_look:
        return
    if request.cpu_limit is not None and thread_time() > request.cpu_limit:
        raise OutOfTime
    if request.long or thread_time() - request.cpu_at_start >= LONG_FROM:
        with _changed:
            if not request.long and sum(other.long for other in _running) >= MOST_LONG:
                raise Busy(BUSY)
            request.long = True
            _running.remove(request)
            _running.append(request)
            _changed.notify_all()
            worked = perf_counter() - request.next_look + SLICE
            pause = worked * sum(other.long for other in _running) / LEAST_SHARE
            _changed.wait_for(lambda: _has_turn(request), min(pause, LONGEST_PAUSE))
    request.next_look = perf_counter() + SLICE

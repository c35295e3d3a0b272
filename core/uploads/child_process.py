"""Calls a function in a child process that is stopped if it takes too much memory or time."""

import atexit
import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Lock, Thread, Timer
from typing import Any, cast

import psutil

MOST_BYTES, MOST_SECONDS = 600 * 10**6, 45
# The child is stopped short of the limit, since it keeps growing between two looks at it.
STOP_BYTES, LOOK_SECONDS = 560 * 10**6, 0.005
# Starting Python and pandas costs far more than reading a small file, so a small child is reused.
REUSE_BYTES, REUSE_SECONDS = 150 * 10**6, 60


class Child:
    """One call at a time. The function and its arguments travel by pickle, over private pipes."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: Timer | None = None
        self._lock = Lock()
        atexit.register(self._stop)

    def call[T](self, function: Callable[..., T], *arguments: Any) -> T:
        """Raises MemoryError or TimeoutError at a limit, and ChildProcessError for other faults."""
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not self._process or self._process.poll() is not None:
                self._stop()
                self._process = _start()
            try:
                result = _exchange(self._process, (function, arguments))
            except BaseException:
                self._stop()
                raise
            if _memory(self._process) > REUSE_BYTES:
                self._stop()
            self._idle = Timer(REUSE_SECONDS, self.close)
            self._idle.daemon = True
            self._idle.start()
            return cast(T, result)

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # leaving closes the pipes and waits
                process.kill()


def _start() -> subprocess.Popen[bytes]:
    # Unlike multiprocessing, this neither copies the server nor imports its main script.
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ
        | {
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "OPENBLAS_NUM_THREADS": "1",  # each thread would reserve memory
            "MALLOC_MMAP_THRESHOLD_": "131072",  # glibc then returns freed arrays to the system
            "RUST_BACKTRACE": "0",  # printing one can hang when memory has run out
        },
    )
    if sys.platform != "win32":
        os.setpriority(os.PRIO_PROCESS, process.pid, 19)  # sliders go before reading
    return process


def _memory(process: subprocess.Popen[bytes]) -> int:
    try:
        child = psutil.Process(process.pid)
        # On Windows, a virtual environment's python.exe is a launcher of the real one.
        family = [child, *child.children()] if sys.platform == "win32" else [child]
        return sum(each.memory_info().rss for each in family)
    except psutil.Error:
        return 0


def _exchange(process: subprocess.Popen[bytes], request: object) -> object:
    assert process.stdin and process.stdout
    done, deadline = Event(), time.monotonic() + MOST_SECONDS
    passed: list[Exception] = []

    def watch() -> None:
        while not passed and not done.wait(LOOK_SECONDS):
            if _memory(process) > STOP_BYTES:
                passed.append(MemoryError())
            elif time.monotonic() > deadline:
                passed.append(TimeoutError())
        if passed:
            process.kill()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        result = pickle.load(process.stdout)
    except OSError, EOFError, pickle.UnpicklingError:
        # Rust aborts when it is refused memory, and the system kills a process when it has none.
        status = process.wait()
        starved = -status in (signal.SIGABRT, 9)
        result = MemoryError() if starved else ChildProcessError(f"Exit status {status}")
    finally:
        done.set()
        watcher.join()
    if passed or isinstance(result, Exception):
        raise passed[0] if passed else result
    return result


def serve() -> None:
    """The child's side. It ends when the parent closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # elsewhere the system has no such limit, or does not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_DATA, (STOP_BYTES, STOP_BYTES))
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


def _answer(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    # If the parent dies, nothing else would stop a call that never ends.
    faulthandler.dump_traceback_later(2 * MOST_SECONDS, exit=True)
    try:
        return function(*arguments)
    except MemoryError:
        return MemoryError()
    except Exception:
        return ChildProcessError(traceback.format_exc())
    finally:
        faulthandler.cancel_dump_traceback_later()

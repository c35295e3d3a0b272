"""Runs the app on a request that has fully arrived, in a thread or in a further process."""

import io
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple, cast
from wsgiref.types import WSGIApplication

from werkzeug.test import run_wsgi_app

from components.server import tuning
from core.priority import as_request

Environ = dict[str, Any]


class HttpReply(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class Threads:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._pool = ThreadPoolExecutor(tuning.THREADS, "request")

    def submit(self, environ: Environ, body: bytes) -> Future[HttpReply]:
        return self._pool.submit(self._answer, environ, body)

    def _answer(self, environ: Environ, body: bytes) -> HttpReply:
        streams = {"wsgi.input": io.BytesIO(body), "wsgi.errors": sys.stderr}
        with as_request():
            parts, status, headers = run_wsgi_app(self._app, environ | streams, buffered=True)
        encoded = [
            (name.lower().encode(), value.encode("latin-1"))
            for name, value in headers
            if name != "Date"  # uvicorn adds its own
        ]
        return HttpReply(int(status[:3]), encoded, b"".join(parts))

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class Process:
    """A further copy of the app, reached through pipes. It ends when they close.

    multiprocessing would run the caller's main script again, and its pools give each process one
    request at a time, so that a quick one could not pass a long one.
    """

    def __init__(self) -> None:
        start = "import sys; sys.path.insert(0, sys.argv[1]); import components.server.workers as w"
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", f"{start}; w.work()", str(Path(__file__).parents[2])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # idle ones spin while it starts
            start_new_session=True,  # Ctrl+C is for the parent
        )
        self.ready = False
        self._waiting: dict[int, Future[HttpReply]] = {}
        self._numbers = count()
        self._lock = threading.Lock()
        self._writer = ThreadPoolExecutor(1)  # a full pipe must not hold up the caller
        threading.Thread(target=self._read_replies, daemon=True).start()

    def submit(self, environ: Environ, body: bytes) -> Future[HttpReply]:
        future: Future[HttpReply] = Future()
        future.set_running_or_notify_cancel()
        with self._lock:
            if self.ready:
                self._waiting[number := next(self._numbers)] = future
                self._writer.submit(
                    write_message, cast(IO[bytes], self._child.stdin), (number, environ, body)
                )
            else:
                future.set_exception(ChildProcessError())
        return future

    def _read_replies(self) -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError), self._child:
            replies = cast(IO[bytes], self._child.stdout)
            self.ready = pickle.load(replies)
            while True:
                number, reply = pickle.load(replies)
                if reply is None:
                    self._waiting.pop(number).set_exception(ChildProcessError())
                else:
                    self._waiting.pop(number).set_result(reply)
        with self._lock:
            self.ready = False
            self._writer.shutdown(wait=False)
            for future in self._waiting.values():
                future.set_exception(ChildProcessError())

    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def close(self) -> None:
        self._child.kill()
        self._child.wait()


def write_message(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def open_replies() -> IO[bytes]:
    """In a child process, take the pipe to the parent, and leave Ctrl+C to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever is printed must stay out of the pipe
    return replies


def work() -> None:
    """The main function of a `Process`."""
    replies, lock = open_replies(), threading.Lock()
    from app import server

    def send(number: int, done: Future[HttpReply]) -> None:
        with lock, suppress(OSError):
            write_message(replies, (number, None if done.exception() else done.result()))

    tuning.prepare_process()
    threads = Threads(server)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        write_message(replies, True)
        while True:
            number, environ, body = pickle.load(sys.stdin.buffer)
            threads.submit(environ, body).add_done_callback(partial(send, number))
    os._exit(0)  # nobody is left to receive what is still being computed

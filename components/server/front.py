"""The ASGI front of both servers. It does all the waiting for the network, so no thread does."""

import asyncio
import math
import time
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication

import orjson
from cachetools import LRUCache

from components.server import tuning
from components.server.workers import Environ, HttpReply, Process, Threads
from core.tables import MAX_BYTES

PIECE = 64 * 1024
RESTART_SECONDS = 10
DECIDING = (  # what a reply depends on, besides the request's body
    "REQUEST_METHOD",
    "PATH_INFO",
    "CONTENT_TYPE",
    "CONTENT_LENGTH",
    "HTTP_CONTENT_ENCODING",
    "HTTP_ACCEPT_ENCODING",
)

_MESSAGE = orjson.dumps({"message": "The server is busy. Try again in a moment."})
BUSY = HttpReply(
    503,
    [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(_MESSAGE))],
    _MESSAGE,
)
NOTHING_AHEAD = HttpReply(
    200, [(b"content-type", b"application/json"), (b"content-length", b"2")], b"[]"
)
# This reply has no message, which makes the page ask again.
LOST = HttpReply(502, [(b"content-length", b"0")], b"")


def _environ(scope: dict[str, Any]) -> Environ:
    host, port = scope["server"] or ("localhost", None)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 80),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        key = name.decode("latin-1").upper().replace("-", "_")
        if b"_" not in name and key != "TRANSFER_ENCODING":  # the body is handed over whole
            prefix = "" if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else "HTTP_"
            environ[prefix + key] = value.decode("latin-1")
    return environ


class Load:
    """The share of recent time that requests have taken. Older ones count exponentially less."""

    def __init__(self) -> None:
        self._share, self._at = 0.0, time.monotonic()

    def add(self, seconds: float) -> None:
        self._share = self.share() + seconds / tuning.BUSY_OVER_SECONDS
        self._at = time.monotonic()

    def share(self) -> float:
        return self._share * math.exp((self._at - time.monotonic()) / tuning.BUSY_OVER_SECONDS)


class Front:
    """Serves a WSGI app. Once a class arrives, `further_processes` copies of it compute."""

    def __init__(self, app: WSGIApplication, further_processes: int = 0) -> None:
        self._threads = Threads(app)
        self._processes: list[Process] = []
        self._further_processes, self._workers = further_processes, max(1, further_processes)
        self._keeping: asyncio.Task[None] | None = None
        self._turns = asyncio.PriorityQueue[int]()
        for turn in range(tuning.TURNS * self._workers):
            self._turns.put_nowait(turn)
        self._under_way: dict[object, asyncio.Task[HttpReply]] = {}
        self._uploads = asyncio.Semaphore(tuning.UPLOADS_AT_ONCE)
        self._ahead = asyncio.Semaphore(tuning.AHEAD_AT_ONCE)
        self._load = Load()
        self._body_bytes = 0
        self._static: LRUCache[object, HttpReply] = LRUCache(
            tuning.STATIC_ROOM, lambda reply: len(reply.body) + PIECE
        )

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        environ, parts = _environ(scope), list[bytes]()
        try:
            fits = await self._receive(environ, receive, parts)
            reply = await self._answer(environ, parts) if fits else BUSY
        except ConnectionAbortedError:
            return
        finally:
            self._body_bytes -= sum(map(len, parts))
            parts.clear()
        status, headers, body = reply
        await send({"type": "http.response.start", "status": status, "headers": headers})
        # The body is sent in pieces, so that slow readers share one copy of a large file.
        for at in range(0, len(body) or 1, PIECE):
            more = at + PIECE < len(body)
            await send(
                {"type": "http.response.body", "body": body[at : at + PIECE], "more_body": more}
            )
            await asyncio.sleep(0)  # lets the server notice that the reader has gone

    async def _receive(self, environ: Environ, receive: Any, parts: list[bytes]) -> bool:
        """Collect the body in `parts`, unless there is no room for it just now."""
        size, more = 0, int(environ.get("CONTENT_LENGTH", 0)) <= MAX_BYTES
        # A body past the limit is left unread. The app sees its length, and names the limit.
        while more and size <= MAX_BYTES:
            if size > PIECE and self._body_bytes > tuning.BODY_ROOM:
                return False
            message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            parts.append(message["body"])
            size += len(parts[-1])
            self._body_bytes += len(parts[-1])
            more = message["more_body"]
        environ.setdefault("CONTENT_LENGTH", str(size))
        return True

    async def _answer(self, environ: Environ, parts: list[bytes]) -> HttpReply:
        if environ["REQUEST_METHOD"] == "GET":
            return await self._get(environ)
        if environ["PATH_INFO"].endswith("/upload"):
            async with self._uploads:
                return await asyncio.wrap_future(self._threads.submit(environ, b"".join(parts)))
        body = b"".join(parts)
        if environ["PATH_INFO"].endswith("/api/ahead"):
            if self._ahead.locked() or self._load.share() > tuning.BUSY_SHARE:
                return NOTHING_AHEAD
            async with self._ahead:
                return await self._compute(environ, body, ahead=True)
        # A page that hears nothing asks again, which must not double the work of a long request.
        key = body, *(environ.get(name) for name in DECIDING)
        if key not in self._under_way:
            task = self._under_way[key] = asyncio.create_task(self._compute(environ, body))
            task.add_done_callback(lambda _: self._under_way.pop(key))
        return await self._under_way[key]

    async def _compute(self, environ: Environ, body: bytes, ahead: bool = False) -> HttpReply:
        """Requests wait here for a turn, so that each goes to the first process with room."""
        began = time.monotonic()
        # The lowest free turn is taken, so one user alone always finds their cached results.
        turn = await self._turns.get()
        try:
            workers: list[Threads | Process] = [each for each in self._processes if each.ready]
            if len(workers) < self._workers:
                workers.append(self._threads)
            reply = asyncio.wrap_future(workers[turn % len(workers)].submit(environ, body))
            if not ahead:  # That pauses for any other request, so it need not hold one back.
                await asyncio.wait([reply], timeout=tuning.TURN_SECONDS)
        finally:
            self._turns.put_nowait(turn)
        try:
            return await reply
        except ChildProcessError:
            return LOST
        finally:
            weight = tuning.AHEAD_WEIGHT if ahead else 1
            self._load.add(weight * (time.monotonic() - began))

    async def _get(self, environ: Environ) -> HttpReply:
        """Files are kept here, and so is the layout, which Dash would write out for each visit."""
        key = environ["PATH_INFO"], environ.get("HTTP_ACCEPT_ENCODING"), environ.get("HTTP_RANGE")
        reply = self._static.get(key)
        if reply is None:
            reply = await asyncio.wrap_future(self._threads.submit(environ, b""))
            layout = key[0].endswith("/_dash-layout") and reply.status == 200
            if layout or b"immutable" in dict(reply.headers).get(b"cache-control", b""):
                self._static[key] = reply
        return reply

    def expect_class(self) -> None:
        self._keeping = self._keeping or asyncio.create_task(self._keep_processes())

    async def _keep_processes(self) -> None:
        """Start them one at a time, which leaves a core for the class that is arriving."""
        while True:
            if any(each.has_ended() for each in self._processes):
                self._processes = [each for each in self._processes if not each.has_ended()]
                await asyncio.sleep(RESTART_SECONDS)
            starting = not all(each.ready for each in self._processes)
            if len(self._processes) < self._further_processes and not starting:
                self._processes.append(Process())
            await asyncio.sleep(0.2)

    def close(self) -> None:
        if self._keeping:
            self._keeping.cancel()
        self._threads.close()
        for process in self._processes:
            process.close()

"""The HTTP server around the front: uvicorn, with a limit on connections that locks nobody out.

A browser keeps six connections open and mostly idle. At the limit, the one that has been idle for
longest is closed, and its browser opens another when it needs one.
"""

import asyncio
import socket
from contextlib import suppress
from time import monotonic
from typing import Any, cast

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from components.server import tuning
from components.server.front import Front

IDLE_FROM = 0.25  # seconds; until then, a new connection's first request may be on its way


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.last_active = monotonic()

    def data_received(self, data: bytes) -> None:
        self.last_active = monotonic()
        super().data_received(data)

    def resume_writing(self) -> None:
        self.last_active = monotonic()
        super().resume_writing()

    def on_response_complete(self) -> None:
        self.last_active = monotonic()
        super().on_response_complete()

    def is_idle(self) -> bool:
        between_requests = self.cycle is None or self.cycle.response_complete
        return between_requests and not self.transport.get_write_buffer_size()

    def waits_for_client(self) -> bool:
        cycle = self.cycle
        return cycle is None or cycle.more_body or cycle.response_started


class Server(uvicorn.Server):
    """Serves `front` on listening sockets, from `run()` until `should_exit` is set.

    The front is told to expect a class once `class_from` connections are open.
    """

    def __init__(
        self,
        front: Front,
        listeners: list[socket.socket],
        class_from: int = tuning.CLASS_FROM,
        **options: Any,
    ) -> None:
        config = uvicorn.Config(
            front,
            interface="asgi3",
            loop="asyncio",
            http=_Connection,
            ws="none",
            lifespan="off",
            workers=1,
            log_config=None,
            server_header=False,
            timeout_keep_alive=tuning.KEEP_ALIVE_SECONDS,
            **options,
        )
        super().__init__(config)
        self._front, self._listeners, self._class_from = front, listeners, class_from
        self._most = tuning.make_room_for_connections()
        self._open = cast(set[_Connection], self.server_state.connections)
        self._tasks: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # asyncio's own way to accept has no limit, and logs a traceback for each file it lacks.
        await super().startup(sockets=[])
        for work in (self._drop_stalled(), *map(self._accept, self._listeners)):
            self._begin(work)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for connection in list(self._open):
            if connection.waits_for_client():
                connection.transport.abort()
        await super().shutdown(self._listeners)
        self._front.close()

    def _begin(self, work: Any) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _accept(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            try:
                client, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the client has gone already, or no file is free
                self._close_longest_idle()
                await asyncio.sleep(0.01)
                continue
            self._begin(self._adopt(client))
            await asyncio.sleep(0)
            if len(self._open) >= self._class_from:
                self._front.expect_class()
            while len(self._open) >= self._most:
                await asyncio.sleep(0 if self._close_longest_idle() else 0.01)

    async def _adopt(self, client: socket.socket) -> None:
        with suppress(OSError):  # a Unix socket has no such option
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: _Connection(self.config, self.server_state, {}), client, ssl=self.config.ssl
            )

    def _close_longest_idle(self) -> bool:
        since = monotonic() - IDLE_FROM
        idle = (each for each in self._open if each.last_active < since and each.is_idle())
        longest = min(idle, key=lambda each: each.last_active, default=None)
        if longest:
            self._open.discard(longest)
            longest.transport.abort()
        return longest is not None

    async def _drop_stalled(self) -> None:
        """A phone that leaves the room in the middle of a transfer never says so."""
        while True:
            await asyncio.sleep(tuning.STALLED_SECONDS / 10)
            since = monotonic() - tuning.STALLED_SECONDS
            for connection in list(self._open):
                if connection.last_active < since and connection.waits_for_client():
                    connection.transport.abort()

"""A phone's browser, as a server sees it: up to six kept-alive connections, on loopback."""

import asyncio
import gzip
import json
import re
import socket
import time
from contextlib import suppress

from components.server.ahead import ROUTE as AHEAD

CONNECTIONS = 6
PATIENCE = 60
# These follow assets/js/state/ahead.js.
STOPS_A_REQUEST, AHEAD_AT_ONCE, BYTES_A_SECOND, FIRST_REST, LONGEST_REST = 12, 2, 300_000, 1, 60
FAILURES = (OSError, EOFError)  # a timeout is an OSError


def unzipped(reply):
    return (gzip.decompress(reply) if reply.startswith(b"\x1f\x8b") else reply).decode()


class Phone:
    def __init__(self, port):
        self.port = port
        self.idle = []
        self.free = asyncio.Semaphore(CONNECTIONS)
        self.bytes_a_second = None  # None is as fast as loopback goes
        self.link_free_at = 0
        self.refusals = self.rest_until = self.stops_ahead = 0

    async def connect(self):
        link = socket.socket()
        link.setblocking(False)
        if self.bytes_a_second:
            # With loopback's own sizes, the kernel would take a whole file off the server's hands.
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16384)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
        try:
            await asyncio.get_running_loop().sock_connect(link, ("127.0.0.1", self.port))
        except BaseException:
            link.close()
            raise
        return await asyncio.open_connection(sock=link, limit=16384)

    async def ask(self, path, body=None, headers=""):
        """The reply's body, still compressed. Anything but a whole reply of status 200 raises."""
        content = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        request = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{headers}"
            "Accept-Encoding: gzip\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        ).encode() + content
        async with self.free, asyncio.timeout(PATIENCE):
            while True:
                reused = bool(self.idle)
                reader, writer = self.idle.pop() if reused else await self.connect()
                head = None
                try:
                    writer.write(request)
                    head = await reader.readuntil(b"\r\n\r\n")
                    reply = await self.read(reader, head)
                    break
                except BaseException as error:
                    writer.close()
                    # As a browser does, try again if the server had closed a kept connection.
                    if not (reused and head is None and isinstance(error, FAILURES)):
                        raise
            self.idle.append((reader, writer))
        if not head.startswith(b"HTTP/1.1 200"):
            raise OSError(head.splitlines()[0])
        return reply

    async def read(self, reader, head):
        left, parts = int(re.search(rb"(?i)content-length: (\d+)", head)[1]), []
        while left:
            parts.append(
                await reader.readexactly(min(left, 16384) if self.bytes_a_second else left)
            )
            left -= len(parts[-1])
            if self.bytes_a_second:
                now = time.perf_counter()
                self.link_free_at = (
                    max(self.link_free_at, now) + len(parts[-1]) / self.bytes_a_second
                )
                await asyncio.sleep(self.link_free_at - now)
        return b"".join(parts)

    async def text(self, path, body=None):
        return unzipped(await self.ask(path, body))

    async def ask_ahead(self, request, stops):
        """Ask for these settings as the page does, which rests when it gets nothing."""

        async def ask_for(some):
            began, replies, reply = time.perf_counter(), 0, b""
            with suppress(*FAILURES):
                reply = await self.ask(f"/{AHEAD}", {"request": request, "stops": some})
                replies = int(re.match(r"\[(\d*)", unzipped(reply))[1] or 0)
            self.stops_ahead += replies
            rest = min(LONGEST_REST, FIRST_REST * 2**self.refusals)
            self.rest_until = began + (len(reply) / BYTES_A_SECOND if replies else rest)
            self.refusals = 0 if replies else self.refusals + 1

        async def ask_for_all():
            for at in starts:
                await ask_for(stops[at : at + STOPS_A_REQUEST])
                if self.refusals:
                    break

        starts = iter(range(0, len(stops), STOPS_A_REQUEST))
        if time.perf_counter() >= self.rest_until:
            await asyncio.gather(*(ask_for_all() for _ in range(AHEAD_AT_ONCE)))

    async def load_page(self):
        """Fetch the page and all its files, six at a time."""
        files = re.findall(r'(?:src|href)="(/[^"]*)"', await self.text("/"))
        await asyncio.gather(*map(self.ask, [*files, "/_dash-layout", "/_dash-dependencies"]))

    def close(self):
        while self.idle:
            self.idle.pop()[1].close()

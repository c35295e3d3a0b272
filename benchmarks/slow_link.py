"""A proxy on loopback that behaves as a room's network does, over plain http."""

import asyncio
import re
import threading
from contextlib import suppress

PIECE = 4 * 1460  # connections take turns at the link, four packets at a time
ENCODINGS = re.compile(rb"(?im)^accept-encoding:[^\r]*")


class Direction:
    """One direction of the link, which all connections share."""

    def __init__(self, delay, bits_a_second):
        self.delay, self.bits_a_second = delay, bits_a_second
        self.free_at, self.bytes = 0.0, 0

    async def carry(self, reader, writer, edit=bytes):
        loop, travelling = asyncio.get_running_loop(), asyncio.Queue()

        async def send():
            with suppress(ConnectionError):
                while data := edit(await reader.read(2**16)):
                    for at in range(0, len(data), PIECE):
                        piece = data[at : at + PIECE]
                        start = max(self.free_at, loop.time())
                        self.free_at = start + 8 * len(piece) / self.bits_a_second
                        self.bytes += len(piece)
                        travelling.put_nowait((self.free_at + self.delay, piece))
                        # Waking early keeps the link full, although timers are late.
                        await asyncio.sleep(start - loop.time() - 0.01)
            travelling.put_nowait((0, b""))

        async def deliver():
            while (parcel := await travelling.get())[1] and not writer.is_closing():
                await asyncio.sleep(parcel[0] - loop.time())
                writer.write(parcel[1])
            writer.close()

        await asyncio.gather(send(), deliver())


class SlowLink:
    """Serves `port` at `url`, for the length of a `with` block.

    A new connection costs one round trip. Nothing is lost, and there is no slow start.
    """

    def __init__(self, port, round_trip=0.1, bits_a_second=10e6):
        self.port, self.round_trip, self.writers = port, round_trip, set()
        self.up, self.down = (Direction(round_trip / 2, bits_a_second) for _ in range(2))
        self.loop = asyncio.new_event_loop()

    async def connect(self, from_browser, to_browser):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        self.writers |= {to_browser, to_server}
        await asyncio.sleep(self.round_trip)
        await asyncio.gather(
            # Browsers offer better encodings only over https and to loopback.
            self.up.carry(
                from_browser, to_server, lambda data: ENCODINGS.sub(b"Accept-Encoding: gzip", data)
            ),
            self.down.carry(from_server, to_browser),
        )

    def hang_up(self):
        """Close every connection, as time does between two visits."""

        async def close():
            while self.writers:
                self.writers.pop().close()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        asyncio.run_coroutine_threadsafe(close(), self.loop).result()

    def __enter__(self):
        self.server = self.loop.run_until_complete(asyncio.start_server(self.connect, "127.0.0.1"))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.loop.call_soon_threadsafe(self.server.close)
        self.hang_up()
        self.loop.call_soon_threadsafe(self.loop.stop)

"""Replies a second to the rate slider, when clients never wait, beside the baseline app."""

import asyncio
import random
import time

from benchmarks.load import change
from benchmarks.pages import BASELINE
from benchmarks.phones import Phone
from benchmarks.report import compare, row
from tests.servers import Server


async def ours(phone, have):
    return await change(phone, "/", {"rate": 10 ** random.uniform(-3, -1.3)}, have)


async def baseline(phone, _):
    graphs = ("surface", "contour", "fit", "curves")
    values = {"data": "line", "rate": random.uniform(-2, 0), "batch": 8, "degree": 1}
    body = {
        "output": f"..{'...'.join(f'{name}.figure' for name in graphs)}..",
        "outputs": [{"id": name, "property": "figure"} for name in graphs],
        "inputs": [
            {"id": name, "property": "value", "value": value} for name, value in values.items()
        ],
        "changedPropIds": ["rate.value"],
    }
    await phone.text("/_dash-update-component", body)


async def saturate(server, move, seconds, clients=24):
    async def client():
        phone, have, replies = Phone(server.port), None, 0
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            have, replies = await move(phone, have), replies + 1
        phone.close()
        return replies

    return sum(await asyncio.gather(*(client() for _ in range(clients)))) / seconds


def best_of_three(server, move, seconds):
    """A first round warms the workers, and an uneven deal of connections can halve any round."""
    with server:
        return max(asyncio.run(saturate(server, move, seconds)) for _ in range(3))


def main(seconds=4):
    row("", "ours", "baseline", "ratio")
    compare(
        "rate slider, replies/s",
        best_of_three(Server(), ours, seconds),
        best_of_three(Server(BASELINE, health="/"), baseline, seconds),
        more_is_better=True,
    )

"""Ten minutes of a class, to show whether the server's memory stays flat."""

import asyncio

from benchmarks import changes
from benchmarks.load import heading, lesson, serving
from benchmarks.phones import Phone


def mixed(random):
    return (changes.heavy if random.random() < 0.02 else changes.light)(random)


async def soak(server, seconds):
    phones = [Phone(server.port) for _ in range(100)]
    for number in range(1, 11):
        await lesson(server, f"round {number}: 100 students, 2% heavy", phones, seconds, mixed)
    await lesson(server, "20 students on all the houses", phones[:20], seconds, changes.heavy)
    for phone in phones:
        phone.close()


def main(seconds=60):
    heading("gunicorn")
    with serving("gunicorn") as server:
        asyncio.run(soak(server, seconds))

"""A room of phones on each server, on loopback, with no proxy and a low limit on open files.

Every scenario has a fixed length. The phones run on the same cores as the server.
"""

import asyncio
import itertools
import json
import random
import re
import tempfile
import time
from contextlib import contextmanager, suppress

import numpy as np
import psutil

from benchmarks import changes
from benchmarks.phones import FAILURES, Phone
from benchmarks.report import row
from components.server.tuning import CLASS_FROM, make_room_for_connections
from tests.servers import CALLBACK, SERVERS, Server, callback_body, with_open_files

OPEN_FILES = 256


def as_text(settings):
    return {name: str(value) for name, value in settings.items()}


async def change(phone, page, settings, have=None, carry=None):
    """Returns the keys of the plots that the phone now has."""
    body = callback_body(page, as_text(settings), have=have, carry=carry)
    reply = await phone.text(f"/{CALLBACK}", body)
    if '"blocked"' in reply:
        raise OSError("the page was blocked")
    if '"progress":{' in reply:
        return await change(phone, page, settings, have, json.loads(reply)["progress"]["carry"])
    return dict(re.findall(r'"(\w+)":\{"title":"[^"]*","key":"(\w+)"', reply))


def stops_beside(settings):
    """The 22 stops around the first slider among these settings, if there is one."""
    for name, value in settings.items():
        if name in ("rate", "lambda", "n", "degree", "folds"):
            near = (way * far for far in range(1, 12) for way in (1, -1))
            stops = (value + k if isinstance(value, int) else value * 1.1**k for k in near)
            return [as_text(settings | {name: stop}) for stop in stops if stop > 0]
    return []


async def student(phone, seconds, choose):
    """Latencies in milliseconds, NaN for an error. A late reply counts against the next change."""
    chance, have, times, ahead = random.Random(), {}, [], []
    first = time.perf_counter() + chance.random()
    for due in first + np.arange(seconds):
        await asyncio.sleep(due - time.perf_counter())
        page, settings = choose(chance)
        try:
            have[page] = await change(phone, page, settings, have.get(page))
            times.append(1000 * (time.perf_counter() - due))
            request = {"page": page, "have": have[page]}
            ahead.append(asyncio.create_task(phone.ask_ahead(request, stops_beside(settings))))
        except FAILURES:
            times.append(np.nan)
        if time.perf_counter() > first + 2 * seconds:  # a server this far behind has failed
            break
    await asyncio.gather(*ahead)
    return times + [np.nan] * (seconds - len(times))


async def timed(work, delay=0):
    await asyncio.sleep(delay)
    began = time.perf_counter()
    try:
        await work
    except FAILURES:
        return np.nan
    return 1000 * (time.perf_counter() - began)


async def first_visit(phone):
    await phone.load_page()
    await change(phone, "/", {})


async def slow_download(phone):
    phone.bytes_a_second = 100_000
    await phone.load_page()


async def heaviest_view(phone):
    await change(phone, *changes.heaviest(random))


async def heaviest_export(phone):
    page, settings = changes.heaviest_export(random)
    await phone.ask("/export", {"page": page, "settings": as_text(settings), "kind": "table"})


async def large_upload(phone):
    await phone.ask("/upload", changes.large_file(random), "X-File-Name: large.csv\r\n")


def megabytes(server):
    """The memory of all the server's processes, with what they share counted once."""
    parent, total = psutil.Process(server.process.pid), 0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total / 1e6


def heading(title):
    row(f"\n{title:<58}", "replies", "errors", "median ms", "95% ms", "server MB")


def report(title, times, *more):
    times = np.array(times, float)
    good = times[np.isfinite(times)]
    figures = map(float, np.percentile(good, [50, 95])) if good.size else ("", "")
    row(title, len(times), len(times) - len(good), *figures, *more)


async def open_to_room(server):
    """Start the further processes, as the instructor's first visit does with --host 0.0.0.0."""
    links = [await Phone(server.port).connect() for _ in range(2 * CLASS_FROM)]
    await asyncio.sleep(1)
    await until_quiet(server)
    for _, writer in links:
        writer.close()


async def arrive(server, seconds, students):
    await open_to_room(server)
    phones = [Phone(server.port) for _ in range(students)]
    visits = (timed(first_visit(phone), k * seconds / students) for k, phone in enumerate(phones))
    report(f"{students} first visits in {seconds} s", await asyncio.gather(*visits))
    return phones


async def lesson(server, title, phones, seconds, choose=changes.light, others=(0, None)):
    """Each phone makes a change a second, while some `others` repeat a job without pause."""
    how_many, job = others
    extra, their_times = [Phone(server.port) for _ in range(how_many)], []

    async def repeat(phone, delay):
        for wait in itertools.chain([delay], itertools.repeat(0)):
            await asyncio.sleep(wait)
            their_times.append(await timed(job(phone)))

    jobs = [asyncio.create_task(repeat(phone, k / 50)) for k, phone in enumerate(extra)]
    before = sum(phone.stops_ahead for phone in phones)
    times = await asyncio.gather(*(student(phone, seconds, choose) for phone in phones))
    report(title, np.concatenate(times), megabytes(server))
    row("  stops answered ahead", sum(phone.stops_ahead for phone in phones) - before)
    if their_times:
        report("  those of them that finished in that time", their_times)
    for task in jobs:
        task.cancel()
    await asyncio.gather(*jobs, return_exceptions=True)
    for phone in extra:
        phone.close()
    await until_quiet(server)


async def until_quiet(server):
    """Wait for abandoned requests to end, so that they do not count against the next scenario."""
    parent = psutil.Process(server.process.pid)

    def cpu_seconds():
        family = (parent, *parent.children(recursive=True))
        return sum(sum(process.cpu_times()[:4]) for process in family)

    for _ in range(40):
        with suppress(psutil.Error):
            before = cpu_seconds()
            await asyncio.sleep(0.5)
            if cpu_seconds() - before < 0.05:
                return


@contextmanager
def serving(name, hard=False):
    make_room_for_connections()  # for the phones' own ends
    command = with_open_files(SERVERS[name], OPEN_FILES, hard)
    with tempfile.TemporaryDirectory() as folder, Server(command, DESCENT_LAB_UPLOADS=folder) as on:
        yield on


async def room(server, seconds, students, scenarios):
    phones = await arrive(server, seconds, students)
    for title, others in scenarios.items():
        await lesson(server, title, phones, seconds, others=others)
        if title in ALONE:
            for again, rest in (
                ("again, asking nothing ahead", np.inf),
                ("again, asking ahead", 0),
            ):
                for phone in phones:
                    phone.rest_until = rest
                await lesson(server, again, phones, seconds)
    for phone in phones:
        phone.close()


ALONE = {"a change a second each": (0, None)}
BESIDE = {
    "beside 100 phones downloading at 100 kB/s": (100, slow_download),
    "beside five repeating the heaviest view": (5, heaviest_view),
    "beside five repeating the heaviest export": (5, heaviest_export),
    "beside five repeating a 20 MB upload": (5, large_upload),
}


def main(seconds=6, students=200):
    for name in SERVERS:
        for hard, scenarios in ((False, ALONE | BESIDE), (True, ALONE)):
            limit = f"{'hard' if hard else 'soft'} limit of {OPEN_FILES} files"
            heading(f"{name}, {students} students, {limit}")
            with serving(name, hard) as server:
                asyncio.run(room(server, seconds, students, scenarios))

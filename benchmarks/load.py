"""A class on one server: real callbacks, replayed on loopback against the image's settings.

Every scenario has a fixed length. The students run on the same two cores as the server.
"""

import gzip
import http.client
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import psutil

from benchmarks import changes
from benchmarks.pages import BASELINE
from benchmarks.report import compare, row
from tests.servers import Server, callback_body

HEADERS = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}


def connect(server):
    return closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60))


def call(connection, body):
    """The reply's body, or None if the server failed."""
    try:
        connection.request("POST", "/_dash-update-component", json.dumps(body), HEADERS)
        response = connection.getresponse()
        content = response.read()
    except (OSError, http.client.HTTPException):
        connection.close()
        return None
    content = gzip.decompress(content) if response.getheader("Content-Encoding") else content
    return content if response.status == 200 and b'"blocked"' not in content else None


def student(server, number, seconds, choose, pause):
    """Latencies in milliseconds, NaN for an error. A late reply counts against the next change."""
    chance, have, times = random.Random(f"{number} {time.time()}"), {}, []
    due = time.perf_counter() + chance.random() * pause
    end = due + seconds
    with connect(server) as connection:
        while max(due, time.perf_counter()) < end:
            time.sleep(max(0, due - time.perf_counter()))
            page, settings = choose(chance)
            body = callback_body(
                page, {name: str(value) for name, value in settings.items()}, have=have.get(page)
            )
            content = call(connection, body)
            times.append(1000 * (time.perf_counter() - due) if content else np.nan)
            have[page] = dict(
                re.findall(r'"(\w+)":\{"title":"[^"]*","key":"(\w+)"', (content or b"").decode())
            )
            due = due + pause if pause else time.perf_counter()
    return times


def classroom(server, title, students, seconds, choose, bully=False):
    with ThreadPoolExecutor(students + 1) as pool:
        slow = pool.submit(student, server, -1, seconds, changes.heaviest, 0) if bully else None
        times = np.concatenate(
            list(pool.map(lambda k: student(server, k, seconds, choose, 1), range(students)))
        )
    row(
        title,
        len(times),
        int(np.isnan(times).sum()),
        *map(float, np.nanpercentile(times, [50, 95])),
        worker_megabytes(server),
    )
    if slow:
        row(
            "  the heaviest requests themselves",
            len(slow.result()),
            int(np.isnan(slow.result()).sum()),
            float(np.median(slow.result())),
        )


def heading():
    row("", "replies", "errors", "median ms", "95% ms", "worker MB")


def worker_megabytes(server):
    return (
        max(worker.memory_info().rss for worker in psutil.Process(server.process.pid).children())
        / 1e6
    )


def baseline_body(chance):
    graphs = ("surface", "contour", "fit", "curves")
    values = {"data": "line", "rate": chance.uniform(-2, 0), "batch": 8, "degree": 1}
    return {
        "output": f"..{'...'.join(f'{name}.figure' for name in graphs)}..",
        "outputs": [{"id": name, "property": "figure"} for name in graphs],
        "inputs": [
            {"id": name, "property": "value", "value": value} for name, value in values.items()
        ],
        "changedPropIds": ["rate.value"],
    }


def saturate(server, ours, seconds=4, clients=24):
    """Replies a second to the rate slider, when clients never wait."""

    def client(number):
        if ours:
            times = student(
                server,
                number,
                seconds,
                lambda chance: ("/", {"rate": 10 ** chance.uniform(-3, -1.3)}),
                0,
            )
            return int(np.isfinite(times).sum())
        chance, end, replies = random.Random(number), time.perf_counter() + seconds, 0
        with connect(server) as connection:
            while time.perf_counter() < end:
                replies += bool(call(connection, baseline_body(chance)))
        return replies

    with ThreadPoolExecutor(clients) as pool:
        return sum(pool.map(client, range(clients))) / seconds


def best_of_three(server, ours):
    """A first round warms the workers, and an uneven deal of connections can halve any round."""
    return max(saturate(server, ours) for _ in range(3))


def first_visit(server, delay):
    """Seconds to fetch the page, all its files and its first view; NaN if any of them fails."""
    time.sleep(delay)
    began = time.perf_counter()
    with connect(server) as connection:

        def get(path, **headers):
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read()

        paths = [
            *re.findall(r'(?:src|href)="([^"]+)"', get("/")[1].decode()),
            "/_dash-layout",
            "/_dash-dependencies",
        ]
        whole = all(get(path, **HEADERS)[0] == 200 for path in paths) and call(
            connection, callback_body("/", {})
        )
    return time.perf_counter() - began if whole else np.nan


def main():
    with Server() as server:
        with ThreadPoolExecutor(100) as pool:
            visits = 1000 * np.array(
                list(pool.map(lambda k: first_visit(server, k / 10), range(100)))
            )
        heading()
        row(
            "100 first visits in 10 s",
            100,
            int(np.isnan(visits).sum()),
            *map(float, np.nanpercentile(visits, [50, 95])),
        )
        classroom(server, "100 students, a change a second", 100, 30, changes.light)
        classroom(
            server,
            "the same, beside one student's heaviest requests",
            100,
            20,
            changes.light,
            bully=True,
        )
        classroom(server, "heavy mix: 20 students on all the houses", 20, 20, changes.heavy)
        ours = best_of_three(server, ours=True)
    with Server(BASELINE, health="/") as server:
        row("\nat saturation", "ours", "baseline", "ratio")
        compare(
            "rate slider, replies/s", ours, best_of_three(server, ours=False), more_is_better=True
        )

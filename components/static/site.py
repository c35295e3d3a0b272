"""`descent-lab publish`: records the course, and writes it as a site that needs no server.

assets/start/site.js is the other end.
"""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from math import ceil
from multiprocessing import get_context
from pathlib import Path

from threadpoolctl import threadpool_limits

from components.framework.markup import Json
from components.framework.messages import Reply
from components.lessons.check import check
from components.lessons.files import FOLDER_VARIABLE, library
from components.pages.descent.settings import DRAGGED, START
from components.pages.shell_settings import ALL_LESSONS, ASK, LESSON
from components.server.callback import to_json
from components.static.directions import remove_directions
from components.static.document import embedded, standalone
from components.static.plan import Plan, requests_of
from components.static.recording import Recorder, finished, heading, opening_reply, packed
from components.static.site_controls import IN_BROWSER, moved_controls
from components.static.site_folder import refuse_if_taken, replacing
from components.static.site_views import Detail, front_plans, step_plans
from core.errors import InputError
from core.notation import count

MOST_PROCESSES = 8  # Each holds a copy of the app.
# Larger files would repeat fewer figures, and take longer to arrive.
FILE_REPLIES = 260
FILE_BYTES = 600_000  # of JSON, after which a file takes no further stop
FULL = Detail()

Requests = list[tuple[str, dict[str, str]]]


@dataclass(frozen=True)
class Published:
    lessons: int
    files: int
    size: int  # in bytes
    notes: list[str]


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent.
    threadpool_limits(1)


@contextmanager
def _processes() -> Iterator[ProcessPoolExecutor]:
    number = min(MOST_PROCESSES, os.cpu_count() or 1)
    pool = ProcessPoolExecutor(number, get_context("spawn"), _prepare_process)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _fit_pointers(reply: Reply, plan: Plan) -> None:
    """Keep the drags that lead to recorded values. A dragged start sets the typed one."""
    for card in reply["cards"].values():
        pointer = card.get("pointer") or {}
        whole = pointer.get("axes") == reply["controls"].get(START.name, {}).get("length")
        if pointer.get("setting") == DRAGGED.name and whole and START.name in plan.free:
            card["pointer"] = pointer | {"setting": START.name}
        elif pointer.get("mode") == "points":
            card["pointer"] = None


def _record(plan: Plan, requests: Requests) -> list[tuple[str, bytes]]:
    """The first key and the content of each file. A file holds every figure that it needs."""
    recorders = [Recorder()]
    for key, settings in requests:
        if "@" not in key and len(to_json(recorders[-1].recording())) > FILE_BYTES:
            recorders.append(Recorder())
        reply = finished(plan.page, settings, recorders[-1].have)
        _fit_pointers(reply, plan)
        remove_directions(reply, plan.page, plan.free)
        recorders[-1].add(key, reply)
    return [(next(iter(each.replies)), packed(each.recording())) for each in recorders]


def _divided(plan: Plan) -> tuple[Json, list[Requests]]:
    """A view's entry in the site's contents, and its requests, divided into jobs."""
    opening = opening_reply(plan.page, plan.settings)
    requests = list(requests_of(plan, opening))
    jobs = ceil(len(requests) / FILE_REPLIES)
    size = ceil(len(requests) / jobs)  # The jobs are about equally long.
    entry = {"page": plan.page, "settings": plan.settings, **heading(plan, opening), "files": []}
    return entry, [requests[at : at + size] for at in range(0, len(requests), size)]


def _front_page(views: list[Json]) -> bytes:
    contents = {
        "views": views,
        "listing": opening_reply("/", {LESSON.name: ALL_LESSONS})["panels"]["lesson"],
        "unkeyed": sorted(IN_BROWSER - {ASK.name}),
    }
    document = standalone("start/site.js", "'self'")
    return (document + embedded(packed(contents), "contents")).encode()


def _notes(plans: list[Plan]) -> Iterator[str]:
    """What an instructor should know before the site goes online."""
    for name, lesson in library()[0].items():
        if lesson.data:
            yield lesson.message("its data is published with it, for anyone to read")
        for part, step in enumerate(lesson.steps, start=1):
            place = {"lesson": name, "part": str(part)}.items()
            free = next(plan.free for plan in plans if place <= plan.settings.items())
            for control in moved_controls(step):
                if control not in free:
                    fault = f"the site has no control for “{control}”, so only Explain changes it"
                    yield lesson.message(fault, part)


def _refuse_faulty_lessons() -> None:
    if own := os.environ.get(FOLDER_VARIABLE):
        lessons, faults = check(Path(own))
        if faults := faults or library()[1]:
            found = f"Checked {count(lessons, 'lesson')}, and found {count(len(faults), 'fault')}."
            raise InputError("\n".join([*faults, f"{found} Nothing was published."]))


def publish(path: Path, progress: Callable[[int, int], None], detail: Detail = FULL) -> Published:
    """Write the site. `progress` is told how many replies are done, and how many there are."""
    refuse_if_taken(path)
    _refuse_faulty_lessons()
    lessons = library()[0]
    with replacing(path) as folder, _processes() as pool:
        planned = [pool.submit(front_plans, detail)] + [
            pool.submit(step_plans, name, part, detail)
            for name, lesson in lessons.items()
            for part in range(1, len(lesson.steps) + 1)
        ]
        plans = [plan for each in planned for plan in each.result()]
        views = list(pool.map(_divided, plans))
        jobs = [
            (entry, requests, pool.submit(_record, plan, requests))
            for plan, (entry, files) in zip(plans, views, strict=True)
            for requests in files
        ]
        done, total = 0, sum(len(requests) for _, requests, _ in jobs)
        while jobs:
            entry, requests, job = jobs.pop(0)  # A file that is written need not stay in memory.
            entry["files"] += [(key, folder.add(content)) for key, content in job.result()]
            progress(done := done + len(requests), total)
        folder.finish(_front_page([entry for entry, _ in views]))
    return Published(len(lessons), len(folder.names) + 1, folder.size(), list(_notes(plans)))

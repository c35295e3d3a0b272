"""The limits and tuning that `descent-lab` and gunicorn share."""

import gc
import os
import sys
from contextlib import suppress

_CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

PROCESSES = min(max(_CORES, 2), 4)
# A browser opens six connections. With more than three browsers, `descent-lab` adds processes.
CLASS_FROM = 19
# Each process has far more threads than core.priority.MOST_LONG, so that some are always free.
THREADS = 32
# A process is handed this many requests at once, so that the next is there when one ends. Those
# that take longer than this no longer count.
TURNS, TURN_SECONDS = 2, 0.15
# Reading an upload takes a whole core, so each process reads one at a time.
UPLOADS_AT_ONCE = 1
AHEAD_SECONDS = 0.1  # of computing for a request ahead, after which no further stop is begun
AHEAD_MOST_SECONDS = 0.2  # of computing, after which it is cut off
AHEAD_STOPS = 12
AHEAD_BYTES = 250_000  # of JSON, after which no further stop is begun
AHEAD_AT_ONCE = 2
# Nothing is answered ahead while requests have filled this share of the last few seconds.
BUSY_SHARE, BUSY_OVER_SECONDS = 0.5, 3
AHEAD_WEIGHT = 0.25  # A request ahead counts for this much, since it mostly waits for others.
BACKLOG = 2048
MOST_CONNECTIONS = 4096
SPARE_FILES = 64  # open files that connections must leave for everything else
KEEP_ALIVE_SECONDS = 30
STALLED_SECONDS = 60
BODY_ROOM = 256 * 2**20  # bytes, for all the large request bodies that are held at once
STATIC_ROOM = 32 * 2**20


def make_room_for_connections() -> int:
    """Raise the limit on open files as far as is needed and allowed. Returns how many fit."""
    if sys.platform == "win32":  # asyncio uses completion ports there, which have no such limit
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS + SPARE_FILES

    def limits() -> list[int]:
        found = resource.getrlimit(resource.RLIMIT_NOFILE)
        return [wanted if each == resource.RLIM_INFINITY else min(each, wanted) for each in found]

    soft, hard = limits()
    if soft < hard:
        with suppress(ValueError, OSError):  # macOS has a further limit, which it does not report
            kept = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, kept))
    allowed = limits()[0]
    return max(allowed - SPARE_FILES, allowed // 4)


def prepare_process() -> None:
    """Do once, before serving, what the first visitors would otherwise wait for."""
    from components.lessons.files import library
    from components.pages.catalogue import PAGES
    from components.server.callback import respond
    from core.data.datasets import BUNDLED, bundled

    library()  # reports faulty lesson files now, and not at the first visit
    for name in BUNDLED:
        bundled(name)
    for page in PAGES:
        respond({"page": page, "settings": {}})
    # The garbage collector must not touch the memory that workers share, or each gets a copy.
    gc.freeze()
    # A quick reply takes the interpreter's lock many times. Each wait for it must be short.
    sys.setswitchinterval(0.0005)

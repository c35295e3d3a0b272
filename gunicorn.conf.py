"""gunicorn's settings. It listens on 0.0.0.0:$PORT if PORT is set, and else on 127.0.0.1:8000."""

import gc
import os
import sys
from typing import Any

_cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

workers = int(os.environ.get("WEB_CONCURRENCY") or min(max(_cores, 2), 4))
# Threads let quick replies pass a slow one.
worker_class = "gthread"
threads = 6
keepalive = 30
preload_app = True  # workers share the libraries, the built-in data and the compressed files
worker_tmp_dir = "/dev/shm" if os.path.isdir("/dev/shm") else None  # the root may be read-only
control_socket_disable = True


def when_ready(server: Any) -> None:
    from components.serving import warm_up
    from components.teaching.lessons import library
    from core.datasets import BUNDLED, bundled

    warm_up(server.app.wsgi())
    library()
    for name in BUNDLED:
        bundled(name)
    gc.freeze()  # so that collecting garbage neither scans nor copies what the workers share
    # A quick reply takes the interpreter's lock many times. Each wait for it must be short.
    sys.setswitchinterval(0.0005)

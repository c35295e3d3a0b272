"""gunicorn's settings. It listens on 0.0.0.0:$PORT if PORT is set, and else on 127.0.0.1:8000."""

import os
import sys
from typing import Any

sys.path.insert(0, os.path.dirname(__file__))  # gunicorn reads this file before it obeys --chdir

from components.server import tuning

workers = int(os.environ.get("WEB_CONCURRENCY") or tuning.PROCESSES)
worker_class = "components.server.gunicorn_worker.FrontWorker"
backlog = tuning.BACKLOG
preload_app = True  # workers share the libraries, the built-in data and the compressed files
worker_tmp_dir = "/dev/shm" if os.path.isdir("/dev/shm") else None  # the root may be read-only
control_socket_disable = True


def when_ready(server: Any) -> None:
    from components.server.serving import warm_up

    warm_up(server.app.wsgi())
    tuning.prepare_process()

"""Real servers on loopback, for the browser tests, the checks and the benchmarks."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[1]
GUNICORN = [
    sys.executable,
    "-m",
    "gunicorn",
    "--bind",
    "127.0.0.1:{port}",
    "--graceful-timeout",
    "1",
]
SERVERS = {
    "descent-lab": [sys.executable, "cli.py", "--port", "{port}"],
    "gunicorn": [*GUNICORN, "app:server"],
}
CALLBACK = "api/view"  # under the app's prefix
AS_IN_THE_IMAGE = {"MALLOC_ARENA_MAX": "2", "OPENBLAS_NUM_THREADS": "1"}
fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def with_open_files(command, most, hard=False):
    """`command` under a limit on open files, which it can raise unless the limit is `hard`."""
    return ["sh", "-c", f'ulimit {"" if hard else "-S"} -n {most} && exec "$@"', "sh", *command]


def callback_body(page, settings, **more):
    """What the browser posts to the Dash callback."""
    return {"request": {"page": page, "settings": settings, **more}}


class Server:
    """Runs `command`, by default the app under gunicorn, for the length of a `with` block."""

    def __init__(
        self,
        command=SERVERS["gunicorn"],
        folder=ROOT,
        port=None,
        health="/healthz",
        **environment,
    ):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [str(part).replace("{port}", str(self.port)) for part in command]
        self.folder, self.health = folder, health
        self.environment = (
            os.environ | AS_IN_THE_IMAGE | {name: str(value) for name, value in environment.items()}
        )

    def start(self):
        quiet = self.environment | {"GUNICORN_CMD_ARGS": "--log-level error"}
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, env=quiet, stdout=subprocess.DEVNULL
        )
        for _ in range(900):
            if self.process.poll() is not None:
                break
            try:
                fetch(self.url + self.health, timeout=30).close()
                return self
            except OSError:
                time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"{self.command} did not start")

    def stop(self, *_):
        self.process.terminate()
        self.process.wait(30)

    __enter__, __exit__ = start, stop

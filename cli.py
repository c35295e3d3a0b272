"""The `descent-lab` command: serves the app on this computer, on any operating system."""

import argparse
import errno
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

ADDRESS_IN_USE = (errno.EADDRINUSE, 10048)  # the second is Windows' own number for it


@dataclass(frozen=True)
class Running:
    port: int
    urls: list[str]  # the one that others can most likely reach comes first
    is_alive: Callable[[], bool]
    stop: Callable[[], None]


class CannotListen(OSError):
    """The address or port cannot be used."""


def start(host: str = "127.0.0.1", port: int = 8050, app: "Flask | None" = None) -> Running:
    """Serve from a background thread, until `stop()` or the end of the program.

    Port 0 picks a free one. Requests can be sent as soon as this returns.
    """
    # Installed, this folder is the package `descent_lab`; its modules import each other by name.
    if (folder := str(Path(__file__).parent)) not in sys.path:
        sys.path.insert(0, folder)
    from components.server import tuning

    # Listening comes before the slow imports, so that a port in use is reported at once.
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=tuning.BACKLOG)
    except OSError as error:
        raise CannotListen(error.errno, error.strerror) from None
    port = listener.getsockname()[1]

    from components.server.addresses import network_addresses
    from components.server.config import CONFIG
    from components.server.connections import Server
    from components.server.front import Front
    from components.server.serving import warm_up

    if app is None:
        from app import app as dash_app

        app = dash_app.server
    warm_up(app)
    tuning.prepare_process()
    server = Server(Front(app, tuning.PROCESSES - 1), [listener], access_log=False)
    thread = threading.Thread(target=server.run, name="Descent Lab", daemon=True)
    thread.start()

    def stop() -> None:
        server.should_exit = True
        thread.join()

    hosts = [f"[{host}]" if ":" in host else host]
    if host == "0.0.0.0":
        hosts = [*network_addresses(), "127.0.0.1"]
    urls = [f"http://{each}:{port}{CONFIG.prefix}" for each in hosts]
    return Running(port, urls, thread.is_alive, stop)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def main(app: "Flask | None" = None) -> None:
    parser = argparse.ArgumentParser(prog="descent-lab", description="Serve Descent Lab.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets a room connect (default: %(default)s)"
    )
    parser.add_argument("--port", type=_port, default=8050, help="default: %(default)s")
    parser.add_argument("--lessons", metavar="FOLDER", help="add your own lesson files")
    arguments = parser.parse_args()
    host, port = arguments.host, arguments.port
    if arguments.lessons:
        os.environ["DESCENT_LAB_LESSONS"] = arguments.lessons
    try:
        running = start(host, port, app)
    except CannotListen as error:
        if error.errno in ADDRESS_IN_USE:
            sys.exit(f"Port {port} is already in use. Choose another, as in --port {port + 1}.")
        sys.exit(f"Descent Lab cannot listen on {host}, port {port}: {error.strerror}.")
    with suppress(KeyboardInterrupt):
        print(f"Descent Lab is at {running.urls[0]}")
        for url in running.urls[1:]:
            print(f"It is also at {url}")
        print("Press Ctrl+C to stop.", flush=True)
        while running.is_alive():
            time.sleep(0.5)  # on Windows, Ctrl+C does not interrupt a wait for a thread
        sys.exit("The server has stopped unexpectedly.")
    with suppress(KeyboardInterrupt):
        running.stop()


if __name__ == "__main__":
    main()

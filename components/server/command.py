"""The command line that `descent-lab`, `python cli.py` and `python app.py` share."""

import argparse
import errno
import ipaddress
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from components.server.background import CannotListen, listen, serve, urls_of

if TYPE_CHECKING:
    from flask import Flask

ADDRESS_IN_USE = (errno.EADDRINUSE, 10048)  # the second is Windows' own number for it


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_arguments(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="descent-lab", description="Serve Descent Lab.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets a room connect (default: %(default)s)"
    )
    parser.add_argument("--port", type=_port, default=8050, help="default: %(default)s")
    parser.add_argument("--lessons", metavar="FOLDER", help="add your own lesson files")
    parser.add_argument(
        "--debug", action="store_true", help="reload when the code changes, and show tracebacks"
    )
    arguments = parser.parse_args(words)
    if arguments.debug and not _is_loopback(arguments.host):
        parser.error(
            f"--debug shows the code to every visitor, so it cannot be used with --host "
            f"{arguments.host}. Leave out one of the two."
        )
    return arguments


def _announce(urls: list[str]) -> None:
    print(f"Descent Lab is at {urls[0]}")
    for url in urls[1:]:
        print(f"It is also at {url}")
    print("Press Ctrl+C to stop.", flush=True)


def run(load_app: "Callable[[], Flask]") -> None:
    arguments = read_arguments(sys.argv[1:])
    host, port = arguments.host, arguments.port
    if arguments.lessons:
        os.environ["DESCENT_LAB_LESSONS"] = arguments.lessons
    try:
        listener = listen(host, port)
    except CannotListen as error:
        if error.errno in ADDRESS_IN_USE:
            sys.exit(f"Port {port} is already in use. Choose another, as in --port {port + 1}.")
        sys.exit(f"Descent Lab cannot listen on {host}, port {port}: {error.strerror}.")
    if arguments.debug:
        from components.server.debug import restart_on_changes

        port = listener.getsockname()[1]
        listener.close()  # each new server listens for itself
        with suppress(KeyboardInterrupt):
            _announce(urls_of(host, port))
            restart_on_changes(host, port)
        return
    running = serve(listener, host, load_app())
    with suppress(KeyboardInterrupt):
        _announce(running.urls)
        while running.is_alive():
            time.sleep(0.5)  # on Windows, Ctrl+C does not interrupt a wait for a thread
        sys.exit("The server has stopped unexpectedly.")
    with suppress(KeyboardInterrupt):
        running.stop()

"""The `descent-lab` command: serves the app on this computer, on any operating system."""

import argparse
import errno
import logging
import os
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

ADDRESS_IN_USE = (errno.EADDRINUSE, 10048)  # the second is Windows' own number for it


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno in ADDRESS_IN_USE:
            sys.exit(f"Port {port} is already in use. Choose another, as in --port {port + 1}.")
        sys.exit(f"Descent Lab cannot listen on {host}, port {port}: {error.strerror}.")


def _network_addresses() -> list[str]:
    """This computer's IPv4 addresses that others can reach."""
    import psutil

    found = (entry for card in psutil.net_if_addrs().values() for entry in card)
    return [
        entry.address
        for entry in found
        if entry.family == socket.AF_INET and not entry.address.startswith(("127.", "169.254."))
    ]


def main(server: "Flask | None" = None) -> None:
    parser = argparse.ArgumentParser(prog="descent-lab", description="Serve Descent Lab.")
    parser.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 lets a room connect (default: %(default)s)"
    )
    parser.add_argument("--port", type=_port, default=8050, help="default: %(default)s")
    parser.add_argument("--lessons", metavar="FOLDER", help="add your own lesson files")
    arguments = parser.parse_args()
    listener = _listen(arguments.host, arguments.port)

    # Installed, this folder is the package `descent_lab`; its modules import each other by name.
    sys.path.insert(0, str(Path(__file__).parent))
    from waitress import serve

    from components.config import CONFIG
    from components.serving import warm_up
    from components.teaching import lessons

    if server is None:
        import app

        server = app.server
    if arguments.lessons:
        os.environ[lessons.FOLDER_VARIABLE] = arguments.lessons
    warm_up(server)
    lessons.library()  # reports faulty files now, and not at the first visit
    hosts = [f"[{arguments.host}]" if ":" in arguments.host else arguments.host]
    if arguments.host == "0.0.0.0":
        hosts = ["127.0.0.1", *_network_addresses()]
    for host in hosts:
        print(f"Descent Lab is at http://{host}:{listener.getsockname()[1]}{CONFIG.prefix}")
    print("Press Ctrl+C to stop.", flush=True)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no fault
    serve(
        server,
        sockets=[listener],
        threads=6,
        connection_limit=500,
        max_request_body_size=32 * 2**20,
        ident="Descent Lab",
    )


if __name__ == "__main__":
    main()

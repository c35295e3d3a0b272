"""The command line that `descent-lab`, `python cli.py` and `python app.py` share."""

import argparse
import errno
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from components.server.background import CannotListen, is_loopback, listen, serve, urls_of

if TYPE_CHECKING:
    from flask import Flask

ADDRESS_IN_USE = (errno.EADDRINUSE, 10048)  # the second is Windows' own number for it


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port number from 0 to 65535")
    return int(text)


def _check(arguments: argparse.Namespace) -> None:
    from components.lessons.check import check
    from core.notation import count

    lessons, faults = check(arguments.folder)
    # A Windows pipe cannot hold every letter that a lesson may have.
    encoding = sys.stdout.encoding or "utf-8"
    for fault in faults:
        print(fault.encode(encoding, "replace").decode(encoding))
    print(f"Checked {count(lessons, 'lesson')}, and found {count(len(faults), 'fault')}.")
    if faults:
        sys.exit(1)


def _publish(arguments: argparse.Namespace) -> None:
    from components.static.site_command import publish_and_report

    publish_and_report(arguments.folder)


def _save(arguments: argparse.Namespace) -> None:
    from components.static.page_command import save

    save(arguments.link, arguments.free, arguments.out)


@dataclass(frozen=True)
class Subcommand:
    help: str
    arguments: dict[str, dict[str, Any]]  # each one's name, and its options for argparse
    run: Callable[[argparse.Namespace], None]


SUBCOMMANDS = {
    "check": Subcommand(
        "run every step of a folder's lessons, and name each fault",
        {"folder": {"metavar": "FOLDER", "type": Path, "help": "a folder of lessons, or one file"}},
        _check,
    ),
    "publish": Subcommand(
        "write the lessons as a static site, which needs no server",
        {
            "folder": {"metavar": "FOLDER", "type": Path, "help": "new, empty, or the last site"},
            "--lessons": {
                "metavar": "MINE",
                "default": argparse.SUPPRESS,  # so that it may also come before the command
                "help": "a folder of your own lessons, whose data is published with them",
            },
        },
        _publish,
    ),
    "save": Subcommand(
        "write one view as an HTML file that needs no server",
        {
            "link": {"metavar": "LINK", "help": "a link from Share, in quotes"},
            "--free": {"default": "", "help": "up to three controls, such as rate,batch"},
            "--out": {"type": Path, "default": "page.html", "help": "default: %(default)s"},
        },
        _save,
    ),
}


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
    commands = parser.add_subparsers(dest="command", title="instead of serving")
    for name, command in SUBCOMMANDS.items():
        own = commands.add_parser(name, help=command.help, description=command.help)
        for argument, options in command.arguments.items():
            own.add_argument(argument, **options)
    arguments = parser.parse_args(words)
    if arguments.debug and not is_loopback(arguments.host):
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


def run(load_app: Callable[[], Flask]) -> None:
    arguments = read_arguments(sys.argv[1:])
    if arguments.lessons:
        os.environ["DESCENT_LAB_LESSONS"] = arguments.lessons
    if arguments.command:
        SUBCOMMANDS[arguments.command].run(arguments)
        return
    host, port = arguments.host, arguments.port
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

"""The `descent-lab` command: serves the app on this computer, on any operating system."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

# Installed, this folder is the package `descent_lab`, but the app imports `core` and `components`
# by those names.
if (_folder := str(Path(__file__).parent)) not in sys.path:
    sys.path.insert(0, _folder)

from components.server.background import CannotListen, Running, listen, serve
from components.server.command import run

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["CannotListen", "Running", "main", "start"]


def _load_app() -> Flask:
    from app import server

    return server


def start(host: str = "127.0.0.1", port: int = 8050, app: Flask | None = None) -> Running:
    """Serve from a background thread, until `stop()` or the end of the program.

    Port 0 picks a free one. Requests can be sent as soon as this returns.
    """
    return serve(listen(host, port), host, app or _load_app())


def main() -> None:
    run(_load_app)


if __name__ == "__main__":
    main()

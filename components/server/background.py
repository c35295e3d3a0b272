"""Serves the app from a background thread of this process."""

import ipaddress
import socket
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from components.server import tuning

if TYPE_CHECKING:
    from flask import Flask


@dataclass(frozen=True)
class Running:
    port: int
    urls: list[str]  # the one that others can most likely reach comes first
    is_alive: Callable[[], bool]
    stop: Callable[[], None]


class CannotListen(OSError):
    """The address or port cannot be used."""


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def listen(host: str, port: int) -> socket.socket:
    """Call this before the slow imports, so that a port in use is reported at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=tuning.BACKLOG)
    except OSError as error:
        raise CannotListen(error.errno, error.strerror) from None


def urls_of(host: str, port: int) -> list[str]:
    from components.server.addresses import network_addresses
    from components.server.config import CONFIG

    hosts = [f"[{host}]" if ":" in host else host]
    if host == "0.0.0.0":
        hosts = [*network_addresses(), "127.0.0.1"]
    return [f"http://{each}:{port}{CONFIG.prefix}" for each in hosts]


def serve(
    listener: socket.socket, host: str, app: Flask, processes: int = tuning.PROCESSES
) -> Running:
    """Serve until `stop()` or the end of the program. Requests can be sent once this returns."""
    from components.server.connections import Server
    from components.server.front import Front
    from components.server.serving import warm_up

    warm_up(app)
    tuning.prepare_process()
    port = listener.getsockname()[1]
    # Further processes take seconds to start, so in a room the instructor's own visit starts them.
    class_from = tuning.CLASS_FROM if is_loopback(host) else 0
    server = Server(Front(app, processes), [listener], class_from, access_log=False)
    thread = threading.Thread(target=server.run, name="Descent Lab", daemon=True)
    thread.start()

    def stop() -> None:
        server.should_exit = True
        thread.join()

    return Running(port, urls_of(host, port), thread.is_alive, stop)

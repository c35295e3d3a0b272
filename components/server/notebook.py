"""The process that serves a notebook. It takes requests from `show` through a pipe."""

import os
import pickle
import sys
import threading
import time
from contextlib import suppress

from components.server.background import listen, serve
from components.server.workers import open_replies, write_message

HOST = "127.0.0.1"


def _end_with(kernel: int) -> None:
    """The pipe alone is no proof of life, since a process that the kernel forked keeps it open."""
    while os.getppid() == kernel:
        time.sleep(0.5)
    os._exit(0)


def main(kernel: int) -> None:
    replies = open_replies()
    if sys.platform != "win32":  # Windows does not fork, and its parent may be a launcher
        threading.Thread(target=_end_with, args=[kernel], daemon=True).start()
    listener = listen(HOST, 0)
    port = listener.getsockname()[1]
    # On JupyterHub the browser reaches this port through jupyter-server-proxy.
    hub = os.environ.get("JUPYTERHUB_SERVICE_PREFIX")
    os.environ["DESCENT_LAB_PREFIX"] = f"{hub.rstrip('/')}/proxy/absolute/{port}" if hub else ""
    os.environ["DESCENT_LAB_FRAME_ANCESTORS"] = ""

    # The app reads its environment when it is imported.
    from app import server
    from components.server.notebook_link import checked_link
    from core.errors import InputError

    serve(listener, HOST, server, processes=0)  # only this process holds the frames
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            try:
                write_message(replies, {"port": port, "path": checked_link(*request)})
            except InputError as error:
                write_message(replies, {"refusal": str(error)})
    os._exit(0)

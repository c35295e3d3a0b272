"""`--debug`: restarts the server when a file changes, reloads the page, and shows tracebacks.

This file imports nothing of the app until it is ready to show why that failed.
"""

import html
import logging
import os
import secrets
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from flask import Flask, Response, jsonify
from werkzeug.serving import make_server

ROOT = Path(__file__).parents[2]
WATCHED = ("*.py", "core/**/*.py", "components/**/*.py", "assets/**/*.*", "lessons/*.toml")
LOOK_SECONDS = 0.3
THIS_START = secrets.token_hex(8)
RELOAD_SCRIPT = f"""setInterval(async () => {{
  const reply = await fetch("/_debug/start").catch(() => null);
  if (reply?.ok && (await reply.text()) !== "{THIS_START}") location.reload();
}}, 500);"""
ADDED_TO_PAGE = (
    "<style>pre.traceback { flex: 1 1 100%; max-height: 50vh; overflow: auto; font-size: 12px;"
    ' white-space: pre-wrap }</style><script src="/_debug/reload.js"></script>'
)


def _modification_times() -> dict[Path, int]:
    paths = [path for pattern in WATCHED for path in ROOT.glob(pattern)]
    if lessons := os.environ.get("DESCENT_LAB_LESSONS"):
        paths += Path(lessons).glob("*.toml")
    times = {}
    for path in paths:
        with suppress(OSError):  # an editor may be replacing the file just now
            times[path] = path.stat().st_mtime_ns
    return times


def restart_on_changes(host: str, port: int) -> None:
    """Keep a server running on today's files, until Ctrl+C.

    Werkzeug's own reloader ends at the first file that cannot be imported.
    """
    start = f"import sys; sys.path.insert(0, sys.argv[1]); import {__name__} as debug"
    # Python's cached bytecode misses an edit of equal length within one second, so -B writes none.
    command = [sys.executable, "-P", "-B", "-c", f"{start}; debug.serve({host!r}, {port})", ROOT]
    while True:
        times = _modification_times()
        # Leaving the block closes the pipe, which ends the server.
        with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE):
            while _modification_times() == times:
                time.sleep(LOOK_SECONDS)
        print("A file has changed. Restarting.", flush=True)


def _app_or_traceback() -> Flask:
    try:
        from app import server
    except Exception:
        traceback.print_exc()
        page = (
            "<!DOCTYPE html><title>Descent Lab could not start</title>"
            f"<body><pre>{html.escape(traceback.format_exc())}</pre></body>"
        )
        broken = Flask(__name__)
        broken.register_error_handler(404, lambda _: (page, 500))
        return broken
    return server


def add_debugging(server: Flask) -> None:
    server.config["SHOW_TRACEBACKS"] = True
    server.add_url_rule("/_debug/start", "start", lambda: THIS_START)
    server.add_url_rule(
        "/_debug/reload.js", "reload", lambda: Response(RELOAD_SCRIPT, mimetype="text/javascript")
    )

    @server.errorhandler(500)
    def show_traceback(_: Exception) -> tuple[Response, int]:
        # The page shows the message of a refusal, whereas after a 500 it would only ask again.
        return jsonify(message=traceback.format_exc()), 400

    @server.after_request
    def add_reloading(response: Response) -> Response:
        if response.mimetype == "text/html":
            page = response.get_data(as_text=True)
            response.set_data(page.replace("</body>", f"{ADDED_TO_PAGE}</body>"))
        return response


def serve(host: str, port: int) -> None:
    """The main function of the server's process. It ends when its parent closes the pipe."""

    def run() -> None:
        server = _app_or_traceback()
        add_debugging(server)
        logging.getLogger("werkzeug").setLevel(logging.WARNING)
        make_server(host, port, server, threaded=True).serve_forever()

    threading.Thread(target=run, daemon=True).start()
    with suppress(KeyboardInterrupt):
        sys.stdin.read()
    os._exit(0)

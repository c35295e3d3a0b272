"""`show`, which opens the app in a notebook cell.

The server is a child process (components/server/notebook.py). It needs the names `core`, `app` and
`components`, and it tunes threads and the garbage collector, none of which may touch the kernel.
"""

import html
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

# mypy reads this folder as the top level, and not as the package that it is once installed.
from .core.data.frames import typed_frame  # type: ignore[import-not-found]
from .core.errors import InputError  # type: ignore[import-not-found]


class _Server:
    """Starts when it is first asked, and ends when this process does."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        # Interrupting a cell does not stop this thread, so no message is ever left half sent.
        self._thread = ThreadPoolExecutor(1)

    def ask(self, *request: object) -> dict[str, Any]:
        return self._thread.submit(self._exchange, pickle.dumps(request)).result()

    def _exchange(self, request: bytes) -> dict[str, Any]:
        if self._child is None or self._child.poll() is not None:
            start = "import sys; sys.path.insert(0, sys.argv[1]); import components.server.notebook"
            folder = str(Path(__file__).parent)
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", f"{start} as n; n.main({os.getpid()})", folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Jupyter interrupts the kernel's whole process group
            )
        assert self._child.stdin and self._child.stdout
        try:
            self._child.stdin.write(request)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except OSError, EOFError:
            raise RuntimeError(
                f"Descent Lab's server ended with status {self._child.wait()}. Run `descent-lab` "
                "in a terminal to see why."
            ) from None


_SERVER = _Server()


def _as_text(value: object) -> str:
    """A setting as a link writes it."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, list | tuple) and not any(isinstance(v, list | tuple) for v in value):
        return ",".join(map(_as_text, value))
    return json.dumps(value) if isinstance(value, list | tuple | dict) else str(value)


def show(
    frame: pd.DataFrame | None = None,
    *,
    x: str | None = None,
    y: str | None = None,
    page: str = "descent",
    height: int = 720,
    **settings: object,
) -> None:
    """Open the app in the cell's output, as in `show(cars, x="weight", y="mpg", rate=0.01)`.

    Args:
        frame: The data. It is copied to the server's memory, and never written to disk.
        x, y: Names of columns of numbers or dates. Left out, they are chosen as for a file.
        page: "descent", "overfitting", "validation", "features", "cost" or "data".
        height: The height of the output, in pixels.
        settings: Any setting of a link (docs/links.md). Write `lambda` as `lambda_`.

    Raises:
        InputError: The frame, a column or a setting cannot be used.
    """
    if not isinstance(height, int) or height < 1:
        raise InputError(f"The height must be a whole number of pixels, not {height!r}.")
    given = {"x": x, "y": y, **settings}
    texts = {name.rstrip("_"): _as_text(v) for name, v in given.items() if v is not None}
    reply = _SERVER.ask(str(page), texts, None if frame is None else typed_frame(frame))
    if "refusal" in reply:
        raise InputError(reply["refusal"])
    _display(reply["port"], reply["path"], height)


def _display(port: int, path: str, height: int) -> None:
    url = path if "JUPYTERHUB_SERVICE_PREFIX" in os.environ else f"http://127.0.0.1:{port}{path}"
    words = f"Descent Lab is at {url}"
    if "google.colab" in sys.modules:
        from google.colab import output

        output.serve_kernel_port_as_iframe(port, path=path, width="100%", height=height)
    elif "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        from IPython.display import display

        iframe = (
            f'<iframe src="{html.escape(url)}" title="Descent Lab" width="100%" height="{height}" '
            'style="border: 0" allow="fullscreen; clipboard-write"></iframe>'
        )
        display({"text/html": iframe, "text/plain": words}, raw=True)
    else:
        print(words)

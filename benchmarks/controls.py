"""Every control of every view, in CPU time through the callback with nothing cached for it."""

import time

from app import server
from benchmarks.changes import UNTIMED, other_values
from benchmarks.report import row
from tests.servers import CALLBACK, callback_body

VIEWS = [
    ("/", {}),
    ("/", {"compare": "optimizers", "chart": "rates", "at": "5"}),
    *(("/overfitting", {"view": view}) for view in ("fit", "samples", "more", "penalty")),
    *(("/validation", {"view": view}) for view in ("folds", "stability", "final")),
    ("/validation", {"tune": "ridge"}),
    ("/features", {}),
    ("/cost", {"view": "methods"}),
    ("/cost", {"view": "batches"}),
    ("/data", {}),
]


def timed(client, page, settings):
    began = time.process_time()
    response = client.post(f"/{CALLBACK}", json=callback_body(page, settings))
    return 1000 * (time.process_time() - began), response.json


def main():
    client = server.test_client()
    for data in ("mpg", "houses-all"):
        row(f"\n{data}: milliseconds", "opening", "median", "slowest")
        for page, settings in VIEWS:
            opening, reply = timed(client, page, settings | {"data": data})
            times = sorted(
                (timed(client, page, settings | {"data": data, name: value})[0], f"{name}={value}")
                for name, control in reply["controls"].items()
                if name not in UNTIMED and name not in settings
                for value in other_values(page, name, control)
            ) or [(opening, "")]
            title = f"{page} {' '.join(settings.values())}"
            row(title, opening, times[len(times) // 2][0], times[-1][0], f"  {times[-1][1]}")

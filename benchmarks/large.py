"""Every page on an upload of 500,000 rows, under gunicorn, with the worker's peak memory."""

import json
import tempfile
import time
from pathlib import Path
from urllib.request import Request

import numpy as np
import pandas as pd
import psutil

from benchmarks.report import row
from tests.servers import Server, callback_body, fetch

VIEWS = [
    ("/data", {}, {"y": "b"}),
    ("/", {}, {"rate": "0.001"}),
    ("/", {"degree": "10"}, {"rate": "0.000001"}),
    *(("/overfitting", {"view": view}, {"degree": "14"}) for view in ("fit", "samples", "more")),
    ("/overfitting", {"view": "penalty"}, {"lambda": "0.1"}),
    *(("/validation", {"method": method}, {"degree": "7"}) for method in ("kfold", "loo")),
    ("/validation", {"view": "final"}, {"degree": "7"}),
    ("/features", {"terms": '[["powers","a",3],["onehot","kind","p"]]'}, {"plot": "residuals"}),
    ("/cost", {"view": "batches"}, {"b": "500"}),
]


def table(rows=500_000):
    random = np.random.default_rng(0)
    a = random.lognormal(3, 0.5, rows)
    columns = {
        "a": a,
        "b": random.normal(size=rows),
        "kind": random.choice(list("pqrst"), rows),
        "c": random.random(rows),
    }
    return (
        pd.DataFrame(columns | {"y": np.sqrt(a) + random.normal(size=rows)})
        .to_csv(index=False, float_format="%.7f")
        .encode()
    )


def post(url, data, **headers):
    began = time.perf_counter()
    reply = json.load(fetch(Request(url, data, {"Content-Type": "application/json", **headers})))
    return 1000 * (time.perf_counter() - began), reply


def peak_megabytes(server):
    """Since the last call. Linux only."""
    folder = Path(f"/proc/{psutil.Process(server.process.pid).children()[0].pid}")
    peak = next(line for line in (folder / "status").read_text().splitlines() if "VmHWM" in line)
    (folder / "clear_refs").write_text("5")
    return int(peak.split()[1]) / 1000


def main():
    data = table()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(DESCENT_LAB_UPLOADS=folder, WEB_CONCURRENCY=1) as server,
    ):

        def ask(page, settings, **more):
            body = json.dumps(
                callback_body(page, settings | {"data": "upload", "file": sent["key"]}, **more)
            )
            took, reply = post(f"{server.url}/_dash-update-component", body.encode())
            reply = reply["response"]["reply"]["data"]
            assert not reply["notices"] and not reply["complaints"], reply
            return took, {name: card.get("key") for name, card in reply["cards"].items()}

        row("500,000 rows", "opening ms", "change ms", "peak MB")
        took, sent = post(f"{server.url}/upload", data, **{"X-File-Name": "large.csv"})
        row(f"upload of {len(data) / 1e6:.0f} MB", took, "", peak_megabytes(server))
        for page, settings, change in VIEWS:
            opening, have = ask(page, settings)
            title = f"{page} {' '.join(settings.values())[:24]}, then {next(iter(change))}"
            row(title, opening, ask(page, settings | change, have=have)[0], peak_megabytes(server))

"""Every page on an upload of 500,000 rows, under gunicorn, with the worker's peak memory.

Then later visits to the uploads that are hardest to keep, in turn. Two servers that share a folder
stand for two workers.
"""

import json
import tempfile
import time
from pathlib import Path
from urllib.request import Request

import numpy as np
import pandas as pd
import psutil

from benchmarks.report import row
from tests.servers import CALLBACK, Server, callback_body, fetch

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


def awkward_files():
    random = np.random.default_rng(0)

    def ids(rows, columns):
        names = {f"id{k}": [f"g{n:05x}" for n in random.permutation(rows)] for k in range(columns)}
        return pd.DataFrame(names | {name: random.integers(10, size=rows) for name in "xy"})

    frames = {
        "six id columns": ids(500_000, 6),
        "three id columns": ids(500_000, 3),
        "three other id columns": ids(500_000, 3),
        "500 columns": pd.DataFrame(random.integers(10, size=(26_000, 500))).add_prefix("c"),
        "26 columns": pd.DataFrame(random.integers(10, size=(499_000, 26))).add_prefix("c"),
    }
    return {name: frame.to_csv(index=False).encode() for name, frame in frames.items()}


def post(url, data, **headers):
    began = time.perf_counter()
    reply = fetch(Request(url, data, {"Content-Type": "application/json", **headers})).read()
    return 1000 * (time.perf_counter() - began), reply


def peak_megabytes(server):
    """Since the last call. Linux only."""
    folder = Path(f"/proc/{psutil.Process(server.process.pid).children()[0].pid}")
    peak = next(line for line in (folder / "status").read_text().splitlines() if "VmHWM" in line)
    (folder / "clear_refs").write_text("5")
    return int(peak.split()[1]) / 1000


def upload(server, data):
    took, sent = post(f"{server.url}/upload", data, **{"X-File-Name": "large.csv"})
    return took, {"data": "upload", "file": json.loads(sent)["key"]}


def ask(server, page, settings, **more):
    body = json.dumps(callback_body(page, settings, **more))
    took, sent = post(f"{server.url}/{CALLBACK}", body.encode())
    reply = json.loads(sent)
    assert not reply["notices"] and not reply["complaints"], reply
    return took, {name: card.get("key") for name, card in reply["cards"].items()}


def every_page(server):
    data = table()
    row("500,000 rows", "opening ms", "change ms", "peak MB")
    took, file = upload(server, data)
    row(f"upload of {len(data) / 1e6:.0f} MB", took, "", peak_megabytes(server))
    for page, settings, change in VIEWS:
        opening, have = ask(server, page, file | settings)
        changing, _ = ask(server, page, file | settings | change, have=have)
        title = f"{page} {' '.join(settings.values())[:24]}, then {next(iter(change))}"
        row(title, opening, changing, peak_megabytes(server))
    script = {"page": "/", "settings": file, "kind": "script", "library": "numpy"}
    took, _ = post(f"{server.url}/export", json.dumps(script).encode())
    row("the Descent script", took, "", peak_megabytes(server))


def second_visits(server, other):
    """The target for a second visit is 100 ms. Every file is visited between the two."""
    sent = {
        f"{name}, {len(data) / 1e6:.0f} MB": upload(server, data)
        for name, data in awkward_files().items()
    }
    for name, (took, _) in sent.items():
        row(f"upload of {name}", took)
    ask(other, "/data", {})
    for page in ("/data", "/", "/overfitting", "/validation", "/features"):
        row(page, "first ms", "second ms", "other worker")
        rounds = [
            [ask(worker, page, file)[0] for _, file in sent.values()]
            for worker in (server, server, other)
        ]
        for name, *times in zip(sent, *rounds, strict=True):
            row(name, *times)


def main():
    with tempfile.TemporaryDirectory() as folder:
        settings = {"DESCENT_LAB_UPLOADS": folder, "WEB_CONCURRENCY": 1}
        with Server(**settings) as server:
            every_page(server)
        with Server(**settings) as server, Server(**settings) as other:
            second_visits(server, other)

"""Processor time for a move of the rate slider, with each loss and with many runs at once."""

import statistics
import time
from itertools import count
from urllib.parse import parse_qsl

from threadpoolctl import threadpool_limits

from benchmarks.report import row
from components.inputs.uploaded import store
from components.static.recording import finished
from core.data.datasets import bundled

SIX = "compare=optimizers&race=gd,momentum,nesterov,adagrad,rmsprop,adam"
LOSSES = ("loss=mse", "loss=mae", "loss=huber", "penalty=ridge", "penalty=lasso")
MANY = {
    "three optimisers, Which rate?": "compare=optimizers&chart=rates",
    "three optimisers, Which rate?, 20,000 steps": "compare=optimizers&chart=rates&steps=20000",
    "six optimisers, Which rate?": f"{SIX}&chart=rates",
    "six optimisers, Which rate?, 2,000 steps": f"{SIX}&chart=rates&steps=2000",
    "six optimisers, Which rate?, 20,000 steps": f"{SIX}&chart=rates&steps=20000",
    "six optimisers, 20,000 steps": f"{SIX}&steps=20000",
    "six optimisers, 20,000 steps, batches of 8": f"{SIX}&steps=20000&batch=8",
    "six optimisers, 20,000 steps, Rosenbrock": f"{SIX}&steps=20000&data=rosenbrock",
}
_fresh = count(1)


def milliseconds(link, moved="rate", repeats=15):
    """The median for a value that no cache has seen, once the browser has drawn the figures."""
    settings, times = dict(parse_qsl(link)), []
    reply = finished("/", settings)
    drawn = {name: card["key"] for name, card in reply["cards"].items() if "key" in card}
    usual = reply["controls"][moved]["value"].split(",")
    for _ in range(repeats):
        changed = {
            moved: ",".join(
                repr((float(each) or 0.01) * (1 - next(_fresh) / 1e4)) for each in usual
            )
        }
        began = time.process_time()
        reply = finished("/", settings | {"own": "1"} | changed, drawn)
        times.append(1000 * (time.process_time() - began))
        assert not reply.get("blocked") and not reply["complaints"], link
    return statistics.median(times)


def _large_classes():
    """A link to an upload of every house, and whether its price is above the median."""
    frame = bundled("houses-all").frame
    frame = frame[["sqft_living"]].assign(dear=(frame.price > frame.price.median()) * 1)
    key, _ = store().put(frame.to_csv(index=False).encode(), "dear.csv")
    return f"data=upload&file={key}&x=sqft_living&y=dear&loss=log"


def many_runs():
    row("\nmilliseconds", "new runs")
    for name, link in MANY.items():
        row(name, milliseconds(link, "start", 5))  # A new rate would reuse the sweep over rates.


def main():
    threadpool_limits(1)
    row("rate slider, milliseconds", "time", "× MSE")
    for data, classes in (("", "data=blobs"), ("data=houses-all&", _large_classes())):
        links = {data + loss: data + loss for loss in LOSSES} | {f"{data}loss=log": classes}
        times = {name: milliseconds(link) for name, link in links.items()}
        for name, each in times.items():
            row(name, each, each / times[data + LOSSES[0]])
    many_runs()

"""Timing a function, and printing rows of results."""

import statistics
import time

RUNS = 3


def milliseconds(work, repeats=15):
    """The median, after one call to warm up."""
    work()
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def yardstick():
    """Milliseconds for a fixed loop, which tell a slow machine from slow code."""
    return milliseconds(lambda: sum(k * k for k in range(1_000_000)), repeats=3)


def row(name, *cells, width=12):
    texts = (
        f"{cell:,.{2 if abs(cell) < 10 else 0}f}" if isinstance(cell, float) else str(cell)
        for cell in cells
    )
    print(f"{name:<58}" + "".join(f"{text:>{width}}" for text in texts), flush=True)


def spread(values, unit=""):
    """The median, and the range in brackets."""
    middle = statistics.median(values)
    digits = 1 if abs(middle) < 20 else 0
    return f"{middle:,.{digits}f}{unit} ({min(values):,.{digits}f}–{max(values):,.{digits}f})"


def ratio(ours, baseline, more_is_better):
    return ours / baseline if more_is_better else baseline / ours


def compare(name, ours, baseline, more_is_better=False):
    row(name, float(ours), float(baseline), f"{ratio(ours, baseline, more_is_better):.1f}×")

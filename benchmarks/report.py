"""Timing a function, and printing rows of results."""

import statistics
import time


def milliseconds(work, repeats=15):
    """The median, after one call to warm up."""
    work()
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def row(name, *cells):
    texts = (
        f"{cell:,.{2 if abs(cell) < 10 else 0}f}" if isinstance(cell, float) else str(cell)
        for cell in cells
    )
    print(f"{name:<58}" + "".join(f"{text:>12}" for text in texts), flush=True)


def compare(name, ours, baseline, more_is_better=False):
    ratio = ours / max(baseline, 1e-9) if more_is_better else baseline / ours
    row(name, float(ours), float(baseline), f"{ratio:.1f}×")

"""What the three ways of fitting cost: counted operations, and measured seconds."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.optimize import brentq

from ..arrays import Floats
from ..descent.loop import updates
from ..descent.optimizers import gd
from ..least_squares import batch_gradient

METHODS = ("normal", "batch", "mini")

# What one measurement may use.
MOST_OPERATIONS, MOST_NUMBERS, MOST_STEPS = 2e8, 2e6, 5000


@dataclass(frozen=True)
class Job:
    rows: float
    features: float
    batch: float
    steps: float

    def operations(self, method: str) -> Floats:
        n, d, steps = self.rows, self.features, self.steps
        counts = {
            "normal": n * d**2 + d**3,
            "batch": steps * n * d,
            "mini": steps * np.minimum(self.batch, n) * d,
        }
        return np.asarray(counts[method], float)

    def along(self, field: str, values: Floats | float) -> Job:
        return replace(self, **{field: values})  # type: ignore[arg-type]


def crossings(job: Job, field: str, span: tuple[float, float]) -> list[tuple[str, float]]:
    """Where, as one field varies, a kind of descent costs the same as the normal equation."""
    found = []
    for method in METHODS[1:]:

        def gap(power: Floats, method: str = method) -> Floats:
            varied = job.along(field, 10.0**power)
            return np.log(varied.operations(method) / varied.operations("normal")) + 0 * power

        powers = np.log10(np.geomspace(*span, 200))
        for at in np.flatnonzero(np.diff(gap(powers) > 0)):
            found.append((method, 10 ** brentq(gap, powers[at], powers[at + 1])))
    return found


def measurable(job: Job, method: str) -> bool:
    small = job.features * max(job.rows, job.features) <= MOST_NUMBERS
    quick = job.operations(method) <= MOST_OPERATIONS * (10 if method == "normal" else 1)
    return bool(small and quick and (method == "normal" or job.steps <= MOST_STEPS))


def measure(job: Job, method: str) -> float:
    """Seconds for one fit to random data, done the way the operation counts assume."""
    n, d, steps = round(job.rows), round(job.features), round(job.steps)
    size = n if method == "batch" else min(round(job.batch), n)
    rows = np.random.default_rng(0).random((n, d + 1)) - 0.5

    def solve() -> None:
        X, y = rows[:, :-1], rows[:, -1]
        # The ridge of 1 keeps it solvable with fewer rows than features, at no cost worth counting.
        np.linalg.solve(X.T @ X + np.eye(d), X.T @ y)

    def descend() -> None:
        starts = (step * size % (n - size + 1) for step in range(steps))
        gradients = (partial(batch_gradient, rows[at : at + size], size) for at in starts)
        deque(updates(np.zeros(d), gradients, [1 / d] * steps, gd, {}), maxlen=0)

    return _quickest(solve if method == "normal" else descend)


def _quickest(work: Callable[[], None]) -> float:
    """The least of up to five timings, stopping once they have taken 30 ms."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.03:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)

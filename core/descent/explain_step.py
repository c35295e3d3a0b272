"""One update of a run, taken apart."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Rows
from ..least_squares import batch_gradient
from . import batches
from .problem import Problem
from .run import Method, Run, is_noisy

FAN = 24  # other batches shown beside the one that was drawn


@dataclass(frozen=True, eq=False)
class ExplainedStep:
    """The update from θ, at step `number`, to `following`."""

    number: int
    rate: float
    theta: Floats
    following: Floats
    gradient: Floats  # the one that the update used
    full_gradient: Floats
    memory_before: Floats  # (k, d)
    memory: Floats
    rows: Rows | None = None  # of the mini-batch
    fan: Floats | None = None  # (FAN, d): gradients of other batches of this size
    row_spread: Floats | None = None  # (d,): standard deviation of single rows' gradients


def explain_step(problem: Problem, method: Method, run: Run, number: int) -> ExplainedStep:
    theta, data = run.theta[number], problem.data
    with np.errstate(all="ignore"):
        full = problem.objective.gradient(theta)
    before = run.memory[number - 1] if number else np.zeros_like(run.memory[0])
    rate = float(method.rates[number])
    step = ExplainedStep(
        number, rate, theta, run.theta[number + 1], full, full, before, run.memory[number]
    )
    if not (data and method.batch_size and is_noisy(data, method)):
        return step

    def gradient_on(rows: Rows) -> Floats:
        return batch_gradient(data.rows[rows], len(rows) / data.weight, theta)

    for block in replace(method, steps=number + 1).row_numbers(data.size):
        rows = block[-1]
    rows = rows[rows != batches.UNUSED]
    others = batches.draw(data.size, method.batch_size, FAN, "fresh", method.seed + 1)
    fan = np.array([gradient_on(other) for block in others for other in block])
    some = data.rows[:: max(1, data.size // 2000)]
    single = 2 * data.weight * (some[:, :-1] @ theta - some[:, -1])[:, None] * some[:, :-1]
    return replace(step, gradient=gradient_on(rows), rows=rows, fan=fan, row_spread=single.std(0))

"""One update of a run, taken apart."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Rows
from ..least_squares import batch_gradient
from . import batches
from .optimizers import State
from .problem import Problem
from .run import Method, Run, is_noisy

FAN = 24  # This many other batches are shown beside the one that was drawn.


@dataclass(frozen=True, eq=False)
class ExplainedStep:
    """The update from θ, at step `number`, to `following`."""

    number: int
    rate: float
    theta: Floats
    following: Floats
    gradient: Floats  # the one that the update used
    full_gradient: Floats
    state_before: State
    state: State
    rows: Rows | None = None  # of the mini-batch
    fan: Floats | None = None  # (FAN, d): gradients of other batches of this size
    row_spread: Floats | None = None  # (d,): standard deviation of single rows' gradients

    def gradient_size(self, axes: Floats, widths: Floats) -> float:
        """The typical length of a gradient along a plane's `axes`, in units of their `widths`.

        It does not depend on the batch size, so gradients of different batches can be compared.
        """
        size = float(np.linalg.norm(axes @ self.full_gradient / widths))
        if self.row_spread is None:
            return size
        return max(size, float(np.linalg.norm(np.sqrt(axes**2 @ self.row_spread**2) / widths)) / 2)


def explain_step(problem: Problem, method: Method, run: Run, number: int) -> ExplainedStep:
    theta, data = run.theta[number], problem.data
    with np.errstate(all="ignore"):
        full = problem.objective.gradient(theta)
    before, after = (
        {name: history[row] for name, history in run.state.items()} for row in (number, number + 1)
    )
    rate = float(method.rates[number])
    step = ExplainedStep(number, rate, theta, run.theta[number + 1], full, full, before, after)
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

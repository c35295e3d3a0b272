"""One update of a run, taken apart."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Rows
from . import batches
from .method import Method, is_noisy
from .optimizers import OPTIMIZERS, State
from .problem import Problem
from .run import Run, shrink_for

FAN = 24  # This many other batches are shown beside the one that was drawn.


@dataclass(frozen=True, eq=False)
class ExplainedStep:
    """The update from θ, at step `number`, to `following`."""

    number: int
    rate: float
    theta: Floats
    following: Floats
    gradient: Floats  # the one that the update used
    full_gradient: Floats  # This and `fan` include the pull of any proximal step.
    state_before: State
    state: State
    rows: Rows | None = None  # of the mini-batch
    fan: Floats | None = None  # (FAN, d): gradients of other batches of this size
    unshrunk: Floats | None = None  # θ before the proximal step, if there is one
    threshold: Floats | None = None  # how far that step may move each coefficient


def explain_step(problem: Problem, method: Method, run: Run, number: int) -> ExplainedStep:
    step = _gradient_step(problem, method, run, number)
    shrink = shrink_for(problem.objective, method)
    if not (shrink and problem.data and step.rate):
        return step
    optimizer, t = OPTIMIZERS[method.optimizer], number + 1
    direction, _ = optimizer.update(step.gradient, t, **step.state_before, **method.parameters)
    gain = optimizer.gain.of(t, **step.state, **method.parameters) if optimizer.gain else 1.0

    def with_penalty(gradient: Floats) -> Floats:
        """The gradient whose plain step ends where this one's does after the proximal step."""
        return (
            step.theta - shrink(step.theta - step.rate * gradient, step.rate, t, step.state)
        ) / step.rate

    return replace(
        step,
        unshrunk=step.theta - step.rate * direction,
        threshold=problem.data.strengths * step.rate * gain,
        full_gradient=with_penalty(step.full_gradient),
        fan=None if step.fan is None else with_penalty(step.fan),
    )


def _gradient_step(problem: Problem, method: Method, run: Run, number: int) -> ExplainedStep:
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
        return data.gradient_on(data.rows[rows, :-1], data.rows[rows, -1], len(rows), theta)

    for block in replace(method, steps=number + 1).row_numbers(data.size):
        rows = block[-1]
    rows = rows[rows != batches.UNUSED]
    others = batches.draw(data.size, method.batch_size, FAN, "fresh", method.seed + 1)
    fan = np.array([gradient_on(other) for block in others for other in block])
    return replace(step, gradient=gradient_on(rows), rows=rows, fan=fan)
